use std::ops::ControlFlow;

use proptest::prelude::*;
use ringstep::circulant::{Circulant, Direction};
use ringstep::{Error, MAX_OPERAND};

use crate::{DIRECTIONS, destination, operand, oracle, seeded};

fn figures(n: u64, steps: &[u64], direction: Direction) -> Option<(u64, u128)> {
    let stats = Circulant::new(n, steps, direction).unwrap().stats().unwrap();
    stats.map(|stats| (stats.diameter(), stats.distance_sum()))
}

/// Checks every figure, the whole table of next hops, and the routes to some `targets`.
fn assert_matches_queue(network: &Circulant, targets: impl Iterator<Item = u64>) {
    let n = network.n();
    let steps = network.steps();
    let directed = network.direction().is_directed();
    let distances = oracle::distances(n, steps, directed);
    let within =
        |first, last| distances.iter().flatten().filter(|d| (first..=last).contains(*d)).count();
    assert_eq!(
        figures(n, steps, network.direction()),
        oracle::figures(n, steps, directed),
        "{network:?}"
    );
    let listed = network.distances().unwrap().into_iter().map(|hops| hops.map(u64::from));
    assert!(listed.eq(distances.iter().copied()), "{network:?}");
    assert_eq!(network.links().count() as u128, network.link_count());
    assert_eq!(network.degree(), within(1, 1));
    assert_eq!(network.components(), n / within(0, n) as u64);
    if let Some(stats) = network.stats().unwrap() {
        assert!(network.lower_bound() <= stats.diameter());
        for max_bands in [3, 256] {
            let bands = stats.histogram(max_bands);
            assert!(bands.len() <= max_bands);
            for band in &bands {
                assert_eq!(band.nodes, within(band.first, band.last) as u64, "{network:?}");
            }
            assert_eq!(bands.iter().map(|band| band.nodes).sum::<u64>(), n);
            assert_eq!(bands.iter().map(|band| band.ideal).sum::<u64>(), n);
        }
    }
    let table = network.next_hops().unwrap();
    for (node, distance) in (0..).zip(&distances) {
        match table.toward(node) {
            Some(hop) => {
                assert!(network.offsets().contains(&hop));
                let after_hop = distances[((node + n - hop) % n) as usize].unwrap();
                assert_eq!(Some(after_hop + 1), *distance);
            }
            None => assert!(node == 0 || distance.is_none(), "{network:?} {node}"),
        }
    }
    for target in targets {
        match network.route(n / 3, (n / 3 + target) % n) {
            Ok(route) => {
                assert_eq!(Some(route.hops), distances[target as usize], "{network:?} {target}");
                assert_eq!(destination(n, steps, &route.counts), target, "{network:?}");
                assert!(!directed || route.counts.iter().all(|&count| count >= 0));
            }
            Err(Error::Unreachable { .. }) => assert_eq!(distances[target as usize], None),
            Err(other) => panic!("{other}"),
        }
    }
}

fn assert_two_steps_match_a_queue(max_nodes: u64) {
    for n in 1..=max_nodes {
        for direction in DIRECTIONS {
            for a in 0..=n {
                for b in 0..n {
                    assert_matches_queue(&Circulant::new(n, &[a, b], direction).unwrap(), 0..n);
                }
            }
        }
    }
}

