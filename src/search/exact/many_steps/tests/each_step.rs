//! One rule at a time, on every step after a prefix, against bars that many sets meet.

use super::super::bar::{Goal, Scale};
use super::super::last_step::LastStep;
use super::super::level::{Counting, Level};
use super::super::losers::SharedLosers;
use super::super::overlaps::Demand;
use super::super::pair_sieve::PairSieve;
use super::super::prefix::Prefix;
use super::super::sieve::Sieve;
use super::super::witness::allowance;
use super::*;
use crate::search::exact::many_steps::brake::Brake;

/// Every step of the space.
fn every_step(space: &Space) -> Vec<u32> {
    (1..=space.max_step() as u32).collect()
}

/// The figures of a prefix with these steps after it, by a queue. They are the worst if it is not
/// connected.
fn figures_with(space: &Space, prefix: &[u32], later: &[u32]) -> Figures {
    let set: Vec<u64> = prefix.iter().chain(later).map(|&step| step.into()).collect();
    figures(space, &set).unwrap_or(Figures::WORST)
}

/// The key of the prefix with each step of the space as the last.
fn keys_of_last_steps(space: &Space, prefix: &[u32]) -> Vec<u64> {
    let key = |&last: &u32| Scale::new(space).key_of(figures_with(space, prefix, &[last]));
    every_step(space).iter().map(key).collect()
}

/// The key that has this place among them, from 0 for the best.
fn key_in_place(keys: &[u64], place: usize) -> u64 {
    let mut sorted = keys.to_vec();
    sorted.sort_unstable();
    sorted[place]
}

/// Rule 5: exactly the last steps that meet the bar are passed on, with their true keys.
fn check_last_steps(n: u64, steps: &[u32], direction: Direction) {
    let search = any(steps.len() + 1, direction);
    let space = search.space(n).unwrap();
    // The worst come first, since only a set that is no worse than the one before is passed on.
    let keys = keys_of_last_steps(&space, steps);
    let mut ranked: Vec<(u64, u32)> = keys.iter().copied().zip(every_step(&space)).collect();
    ranked.sort_unstable();
    ranked.reverse();

    for kernel in [Kernel::Portable, Kernel::Avx2, Kernel::Avx512] {
        let tables = Tables::new(search.kernel(kernel).space(n).unwrap());
        let bound = tables.scale.key_of_radius(n - 1);
        let mut prefix = Prefix::new(&tables, Brake::none());
        prefix.set_all(steps);
        for place in (0..150).step_by(29) {
            let bar = key_in_place(&keys, place);
            let mut last_steps: Vec<u32> = ranked.iter().map(|&(_, last)| last).collect();
            let mut passed = Vec::new();
            LastStep::new(&tables).try_each(
                &mut prefix,
                &mut last_steps,
                bound,
                Goal { bar, least_diameter: 0 },
                |key, set| {
                    passed.push((key, set[steps.len()] as u32));
                    key
                },
            );
            let losers = ranked.partition_point(|&(key, _)| key > bar);
            assert_eq!(passed, ranked[losers..], "{:?}", tables.space);
        }
        // A smaller ring is too short for a glimpse with the widest vectors.
        if n >= 2048 {
            assert!(tables.fired.times(Glimpse) > 0, "{:?}", tables.space);
        }
    }
}

#[test]
fn every_last_step_gets_its_exact_key_or_misses_the_bar() {
    for direction in [Directed, Undirected] {
        check_last_steps(600, &[1, 17], direction);
        check_last_steps(1100, &[4, 75], direction);
        check_last_steps(2300, &[1, 18, 205], direction);
    }
}

