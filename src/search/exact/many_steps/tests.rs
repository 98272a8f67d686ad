//! Each shortcut against plain enumeration, at sizes where it is seen to fire.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use super::last_step::LastStep;
use super::level::Level;
use super::prefix::Prefix;
use super::shortcut::Shortcut::{self, *};
use super::*;
use crate::circulant::Direction::{self, Directed, Undirected};
use crate::oracle;
use crate::search::optimum::Optimum;
use crate::search::{Kernel, Ranking, Search};

const RANKINGS: [Ranking; 2] = [Ranking::Diameter, Ranking::Mean];

fn figures(space: &Space, set: &[u64]) -> Option<(u64, u128)> {
    let half = Some(space.n / 2).filter(|_| space.search.half);
    oracle::figures(space.n, &[set, half.as_slice()].concat(), space.is_directed())
}

/// The winners by each ranking among the sets that start with one of `firsts`, by a queue for each.
fn enumerated(space: &Space, firsts: std::ops::RangeInclusive<u64>) -> [Vec<Vec<u64>>; 2] {
    let mut best = [(); 2].map(|()| ((u128::MAX, 0), Vec::new()));
    for first in firsts {
        oracle::each_set(&mut vec![first], space.free_steps(), space.max_step(), &mut |set| {
            let Some((diameter, sum)) = figures(space, set) else {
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

/// Compares the search with enumeration, for both rankings and for one winner or all. It is stopped
/// and resumed at every fifth report.
fn check(search: Search, n: u64, tune: impl Fn(&mut Tables), must_fire: &[Shortcut]) {
    let space = search.space(n).unwrap();
    let expected = enumerated(&space, 1..=if search.ring { 1 } else { space.max_step() });
    let (mut fired, reports) = (BTreeSet::new(), AtomicU64::new(0));
    let observer = |_| match reports.fetch_add(1, Ordering::Relaxed) % 5 {
        4 => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    };
    for (ranking, expected) in RANKINGS.into_iter().zip(expected) {
        for all in [true, false] {
            let job = search.ranking(ranking).all(all).start(n).unwrap();
            let (space, incumbent, mut tables) = (job.space, job.incumbent, Tables::new(job.space));
            tune(&mut tables);
            let mut spans = tables.all_spans();
            while !spans.is_empty() {
                spans = tables.search(&incumbent, Part::WHOLE, spans, &observer);
            }
            fired.extend(
                (0..must_fire.len()).filter(|&index| tables.fired.times(must_fire[index]) > 0),
            );
            let optimum = Optimum::new(space, &incumbent.leaders()).unwrap();
            let found: Vec<_> =
                optimum.winners().map(|winner| space.set_of(&winner).unwrap()).collect();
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

fn as_it_is(_: &mut Tables) {}

fn always_sieving(tables: &mut Tables) {
    tables.tuning.sieve_pays_from = 0;
    tables.tuning.witnesses_pay_from = u64::MAX;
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
fn overlaps() {
    for (search, n) in [
        (any(4, Undirected), 120),
        (any(5, Undirected), 64),
        (rings(6, Undirected), 72),
        (any(4, Directed), 40),
        (rings(5, Directed), 50),
        (odd(9), 100),
    ] {
        check(search, n, always_overlapping, &[Overlap]);
    }
}

fn always_overlapping(tables: &mut Tables) {
    tables.tuning.overlaps_pay_from = 1;
    tables.tuning.witnesses_pay_from = u64::MAX;
}

#[test]
fn translates() {
    for (steps, n) in [(4, 42), (4, 37), (5, 24), (6, 20)] {
        check(any(steps, Directed), n, as_it_is, &[Translate]);
    }
    check(rings(4, Directed), 60, as_it_is, &[Translate]);
    for n in [90, 97] {
        check(any(3, Directed), n, as_it_is, &[FirstPair]);
    }
}

#[test]
fn counted_witnesses() {
    for (search, n) in [
        (rings(4, Undirected), 210),
        (rings(5, Undirected), 130),
        (rings(4, Directed), 80),
        (odd(9).ring(true), 240),
    ] {
        let always_counting = |tables: &mut Tables| {
            (tables.tuning.witnesses_pay_from, tables.tuning.most_counted_share) = (0, 9.0)
        };
        check(search, n, always_counting, &[Witnesses]);
    }
}

#[test]
fn witnesses() {
    for kernel in [Kernel::Portable, Kernel::Auto] {
        for (search, n) in [
            (any(3, Undirected), 240),
            (any(3, Directed), 130),
            (rings(3, Directed), 401),
            (odd(7), 210),
            (rings(4, Undirected), 200),
            (rings(4, Directed), 110),
        ] {
            check(
                search.kernel(kernel),
                n,
                |tables| tables.tuning.witnesses_pay_from = 0,
                &[Witness],
            );
        }
    }
}

#[test]
fn glimpses_and_wide_windows() {
    check(rings(3, Directed), 600, always_sieving, &[Glimpse, WideCount, Sieve]);
    check(rings(3, Directed).kernel(Kernel::Auto), 530, as_it_is, &[WideCount]);
    check(rings(3, Undirected), 1040, always_sieving, &[Glimpse, WideCount, Sieve]);
}

#[test]
fn the_sieve_for_four_steps() {
    check(rings(4, Undirected), 260, always_sieving, &[Sieve]);
    check(rings(4, Directed), 140, always_sieving, &[Sieve]);
    check(any(4, Directed), 60, always_sieving, &[Sieve]);
}

#[test]
fn split_tasks() {
    let restless = |tables: &mut Tables| tables.tuning.report_every = 1;
    for n in 70..73 {
        check(any(4, Undirected), n, restless, &[Split]);
        check(any(6, Directed), n - 47, restless, &[Split]);
    }
}

fn odd(degree: usize) -> Search {
    Search::with_degree(degree, Undirected).unwrap().kernel(Kernel::Portable)
}

#[test]
fn odd_degrees() {
    check(odd(7), 198, always_sieving, &[Sieve, Prefix]);
    check(odd(7).ring(true), 1100, always_sieving, &[Sieve, WideCount]);
    check(odd(9).ring(true), 250, always_sieving, &[Sieve, Prefix]);
}

#[test]
fn networks_wider_than_the_stored_balls() {
    let cramped = |tables: &mut Tables| {
        *tables = Tables::with_radii(tables.space, Radii::up_to(&tables.space, 3))
    };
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
            let tables = Tables::new(space);
            let key = |last: u32| {
                let set: Vec<u64> = steps.iter().chain([&last]).map(|&step| step.into()).collect();
                let (diameter, sum) = figures(&space, &set).unwrap();
                (tables.scale.key(diameter, sum as u64), last)
            };
            // From worst to best, since only a set that is no worse than the last is passed on.
            let mut ranked: Vec<(u64, u32)> = (1..=space.max_step() as u32).map(key).collect();
            ranked.sort_unstable_by(|a, b| b.cmp(a));
            let mut prefix = Prefix::new(&tables);
            steps.iter().enumerate().for_each(|(depth, &step)| prefix.set(depth, step));
            for &(bar, _) in ranked.iter().rev().step_by(29).take(6) {
                let mut lasts: Vec<u32> = ranked.iter().map(|&(_, last)| last).collect();
                let (mut passed, bound) = (Vec::new(), tables.scale.key(1, n - 1));
                let note = |key, set: &[u64]| {
                    passed.push((key, set[steps.len()] as u32));
                    key
                };
                LastStep::new(&tables).try_each(&mut prefix, &mut lasts, bound, bar, note);
                assert_eq!(
                    passed,
                    ranked[ranked.partition_point(|&(key, _)| key > bar)..],
                    "{space:?}"
                );
            }
            assert!(n < 2048 || tables.fired.times(Glimpse) > 0, "{space:?}");
        }
    }
}

/// As above: every step that the sieve drops must miss the bar, not just leave the winners alone.
#[test]
fn the_sieve_drops_only_steps_that_miss_the_bar() {
    let mut random = fastrand::Rng::with_seed(13);
    for (search, n) in
        [(any(4, Undirected), 700), (any(4, Directed), 500), (odd(7), 2000), (odd(9), 1400)]
    {
        let (space, steps) = (search.ranking(Ranking::Mean).space(n).unwrap(), search.free_steps);
        let (scale, all) = (Scale::new(&space), Vec::from_iter(1..=space.max_step() as u32));
        let mut dropped = 0;
        for first in [1, 1, 1, 2, 5].repeat(4) {
            let prefix =
                [vec![first], (2..steps).map(|_| random.u32(6..all.len() as u32)).collect()]
                    .concat();
            let key = |last: &u32| {
                let set: Vec<u64> = prefix.iter().chain([last]).map(|&step| step.into()).collect();
                let figures = figures(&space, &set);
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

/// As above, for the pairs of steps that rule 7 drops, against bars of each diameter that occurs.
#[test]
fn overlaps_drop_only_pairs_that_miss_the_bar() {
    for (search, n, prefix) in [
        (any(5, Undirected), 150, &[1, 9, 34][..]),
        (any(5, Undirected), 261, &[1, 13, 44]),
        (any(6, Undirected), 220, &[1, 6, 27, 70]),
        (any(5, Directed), 100, &[1, 7, 45]),
        (odd(11), 244, &[1, 10, 37]),
    ] {
        let steps = Vec::from_iter(1..=search.space(n).unwrap().max_step() as u32);
        let pairs = || {
            steps
                .iter()
                .flat_map(|&own| steps[own as usize..].iter().map(move |&other| [own, other]))
        };
        let measure = |pair: [u32; 2]| {
            let set: Vec<u64> = prefix.iter().chain(&pair).map(|&step| step.into()).collect();
            figures(&search.space(n).unwrap(), &set).unwrap()
        };
        let all: Vec<_> = pairs().map(measure).collect();
        let mut dropped = 0;
        for ranking in RANKINGS {
            let mut tables = Tables::new(search.ranking(ranking).space(n).unwrap());
            always_overlapping(&mut tables);
            let keys: Vec<u64> =
                all.iter().map(|&(diameter, sum)| tables.scale.key(diameter, sum as u64)).collect();
            let mut walked = Prefix::new(&tables);
            walked.set_all(prefix);
            for place in [0, 3, 30, 300, 2000] {
                let (bar, mut level) =
                    (*keys.clone().select_nth_unstable(place).1, Level::new(&tables));
                level.steps.clone_from(&steps);
                level.bound_steps(&tables, &mut walked, tables.radii.for_prefixes, true, bar);
                let mut kept = Vec::new();
                for ([own, other], &key) in pairs().zip(&keys).filter(|_| level.overlaps.applies())
                {
                    let Ok(index) = level.viable.binary_search(&own) else { continue };
                    level.overlaps.partners(&level.viable, index, &mut kept);
                    assert!(key > bar || kept.contains(&other), "{n} {own} {other}");
                    dropped += usize::from(level.viable.contains(&other) && !kept.contains(&other));
                }
            }
        }
        assert!(dropped > 1000, "{dropped} at {n}");
    }
}
