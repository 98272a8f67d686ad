//! The search for three or more steps: a walk over prefixes of step sets, shared out by the first
//! two steps. The rules are numbered as in `docs/search.md`, which proves them.
//!
//! | Word | Meaning |
//! |---|---|
//! | *key* | A diameter and a distance sum in one number that orders as the ranking does. Less is better. |
//! | *record* | The best key so far, with the classes that have it. All threads share it. |
//! | *bar* | The greatest key that is still of use: one thread's copy of the record, less 1 where a tie would come too late. |
//! | *cap* | A size that one ball cannot pass, in any set that holds a given prefix. |
//! | *bound* | The key that the caps give. No such set has a lesser one, since the distance sum adds up the nodes outside each ball. |
//!
//! [`seed`] sets a first record. Then each thread [`walk`]s, and drops a prefix whose bound is above
//! the bar. [`family`] keeps one set of each class, and [`sieve`] and [`last_step`] end each set.

mod family;
mod last_step;
mod losers;
mod pace;
mod prefix;
mod radii;
mod record;
mod relation;
mod seed;
mod select;
mod shortcut;
mod sieve;
#[cfg(test)]
mod tests;
mod walk;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::kernel::Layout;
use super::space::Space;
use crate::circulant::progress::Observer;
use crate::error::Error;
use family::Family;
use losers::SharedLosers;
use pace::Gauge;
use radii::Radii;
use record::{Record, Scale};
use shortcut::Fired;
use walk::Walker;

/// The most nodes. The keys in [`record`] and the sums in [`sieve`] assert that they fit.
pub(super) const MAX_NODES: u64 = 100_000;

/// The choices that decide speed, and never a result.
struct Tuning {
    radii: Radii,
    /// Into how many tasks the sets with given first two steps are split, by their third.
    parts: u32,
    /// The fewest candidates for a last step that are worth sieving. At 0 even a weak sieve runs.
    sieve_pays_from: usize,
}

impl Tuning {
    fn new(space: &Space) -> Self {
        let threads = rayon::current_num_threads();
        Tuning {
            radii: Radii::new(space),
            parts: if space.step_count() > 3 { threads.div_ceil(4) as u32 } else { 1 },
            sieve_pays_from: sieve::pays_from(space),
        }
    }
}

/// What all threads share.
struct Shared<'a> {
    space: &'a Space,
    scale: Scale,
    layout: Layout,
    radii: Radii,
    parts: u32,
    sieve_pays_from: usize,
    record: Record,
    losers: SharedLosers,
    gauge: Gauge<'a>,
    fired: Fired,
}

pub(super) fn search(space: &Space, observer: Observer<'_>) -> Result<Vec<u64>, Error> {
    let shared = Shared::new(space, Tuning::new(space), observer);
    shared.run()?;
    shared.record.into_classes()
}

impl<'a> Shared<'a> {
    fn new(space: &'a Space, tuning: Tuning, observer: Observer<'a>) -> Self {
        let Tuning { radii, parts, sieve_pays_from } = tuning;
        Shared {
            space,
            scale: Scale::new(space),
            layout: Layout::new(
                space.n as usize,
                space.is_directed(),
                radii.max,
                space.search.kernel,
            ),
            radii,
            parts,
            sieve_pays_from,
            record: Record::new(space),
            losers: SharedLosers::new(),
            gauge: Gauge::new(observer),
            fired: Fired::default(),
        }
    }

    fn run(&self) -> Result<(), Error> {
        seed::seed(self)?;
        // Tasks are handed out in lexicographic order: the largest come first, and so does the
        // least winner, after which rule 3 skips ties.
        let families = Family::all(self.space);
        let (steps, parts) = (self.space.max_step() as usize, self.parts as usize);
        let next_task = AtomicUsize::new(0);
        (0..rayon::current_num_threads()).into_par_iter().try_for_each(|_| {
            let mut walker = Walker::new(self);
            loop {
                let task = next_task.fetch_add(1, Ordering::Relaxed);
                let Some(family) = families.get(task / parts / steps) else { return Ok(()) };
                walker.run_task(
                    family,
                    (task / parts % steps + 1) as u32,
                    (task % parts) as u32,
                )?;
            }
        })
    }

    /// The key of a set by a traversal, if it connects the ring.
    fn measure(&self, set: &[u64]) -> Result<Option<u64>, Error> {
        let stats = self.space.network(set.to_vec()).stats()?;
        Ok(stats.map(|stats| self.scale.key(stats.diameter(), stats.distance_sum() as u64)))
    }
}
