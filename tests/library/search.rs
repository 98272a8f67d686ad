use std::collections::{BTreeSet, HashSet};
use std::ops::ControlFlow;
use std::sync::Mutex;

use ringstep::Error;
use ringstep::circulant::Direction::{Directed, Undirected};
use ringstep::circulant::search::{Kernel, Ranking, Search};
use ringstep::circulant::{Circulant, Direction, Progress};

use crate::{DIRECTIONS, oracle, pool};

/// A connected set of steps, with its figures.
#[derive(Debug, Clone, PartialEq)]
struct Measured {
    steps: Vec<u64>,
    diameter: u64,
    distance_sum: u128,
}

impl Measured {
    fn by_queue(n: u64, steps: &[u64], direction: Direction) -> Option<Self> {
        let (diameter, distance_sum) = oracle::figures(n, steps, direction.is_directed())?;
        Some(Measured { steps: steps.to_vec(), diameter, distance_sum })
    }

    /// The lesser key wins.
    fn key(&self, ranking: Ranking) -> [u128; 2] {
        match ranking {
            Ranking::Mean => [self.distance_sum, self.diameter.into()],
            _ => [self.diameter.into(), self.distance_sum],
        }
    }
}

fn listed(search: Search, n: u64) -> Vec<Measured> {
    let optimum = search.run(n).unwrap();
    let diameter = optimum.diameter();
    let distance_sum = optimum.distance_sum();
    optimum
        .into_winners()
        .map(|network| Measured { steps: network.steps().to_vec(), diameter, distance_sum })
        .collect()
}

/// Keeps the first of the sets that a unit carries into each other.
fn first_of_each_class(sets: &[Measured], n: u64, direction: Direction) -> Vec<Measured> {
    let fold = |step: u64| if direction.is_directed() { step } else { step.min(n - step) };
    let mut seen: HashSet<BTreeSet<u64>> = HashSet::new();
    let mut firsts = Vec::new();
    for set in sets {
        let image = |unit: u64| set.steps.iter().map(|step| fold(step * unit % n)).collect();
        if seen.contains(&image(1)) {
            continue;
        }
        for unit in (1..n).filter(|&unit| num_integer::gcd(unit, n) == 1) {
            seen.insert(image(unit));
        }
        firsts.push(set.clone());
    }
    firsts
}

/// Compares both rankings and each way of listing with the best of the `measured` sets.
fn assert_winners(search: Search, n: u64, measured: &[Measured]) {
    let candidates: Vec<&Measured> =
        measured.iter().filter(|set| !search.is_ring() || set.steps[0] == 1).collect();
    for ranking in [Ranking::Diameter, Ranking::Mean] {
        let search = search.ranking(ranking);
        let best = candidates.iter().map(|set| set.key(ranking)).min().unwrap();
        let bounds = search.lower_bounds(n).unwrap();
        let mut winners = Vec::new();
        for &set in &candidates {
            assert!(bounds.diameter <= set.diameter);
            assert!(bounds.distance_sum <= set.distance_sum);
            if set.key(ranking) == best {
                winners.push(set.clone());
            }
        }
        assert_eq!(listed(search.all(true), n), winners, "{n} {search:?}");
        assert_eq!(listed(search, n), winners[..1], "{n} {search:?}");
        let classes = first_of_each_class(&winners, n, search.direction());
        assert_eq!(listed(search.classes(true), n), classes, "{n} {search:?}");
    }
}

fn assert_winners_with_and_without_ring(search: Search, n: u64, measured: &[Measured]) {
    assert_winners(search, n, measured);
    assert_winners(search.ring(true), n, measured);
}

fn assert_matches_enumeration(
    count: usize,
    direction: Direction,
    sizes: impl IntoIterator<Item = u64>,
) {
    let search = Search::new(count, direction).unwrap();
    for n in sizes {
        let max_step = if direction.is_directed() { n - 1 } else { n / 2 };
        let mut sets = 0;
        let mut measured = Vec::new();
        oracle::each_set(&mut Vec::new(), count, max_step, &mut |steps| {
            sets += 1;
            if let Some(set) = Measured::by_queue(n, steps, direction) {
                measured.push(set);
            }
        });
        if sets == 0 {
            assert!(matches!(search.run(n), Err(Error::OutOfRange { .. })));
            continue;
        }
        assert_eq!(search.size(n).unwrap().step_sets, Some(sets));
        assert_winners_with_and_without_ring(search, n, &measured);
    }
}