#[test]
fn every_small_two_step_network_matches_a_queue() {
    assert_two_steps_match_a_queue(30);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn every_small_two_step_network_matches_a_queue_on_a_long_grid() {
    assert_two_steps_match_a_queue(48);
}

#[test]
fn every_small_three_step_network_matches_a_queue() {
    for n in 1..=14 {
        for direction in DIRECTIONS {
            for code in 0..n * n * n {
                let steps = [code % n, code / n % n, code / n / n];
                assert_matches_queue(&Circulant::new(n, &steps, direction).unwrap(), 0..n);
            }
        }
    }
}

#[test]
fn larger_networks_match_a_queue_with_thin_and_thick_frontiers() {
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..500 {
        let n = if round % 5 == 0 { 64 * random.u64(1..200) } else { random.u64(50..12_000) };
        let reach = if round % 3 == 0 { 9 } else { 2 * n };
        let mut steps: Vec<u64> = (0..random.usize(0..9)).map(|_| random.u64(0..reach)).collect();
        if round % 4 == 0 {
            steps.push(n / 2);
        }
        let network = Circulant::new(n, &steps, DIRECTIONS[random.usize(0..2)]).unwrap();
        assert_matches_queue(&network, (0..5).map(|_| random.u64(0..n)));
    }
}

fn assert_hundreds_of_steps_match_a_queue(rounds: u64) {
    let mut random = fastrand::Rng::with_seed(12);
    for round in 0..rounds {
        let n = random.u64(700..9000);
        let count = random.u64(20..300);
        let unit = if round % 3 == 0 { 1 } else { random.u64(1..n) };
        let spread = 1 + round % 4 * round;
        let mut steps: Vec<u64> =
            (1..=count).map(|step| (step * spread - random.u64(0..spread)) * unit % n).collect();
        if round % 5 == 0 {
            steps.push(n / 2);
        }
        let network = Circulant::new(n, &steps, DIRECTIONS[random.usize(0..2)]).unwrap();
        assert_matches_queue(&network, (0..3).map(|_| random.u64(0..n)));
    }
}

#[test]
fn hundreds_of_steps_match_a_queue() {
    assert_hundreds_of_steps_match_a_queue(30);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn hundreds_of_steps_match_a_queue_on_a_long_grid() {
    assert_hundreds_of_steps_match_a_queue(120);
}

#[test]
fn signatures_read_back_and_nothing_is_guessed() {
    for steps in [&[][..], &[0], &[14, 1], &[MAX_OPERAND, 3, 3]] {
        let network = Circulant::new(64, steps, Direction::Directed).unwrap();
        let read = |text: String| text.parse::<Circulant>().unwrap();
        assert_eq!(read(network.to_string()).with_direction(Direction::Directed), network);
        assert_eq!(read(format!("{network:#}")).steps(), steps);
    }
    let doubtful = "64 1 14|c(64;1)|C(64;1|C(64;)|C(64;1,,2)|C(64;-1)|C(64;+1)|C(1e3;1)|C(1,024;1)|\
                    C(1,024,1)|C(64;1 14)|C(64;1) best|C(99999999999999999999;1)|";
    for text in doubtful.split('|') {
        assert!(matches!(text.parse::<Circulant>(), Err(Error::Invalid { .. })), "{text}");
    }
    assert!(matches!("C(0;1)".parse::<Circulant>(), Err(Error::OutOfRange { name: "n", .. })));
}

#[test]
fn links_of_a_huge_network_come_at_once() {
    let network = |step| Circulant::new(MAX_OPERAND, &[step], Direction::Undirected).unwrap();
    assert_eq!(network(0).links().next(), None);
    assert_eq!(network(1).links().nth(1), Some((0, MAX_OPERAND - 1)));
}

#[test]
fn a_published_row_has_a_larger_diameter_than_listed() {
    assert_eq!(figures(832, &[1, 2, 45, 379], Direction::Undirected).unwrap().0, 8);
}

#[test]
fn the_limit_counts_distinct_steps() {
    let network =
        |steps: &[u64]| Circulant::new(1_000_000_001, steps, Direction::Undirected).unwrap();
    assert!(matches!(network(&[1, 2, 3]).stats(), Err(Error::TooLarge { .. })));
    assert!(matches!(network(&[1, 2, 3]).route(0, 1), Err(Error::TooLarge { .. })));
    assert!(matches!(network(&[1]).next_hops(), Err(Error::TooLarge { .. })));
    assert_eq!(
        network(&[1, 2, 0, 1_000_000_000]).stats().unwrap().unwrap().diameter(),
        250_000_000
    );
    assert!(Circulant::new(0, &[1], Direction::Directed).is_err());
    assert!(Circulant::new(5, &[MAX_OPERAND + 1], Direction::Directed).is_err());
}

#[test]
fn a_traversal_can_be_cancelled_midway() {
    let network = Circulant::new(2_000_000, &[1, 2, 3], Direction::Directed).unwrap();
    let outcome = network.stats_with(|progress| {
        if 2 * progress.done > progress.total {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    assert_eq!(outcome.err(), Some(Error::Cancelled));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn perfect_diamonds_have_their_closed_form(d in 1..707_106_780u64) {
        let wide = u128::from(d);
        let expected = Some((d, 2 * wide * (wide + 1) * (2 * wide + 1) / 3));
        let n = 2 * d * d + 2 * d + 1;
        prop_assert_eq!(figures(n, &[d, d + 1], Direction::Undirected), expected);
    }

    #[test]
    fn thin_networks_have_their_closed_form(n in operand()) {
        let d = (n - 1) / 4;
        let wide = u128::from(d);
        let undirected = figures(4 * d + 1, &[1, 2], Direction::Undirected);
        prop_assert_eq!(undirected, Some((d, 2 * wide * (wide + 1))));
        let directed = figures(4 * d + 1, &[1, 2], Direction::Directed);
        prop_assert_eq!(directed, Some((2 * d, 2 * wide * (2 * wide + 1))));
    }

    #[test]
    fn a_unit_changes_no_figure(n in operand(), a in operand(), b in operand(), unit in operand(), to in operand()) {
        let unit = (unit..).find(|&unit| num_integer::gcd(unit, n) == 1).unwrap();
        let times = |value: u64| destination(n, &[value], &[unit as i64]);
        for direction in DIRECTIONS {
            prop_assert_eq!(figures(n, &[a, b], direction), figures(n, &[times(b), times(a)], direction));
            let hops = |steps: &[u64], to: u64| {
                let route = Circulant::new(n, steps, direction).unwrap().route(0, to).ok()?;
                assert_eq!(destination(n, steps, &route.counts), to);
                Some(route.hops)
            };
            prop_assert_eq!(hops(&[a, b], to % n), hops(&[times(a), times(b)], times(to)));
        }
    }
}
