//! A search for the largest network as plain numbers, for its stored format.

use super::{Cell, Largest};
use crate::circulant::Circulant;
use crate::circulant::progress::Observer;
use crate::error::{Error, invalid};
use crate::search::exact::spans::Span;
use crate::search::job::MAX_SAVED_ROUND;
use crate::search::space::Space;
use crate::search::{Job, Part};

/// All that a search for the largest network needs to go on.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SavedLargest {
    pub cell: Cell,
    pub part: Part,
    /// The largest network so far.
    pub network: Circulant,
    /// The size at which the scan stands, unless it has ended.
    pub next: Option<u64>,
    /// The spans that are left of that size, if its search has begun.
    pub spans: Vec<Span>,
    /// The number that seeded the latest hunter.
    pub last_round: u64,
}

impl Largest {
    /// The share of the sizes that it searches.
    pub(crate) fn searched_part(&self) -> Part {
        self.part
    }

    /// A finished search gives the same however it ran.
    pub(crate) fn save(&self) -> SavedLargest {
        let mut saved = SavedLargest {
            cell: self.cell(),
            part: self.part,
            network: self.network(),
            next: None,
            spans: Vec::new(),
            last_round: 0,
        };
        if !self.is_finished() {
            saved.next = Some(self.scan.size);
            saved.spans = self.scan.job.as_ref().and_then(Job::saved_spans).unwrap_or_default();
            saved.last_round = self.last_round;
        }
        saved
    }

    /// The search as it was saved. Its network is measured anew.
    pub(crate) fn restore(saved: &SavedLargest, observer: Observer<'_>) -> Result<Self, Error> {
        let Cell { degree, diameter, direction } = saved.cell;
        let mut largest = Largest::new(degree, diameter, direction)?.part(saved.part);
        largest.suggest_with(&saved.network, observer)?;
        largest.last_round = saved.last_round;
        largest.scan_down_from(saved.next.unwrap_or(0).min(largest.ceiling));

        let stands_as_saved = match saved.next {
            Some(size) => size == largest.scan.size && !largest.is_finished(),
            None => saved.spans.is_empty(),
        };
        if !stands_as_saved || saved.last_round >= MAX_SAVED_ROUND {
            return Err(invalid(
                "the saved search",
                "stands at a place that it cannot have reached",
            ));
        }
        if !saved.spans.is_empty() {
            let space = Space { n: largest.scan.size, search: largest.search };
            let mut job = Job::within_diameter(space, diameter);
            job.restore_spans(&saved.spans)?;
            largest.scan.job = Some(job);
        }
        Ok(largest)
    }
}
