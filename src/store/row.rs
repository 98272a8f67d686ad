//! One row: how it is made, written and recognised.

use std::io::{self, Write};
use std::time::Duration;

use super::kind::{Kind, SweepFormat};
use crate::Error;
use crate::circulant::{Circulant, Mean};
use crate::report::value::{Record, Value, record};
use crate::search::{Outcome, Search, Unproven};
use crate::tables::check::agreement;
use crate::tables::{number, parse_seconds};

/// The cells before those that name the kind of search.
const FIGURES: usize = 5;

#[derive(Debug, Clone, PartialEq)]
pub struct SweepRow {
    pub kind: Kind,
    pub network: Circulant,
    pub diameter: u64,
    pub distance_sum: u128,
    /// It is the final row of its n, which tells a reader that none is missing.
    pub last: bool,
    /// The exhaustive search of its part has ended.
    pub finished: bool,
    pub time_limit: Option<Duration>,
    /// On the diameter and the distance sum. Format 1 has none.
    pub bounds: Option<(u64, u128)>,
}

/// The rows of one n. A finished part has a row for each class that ties in it.
pub fn rows(
    kind: Kind,
    format: SweepFormat,
    time_limit: Option<Duration>,
    outcome: &Outcome,
) -> Result<impl Iterator<Item = SweepRow> + Send + use<>, Error> {
    let (networks, diameter, distance_sum, finished): (
        Box<dyn Iterator<Item = Circulant> + Send>,
        _,
        _,
        _,
    ) = match outcome {
        Outcome::Proven(best) => {
            (Box::new(best.clone().into_winners()), best.diameter(), best.distance_sum(), true)
        }
        Outcome::Unproven(best) => {
            let networks =
                if best.is_finished_part() { best.classes()? } else { vec![best.network()] };
            (
                Box::new(networks.into_iter()),
                best.diameter(),
                best.distance_sum(),
                best.is_finished_part(),
            )
        }
    };
    let mut networks = networks.peekable();
    let n = networks.peek().expect("every outcome has a network").n();
    let bounds = (format == SweepFormat::Two).then(|| bounds(&kind.search, n)).transpose()?;
    Ok(std::iter::from_fn(move || {
        let (network, last) = (networks.next()?, networks.peek().is_none());
        Some(SweepRow { kind, network, diameter, distance_sum, last, finished, time_limit, bounds })
    }))
}

fn bounds(search: &Search, n: u64) -> Result<(u64, u128), Error> {
    search.lower_bounds(n).map(|bounds| (bounds.diameter, bounds.distance_sum))
}

/// A sentence on how far an unproven network may be from the best.
pub fn shortfall(search: &Search, best: &Unproven) -> Result<String, Error> {
    let network = best.network();
    let bounds = search.lower_bounds(network.n())?;
    let excess =
        100.0 * (best.distance_sum() - bounds.distance_sum) as f64 / bounds.distance_sum as f64;
    Ok(format!(
        "{network:#} is unproven: its diameter of {} is {} above the lower bound, and its mean distance of {} is {excess:.2}% above {}",
        best.diameter(),
        best.diameter() - bounds.diameter,
        best.mean_distance(),
        bounds.mean_distance
    ))
}

pub(super) fn flag(cell: &str) -> Option<bool> {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    // Spreadsheets translate the two words.
    let is_true = is_among(&["true", "wahr", "vrai", "verdadero", "vero", "ИСТИНА"]);
    (is_true || is_among(&["false", "falsch", "faux", "falso", "ЛОЖЬ"])).then_some(is_true)
}

impl SweepRow {
    pub fn n(&self) -> u64 {
        self.network.n()
    }

    pub fn is_proven(&self) -> bool {
        self.finished && self.kind.is_whole()
    }

    /// About what share of its size's winners come before it.
    pub fn listed_share(&self) -> f64 {
        let (search, steps) = (self.kind.search, self.network.steps());
        let (step, count) =
            (steps[usize::from(search.is_ring() && steps.len() > 1)], steps.len() as i32);
        let greatest = self.n() / if search.direction().is_directed() { 1 } else { 2 };
        1.0 - (1.0 - step as f64 / greatest as f64).powi(count)
    }

    /// The row with what that format needs.
    pub(super) fn in_format(self, format: SweepFormat) -> Self {
        let computed = || bounds(&self.kind.search, self.n()).expect("a row's n suits its search");
        SweepRow {
            bounds: (format == SweepFormat::Two).then(|| self.bounds.unwrap_or_else(computed)),
            ..self
        }
    }

