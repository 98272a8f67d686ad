//! Each shortcut against plain enumeration, at sizes where it is seen to fire.

use std::collections::BTreeSet;

use super::last_step::LastStep;
use super::prefix::Prefix;
use super::shortcut::Shortcut::{self, *};
use super::*;
use crate::circulant::Direction::{self, Directed, Undirected};
use crate::circulant::progress::unobserved;
use crate::circulant::search::optimum::Optimum;
use crate::circulant::search::{Kernel, Ranking, Search};
use crate::oracle;

const RANKINGS: [Ranking; 2] = [Ranking::Diameter, Ranking::Mean];

/// The winners by each ranking among the sets that start with one of `firsts`, by a queue for each.
fn enumerated(space: &Space, firsts: std::ops::RangeInclusive<u64>) -> [Vec<Vec<u64>>; 2] {
    let mut best = [(); 2].map(|()| ((u128::MAX, 0), Vec::new()));
    for first in firsts {
        oracle::each_set(&mut vec![first], space.step_count(), space.max_step(), &mut |set| {
            let Some((diameter, sum)) = oracle::figures(space.n, set, space.is_directed()) else {
                return;
            };
            for (rank, best) in
                [(diameter.into(), sum), (sum, diameter.into())].into_iter().zip(&mut best)
            {
                if rank < best.0 {
                    *best = (rank, Vec::new());
                }
                best.1.extend((rank == best.0).then(|| set.to_vec()));
            }
        });
    }
    best.map(|(_, winners)| winners)
}

/// Compares the search with enumeration, for both rankings and for one winner or all.
fn check(search: Search, n: u64, tune: impl Fn(&mut Tuning, &Space), must_fire: &[Shortcut]) {
    let space = search.space(n).unwrap();
    let expected = enumerated(&space, 1..=if search.ring { 1 } else { space.max_step() });
    let mut fired = BTreeSet::new();
    for (ranking, expected) in RANKINGS.into_iter().zip(expected) {
        for all in [true, false] {
            let space = search.ranking(ranking).all(all).space(n).unwrap();
            let mut tuning = Tuning::new(&space);
            tune(&mut tuning, &space);
            let shared = Shared::new(&space, tuning, &unobserved);
            shared.run().unwrap();
            fired.extend(
                (0..must_fire.len()).filter(|&index| shared.fired.times(must_fire[index]) > 0),
            );
            let optimum =
                Optimum::new(space, shared.record.into_classes().unwrap().into()).unwrap();
            let found: Vec<_> = optimum.winners().map(|winner| winner.steps().to_vec()).collect();
            assert_eq!(found, expected[..if all { expected.len() } else { 1 }], "{space:?}");
        }
    }
    assert_eq!(fired.len(), must_fire.len(), "of {must_fire:?} only {fired:?} fired in {space:?}");
}

fn any(steps: usize, direction: Direction) -> Search {
    Search::new(steps, direction).unwrap().kernel(Kernel::Portable)
}

fn rings(steps: usize, direction: Direction) -> Search {
    any(steps, direction).ring(true)
}

fn as_it_is(_: &mut Tuning, _: &Space) {}

fn always_sieving(tuning: &mut Tuning, _: &Space) {
    tuning.sieve_pays_from = 0;
}

#[test]
fn symmetry_ties_and_prefixes() {
    for (search, n) in [(any(3, Undirected), 210), (any(4, Undirected), 90), (any(4, Directed), 48)]
    {
        check(search, n, as_it_is, &[FirstPair, LaterPair, Prefix, NarrowCount]);
    }
    for n in 30..44 {
        check(any(5, Undirected), n, as_it_is, &[Tie]);
    }
}

#[test]
fn glimpses_and_wide_windows() {
    check(rings(3, Directed), 600, as_it_is, &[Glimpse, WideCount, Sieve]);
    check(rings(3, Directed).kernel(Kernel::Auto), 530, as_it_is, &[WideCount]);
    check(rings(3, Undirected), 1040, as_it_is, &[Glimpse, WideCount, Sieve]);
}

#[test]
fn the_sieve_for_four_and_five_steps() {
    check(rings(4, Undirected), 260, always_sieving, &[Sieve]);
    check(rings(4, Directed), 140, always_sieving, &[Sieve]);
    check(any(4, Directed), 60, always_sieving, &[Sieve]);
    check(rings(5, Undirected), 130, always_sieving, &[Sieve]);
}

