//! The balanced routes: shortest, evenly spread, and free of deadlock.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use ringstep::Error;
use ringstep::circulant::export::Format;
use ringstep::circulant::{Circulant, Direction, Hop};

use crate::{DIRECTIONS, destination, oracle, seeded, small_networks};

/// A link and a class of virtual channel.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Channel {
    from: u64,
    to: u64,
    class: u8,
}

impl Channel {
    fn of(hop: &Hop) -> Self {
        Channel { from: hop.from, to: hop.to, class: hop.channel }
    }
}

/// A packet holds one channel while it waits for the next.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Wait {
    held: Channel,
    wanted: Channel,
}

/// Takes away the channels that wait for none, until no more can go.
fn has_cycle(mut waits: BTreeSet<Wait>) -> bool {
    loop {
        let count = waits.len();
        let waiting: BTreeSet<Channel> = waits.iter().map(|wait| wait.held).collect();
        waits.retain(|wait| waiting.contains(&wait.wanted));
        if waits.len() == count {
            return count > 0;
        }
    }
}

/// How far each hop of a route goes, from the signed count of each step.
fn strides(network: &Circulant, counts: &[i32]) -> Vec<u64> {
    let n = network.n();
    let mut strides = Vec::new();
    for (step, &count) in network.steps().iter().zip(counts) {
        let stride = if count < 0 { n - step % n } else { step % n };
        strides.extend(std::iter::repeat_n(stride, count.unsigned_abs() as usize));
    }
    strides
}

/// Follows every route, and gives the pairs of channels that one holds and waits for.
fn follow_all(network: &Circulant) -> BTreeSet<Wait> {
    let n = network.n();
    let routes = network.balanced_routes().unwrap();
    let distances = oracle::distances(n, network.steps(), network.direction().is_directed());
    let mut waits = BTreeSet::new();
    let mut loads = BTreeMap::<(u64, u64), u64>::new();
    for from in 0..n {
        for to in 0..n {
            let Some(distance) = distances[((to + n - from) % n) as usize] else {
                assert!(matches!(routes.counts(from, to), Err(Error::Unreachable { .. })));
                continue;
            };
            let hops: Vec<Hop> = routes.hops(from, to).unwrap().collect();
            let strides = strides(network, routes.counts(from, to).unwrap());
            assert_eq!(hops.len() as u64, distance, "{network}");
            assert_eq!(strides.len() as u64, distance, "{network}");
            let mut node = from;
            for (hop, stride) in hops.iter().zip(strides) {
                assert_eq!(hop.from, node);
                assert_eq!(hop.to, (node + stride) % n);
                assert!(network.offsets().contains(&stride));
                *loads.entry((hop.from, hop.to)).or_default() += 1;
                node = hop.to;
            }
            assert_eq!(node, to);
            for pair in hops.windows(2) {
                waits.insert(Wait { held: Channel::of(&pair[0]), wanted: Channel::of(&pair[1]) });
            }
        }
    }
    assert_eq!(routes.link_load(), loads.values().copied().fold(0, u64::max), "{network}");
    assert_eq!(routes.loads().len(), network.degree());
    for load in routes.loads() {
        let link = (0, load.step.rem_euclid(n as i64) as u64);
        assert_eq!(loads.get(&link), Some(&load.routes), "{network}");
    }
    waits
}

fn assert_routes_are_shortest_and_free_of_deadlock(max_nodes: u64) {
    let others = [
        (12, &[7, 0, 5, 6, 19][..]),
        (90, &[15, 10, 6]),
        (64, &[32, 14, 1]),
        (100, &[1, 2]),
        (1, &[]),
        (5, &[]),
    ];
    let mut networks = small_networks(max_nodes);
    for (n, steps) in others {
        for direction in DIRECTIONS {
            networks.push(Circulant::new(n, steps, direction).unwrap());
        }
    }
    for network in networks {
        assert!(!has_cycle(follow_all(&network)), "{network} {:?}", network.direction());
    }
}

