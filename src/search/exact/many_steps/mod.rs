//! The search for three or more steps: a walk over prefixes of step sets, shared out in
//! [spans](super::spans). The rules are numbered as in `docs/search.md`, which proves them.
//!
//! | Word | Meaning |
//! |---|---|
//! | *key* | A diameter and a distance sum in one number that orders as the ranking does. Less is better. |
//! | *incumbent* | The best key so far, with the classes that have it. All threads share it. |
//! | *bar* | The greatest key that is still of use: one thread's copy of the incumbent's, less 1 where a tie would come too late. A set *meets* the bar if its key is no greater. |
//! | *cap* | A size that one ball cannot pass, in any set that holds a given prefix. |
//! | *bound* | The key that the caps give. No such set has a lesser one, since the distance sum adds up the nodes outside each ball. |
//! | *viable* | A step is viable after a prefix if the bound of the two together meets the bar. |
//! | *open*, *closing* | A radius is open if even the ideal ball is smaller than the ring. The closing radius is the first that is not open or not stored. |
//!
//! Each thread [`walk`]s, and drops a prefix whose bound is above the bar. [`family`] and
//! [`pair_rule`] keep one set of each class, and [`level`] bounds the next step. A [`plan`] chooses
//! among the rules that thin out the steps after that, and [`last_step`] measures the sets that are left.
//!
//! | Rule | For | Modules |
//! |---|---|---|
//! | 6, short relations | Three steps | [`sieve`] and [`intervals`] |
//! | 6, short relations | Four steps | [`pair_sieve`] |
//! | 7, overlaps | Five or more steps | [`overlaps`] and [`pair_count`] |
//! | 8, witnesses | Any number | [`witness`] |

mod bar;
mod brake;
mod catalogue;
mod family;
mod intervals;
mod last_step;
mod level;
mod losers;
mod modulus;
mod overlaps;
mod pace;
mod pair_count;
mod pair_rule;
mod pair_sieve;
mod plan;
mod prefix;
mod radii;
mod relation;
mod replace;
mod sample;
mod select;
mod shares;
mod shortcut;
mod sieve;
#[cfg(test)]
mod tests;
mod tuning;
mod walk;
mod witness;

use std::collections::BTreeSet;
use std::sync::OnceLock;

use crate::search::Part;
use crate::search::exact::spans::{Schedule, Span};
use crate::search::incumbent::Incumbent;
use crate::search::kernel::BallLayout;
use crate::search::signal::Monitor;
use crate::search::space::Space;
use bar::Scale;
use family::Families;
use losers::SharedLosers;
use pace::Pace;
use prefix::SpareBalls;
use radii::Radii;
pub(in crate::search) use replace::Replacer;
use shortcut::Fired;
use tuning::Tuning;
use walk::Walker;

/// The most nodes. The keys in [`bar`] and the sums in [`sieve`] assert that they fit.
pub(in crate::search) const MAX_NODES: u64 = 100_000;

/// What all threads share, and keep from one run of a job to the next.
pub(in crate::search) struct Tables {
    /// The sets to search.
    pub space: Space,
    /// Whether a set may be left out for a lesser twin, by rule 10.
    has_twins: bool,
    scale: Scale,
    layout: BallLayout,
    radii: Radii,
    tuning: Tuning,
    /// The families are made on first use, since a [`Replacer`] needs none.
    families: OnceLock<Families>,
    losers: SharedLosers,
    spare: SpareBalls,
    fired: Fired,
}

impl Tables {
    /// The tables for a space of at most [`MAX_NODES`] nodes.
    pub fn new(space: Space) -> Self {
        Self::with_radii(space, Radii::new(&space))
    }

    /// As [`new`](Self::new), for a search of this part alone.
    pub fn for_part(space: Space, part: Part) -> Self {
        // A set's twin may belong to another part, a list of ties needs both, and a longest step may
        // not allow the twin.
        let needs_only_the_least =
            part == Part::WHOLE && !space.search.keeps_ties() && !space.is_limited();
        Tables { has_twins: space.search.half && needs_only_the_least, ..Tables::new(space) }
    }

    /// As [`new`](Self::new), with room for the balls of these radii.
    fn with_radii(space: Space, radii: Radii) -> Self {
        let n = space.n as usize;
        let tuning = Tuning::new(&space, &radii);
        Tables {
            space,
            has_twins: false,
            scale: Scale::new(&space),
            layout: BallLayout::new(n, space.is_directed(), radii.max, space.search.kernel),
            radii,
            tuning,
            families: OnceLock::new(),
            losers: SharedLosers::new(),
            spare: SpareBalls::default(),
            fired: Fired::default(),
        }
    }

    /// The sets of the space, grouped by their first step.
    fn families(&self) -> &Families {
        self.families.get_or_init(|| Families::new(&self.space, self.has_twins))
    }

    /// The whole search, as one span for each first step.
    pub fn all_spans(&self) -> BTreeSet<Span> {
        let mut spans = BTreeSet::new();
        for family in self.families().all() {
            if let Some(second) = self.space.step_after(family.first.into()) {
                spans.insert(vec![family.first, second as u32]);
            }
        }
        spans
    }

    /// Searches the part's sets in these spans, and returns what is left after a pause or a stop.
    pub fn search(
        &self,
        incumbent: &Incumbent,
        part: Part,
        spans: BTreeSet<Span>,
        monitor: Monitor<'_>,
    ) -> BTreeSet<Span> {
        let share_of = |span: &Span| self.families().share_from(span.len() - 1, span);
        let share_left: f64 = spans.iter().map(share_of).sum();
        // Where n has many divisors, most families hold few steps. A task for each of the others would
        // do nothing but keep the threads waiting for the schedule's lock.
        let families = self.families();
        let next_sibling = |task: &[u32]| {
            let last = task.last().expect("a task has a step");
            families.get(task[0])?.members_from(last + 1).first().copied()
        };
        let schedule = Schedule::new(&next_sibling, spans, 1.0 - share_left, monitor);
        let must_stop = || schedule.must_stop();
        schedule.run(|| {
            let mut walker = Walker::new(self, incumbent, part, &must_stop);
            let mut pace = Pace::new(self, &schedule);
            move |task: &[u32]| walker.run_task(task, &mut pace)
        });
        schedule.into_spans()
    }
}
