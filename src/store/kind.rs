//! The kind of search that a file is from, and the columns that describe it.

use crate::circulant::Direction;
use crate::search::{Kernel, Part, Ranking, Search};

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum SweepFormat {
    One,
    Two,
}

const COLUMNS: &str = "n,graph,diameter,distance_sum,mean_distance,directed,step_count,ring,by,all,last,\
                       degree,max_step,classes,proven,time_limit,part,parts,finished,\
                       diameter_bound,distance_sum_bound,mean_distance_bound";

impl SweepFormat {
    pub fn columns(self) -> impl Iterator<Item = &'static str> {
        COLUMNS.split(',').take(if self == SweepFormat::One { 11 } else { usize::MAX })
    }

    /// Without its line end.
    pub fn header(self) -> String {
        crate::wording::joined(self.columns(), ",")
    }
}

/// The flags that decide a search's rows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Kind {
    pub search: Search,
    pub part: Part,
}

impl Kind {
    pub fn new(search: Search, part: Option<Part>) -> Self {
        Kind { search: search.kernel(Kernel::Auto), part: part.unwrap_or(Part::WHOLE) }
    }

    pub fn is_whole(&self) -> bool {
        self.part == Part::WHOLE
    }

    /// The degree, unless the number of steps says as much.
    pub(super) fn degree(&self) -> Option<usize> {
        self.search.degree().filter(|_| !self.search.direction().is_directed())
    }

    pub(super) fn count_flag(&self) -> String {
        self.degree().map_or_else(
            || format!("--step-count {}", self.search.step_count()),
            |degree| format!("--degree {degree}"),
        )
    }

    pub(super) fn by(&self) -> &'static str {
        if self.search.ranked_by() == Ranking::Mean { "mean" } else { "diameter" }
    }

    /// The oldest format that can describe it.
    pub fn format(&self, is_timed: bool) -> SweepFormat {
        let is_plain = self.degree().is_none()
            && self.search.step_limit().is_none()
            && !self.search.keeps_classes();
        if is_plain && self.is_whole() && !is_timed { SweepFormat::One } else { SweepFormat::Two }
    }

    /// The cells from `directed` to `all`.
    pub(super) fn first_cells(&self) -> String {
        let (search, directed) = (self.search, self.search.direction().is_directed());
        format!(
            "{directed},{},{},{},{}",
            search.step_count(),
            search.is_ring(),
            self.by(),
            search.keeps_all()
        )
    }

    /// From the cells of a row, by the names of their columns.
    pub(super) fn read<'a>(cell: impl Fn(&str) -> &'a str) -> Option<Self> {
        let flag = |name: &str| super::row::flag(cell(name));
        let optional = |name: &str| match cell(name) {
            "" | "NA" => Some(None),
            text => crate::tables::number::parse(text).ok().map(Some),
        };
        let direction = if flag("directed")? { Direction::Directed } else { Direction::Undirected };
        let step_count = optional("step_count")??.try_into().ok()?;
        let search = match optional("degree")? {
            Some(degree) => Search::with_degree(degree.try_into().ok()?, direction),
            None => Search::new(step_count, direction),
        };
        let ranking = [("diameter", Ranking::Diameter), ("mean", Ranking::Mean)]
            .into_iter()
            .find(|(name, _)| *name == cell("by"));
        let search = search.ok().filter(|search| search.step_count() == step_count)?;
        let search = search
            .ring(flag("ring")?)
            .ranking(ranking?.1)
            .all(flag("all")?)
            .max_step(optional("max_step")?);
        let part =
            Part::new(optional("part")?.unwrap_or(1), optional("parts")?.unwrap_or(1)).ok()?;
        Some(Kind { search: search.classes(!cell("classes").is_empty() && flag("classes")?), part })
    }
}

/// As the flags of the command line. A checkpoint holds this text, so it does not change.
impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let search = self.search;
        f.write_str(&self.count_flag())?;
        let flags = [
            (search.direction().is_directed(), "--directed"),
            (search.is_ring(), "--ring"),
            (search.ranked_by() == Ranking::Mean, "--by mean"),
            (search.keeps_all(), "--all"),
            (search.keeps_classes(), "--classes"),
        ];
        flags
            .iter()
            .filter(|(is_set, _)| *is_set)
            .try_for_each(|(_, flag)| write!(f, " {flag}"))?;
        search.step_limit().map_or(Ok(()), |limit| write!(f, " --max-step {limit}"))?;
        if self.is_whole() { Ok(()) } else { write!(f, " --part {}", self.part) }
    }
}
