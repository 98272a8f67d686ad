//! The result of a search that may have been stopped, or that covered only a part.

use std::collections::BTreeSet;

use super::incumbent::Leaders;
use super::space::Space;
use super::{Optimum, Part};
use crate::circulant::{Circulant, Mean};
use crate::error::{Error, invalid};

/// What a [`Job`](super::Job) has come to.
#[derive(Debug, Clone)]
pub enum Outcome {
    /// Every set is ruled out or measured: this is what [`run`](super::Search::run) gives.
    Proven(Optimum),
    /// A better network, or a lesser one that is as good, may exist.
    Unproven(Unproven),
}

/// The best network that a search has found so far.
#[derive(Debug, Clone)]
pub struct Unproven {
    pub(super) space: Space,
    pub(super) leaders: Leaders,
    pub(super) part: Part,
    /// Nothing is left to do in the part.
    pub(super) finished: bool,
}

impl Unproven {
    /// The network, with its steps in increasing order.
    pub fn network(&self) -> Circulant {
        let least = self.leaders.classes.chunks(self.space.free_steps()).min();
        self.space.network(least.expect("a job starts with a network").to_vec())
    }

    /// Its exact diameter.
    pub fn diameter(&self) -> u64 {
        self.leaders.figures.diameter
    }

    /// Its exact sum of the distances from one node.
    pub fn distance_sum(&self) -> u128 {
        self.leaders.figures.distance_sum
    }

    /// Its exact mean distance.
    pub fn mean_distance(&self) -> Mean {
        Mean::new(self.distance_sum(), self.space.n)
    }

    /// Whether the job's [`Part`] is searched to its end, so that only the other parts are missing.
    pub fn is_finished_part(&self) -> bool {
        self.finished
    }

    /// A network for each class that ties, which is what a merge needs.
    #[cfg(feature = "front-end")]
    pub(crate) fn classes(&self) -> Result<Vec<Circulant>, Error> {
        let classes = Optimum::new(self.space, &self.leaders)?.classes;
        Ok(classes
            .chunks(self.space.free_steps())
            .map(|set| self.space.network(set.to_vec()))
            .collect())
    }
}

impl Outcome {
    /// What a job has found is proven once its whole search is finished.
    pub(super) fn new(found: Unproven) -> Result<Self, Error> {
        if found.finished && found.part == Part::WHOLE {
            return Optimum::new(found.space, &found.leaders).map(Outcome::Proven);
        }
        Ok(Outcome::Unproven(found))
    }

    /// Joins the results of all parts of one search, in any order. It is proven if each is finished.
    ///
    /// **Limits.** A part that is missing, or is from another search, is [`Error::Invalid`].
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use ringstep::circulant::Direction;
    /// use ringstep::circulant::search::{Outcome, Part, Search};
    ///
    /// let search = Search::new(3, Direction::Undirected)?;
    /// let run = |index| search.start_part(312, Part::new(index, 4)?)?.run(|_| ControlFlow::Continue(()));
    /// let parts = (1..=4).map(run).collect::<Result<Vec<_>, _>>()?;
    /// let Outcome::Proven(optimum) = Outcome::merge(parts)? else { unreachable!() };
    /// assert_eq!(optimum.least().steps(), [4, 28, 39]);
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn merge(parts: impl IntoIterator<Item = Outcome>) -> Result<Outcome, Error> {
        let mut first_space: Option<Space> = None;
        let mut proven = None;
        let mut unproven = Vec::new();
        for outcome in parts {
            let space = match &outcome {
                Outcome::Proven(optimum) => optimum.space,
                Outcome::Unproven(part) => part.space,
            };
            let first = first_space.get_or_insert(space);
            if space.n != first.n || !space.search.asks_the_same_as(&first.search) {
                return Err(invalid("parts", "come from different searches"));
            }
            match outcome {
                Outcome::Proven(optimum) => proven = Some(optimum),
                Outcome::Unproven(part) => unproven.push(part),
            }
        }
        if let Some(first) = unproven.first()
            && let Some(other) =
                unproven.iter().find(|other| other.part.count() != first.part.count())
        {
            return Err(invalid(
                "parts",
                format!("{} and {} are not of one split", first.part, other.part),
            ));
        }
        match proven {
            Some(optimum) => Ok(Outcome::Proven(optimum)),
            None => Outcome::new(Unproven::join(unproven)?),
        }
    }
}

impl Unproven {
    /// Joins the parts of one split into a whole. A part may come more than once.
    fn join(parts: Vec<Unproven>) -> Result<Unproven, Error> {
        let mut present = BTreeSet::new();
        let mut finished = BTreeSet::new();
        for found in &parts {
            present.insert(found.part.index());
            if found.finished {
                finished.insert(found.part.index());
            }
        }
        let mut parts = parts.into_iter();
        let mut whole = parts.next().ok_or_else(|| invalid("parts", "are all missing"))?;
        let count = whole.part.count();
        if let Some(missing) = (1..=count).find(|index| !present.contains(index)) {
            return Err(invalid("parts", format!("lack part {missing}/{count}")));
        }
        for Unproven { space, leaders, .. } in parts {
            for set in leaders.classes.chunks(space.free_steps()) {
                whole.leaders.offer(&space, leaders.figures, set);
            }
            if leaders.overflowed && leaders.figures == whole.leaders.figures {
                whole.leaders.overflowed = true;
            }
        }
        whole.part = Part::WHOLE;
        whole.finished = finished.len() as u64 == count;
        Ok(whole)
    }
}