#[test]
fn routes_are_shortest_and_no_channels_wait_in_a_cycle() {
    assert_routes_are_shortest_and_free_of_deadlock(13);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn routes_are_shortest_and_no_channels_wait_in_a_cycle_on_a_long_grid() {
    assert_routes_are_shortest_and_free_of_deadlock(18);
}

#[test]
fn one_class_would_deadlock() {
    let mut waits = BTreeSet::new();
    for mut wait in follow_all(&"C(64; 1, 14)".parse().unwrap()) {
        wait.held.class = 0;
        wait.wanted.class = 0;
        waits.insert(wait);
    }
    assert!(has_cycle(waits));
}

/// Whether some choice of shortest routes keeps every load at most `most`, by trying all their sums.
fn can_carry(network: &Circulant, most: u64) -> bool {
    let n = network.n();
    let links = network.offsets();
    let distances = oracle::distances(n, network.steps(), network.direction().is_directed());
    // For each node, its shortest routes from node 0, as the number of hops on each kind of link.
    let mut routes: Vec<BTreeSet<Vec<u64>>> = vec![BTreeSet::new(); n as usize];
    routes[0].insert(vec![0; links.len()]);
    let mut nodes: Vec<usize> = (0..n as usize).filter(|&node| distances[node].is_some()).collect();
    nodes.sort_by_key(|&node| distances[node]);
    for &node in &nodes {
        for (index, link) in links.iter().enumerate() {
            let next = (node + *link as usize) % n as usize;
            if distances[next] <= distances[node] {
                continue;
            }
            for mut route in routes[node].clone() {
                route[index] += 1;
                routes[next].insert(route);
            }
        }
    }
    nodes.sort_by_key(|&node| routes[node].len());
    let mut possible_loads = routes[0].clone();
    for &node in &nodes {
        let mut next_loads = BTreeSet::new();
        for loads in &possible_loads {
            for route in &routes[node] {
                let sum: Vec<u64> =
                    loads.iter().zip(route).map(|(load, hops)| load + hops).collect();
                if sum.iter().all(|&load| load <= most) {
                    next_loads.insert(sum);
                }
            }
        }
        possible_loads = next_loads;
    }
    !possible_loads.is_empty()
}

fn assert_no_choice_is_better_by_two(max_nodes: u64, draws: usize) {
    let mut networks = small_networks(max_nodes);
    let mut random = fastrand::Rng::with_seed(15);
    for index in 0..draws {
        let n = random.u64(20..50);
        let steps: Vec<u64> = (0..2 + index % 2).map(|_| random.u64(1..n)).collect();
        networks.push(Circulant::new(n, &steps, DIRECTIONS[index / 2 % 2]).unwrap());
    }
    for network in networks.iter().filter(|network| network.degree() > 0) {
        let load = network.balanced_routes().unwrap().link_load();
        assert!(can_carry(network, load), "{network}");
        assert!(load < 2 || !can_carry(network, load - 2), "{network}");
    }
}

#[test]
fn no_choice_of_routes_is_better_by_two() {
    assert_no_choice_is_better_by_two(12, 100);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn no_choice_of_routes_is_better_by_two_on_a_long_grid() {
    assert_no_choice_is_better_by_two(16, 300);
}

/// Those least loads are from integer programming.
#[test]
fn larger_networks_come_within_one_percent() {
    for (signature, least) in [
        ("C(256; 1, 4, 19, 67, 112)", 75),
        ("C(256; 1, 92)", 484),
        ("C(242; 1, 11, 3, 7)", 476),
        ("C(211; 77, 64, 31)", 161),
    ] {
        let load = signature.parse::<Circulant>().unwrap().balanced_routes().unwrap().link_load();
        assert!((least..=least + (least / 100).max(1)).contains(&load), "{signature}: {load}");
    }
}

#[test]
fn one_directed_step_may_have_as_many_nodes_as_the_limit_says() {
    let ring = |n| Circulant::new(n, &[1], Direction::Directed).unwrap();
    assert!(ring(20_000_000).export(Format::Routes).is_ok());
    assert!(matches!(ring(20_000_001).export(Format::Routes), Err(Error::TooLarge { .. })));
}

#[test]
fn limits_are_refused() {
    let dense = Circulant::new(1000, &Vec::from_iter(1..=129), DIRECTIONS[0]).unwrap();
    for network in [dense, "C(5000001; 1, 2)".parse().unwrap()] {
        assert!(matches!(network.balanced_routes(), Err(Error::TooLarge { .. })));
    }
    let routes = "C(9; 1)".parse::<Circulant>().unwrap().balanced_routes().unwrap();
    assert!(matches!(routes.counts(0, 9), Err(Error::OutOfRange { .. })));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn large_tables_hold_shortest_routes(
        n in 1000..20_000u64,
        steps in prop::collection::vec(1..ringstep::MAX_OPERAND, 1..5),
        way in 0..2usize,
    ) {
        let direction = DIRECTIONS[way];
        let routes = Circulant::new(n, &steps, direction).unwrap().balanced_routes().unwrap();
        let distances = oracle::distances(n, &steps, direction.is_directed());
        for (offset, distance) in (0..).zip(distances) {
            let Ok(counts) = routes.counts(0, offset) else {
                prop_assert_eq!(distance, None);
                continue;
            };
            let counts: Vec<i64> = counts.iter().map(|&count| count.into()).collect();
            let hops: u64 = counts.iter().map(|count| count.unsigned_abs()).sum();
            prop_assert_eq!(destination(n, &steps, &counts), offset);
            prop_assert_eq!(Some(hops), distance);
        }
    }
}
