//! A search for the largest network as plain numbers, for its stored format.

use super::Largest;
use crate::circulant::Circulant;
use crate::error::{Error, invalid};
use crate::search::space::Space;
use crate::search::{Job, Part};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SavedLargest {
    pub degree: usize,
    pub diameter: u64,
    pub part: Part,
    pub network: Circulant,
    /// The next size of the scan, unless it has ended, and the spans that are left of it if it has begun.
    pub next: Option<u64>,
    pub spans: Vec<Vec<u32>>,
    pub next_round: u64,
}

impl Largest {
    /// A finished search gives the same however it ran.
    pub(crate) fn save(&self) -> SavedLargest {
        let ((degree, diameter, _, part), next) =
            (self.question(), Some(self.next).filter(|_| !self.is_finished()));
        let spans = self
            .job
            .iter()
            .filter(|_| next.is_some())
            .flat_map(|job| job.spans.iter().flatten())
            .cloned()
            .collect();
        let next_round = if next.is_some() { self.next_round } else { 0 };
        SavedLargest { degree, diameter, part, network: self.network(), next, spans, next_round }
    }

    /// The network is measured anew.
    pub(crate) fn restore(saved: &SavedLargest) -> Result<Self, Error> {
        let mut largest =
            Largest::new(saved.degree, saved.diameter, saved.network.direction())?.part(saved.part);
        largest.suggest(&saved.network)?;
        largest.next = largest.greatest_size(saved.next.unwrap_or(0).min(largest.ceiling), true);
        largest.next_round = saved.next_round;
        let space = Space { n: largest.next, search: largest.search };
        if saved.next.is_some_and(|next| next != space.n)
            || !saved.spans.iter().all(|span| space.is_span(span))
        {
            return Err(invalid("the saved search", "has a place that is none of its own"));
        }
        if !saved.spans.is_empty() {
            let job = largest.job.insert(Job::for_diameter(space, saved.diameter));
            job.spans = Some(saved.spans.iter().cloned().collect());
        }
        Ok(largest)
    }
}
