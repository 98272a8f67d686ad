//! The kind of search that a sweep's file is from, and the columns that describe it.

use super::Error;
use super::header::{StoredFormat, SweepFormat};
use super::table::Table;
use crate::choice::Choice;
use crate::search::{Kernel, Part, Ranking, Search};

/// The flags that decide a search's rows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Kind {
    /// Its kernel is always `Auto`, since a kernel changes no row.
    pub search: Search,
    pub part: Part,
}

impl Kind {
    pub fn new(search: Search, part: Part) -> Self {
        Kind { search: search.kernel(Kernel::Auto), part }
    }

    /// Whether it is the whole search, and not one of several parts.
    pub fn is_whole(&self) -> bool {
        self.part == Part::WHOLE
    }

    /// The degree, unless the number of steps says as much.
    pub fn degree(&self) -> Option<usize> {
        if self.search.direction().is_directed() { None } else { self.search.degree() }
    }

    /// The format of a new file: the oldest that can hold this kind of search.
    pub fn format(&self, is_timed: bool) -> SweepFormat {
        let fits_format_1 = self.degree().is_none()
            && self.search.step_limit().is_none()
            && !self.search.keeps_classes()
            && !is_timed;
        if !self.is_whole() {
            SweepFormat::Three
        } else if fits_format_1 {
            SweepFormat::One
        } else {
            SweepFormat::Two
        }
    }

    /// The cells from `directed` to `all`.
    pub(super) fn first_cells(&self) -> String {
        let directed = self.search.direction().is_directed();
        let step_count = self.search.step_count();
        let ring = self.search.is_ring();
        let by = self.search.ranked_by().name();
        let all = self.search.keeps_all();
        format!("{directed},{step_count},{ring},{by},{all}")
    }

    /// The kind that the table's present row states.
    pub(super) fn read(table: &Table<'_>) -> Result<Self, Error> {
        let direction = table.direction()?;
        let step_count = table.number("step_count")?;
        let search = match table.optional_number("degree")? {
            Some(degree) => Search::with_degree(degree, direction),
            None => Search::new(step_count, direction),
        };
        let search = search.map_err(|error| table.damaged(error))?;
        if search.step_count() != step_count {
            return Err(table.wrong_cell("step_count", "which does not go with the degree"));
        }
        let ranking = Ranking::from_name(table.cell("by")).map_err(|error| table.damaged(error))?;
        let search = search.ring(table.flag("ring")?).ranking(ranking).all(table.flag("all")?);
        if table.format() == StoredFormat::Sweep(SweepFormat::One) {
            return Ok(Kind { search, part: Part::WHOLE });
        }
        let search = search.max_step(table.optional_number("max_step")?);
        Ok(Kind { search: search.classes(table.flag("classes")?), part: table.part()? })
    }
}

/// As the flags of the command line. A checkpoint holds this text, so it does not change.
impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let search = self.search;
        match self.degree() {
            Some(degree) => write!(f, "--degree {degree}")?,
            None => write!(f, "--step-count {}", search.step_count())?,
        }
        let flags = [
            (search.direction().is_directed(), "--directed"),
            (search.is_ring(), "--ring"),
            (search.ranked_by() == Ranking::Mean, "--by mean"),
            (search.keeps_all(), "--all"),
            (search.keeps_classes(), "--classes"),
        ];
        for (is_set, flag) in flags {
            if is_set {
                write!(f, " {flag}")?;
            }
        }
        if let Some(limit) = search.step_limit() {
            write!(f, " --max-step {limit}")?;
        }
        if !self.is_whole() {
            write!(f, " --part {}", self.part)?;
        }
        Ok(())
    }
}