/// Rule 6: every last step that the sieve drops misses the bar, the key in that place. Returns how
/// many it drops.
fn check_sieve(space: &Space, prefix: &[u32], place: usize) -> usize {
    let steps = every_step(space);
    let keys = keys_of_last_steps(space, prefix);
    let bar = key_in_place(&keys, place);
    let mut kept = Vec::new();
    // A weaker incumbent comes first, so that the reaches have to grow.
    if let [first, second, third] = *prefix {
        let sum = Scale::new(space).figures(bar).distance_sum as u64;
        let mut sieve = PairSieve::new(space);
        // A better diameter can raise the sum, and then they have to shrink.
        for sum in [sum - sum / 50, sum + sum / 50, sum] {
            sieve.aim_at(sum);
        }
        sieve.fill(&[first, second], &steps);
        sieve.partners(third, &mut kept);
        // This sieve looks only at the later steps.
        kept.extend(1..=third);
    } else {
        let losers = SharedLosers::new();
        let mut sieve = Sieve::new(space, &losers);
        sieve.refresh(bar + bar / 50);
        sieve.refresh(bar);
        kept.extend(sieve.survivors(prefix, &steps));
    }
    for (last, key) in steps.iter().zip(keys) {
        assert!(key > bar || kept.contains(last), "{prefix:?} and {last} in {space:?}");
    }
    steps.len() - kept.len()
}

#[test]
fn the_sieve_drops_every_step_after_a_prefix_that_loses_by_itself() {
    let space = any(3, Undirected).ranking(Ranking::Mean).space(900).unwrap();
    let bar = key_in_place(&keys_of_last_steps(&space, &[1, 37]), 0);
    assert!(keys_of_last_steps(&space, &[1, 3]).iter().all(|&key| key > bar));
    let losers = SharedLosers::new();
    let mut sieve = Sieve::new(&space, &losers);
    sieve.refresh(bar);
    assert_eq!(sieve.survivors(&[1, 3], &every_step(&space)), [0; 0]);
}

#[test]
fn the_sieve_drops_most_steps_that_lose_to_the_best() {
    for direction in [Undirected, Directed] {
        let space = any(3, direction).ranking(Ranking::Mean).space(900).unwrap();
        for prefix in [[1, 37], [1, 212], [4, 45]] {
            let dropped = check_sieve(&space, &prefix, 0);
            assert!(2 * dropped > space.max_step() as usize, "{direction:?} {prefix:?}");
        }
    }
}

/// Checks the sieve after random prefixes with these first steps, in six spaces.
fn check_sieve_at_random(first_steps: &[u32]) {
    let mut random = fastrand::Rng::with_seed(13);
    let searches = [
        (any(3, Undirected), 3000),
        (any(3, Directed), 1200),
        (any(4, Undirected), 700),
        (any(4, Directed), 500),
        (odd(7), 2000),
        (odd(9), 1400),
    ];
    for (search, n) in searches {
        let space = search.ranking(Ranking::Mean).space(n).unwrap();
        let mut dropped = 0;
        for &first in first_steps {
            let mut prefix = vec![first];
            while prefix.len() + 1 < space.free_steps() {
                prefix.push(random.u32(6..space.max_step() as u32));
            }
            dropped += check_sieve(&space, &prefix, 10);
        }
        assert!(dropped > 10 * first_steps.len(), "{dropped} in {space:?}");
    }
}

