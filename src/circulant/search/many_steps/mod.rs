//! The search for three or more steps: a walk over prefixes of step sets, shared out by the first
//! two steps. `docs/search.md` proves its rules.

mod family;
mod losers;
mod prefix;
mod radii;
mod record;
mod relation;
mod select;
mod sieve;
mod walk;

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use rayon::prelude::*;

use super::kernel::Layout;
use super::space::Space;
use crate::circulant::progress::{Observer, Progress, report};
use crate::error::Error;
use family::Family;
use losers::SharedLosers;
use radii::Radii;
use record::Record;
use walk::Walker;

/// The unit of progress reports.
const TOTAL_WORK: u64 = 1 << 48;

/// What all threads share.
struct Shared<'a> {
    space: &'a Space,
    layout: Layout,
    radii: Radii,
    record: Record,
    losers: SharedLosers,
    /// Into how many tasks the sets with given first two steps are split, by their third.
    parts: u32,
    /// The fewest candidates for a last step that are worth sieving.
    sieve_pays_from: usize,
    observer: Observer<'a>,
    work_done: AtomicU64,
}

impl Shared<'_> {
    /// Adds a fraction of the whole search to the work done, and reports it.
    fn advance(&self, fraction: f64) -> Result<(), Error> {
        let work = (fraction * TOTAL_WORK as f64) as u64;
        let done = self.work_done.fetch_add(work, Ordering::Relaxed) + work;
        if self.record.is_closed() {
            return Err(Error::Cancelled);
        }
        let progress = Progress { done: done.min(TOTAL_WORK), total: TOTAL_WORK };
        report(self.observer, progress).inspect_err(|_| self.record.close())
    }
}

pub(super) fn search(space: &Space, observer: Observer<'_>) -> Result<Vec<u64>, Error> {
    search_with(space, Radii::new(space), sieve::pays_from(space), observer)
}

fn search_with(
    space: &Space,
    radii: Radii,
    sieve_pays_from: usize,
    observer: Observer<'_>,
) -> Result<Vec<u64>, Error> {
    let threads = rayon::current_num_threads();
    let shared = Shared {
        space,
        layout: Layout::new(space.n as usize, space.is_directed(), radii.max, space.search.kernel),
        radii,
        record: Record::new(space),
        losers: SharedLosers::new(),
        parts: if space.step_count() > 3 { threads.div_ceil(4) as u32 } else { 1 },
        sieve_pays_from,
        observer,
        work_done: AtomicU64::new(0),
    };
    Walker::new(&shared).seed()?;

    // Tasks are handed out in lexicographic order: the largest come first, and so does the least
    // winner, after which ties can be skipped.
    let families = Family::all(space);
    let (steps, parts) = (space.max_step() as usize, shared.parts as usize);
    let next_task = AtomicUsize::new(0);
    (0..threads).into_par_iter().try_for_each(|_| {
        let mut walker = Walker::new(&shared);
        loop {
            let task = next_task.fetch_add(1, Ordering::Relaxed);
            let Some(family) = families.get(task / parts / steps) else { return Ok(()) };
            walker.run_task(family, (task / parts % steps + 1) as u32, (task % parts) as u32)?;
        }
    })?;
    shared.record.into_classes()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circulant::Direction;
    use crate::circulant::progress::unobserved;
    use crate::circulant::search::{Ranking, Search};
    use std::collections::BTreeSet;

    #[test]
    fn sieving_changes_no_winner() {
        let sizes = [(3, 8..200), (3, 1000..1003), (4, 10..90), (5, 50..56)];
        for (count, n) in
            sizes.into_iter().flat_map(|(count, sizes)| sizes.map(move |n| (count, n)))
        {
            for direction in [Direction::Undirected, Direction::Directed] {
                for ranking in [Ranking::Diameter, Ranking::Mean] {
                    let space = Search::new(count, direction)
                        .unwrap()
                        .ranking(ranking)
                        .all(true)
                        .space(n)
                        .unwrap();
                    let winners = |sieve_from| {
                        let classes =
                            search_with(&space, Radii::new(&space), sieve_from, &unobserved)
                                .unwrap();
                        classes.chunks(count).map(Vec::from).collect::<BTreeSet<_>>()
                    };
                    assert_eq!(winners(0), winners(usize::MAX), "{space:?}");
                }
            }
        }
    }

    #[test]
    fn networks_wider_than_the_stored_balls_are_still_measured() {
        let space = Search::new(3, Direction::Directed).unwrap().space(90).unwrap();
        let cramped = search_with(&space, Radii::up_to(&space, 3), usize::MAX, &unobserved);
        assert_eq!(cramped, search(&space, &unobserved));
    }
}
