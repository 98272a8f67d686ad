//! A network that meets the diameter, and so is a candidate for the largest.

use std::cmp::Ordering;

use crate::circulant::progress::Observer;
use crate::error::Error;
use crate::search::figures::Figures;
use crate::search::space::Space;

/// A network that meets the diameter, with its exact figures and the least set of its class.
#[derive(Debug, Clone)]
pub(super) struct Candidate {
    pub space: Space,
    pub figures: Figures,
    pub set: Vec<u64>,
}

impl Candidate {
    /// Measures any residues. `None` unless they make a set that meets the diameter. It ends with
    /// [`Error::Cancelled`] if the observer breaks.
    pub fn measure(
        space: Space,
        residues: &[u64],
        diameter: u64,
        observer: Observer<'_>,
    ) -> Result<Option<Self>, Error> {
        let mut set = Vec::new();
        space.image(1, residues, &mut set);
        if !space.takes_part(&set) {
            return Ok(None);
        }
        let Some(figures) = space.measure_with(&set, observer)? else { return Ok(None) };
        if figures.diameter > diameter {
            return Ok(None);
        }
        Ok(Some(Candidate { space, figures, set: space.least_of_class(&set) }))
    }

    /// Becomes the other candidate if that is better.
    pub fn improve(&mut self, other: Candidate) {
        if other.compare(self).is_lt() {
            *self = other;
        }
    }

    /// The better candidate is the lesser: the larger network, and at one size the one that the
    /// search ranks first.
    fn compare(&self, other: &Candidate) -> Ordering {
        let by_size = other.space.n.cmp(&self.space.n);
        let by_figures = self.space.rank(self.figures).cmp(&other.space.rank(other.figures));
        by_size.then(by_figures).then_with(|| self.set.cmp(&other.set))
    }
}
