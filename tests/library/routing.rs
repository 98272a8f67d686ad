//! The balanced routes: shortest, evenly spread, and free of deadlock.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use ringstep::Error;
use ringstep::circulant::{Circulant, Hop};

use crate::{DIRECTIONS, destination, oracle, seeded, small_networks};

/// A link and a class of virtual channel.
type Channel = (u64, u64, u8);

/// Takes away the channels that wait for none, until no more can go.
fn has_cycle(mut waits: BTreeSet<(Channel, Channel)>) -> bool {
    loop {
        let (count, waiting): (_, BTreeSet<Channel>) =
            (waits.len(), waits.iter().map(|wait| wait.0).collect());
        waits.retain(|wait| waiting.contains(&wait.1));
        if waits.len() == count {
            return count > 0;
        }
    }
}

/// Follows every route, and gives the pairs of channels that one holds and waits for.
fn follow_all(network: &Circulant) -> BTreeSet<(Channel, Channel)> {
    let (n, routes) = (network.n(), network.balanced_routes().unwrap());
    let distances = oracle::distances(n, network.steps(), network.direction().is_directed());
    let (mut waits, mut loads) = (BTreeSet::new(), BTreeMap::<(u64, u64), u64>::new());
    for (from, to) in (0..n).flat_map(|from| (0..n).map(move |to| (from, to))) {
        let Some(distance) = distances[((to + n - from) % n) as usize] else {
            assert!(matches!(routes.counts(from, to), Err(Error::Unreachable { .. })));
            continue;
        };
        let (hops, mut node): (Vec<Hop>, _) = (routes.hops(from, to).unwrap().collect(), from);
        let counts = network.steps().iter().zip(routes.counts(from, to).unwrap());
        let strides = counts.flat_map(|(step, &count)| {
            std::iter::repeat_n(
                if count < 0 { n - step % n } else { *step },
                count.unsigned_abs() as usize,
            )
        });
        assert_eq!(
            (hops.len() as u64, strides.clone().count() as u64),
            (distance, distance),
            "{network}"
        );
        for (hop, stride) in hops.iter().zip(strides) {
            assert!(
                hop.from == node
                    && hop.to == (node + stride) % n
                    && network.offsets().contains(&(stride % n))
            );
            *loads.entry((hop.from, hop.to)).or_default() += 1;
            node = hop.to;
        }
        assert_eq!(node, to);
        let channel = |hop: &Hop| (hop.from, hop.to, hop.channel);
        waits.extend(hops.windows(2).map(|pair| (channel(&pair[0]), channel(&pair[1]))));
    }
    assert_eq!(routes.link_load(), loads.values().copied().fold(0, u64::max), "{network}");
    assert_eq!(routes.loads().len(), network.degree());
    for load in routes.loads() {
        let link = (0, load.step.rem_euclid(n as i64) as u64);
        assert_eq!(loads.get(&link), Some(&load.routes), "{network}");
    }
    waits
}

#[test]
fn routes_are_shortest_and_no_channels_wait_in_a_cycle() {
    let others = [
        (12, &[7, 0, 5, 6, 19][..]),
        (90, &[15, 10, 6]),
        (64, &[32, 14, 1]),
        (100, &[1, 2]),
        (1, &[]),
        (5, &[]),
    ];
    let others = others
        .into_iter()
        .flat_map(|(n, steps)| DIRECTIONS.map(|own| Circulant::new(n, steps, own).unwrap()));
    for network in small_networks(18).chain(others) {
        assert!(!has_cycle(follow_all(&network)), "{network} {:?}", network.direction());
    }
}

#[test]
fn one_class_would_deadlock() {
    let merged = |channel: Channel| (channel.0, channel.1, 0);
    let waits = follow_all(&"C(64; 1, 14)".parse().unwrap());
    assert!(has_cycle(
        waits.into_iter().map(|(held, wanted)| (merged(held), merged(wanted))).collect()
    ));
}

/// Whether some choice of shortest routes keeps every load at most `most`, by trying all their sums.
fn can_carry(network: &Circulant, most: u64) -> bool {
    let (n, links) = (network.n(), network.offsets());
    let distances = oracle::distances(n, network.steps(), network.direction().is_directed());
    let mut routes: Vec<BTreeSet<Vec<u64>>> = vec![BTreeSet::new(); n as usize];
    routes[0].insert(vec![0; links.len()]);
    let mut nodes: Vec<usize> = (0..n as usize).filter(|&node| distances[node].is_some()).collect();
    nodes.sort_by_key(|&node| distances[node]);
    for &node in &nodes {
        for (index, link) in links.iter().enumerate() {
            let next = (node + *link as usize) % n as usize;
            for mut route in
                routes[node].clone().into_iter().filter(|_| distances[next] > distances[node])
            {
                route[index] += 1;
                routes[next].insert(route);
            }
        }
    }
    nodes.sort_by_key(|&node| routes[node].len());
    let add = |sums: BTreeSet<Vec<u64>>, &node: &usize| {
        let pairs = sums.iter().flat_map(|sum| routes[node].iter().map(move |route| (sum, route)));
        let sums =
            pairs.map(|(sum, route)| sum.iter().zip(route).map(|(a, b)| a + b).collect::<Vec<_>>());
        sums.filter(|sum| sum.iter().all(|&load| load <= most)).collect()
    };
    !nodes.iter().fold(routes[0].clone(), add).is_empty()
}

#[test]
fn no_choice_of_routes_is_better_by_two() {
    let mut random = fastrand::Rng::with_seed(15);
    let drawn = (0..300).map(|index| {
        let n = random.u64(20..50);
        let steps: Vec<u64> = (0..2 + index % 2).map(|_| random.u64(1..n)).collect();
        Circulant::new(n, &steps, DIRECTIONS[index / 2 % 2]).unwrap()
    });
    for network in small_networks(16).chain(drawn).filter(|network| network.degree() > 0) {
        let load = network.balanced_routes().unwrap().link_load();
        assert!(
            can_carry(&network, load) && (load < 2 || !can_carry(&network, load - 2)),
            "{network}"
        );
    }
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
    fn large_tables_hold_shortest_routes(n in 1000..20_000u64, steps in prop::collection::vec(1..ringstep::MAX_OPERAND, 1..5), way in 0..2usize) {
        let network = Circulant::new(n, &steps, DIRECTIONS[way]).unwrap();
        let routes = network.balanced_routes().unwrap();
        for (offset, distance) in (0..).zip(oracle::distances(n, &steps, way == 1)) {
            let counts = routes.counts(0, offset).ok().map(|counts| counts.iter().map(|&count| count.into()).collect::<Vec<i64>>());
            let ends = counts.map(|counts| (destination(n, &steps, &counts), counts.iter().map(|count| count.unsigned_abs()).sum()));
            prop_assert_eq!(ends, distance.map(|distance| (offset, distance)));
        }
    }
}
