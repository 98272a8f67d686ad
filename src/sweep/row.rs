//! One row: how it is written, and how it is recognised.

use std::io::{self, Write};

use crate::circulant::search::{Optimum, Ranking, Search};
use crate::circulant::{Circulant, Mean};
use crate::report::value::{Record, record};

pub const HEADER: &str =
    "n,graph,diameter,distance_sum,mean_distance,directed,step_count,ring,by,all,last\n";

/// The cells before those that name the kind of search.
const FIGURES: usize = 5;

/// The flags that decide a search's rows.
#[derive(Clone, Copy)]
pub struct Kind {
    pub directed: bool,
    pub step_count: usize,
    pub ring: bool,
    pub by: &'static str,
    pub all: bool,
}

/// Why a line is not a row of this search.
pub enum Misfit {
    OtherSearch(String),
    Damaged,
}

impl Kind {
    pub fn of(search: &Search) -> Self {
        Kind {
            directed: search.direction().is_directed(),
            step_count: search.step_count(),
            ring: search.is_ring(),
            by: if search.ranked_by() == Ranking::Mean { "mean" } else { "diameter" },
            all: search.keeps_all(),
        }
    }

    /// The cells from `directed` to `all`.
    pub fn cells(&self) -> String {
        let Kind { directed, step_count, ring, by, all } = self;
        format!("{directed},{step_count},{ring},{by},{all}")
    }

    /// The rows of one `n`. The last is marked, which tells a reader that none is missing.
    pub fn write_rows(&self, out: &mut impl Write, optimum: &Optimum) -> io::Result<()> {
        let (n, sum) = (optimum.least().n(), optimum.distance_sum());
        let shared = format!("{},{sum},{},{}", optimum.diameter(), Mean::new(sum, n), self.cells());
        let mut winners = optimum.winners().peekable();
        while let Some(winner) = winners.next() {
            writeln!(out, "{n},{winner:#},{shared},{}", winners.peek().is_none())?;
        }
        Ok(())
    }

    pub fn record(&self, winner: &Circulant, optimum: &Optimum) -> Record {
        record!["n" => winner.n(), "steps" => winner.steps(), "diameter" => optimum.diameter(),
                "distance_sum" => optimum.distance_sum(),
                "mean_distance" => Mean::new(optimum.distance_sum(), winner.n()),
                "directed" => self.directed, "step_count" => self.step_count, "ring" => self.ring,
                "by" => self.by, "all" => self.all]
    }

    /// The `n` of a whole row without its line end, and whether it is the last for that `n`.
    pub fn read_row(&self, line: &str) -> Result<(u64, bool), Misfit> {
        let cells: Vec<&str> = line.splitn(FIGURES + 1, ',').collect();
        let [n, graph, diameter, sum, mean, rest] = cells[..] else { return Err(Misfit::Damaged) };
        let (Some((kind, last)), Ok(n), Ok(sum)) = (rest.rsplit_once(','), n.parse(), sum.parse())
        else {
            return Err(Misfit::Damaged);
        };
        let last = last.parse().map_err(|_| Misfit::Damaged)?;
        if kind != self.cells() {
            return Err(Misfit::OtherSearch(kind.to_owned()));
        }
        let is_number = |cell: &str| cell.parse::<u64>().is_ok();
        let steps =
            graph.strip_prefix(&format!("C({n};")).and_then(|steps| steps.strip_suffix(')'));
        let has_steps = |steps: &str| {
            steps.split(';').count() == self.step_count && steps.split(';').all(is_number)
        };
        let is_sound = steps.is_some_and(has_steps)
            && is_number(diameter)
            && Mean::new(sum, n).to_string() == mean;
        if is_sound { Ok((n, last)) } else { Err(Misfit::Damaged) }
    }

    /// Whether a row of this search could start like this.
    pub fn could_start_row(&self, torn: &str) -> bool {
        let cells: Vec<&str> = torn.splitn(FIGURES + 1, ',').collect();
        cells.iter().enumerate().all(|(column, &cell)| match column {
            1 => {
                let (start, steps) = (format!("C({};", cells[0]), cell.matches(';').count());
                let is_rest = |rest: &str| {
                    rest.chars().all(|letter| letter.is_ascii_digit() || ";)".contains(letter))
                };
                let count_fits = if cell.contains(')') {
                    steps == self.step_count
                } else {
                    steps <= self.step_count
                };
                count_fits
                    && (start.starts_with(cell) || cell.strip_prefix(&start).is_some_and(is_rest))
            }
            FIGURES => [true, false]
                .iter()
                .any(|last| format!("{},{last}", self.cells()).starts_with(cell)),
            _ => cell.chars().all(|letter| letter.is_ascii_digit() || letter == '.'),
        })
    }
}