    pub fn write(&self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        let (SweepRow { kind, network, diameter, distance_sum, last, .. }, n) = (self, self.n());
        let mean = Mean::new(*distance_sum, n);
        write!(
            out,
            "{n},{network:#},{diameter},{distance_sum},{mean},{},{last}",
            kind.first_cells()
        )?;
        for (_, value) in self.later_cells() {
            match value {
                Value::Null => write!(out, ",")?,
                Value::Bool(flag) => write!(out, ",{flag}")?,
                value => write!(out, ",{value}")?,
            }
        }
        writeln!(out)
    }

    /// The cells that format 2 adds.
    fn later_cells(&self) -> Record {
        let (Some((diameter, sum)), Kind { search, part }) = (self.bounds, self.kind) else {
            return Vec::new();
        };
        record!["degree" => self.kind.degree(), "max_step" => search.step_limit(), "classes" => search.keeps_classes(),
                "proven" => self.is_proven(), "time_limit" => self.time_limit,
                "part" => part.index(), "parts" => part.count(), "finished" => self.finished,
                "diameter_bound" => diameter, "distance_sum_bound" => sum, "mean_distance_bound" => Mean::new(sum, self.n())]
    }

    pub fn record(&self) -> Record {
        let search = self.kind.search;
        let mut record = record!["n" => self.n(), "steps" => self.network.steps(), "diameter" => self.diameter,
                "distance_sum" => self.distance_sum, "mean_distance" => Mean::new(self.distance_sum, self.n()),
                "directed" => search.direction().is_directed(), "step_count" => search.step_count(),
                "ring" => search.is_ring(), "by" => self.kind.by(), "all" => search.keeps_all()];
        record.extend(if self.bounds.is_some() {
            self.later_cells()
        } else {
            record!["proven" => true]
        });
        record
    }

    /// From cells in any spelling that keeps their values.
    pub(super) fn read(cells: &[String], format: SweepFormat) -> Option<SweepRow> {
        let cell = |name: &str| {
            format.columns().position(|own| own == name).map_or("", |column| &*cells[column])
        };
        let integer = |name: &str| number::parse_wide(cell(name)).ok();
        let kind = Kind::read(cell)?;
        let network =
            cell("graph").parse::<Circulant>().ok()?.with_direction(kind.search.direction());
        let (n, distance_sum) = (network.n(), integer("distance_sum")?);
        let is_sound = integer("n") == Some(n.into())
            && n <= kind.search.max_timed_nodes()
            && kind.search.admits(&network)
            && agreement::is_mean(cell("mean_distance"), distance_sum, n - 1);
        let (diameter, last) = (integer("diameter")?.try_into().ok()?, flag(cell("last"))?);
        let mut row = SweepRow {
            kind,
            network,
            diameter,
            distance_sum,
            last,
            finished: true,
            time_limit: None,
            bounds: None,
        };
        if format == SweepFormat::Two {
            row.finished = flag(cell("finished"))?;
            row.bounds =
                Some((integer("diameter_bound")?.try_into().ok()?, integer("distance_sum_bound")?));
            row.time_limit = Some(cell("time_limit"))
                .filter(|cell| !["", "NA"].contains(cell))
                .map(parse_seconds)
                .transpose()
                .ok()?;
        }
        Some(row).filter(|row| {
            is_sound
                && (format == SweepFormat::One || flag(cell("proven")) == Some(row.is_proven()))
        })
    }
}

/// Whether a row could start like this, if of a known kind then one of that kind.
pub(super) fn could_start_row(torn: &str, kind: Option<Kind>, format: SweepFormat) -> bool {
    let cells: Vec<&str> = torn.splitn(FIGURES + 1, ',').collect();
    let step_count = kind.map(|kind| kind.search.step_count());
    let is_plain = |text: &str| {
        text.chars().all(|letter| letter.is_ascii_lowercase() || ".,0123456789".contains(letter))
    };
    cells.iter().enumerate().all(|(column, &cell)| match column {
        1 => {
            let (start, steps) = (format!("C({};", cells[0]), cell.matches(';').count());
            let is_rest = |rest: &str| {
                rest.chars().all(|letter| letter.is_ascii_digit() || ";)".contains(letter))
            };
            let count_fits = step_count
                .is_none_or(|count| steps == count || (steps < count && !cell.contains(')')));
            count_fits
                && (start.starts_with(cell) || cell.strip_prefix(&start).is_some_and(is_rest))
        }
        FIGURES => kind.is_none_or(|kind| {
            [true, false].iter().map(|last| format!("{},{last}", kind.first_cells())).any(|own| {
                own.starts_with(cell)
                    || (format == SweepFormat::Two && cell.strip_prefix(&own).is_some_and(is_plain))
            })
        }),
        _ => cell.chars().all(|letter| letter.is_ascii_digit() || letter == '.'),
    })
}
