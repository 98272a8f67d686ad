//! Good networks without a proof. Every network is measured exactly before it counts, so nothing
//! here decides a proven result.
//!
//! Work comes in numbered *rounds*. A round's number seeds its random choices, and its effort is
//! counted, not timed, so that it finds the same on any machine.

mod basis;
mod local;
mod orbits;
mod scaled;
mod trial;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::exact::many_steps::{MAX_NODES, Tables};
use super::incumbent::Incumbent;
use super::space::{Figures, Space};
use crate::circulant::progress::Observer;
use crate::error::Error;
pub(super) use basis::cofactors;
pub(super) use orbits::Pattern;
use trial::{Found, Trial};

/// The seeds of an exhaustive search take about one part in this many of its time.
const SEED_SHARE: u128 = 500;

/// A unit of effort is about a nanosecond.
const LEAST_SEED_EFFORT: u128 = 10_000;
const MAX_SEED_EFFORT: u128 = 300_000_000;
const ROUND_EFFORT: u64 = 8_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Local,
    Symmetric,
    Scaled,
}

const WAYS: [Way; 3] = [Way::Scaled, Way::Local, Way::Symmetric];

/// One round, which may start from `known`. `None` if it found nothing better.
fn play(
    way: Way,
    mut trial: Trial<'_>,
    tables: Option<&Tables>,
    known: Option<&Found>,
) -> (Option<Found>, bool) {
    let _ = match (way, tables) {
        (Way::Local, Some(tables)) => local::by_kernel(&mut trial, tables, known),
        (Way::Local, None) => local::by_traversal(&mut trial, known),
        (Way::Symmetric, _) => orbits::search(&mut trial),
        (Way::Scaled, _) => scaled::search(&mut trial, known),
    };
    (trial.best, trial.was_stopped)
}

/// One round of local search or of scaled lattices, for a size that is tried only once.
pub(super) fn one_round(
    space: &Space,
    round: u64,
    effort: u64,
    observer: Observer<'_>,
) -> Option<Found> {
    let trial = Trial::new(space, round, effort, observer);
    let is_small = space.n <= MAX_NODES / 10;
    if space.free_steps() <= scaled::MAX_STEPS && !(is_small && round.is_multiple_of(2)) {
        return play(Way::Scaled, trial, None, None).0;
    }
    play(Way::Local, trial, (space.n <= MAX_NODES).then(|| Tables::new(*space)).as_ref(), None).0
}

/// The efforts of the stages of seeding, each four times the one before.
pub(super) fn seed_stages(space: &Space) -> Result<impl Iterator<Item = u64> + use<>, Error> {
    let most = (space.search.size(space.n)?.rough_time.as_nanos() / SEED_SHARE)
        .clamp(LEAST_SEED_EFFORT, MAX_SEED_EFFORT) as u64;
    Ok((0..6)
        .rev()
        .map(move |stage| most >> (2 * stage))
        .filter(move |&effort| effort >= most.min(ROUND_EFFORT / 32)))
}

/// Gives the exhaustive search a good incumbent. Unless it is stopped, what it finds depends on the kind
/// of search, `n` and the effort alone, as the result of a part must.
pub(super) fn seed(
    tables: &Tables,
    incumbent: &Incumbent,
    effort: u64,
    observer: Observer<'_>,
) -> ControlFlow<()> {
    let (space, ideal) = (&tables.space, tables.space.ideal());
    let rounds =
        if effort < ROUND_EFFORT / 8 { 1 } else { (effort / ROUND_EFFORT).clamp(1, 12) * 2 };
    let play_round = |round: u64| {
        let way = match round % 4 {
            2 if space.free_steps() <= scaled::MAX_STEPS => Way::Scaled,
            3 => Way::Symmetric,
            _ => Way::Local,
        };
        let mut trial = Trial::new(space, effort + round, effort / rounds, observer);
        trial.goal = Some(ideal);
        let (found, was_stopped) = play(way, trial, Some(tables), None);
        found.map(|found| incumbent.offer(space, found.figures, &found.set));
        was_stopped
    };
    let was_stopped = match rounds {
        _ if incumbent.figures() == ideal => false,
        1 => play_round(0),
        _ => (0..rounds).into_par_iter().any(play_round),
    };
    if was_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Improves the incumbent on all threads, until the observer breaks or the incumbent is ideal.
pub(super) fn improve(
    space: &Space,
    incumbent: &Incumbent,
    next_round: &mut u64,
    tables: Option<&Tables>,
    observer: Observer<'_>,
) {
    debug_assert!(tables.is_none() || space.n <= MAX_NODES);
    let (rounds, ideal) = (AtomicU64::new(*next_round), space.ideal());
    let first = *next_round;
    let ways = Mutex::new(WAYS.map(|_| None::<Found>));
    let ways = || ways.lock().unwrap_or_else(PoisonError::into_inner);
    let rank = |found: &Option<Found>| {
        space.rank(found.as_ref().map_or(Figures::WORST, |found| found.figures))
    };
    (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).for_each(|_| {
        loop {
            let round = rounds.fetch_add(1, Ordering::Relaxed);
            let played = round - first;
            let (way, known) = {
                // Each way has a turn in every eight rounds, and the one that leads has the rest.
                let ways = ways();
                let leading =
                    (0..WAYS.len()).min_by_key(|&way| rank(&ways[way])).expect("there are ways");
                let way =
                    Some(played as usize % 8).filter(|&way| way < WAYS.len()).unwrap_or(leading);
                // Some rounds go on from the way's best, and the others start afresh.
                (way, ways[way].clone().filter(|_| round % 3 == 0))
            };
            // A round needs some dozens of measurements to get anywhere, and later ones get more.
            let effort = ROUND_EFFORT.max(150 * space.n) * (1 + played / 8).min(16);
            let trial = Trial::new(
                space,
                round,
                if WAYS[way] == Way::Symmetric && played < 8 { effort / 4 } else { effort },
                observer,
            );
            let (found, was_stopped) = play(WAYS[way], trial, tables, known.as_ref());
            if let Some(Found { figures, set }) = &found
                && space.rank(*figures) < space.rank(incumbent.figures())
            {
                incumbent.offer(space, *figures, set);
            }
            let own = &mut ways()[way];
            if rank(&found) < rank(own) {
                *own = found;
            }
            if was_stopped || incumbent.figures() == ideal {
                return;
            }
        }
    });
    *next_round = rounds.into_inner();
}
