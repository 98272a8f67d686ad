use std::collections::{BTreeSet, HashSet};
use std::ops::ControlFlow;
use std::sync::Mutex;

use ringstep::Error;
use ringstep::circulant::search::{Kernel, Ranking, Search};
use ringstep::circulant::{Circulant, Direction, Progress};

use crate::{DIRECTIONS, oracle};

type Measured = (Vec<u64>, (u64, u128));

fn listed(search: Search, n: u64) -> Vec<Measured> {
    let optimum = search.run(n).unwrap();
    let figures = (optimum.diameter(), optimum.distance_sum());
    optimum.into_winners().map(|network| (network.steps().to_vec(), figures)).collect()
}

/// Compares every combination of flags with the best of the `measured` sets.
fn assert_winners(search: Search, n: u64, measured: &[Measured], rings: &[bool]) {
    for (&ring, ranking) in
        rings.iter().flat_map(|ring| [(ring, Ranking::Diameter), (ring, Ranking::Mean)])
    {
        let rank = |(_, (diameter, sum)): &Measured| match ranking {
            Ranking::Mean => (*sum, u128::from(*diameter)),
            _ => (u128::from(*diameter), *sum),
        };
        let entrants = || measured.iter().filter(|(steps, _)| !ring || steps[0] == 1);
        let best = entrants().map(rank).min();
        let expected: Vec<_> = entrants().filter(|set| Some(rank(set)) == best).cloned().collect();
        let search = search.ring(ring).ranking(ranking);
        assert_eq!(listed(search.all(true), n), expected, "{n} {search:?}");
        assert_eq!(listed(search, n), expected[..1], "{n} {search:?}");

        let (mut seen, mut least_of_each) = (HashSet::new(), expected.clone());
        least_of_each.retain(|(steps, _)| {
            let image = |unit: u64| {
                let fold = |step: u64| {
                    if search.direction().is_directed() { step } else { step.min(n - step) }
                };
                steps.iter().map(|step| fold(step * unit % n)).collect::<BTreeSet<u64>>()
            };
            let is_new = !seen.contains(&image(1));
            seen.extend((1..n).filter(|&unit| is_new && num_integer::gcd(unit, n) == 1).map(image));
            is_new
        });
        assert_eq!(listed(search.classes(true), n), least_of_each, "{n} {search:?}");
        let bounds = search.lower_bounds(n).unwrap();
        assert!(entrants().all(
            |(_, (diameter, sum))| bounds.diameter <= *diameter && bounds.distance_sum <= *sum
        ));
    }
}

fn assert_matches_enumeration(
    count: usize,
    direction: Direction,
    sizes: impl IntoIterator<Item = u64>,
) {
    let (search, directed) = (Search::new(count, direction).unwrap(), direction.is_directed());
    for n in sizes {
        let (mut sets, max_step) = (Vec::new(), if directed { n - 1 } else { n / 2 });
        oracle::each_set(&mut Vec::new(), count, max_step, &mut |set| sets.push(set.to_vec()));
        if sets.is_empty() {
            assert!(matches!(search.run(n), Err(Error::OutOfRange { .. })));
            continue;
        }
        assert_eq!(search.size(n).unwrap().step_sets, Some(sets.len() as u128));
        let measure =
            |steps: Vec<u64>| oracle::figures(n, &steps, directed).map(|figures| (steps, figures));
        let measured: Vec<Measured> = sets.into_iter().filter_map(measure).collect();
        assert_winners(search, n, &measured, &[false, true]);
    }
}

#[test]
fn one_and_two_steps_match_enumerating_every_set() {
    for direction in DIRECTIONS {
        assert_matches_enumeration(1, direction, 1..=40);
        assert_matches_enumeration(2, direction, (1..=130).chain([210, 450]));
    }
}

#[test]
fn three_steps_match_enumerating_every_set() {
    assert_matches_enumeration(3, Direction::Undirected, (1..=100).chain([120, 210, 312]));
    assert_matches_enumeration(3, Direction::Directed, (1..=60).chain([84, 120]));
}

#[test]
fn more_steps_match_enumerating_every_set() {
    assert_matches_enumeration(4, Direction::Undirected, (1..=64).chain([90, 105, 120]));
    assert_matches_enumeration(4, Direction::Directed, (1..=36).chain([60]));
    assert_matches_enumeration(5, Direction::Undirected, (9..=48).chain([60, 72]));
    assert_matches_enumeration(5, Direction::Directed, (5..=24).chain([30]));
    for count in [6, 7, 8, 16] {
        assert_matches_enumeration(count, Direction::Undirected, 11..=36);
        assert_matches_enumeration(count, Direction::Directed, 6..=19);
    }
}

/// Every connected set of that degree, with `n/2` last if the degree is odd.
fn of_degree(degree: usize, direction: Direction, n: u64) -> Vec<Measured> {
    let (directed, mut measured) = (direction.is_directed(), Vec::new());
    let (count, max_step) = if directed { (degree, n - 1) } else { (degree / 2, (n - 1) / 2) };
    oracle::each_set(&mut Vec::new(), count, max_step, &mut |set| {
        let steps = [set, &[n / 2][..usize::from(!directed && degree % 2 == 1)]].concat();
        measured.extend(oracle::figures(n, &steps, directed).map(|figures| (steps, figures)));
    });
    measured
}