#[test]
fn the_sieve_drops_only_steps_that_miss_the_bar() {
    check_sieve_at_random(&[1, 1, 5]);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn the_sieve_drops_only_steps_that_miss_the_bar_after_many_prefixes() {
    check_sieve_at_random(&[1, 1, 1, 2, 5].repeat(4));
}

/// How many pairs rule 7 has dropped under each demand.
#[derive(Debug, Default)]
struct DroppedPairs {
    sum: usize,
    cover: usize,
    cover_or_sum: usize,
}

/// Rule 7: every pair of last steps that it drops after this prefix misses the bar.
fn check_overlaps(search: Search, n: u64, steps: &[u32], dropped: &mut DroppedPairs) {
    let space = search.space(n).unwrap();
    let candidates = every_step(&space);
    let mut pairs = Vec::new();
    let mut measured = Vec::new();
    for &t in &candidates {
        for s in t + 1..=space.max_step() as u32 {
            pairs.push([t, s]);
            measured.push(figures_with(&space, steps, &[t, s]));
        }
    }

    let mut dropped_here = 0;
    for ranking in RANKINGS {
        let mut tables = Tables::new(search.ranking(ranking).space(n).unwrap());
        always_overlapping(&mut tables);
        let keys: Vec<u64> = measured.iter().map(|&figures| tables.scale.key_of(figures)).collect();
        let mut prefix = Prefix::new(&tables, Brake::none());
        prefix.set_all(steps);

        // The last bar has the least diameter that is possible, and a sum that asks for little.
        let mut bars = [0, 3, 30, 300, 2000].map(|place| key_in_place(&keys, place)).to_vec();
        let closing = tables.radii.closing as u64;
        bars.push(tables.scale.key(closing, n * closing));
        // Each of the radii at which gains can be compared has its own demands.
        let radii = [tables.radii.closing - 1, tables.radii.for_prefixes];
        for (bar, radius) in bars.into_iter().flat_map(|bar| radii.map(|radius| (bar, radius))) {
            let goal = Goal { bar, least_diameter: 0 };
            let mut level = Level::new(&tables);
            level.steps.clone_from(&candidates);
            level.bound_steps(&tables, &mut prefix, Counting::BallsAndOverlaps(radius), goal);
            if !level.overlaps.applies() {
                continue;
            }
            let count = match Demand::of(&tables, goal, radius).unwrap() {
                Demand::Sum => &mut dropped.sum,
                Demand::Cover => &mut dropped.cover,
                Demand::CoverOrSum => &mut dropped.cover_or_sum,
            };
            let mut kept = Vec::new();
            for (&[t, s], &key) in pairs.iter().zip(&keys) {
                let Ok(index) = level.viable.binary_search(&t) else {
                    assert!(key > bar, "{t} at {n}");
                    continue;
                };
                level.overlaps.partners(&level.viable, index, &mut kept);
                assert!(key > bar || kept.contains(&s), "{t} and {s} at {n}");
                if level.viable.contains(&s) && !kept.contains(&s) {
                    *count += 1;
                    dropped_here += 1;
                }
            }
        }
    }
    assert!(dropped_here > 1000, "{dropped_here} at {n}");
}

#[test]
fn overlaps_drop_only_pairs_that_miss_the_bar() {
    let mut dropped = DroppedPairs::default();
    check_overlaps(any(5, Undirected), 150, &[1, 9, 34], &mut dropped);
    check_overlaps(any(5, Undirected), 200, &[1, 13, 44], &mut dropped);
    check_overlaps(any(5, Undirected), 261, &[1, 13, 44], &mut dropped);
    check_overlaps(any(6, Undirected), 220, &[1, 6, 27, 70], &mut dropped);
    check_overlaps(any(5, Directed), 100, &[1, 7, 45], &mut dropped);
    check_overlaps(odd(11), 244, &[1, 10, 37], &mut dropped);
    assert!(dropped.sum > 0 && dropped.cover > 0 && dropped.cover_or_sum > 0, "{dropped:?}");
}

/// Rule 8, with the tightest caps and bar that a set can meet: its own balls and figures.
#[test]
fn a_set_that_meets_the_bar_stays_within_its_allowance() {
    let mut needed_rounding_up = 0;
    for (direction, n) in [(Undirected, 120), (Undirected, 121), (Directed, 60)] {
        let tables = Tables::new(any(4, direction).space(n).unwrap());
        let space = &tables.space;
        let closing = tables.radii.closing as u64;
        for last in 1..=space.max_step() {
            let set = [1, 7, 26, last];
            let distances = oracle::distances(n, &set, space.is_directed());
            let is_within = |node: u64, radius: u64| distances[node as usize].unwrap() <= radius;
            let ball = |radius: u64| (0..n).filter(|&node| is_within(node, radius)).count() as u32;
            let witnesses =
                (1..=space.max_step()).filter(|&node| !is_within(node, closing)).count() as u64;

            let bar = figures(space, &set).unwrap();
            let allowed = allowance(&tables, (0..closing).map(ball), bar);
            assert!(witnesses <= allowed, "{last} at {n}");
            let misses_antipode =
                direction == Undirected && n % 2 == 0 && !is_within(n / 2, closing);
            if misses_antipode && witnesses == allowed {
                needed_rounding_up += 1;
            }
        }
        // Where no set can meet the sum, those with no witness still pass.
        let hopeless = Figures { diameter: closing + 1, distance_sum: 1 };
        assert_eq!(allowance(&tables, std::iter::empty(), hopeless), 0);
    }
    assert!(needed_rounding_up > 0);
}
