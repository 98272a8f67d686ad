//! Joins what several runs stored for each size of one search.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::circulant::Progress;
use crate::circulant::progress::{Observer, report};
use crate::error::{Error, invalid};
use crate::search::{Figures, Outcome, Part, Search};
use crate::store::header::SweepFormat;
use crate::store::kind::Kind;
use crate::store::row::{SweepRow, rows_of};
use crate::store::stored_size::StoredSize;

/// Sweeps and parts that are known to fit together.
pub(crate) struct MergedSweep {
    kind: Kind,
    format: SweepFormat,
    sizes: Vec<MergedSize>,
}

/// The result for one size.
enum MergedSize {
    /// Proven by whole runs.
    Whole(StoredSize),
    /// Put together from parts and timed runs, with the longest of their time limits.
    Joined(Outcome, Option<Duration>),
}

impl MergedSweep {
    /// `sizes` has the complete results of every run, for each `n`.
    pub(super) fn join(
        search: Search,
        sizes: BTreeMap<u64, Vec<StoredSize>>,
        observer: Observer<'_>,
    ) -> Result<Self, Error> {
        // A whole sweep keeps its format. A part has a later one whatever its search would print.
        let needs_format_2 = sizes.values().flatten().any(|size| {
            let result = size.result;
            result.time_limit.is_some() || (result.kind.is_whole() && result.bounds.is_some())
        });
        let kind = Kind::new(search, Part::WHOLE);
        let mut merged =
            MergedSweep { kind, format: kind.format(needs_format_2), sizes: Vec::new() };
        let total = sizes.len() as u64;
        for (n, runs) in sizes {
            report(observer, Progress { done: merged.sizes.len() as u64, total })?;
            let size = join_size(search, n, runs)?;
            // Format 1 would print an unproven row as if it were proven.
            if matches!(size, MergedSize::Joined(Outcome::Unproven(_), _)) {
                merged.format = SweepFormat::Two;
            }
            merged.sizes.push(size);
        }
        Ok(merged)
    }

    pub fn format(&self) -> SweepFormat {
        self.format
    }

    /// All rows, in the order of their sizes.
    pub fn rows(&self) -> impl Iterator<Item = SweepRow> {
        self.sizes.iter().flat_map(|size| self.rows_of(size))
    }

    fn rows_of<'a>(&self, size: &'a MergedSize) -> Box<dyn Iterator<Item = SweepRow> + 'a> {
        match size {
            MergedSize::Whole(stored) => Box::new(stored.rows(self.format)),
            MergedSize::Joined(outcome, time_limit) => {
                let rows = rows_of(outcome, self.kind, self.format, *time_limit);
                rows.expect("only the ties of a finished part can fail to be listed")
            }
        }
    }
}

fn join_size(search: Search, n: u64, runs: Vec<StoredSize>) -> Result<MergedSize, Error> {
    let mut best = runs[0].result.figures;
    for run in &runs {
        if search.prefers(run.result.figures, best) {
            best = run.result.figures;
        }
    }
    let check_proof = |proven: Figures| {
        if search.prefers(best, proven) {
            let reason =
                format!("hold a better network for n = {n} than one that they call proven");
            return Err(invalid("the files", reason));
        }
        Ok(())
    };

    if runs.iter().any(|run| run.result.is_proven()) {
        let whole = join_proven(search, n, runs)?;
        check_proof(whole.result.figures)?;
        return Ok(MergedSize::Whole(whole));
    }
    let outcome = join_parts(search, n, &runs)?;
    if let Outcome::Proven(optimum) = &outcome {
        check_proof(Figures {
            diameter: optimum.diameter(),
            distance_sum: optimum.distance_sum(),
        })?;
    }
    let longest_limit = runs.iter().filter_map(|run| run.result.time_limit).max();
    Ok(MergedSize::Joined(outcome, longest_limit))
}

/// The rows of those runs that are proven, each once. There is at least one such run.
fn join_proven(search: Search, n: u64, runs: Vec<StoredSize>) -> Result<StoredSize, Error> {
    let mut proven = runs.into_iter().filter(|run| run.result.is_proven());
    let mut whole = proven.next().expect("a run is proven");
    for other in proven {
        whole.add_ties_of(&other);
        let has_two_winners = whole.sets().len() > 1 && !search.keeps_ties();
        if other.result.figures != whole.result.figures || has_two_winners {
            return Err(invalid("the files", format!("hold different proven results for n = {n}")));
        }
    }
    Ok(whole)
}

/// The proof from any one split whose parts have all finished, or else the best network of all runs.
fn join_parts(search: Search, n: u64, runs: &[StoredSize]) -> Result<Outcome, Error> {
    // The runs by their count of parts. A whole run that timed out is a split into one.
    let mut splits = BTreeMap::<u64, Vec<Outcome>>::new();
    for run in runs {
        let result = run.result;
        let outcome = Outcome::of_stored(
            search,
            result.kind.part,
            result.figures,
            run.networks(),
            result.finished,
        )?;
        splits.entry(result.kind.part.count()).or_default().push(outcome);
    }
    let mut unproven = Vec::new();
    let mut missing_part = None;
    for parts in splits.into_values() {
        match Outcome::merge(parts) {
            Ok(proven @ Outcome::Proven(_)) => return Ok(proven),
            Ok(outcome) => unproven.push(outcome),
            Err(Error::Invalid { reason, .. }) => missing_part = missing_part.or(Some(reason)),
            Err(error) => return Err(error),
        }
    }
    match missing_part {
        Some(reason) => Err(invalid("the files", format!("{reason} for n = {n}"))),
        // Each of these stands for a whole search, so this only picks the best network.
        None => Outcome::merge(unproven),
    }
}