#[test]
fn every_degree_matches_enumerating_every_set() {
    for (degree, greatest) in [
        (2, 20),
        (3, 90),
        (4, 60),
        (5, 260),
        (6, 50),
        (7, 130),
        (8, 40),
        (9, 70),
        (11, 48),
        (32, 38),
    ] {
        let search = Search::with_degree(degree, Direction::Undirected).unwrap();
        for n in 1..=greatest {
            match search.size(n) {
                Ok(_) => assert_winners(
                    search,
                    n,
                    &of_degree(degree, Direction::Undirected, n),
                    &[false, true],
                ),
                Err(Error::OutOfRange { .. }) => assert!(n <= degree as u64),
                Err(_) => assert!(n % 2 == 1 && degree % 2 == 1),
            }
        }
    }
}

#[test]
fn degree_five_matches_a_scan_and_reaches_the_largest_networks() {
    let search = Search::with_degree(5, Direction::Undirected).unwrap();
    for n in (262..1200).step_by(14).chain([4096, 5000]) {
        let measure = |k| (vec![1, k, n / 2], oracle::figures(n, &[1, k, n / 2], false).unwrap());
        assert_winners(search, n, &(2..n / 2).map(measure).collect::<Vec<_>>(), &[true]);
    }
    // The largest circulant of degree 5 and diameter d has 4d² nodes.
    for d in [100, 1001, 40_000] {
        assert_eq!([0, 2].map(|more| search.run(4 * d * d + more).unwrap().diameter()), [d, d + 1]);
    }
    let optimum = search.run(3_000_006).unwrap();
    assert_eq!(optimum.least().stats().unwrap().unwrap().distance_sum(), optimum.distance_sum());
}

#[test]
fn a_longest_step_matches_enumerating_every_set() {
    let undirected =
        [(3, 30), (4, 61), (4, 120), (5, 84), (6, 45), (6, 96), (7, 60), (8, 42), (9, 50)];
    let directed = [(1, 9), (2, 40), (2, 77), (3, 36), (4, 25)];
    let kinds = undirected.map(|kind| (kind, Direction::Undirected)).into_iter();
    for ((degree, n), direction) in kinds.chain(directed.map(|kind| (kind, Direction::Directed))) {
        let (mut measured, search) =
            (of_degree(degree, direction, n), Search::with_degree(degree, direction).unwrap());
        let chosen = if direction.is_directed() { degree } else { degree / 2 };
        for limit in (0..=n / 2 + 1).rev() {
            measured.retain(|(steps, _)| {
                steps[..chosen].iter().all(|&step| step.min(n - step) <= limit)
            });
            match measured.is_empty() {
                true => assert!(matches!(
                    search.max_step(Some(limit)).run(n),
                    Err(Error::Invalid { .. })
                )),
                false => assert_winners(search.max_step(Some(limit)), n, &measured, &[false, true]),
            }
        }
    }
}

#[test]
fn two_step_rings_match_a_scan_at_larger_sizes() {
    let mut random = fastrand::Rng::with_seed(9);
    for n in (131..700).chain((0..30).map(|_| random.u64(1000..30_000))) {
        for direction in DIRECTIONS {
            let measure = |k: u64| {
                let stats =
                    Circulant::new(n, &[1, k], direction).unwrap().stats().unwrap().unwrap();
                (vec![1, k], (stats.diameter(), stats.distance_sum()))
            };
            let max_step = if direction.is_directed() { n - 1 } else { n / 2 };
            let measured: Vec<Measured> = (2..=max_step).map(measure).collect();
            assert_winners(Search::new(2, direction).unwrap(), n, &measured, &[true]);
        }
    }
}

#[test]
fn the_best_directed_ring_has_the_diameter_of_the_best_watch() {
    for n in [10_000_000, 123_456_789] {
        let optimum = Search::new(2, Direction::Directed).unwrap().ring(true).run(n).unwrap();
        assert_eq!(optimum.diameter(), ringstep::watch::best(n).unwrap().presses);
    }
}

#[test]
fn threads_and_kernels_change_nothing() {
    for (n, count, direction) in [
        (1100, 3, Direction::Undirected),
        (150, 4, Direction::Directed),
        (130, 5, Direction::Undirected),
    ] {
        for all in [false, true] {
            let search = Search::new(count, direction).unwrap().all(all);
            let expected = listed(search, n);
            for (threads, kernel) in [(1, Kernel::Portable), (3, Kernel::Avx2), (9, Kernel::Avx512)]
            {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                assert_eq!(pool.install(|| listed(search.kernel(kernel), n)), expected);
            }
        }
    }
}

#[test]
fn progress_nears_the_total_and_a_search_can_be_cancelled() {
    let furthest = Mutex::new(0);
    let search = Search::new(4, Direction::Undirected).unwrap();
    let observer = |progress: Progress| {
        let mut furthest = furthest.lock().unwrap();
        *furthest = (100 * progress.done / progress.total).max(*furthest);
        ControlFlow::Continue(())
    };
    // Each thread holds back a little of its progress, so their number is fixed here.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let watched = pool.install(|| search.run_with(500, observer));
    assert!(watched.is_ok() && (80..=100).contains(&*furthest.lock().unwrap()));
    for (count, n) in [(2, 1_000_000_000_000), (8, 5000)] {
        let search = Search::new(count, Direction::Undirected).unwrap();
        assert_eq!(search.run_with(n, |_| ControlFlow::Break(())).err(), Some(Error::Cancelled));
    }
}

#[test]
fn limits_are_errors() {
    assert!(
        Search::new(0, Direction::Directed).is_err()
            && Search::new(17, Direction::Directed).is_err()
    );
    let search = Search::new(16, Direction::Directed).unwrap();
    assert!(matches!(search.run(search.max_nodes() + 1), Err(Error::TooLarge { .. })));
    assert_eq!(search.size(ringstep::MAX_OPERAND).unwrap().step_sets, None);
}