#[test]
fn one_and_two_steps_match_enumerating_every_set() {
    for direction in DIRECTIONS {
        assert_matches_enumeration(1, direction, 1..=40);
        assert_matches_enumeration(2, direction, (1..=60).chain([210]));
    }
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn two_steps_match_enumerating_every_set_on_a_long_grid() {
    for direction in DIRECTIONS {
        assert_matches_enumeration(2, direction, (1..=130).chain([210, 450]));
    }
}

/// The search looks for witnesses only from 200 nodes on, so one size is above that.
#[test]
fn three_steps_match_enumerating_every_set() {
    assert_matches_enumeration(3, Undirected, (1..=50).chain([210]));
    assert_matches_enumeration(3, Directed, (1..=30).chain([60]));
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn three_steps_match_enumerating_every_set_on_a_long_grid() {
    assert_matches_enumeration(3, Undirected, (1..=100).chain([120, 210, 312]));
    assert_matches_enumeration(3, Directed, (1..=60).chain([84, 120]));
}

#[test]
fn more_steps_match_enumerating_every_set() {
    assert_matches_enumeration(4, Undirected, (1..=36).chain([60, 90]));
    assert_matches_enumeration(4, Directed, (1..=20).chain([36]));
    assert_matches_enumeration(5, Undirected, (9..=30).chain([48]));
    assert_matches_enumeration(5, Directed, (5..=16).chain([24]));
    for count in [6, 7, 8, 16] {
        assert_matches_enumeration(count, Undirected, (11..=24).chain([32]));
        assert_matches_enumeration(count, Directed, (6..=13).chain([17]));
    }
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn more_steps_match_enumerating_every_set_on_a_long_grid() {
    assert_matches_enumeration(4, Undirected, (1..=64).chain([90, 105, 120]));
    assert_matches_enumeration(4, Directed, (1..=36).chain([60]));
    assert_matches_enumeration(5, Undirected, (9..=48).chain([60, 72]));
    assert_matches_enumeration(5, Directed, (5..=24).chain([30]));
    for count in [6, 7, 8, 16] {
        assert_matches_enumeration(count, Undirected, 11..=36);
        assert_matches_enumeration(count, Directed, 6..=19);
    }
}

/// Every connected set of that degree, with `n/2` last if the degree is odd.
fn of_degree(degree: usize, direction: Direction, n: u64) -> Vec<Measured> {
    let mut measured = Vec::new();
    oracle::each_set_of_degree(n, degree, direction.is_directed(), &mut |steps| {
        if let Some(set) = Measured::by_queue(n, steps, direction) {
            measured.push(set);
        }
    });
    measured
}

fn assert_degree_matches_enumeration(degree: usize, max_nodes: u64) {
    let search = Search::with_degree(degree, Undirected).unwrap();
    for n in 1..=max_nodes {
        match search.size(n) {
            Ok(_) => {
                let measured = of_degree(degree, Undirected, n);
                assert_winners_with_and_without_ring(search, n, &measured);
            }
            Err(Error::OutOfRange { .. }) => assert!(n <= degree as u64),
            Err(_) => assert!(n % 2 == 1 && degree % 2 == 1),
        }
    }
}

/// A degree, and its greatest size in the small grid and in the long one.
const DEGREES: [(usize, u64, u64); 10] = [
    (2, 20, 20),
    (3, 90, 90),
    (4, 60, 60),
    (5, 100, 260),
    (6, 36, 50),
    (7, 64, 130),
    (8, 30, 40),
    (9, 44, 70),
    (11, 34, 48),
    (32, 36, 38),
];

#[test]
fn every_degree_matches_enumerating_every_set() {
    for (degree, max_nodes, _) in DEGREES {
        assert_degree_matches_enumeration(degree, max_nodes);
    }
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn every_degree_matches_enumerating_every_set_on_a_long_grid() {
    for (degree, _, max_nodes) in DEGREES {
        assert_degree_matches_enumeration(degree, max_nodes);
    }
}

fn assert_rings_of_degree_five_match_a_scan(sizes: impl Iterator<Item = u64>) {
    let search = Search::with_degree(5, Undirected).unwrap().ring(true);
    for n in sizes {
        let measure = |k| Measured::by_queue(n, &[1, k, n / 2], Undirected).unwrap();
        let measured: Vec<Measured> = (2..n / 2).map(measure).collect();
        assert_winners(search, n, &measured);
    }
}

#[test]
fn rings_of_degree_five_match_a_scan() {
    assert_rings_of_degree_five_match_a_scan((262..1200).step_by(98));
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn rings_of_degree_five_match_a_scan_on_a_long_grid() {
    assert_rings_of_degree_five_match_a_scan((262..1200).step_by(14).chain([4096, 5000]));
}

#[test]
fn degree_five_reaches_the_largest_networks() {
    let search = Search::with_degree(5, Undirected).unwrap();
    // The largest circulant of degree 5 and diameter d has 4d² nodes.
    for d in [100, 1001, 40_000] {
        assert_eq!(search.run(4 * d * d).unwrap().diameter(), d);
        assert_eq!(search.run(4 * d * d + 2).unwrap().diameter(), d + 1);
    }
    let optimum = search.run(3_000_006).unwrap();
    assert_eq!(optimum.least().stats().unwrap().unwrap().distance_sum(), optimum.distance_sum());
}

fn assert_every_step_limit_matches_enumeration(degree: usize, direction: Direction, n: u64) {
    let mut measured = of_degree(degree, direction, n);
    // The limit does not apply to the step n/2 of an odd degree, which comes last.
    let chosen = if direction.is_directed() { degree } else { degree / 2 };
    for limit in (0..=n / 2 + 1).rev() {
        let search = Search::with_degree(degree, direction).unwrap().max_step(Some(limit));
        measured.retain(|set| set.steps[..chosen].iter().all(|&step| step.min(n - step) <= limit));
        if measured.is_empty() {
            assert!(matches!(search.run(n), Err(Error::Invalid { .. })));
        } else {
            assert_winners_with_and_without_ring(search, n, &measured);
        }
    }
}

#[test]
fn a_longest_step_matches_enumerating_every_set() {
    for (degree, n) in
        [(3, 30), (4, 61), (4, 120), (5, 84), (6, 45), (6, 96), (7, 60), (8, 42), (9, 50)]
    {
        assert_every_step_limit_matches_enumeration(degree, Undirected, n);
    }
    for (degree, n) in [(1, 9), (2, 40), (2, 77), (3, 36), (4, 25)] {
        assert_every_step_limit_matches_enumeration(degree, Directed, n);
    }
}

/// Scans the given sizes, and so many larger ones that are drawn at random.
fn assert_two_step_rings_match_a_scan(sizes: impl Iterator<Item = u64>, draws: usize) {
    let mut random = fastrand::Rng::with_seed(9);
    let drawn = (0..draws).map(|_| random.u64(1000..30_000));
    for n in sizes.chain(drawn) {
        for direction in DIRECTIONS {
            let max_step = if direction.is_directed() { n - 1 } else { n / 2 };
            let mut measured = Vec::new();
            for k in 2..=max_step {
                let stats =
                    Circulant::new(n, &[1, k], direction).unwrap().stats().unwrap().unwrap();
                measured.push(Measured {
                    steps: vec![1, k],
                    diameter: stats.diameter(),
                    distance_sum: stats.distance_sum(),
                });
            }
            assert_winners(Search::new(2, direction).unwrap().ring(true), n, &measured);
        }
    }
}

#[test]
fn two_step_rings_match_a_scan() {
    assert_two_step_rings_match_a_scan((131..700).step_by(7), 4);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn two_step_rings_match_a_scan_on_a_long_grid() {
    assert_two_step_rings_match_a_scan(131..700, 30);
}

#[test]
fn the_best_directed_ring_has_the_diameter_of_the_best_watch() {
    for n in [10_000_000, 123_456_789] {
        let optimum = Search::new(2, Directed).unwrap().ring(true).run(n).unwrap();
        assert_eq!(optimum.diameter(), ringstep::watch::best(n).unwrap().presses);
    }
}

#[test]
fn threads_and_kernels_change_nothing() {
    for (n, count, direction) in [(1100, 3, Undirected), (150, 4, Directed), (130, 5, Undirected)] {
        for all in [false, true] {
            let search = Search::new(count, direction).unwrap().all(all);
            let expected = listed(search, n);
            for (threads, kernel) in [(1, Kernel::Portable), (3, Kernel::Avx2), (9, Kernel::Avx512)]
            {
                assert_eq!(pool(threads).install(|| listed(search.kernel(kernel), n)), expected);
            }
        }
    }
}

#[test]
fn progress_nears_the_total_and_a_search_can_be_cancelled() {
    let furthest = Mutex::new(0);
    let search = Search::new(4, Undirected).unwrap();
    let observer = |progress: Progress| {
        let mut furthest = furthest.lock().unwrap();
        *furthest = (100 * progress.done / progress.total).max(*furthest);
        ControlFlow::Continue(())
    };
    // Each thread holds back a little of its progress, so their number is fixed here.
    let watched = pool(2).install(|| search.run_with(500, observer));
    assert!(watched.is_ok());
    assert!((80..=100).contains(&*furthest.lock().unwrap()));
    for (count, n) in [(2, 1_000_000_000_000), (8, 5000)] {
        let search = Search::new(count, Undirected).unwrap();
        assert_eq!(search.run_with(n, |_| ControlFlow::Break(())).err(), Some(Error::Cancelled));
    }
}

#[test]
fn limits_are_errors() {
    assert!(Search::new(0, Directed).is_err());
    assert!(Search::new(17, Directed).is_err());
    let search = Search::new(16, Directed).unwrap();
    assert!(matches!(search.run(search.max_nodes() + 1), Err(Error::TooLarge { .. })));
    assert_eq!(search.size(ringstep::MAX_OPERAND).unwrap().step_sets, None);
}
