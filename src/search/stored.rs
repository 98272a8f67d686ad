//! What the stored formats ask of a search about networks that come back from a file.

use std::collections::HashMap;

use super::incumbent::Leaders;
use super::space::Space;
use super::{Figures, Outcome, Part, Search, Unproven};
use crate::circulant::Circulant;
use crate::circulant::progress::Observer;
use crate::error::Error;

/// Below this many nodes a traversal is as quick as finding a set's class.
const CLASSES_PAY_FROM: u64 = 200;

impl Search {
    /// Whether this search could give the network, with its steps as a winner has them.
    pub(crate) fn admits(&self, network: &Circulant) -> bool {
        let Ok(space) = self.space(network.n()) else { return false };
        space.n <= self.max_timed_nodes()
            && space.set_of(network).is_some()
            && network.steps() == network.distinct_steps()
    }

    /// Whether the first figures rank strictly before the second.
    pub(crate) fn prefers(&self, first: Figures, second: Figures) -> bool {
        // The order of merit is the same for every size.
        let space = Space { n: self.min_nodes(), search: *self };
        space.rank(first) < space.rank(second)
    }

    /// The figures that no network beats, for a size that this search has had.
    pub(crate) fn ideal_figures(&self, n: u64) -> Figures {
        Space { n, search: *self }.ideal()
    }

    /// Whether only even sizes have such networks, as for an odd degree.
    pub(crate) fn needs_even_size(&self) -> bool {
        self.half
    }

    /// Whether its rough time needs no trial to confirm it, as with at most two steps to choose.
    pub(crate) fn has_reliable_formula(&self) -> bool {
        self.free_steps <= 2
    }
}

impl Outcome {
    /// What a job of this part came to, from the networks that it stored. The search must admit each
    /// of them, there must be one at least, and they must have been measured to have these figures.
    pub(crate) fn of_stored(
        search: Search,
        part: Part,
        figures: Figures,
        networks: impl Iterator<Item = Circulant>,
        finished: bool,
    ) -> Result<Outcome, Error> {
        let mut networks = networks.peekable();
        let space = Space { n: networks.peek().expect("a size has a network").n(), search };
        let mut leaders = Leaders::new(&space);
        for network in networks {
            let set = space.set_of(&network).expect("the search admits the network");
            let representative = space.representative(&set).expect("the set itself takes part");
            leaders.offer(&space, figures, &representative);
        }
        Outcome::new(Unproven { space, leaders, part, finished })
    }
}

/// Measures stored networks again. The million winners of one size may fall into a few classes, and
/// the sets of a class are one network, so each class is traversed once.
#[derive(Default)]
pub(crate) struct Remeasurer {
    /// The size and the search that `classes` is for.
    question: Option<(u64, Search)>,
    /// The figures of each class so far, by its least set.
    classes: HashMap<Vec<u64>, Option<Figures>>,
}

impl Remeasurer {
    /// The exact figures of a network that the search admits, unless it is disconnected.
    pub fn figures(
        &mut self,
        search: &Search,
        network: &Circulant,
        observer: Observer<'_>,
    ) -> Result<Option<Figures>, Error> {
        let space = Space { n: network.n(), search: *search };
        let set = &network.steps()[..space.free_steps()];
        if !search.all || space.free_steps() <= 2 || space.n < CLASSES_PAY_FROM {
            return space.measure_with(set, observer);
        }
        if self.question != Some((space.n, *search)) {
            self.question = Some((space.n, *search));
            self.classes.clear();
        }
        let class = space.least_of_class(set);
        if let Some(&figures) = self.classes.get(&class) {
            return Ok(figures);
        }
        let figures = space.measure_with(set, observer)?;
        self.classes.insert(class, figures);
        Ok(figures)
    }
}