#[test]
fn split_tasks() {
    for (parts, n) in (2..6).zip(70..) {
        check(any(4, Undirected), n, |tuning, _| tuning.parts = parts, &[Split]);
        check(any(5, Directed), n - 45, |tuning, _| tuning.parts = parts, &[Split]);
    }
}

#[test]
fn networks_wider_than_the_stored_balls() {
    let cramped = |tuning: &mut Tuning, space: &Space| tuning.radii = Radii::up_to(space, 3);
    check(any(3, Directed), 90, cramped, &[Traversal]);
}

/// A whole search shows only what happens to its winners. This looks at every last step, against
/// bars that many of them meet.
#[test]
fn every_last_step_gets_its_exact_key_or_misses_the_bar() {
    let kernels = [Kernel::Portable, Kernel::Avx2, Kernel::Avx512];
    for (n, steps) in [(600, &[1, 17][..]), (1100, &[4, 75]), (2300, &[1, 18, 205])] {
        for (direction, kernel) in
            [Directed, Undirected].into_iter().flat_map(|d| kernels.map(|k| (d, k)))
        {
            let search = any(steps.len() + 1, direction).kernel(kernel);
            let space = search.space(n).unwrap();
            let shared = Shared::new(&space, Tuning::new(&space), &unobserved);
            let key = |last: u32| {
                let set: Vec<u64> = steps.iter().chain([&last]).map(|&step| step.into()).collect();
                let (diameter, sum) = oracle::figures(n, &set, space.is_directed()).unwrap();
                (shared.scale.key(diameter, sum as u64), last)
            };
            // From worst to best, since only a set that is no worse than the last is passed on.
            let mut ranked: Vec<(u64, u32)> = (1..=space.max_step() as u32).map(key).collect();
            ranked.sort_unstable_by(|a, b| b.cmp(a));
            let mut prefix = Prefix::new(&shared.layout, steps.len() + 1);
            steps.iter().enumerate().for_each(|(depth, &step)| prefix.set(depth, step));
            for &(bar, _) in ranked.iter().rev().step_by(29).take(6) {
                let mut lasts: Vec<u32> = ranked.iter().map(|&(_, last)| last).collect();
                let (mut passed, bound) = (Vec::new(), shared.scale.key(1, n - 1));
                let note = |key, set: &[u64]| passed.push((key, set[steps.len()] as u32));
                LastStep::new(&shared).try_each(&mut prefix, &mut lasts, bound, bar, note).unwrap();
                assert_eq!(
                    passed,
                    ranked[ranked.partition_point(|&(key, _)| key > bar)..],
                    "{space:?}"
                );
            }
            assert!(n < 2048 || shared.fired.times(Glimpse) > 0, "{space:?}");
        }
    }
}

/// As above: every step that the sieve drops must miss the bar, not just leave the winners alone.
#[test]
fn the_sieve_drops_only_steps_that_miss_the_bar() {
    let mut random = fastrand::Rng::with_seed(13);
    for (steps, direction, n) in
        [(4, Undirected, 700), (4, Directed, 500), (5, Undirected, 900), (5, Directed, 800)]
    {
        let space = any(steps, direction).ranking(Ranking::Mean).space(n).unwrap();
        let (scale, all) = (Scale::new(&space), Vec::from_iter(1..=space.max_step() as u32));
        let mut dropped = 0;
        for first in [1, 1, 1, 2, 5].repeat(4) {
            let prefix =
                [vec![first], (2..steps).map(|_| random.u32(6..all.len() as u32)).collect()]
                    .concat();
            let key = |last: &u32| {
                let set: Vec<u64> = prefix.iter().chain([last]).map(|&step| step.into()).collect();
                let figures = oracle::figures(n, &set, space.is_directed());
                figures.map_or(u64::MAX, |(diameter, sum)| scale.key(diameter, sum as u64))
            };
            let keys: Vec<u64> = all.iter().map(key).collect();
            let bar = *keys.clone().select_nth_unstable(10).1;
            let losers = SharedLosers::new();
            let mut sieve = super::sieve::Sieve::new(&space, &losers);
            sieve.is_strong_for(bar);
            let kept = sieve.survivors(&prefix, &all);
            assert!(
                all.iter().zip(keys).all(|(last, key)| key > bar || kept.contains(last)),
                "{prefix:?}"
            );
            dropped += all.len() - kept.len();
        }
        assert!(dropped > 200, "{dropped} in {space:?}");
    }
}
