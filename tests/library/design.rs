//! A designer's figures, against plain graphs.

use std::collections::VecDeque;

use ringstep::Error;
use ringstep::circulant::{Circulant, Topology};

use crate::{DIRECTIONS, small_networks};

/// For each node, the nodes one hop on.
type Graph = Vec<Vec<usize>>;

fn graph(network: &Circulant) -> Graph {
    let n = network.n();
    (0..n)
        .map(|node| network.offsets().iter().map(|offset| ((node + offset) % n) as usize).collect())
        .collect()
}

/// The distances between all pairs of nodes but the `failed` one, by a queue for each.
fn all_distances(graph: &Graph, failed: Option<usize>) -> Option<Vec<u64>> {
    let from = |start: usize| {
        let (mut distances, mut queue) = (vec![None; graph.len()], VecDeque::from([(start, 0)]));
        while let Some((node, distance)) = queue.pop_front() {
            if distances[node].is_none() && Some(node) != failed {
                distances[node] = Some(distance);
                queue.extend(graph[node].iter().map(|&next| (next, distance + 1)));
            }
        }
        distances
            .into_iter()
            .enumerate()
            .filter(|&(node, _)| Some(node) != failed)
            .map(|(_, distance)| distance)
    };
    (0..graph.len()).filter(|&node| Some(node) != failed).flat_map(from).collect()
}

fn diameter(graph: &Graph, failed: Option<usize>) -> Option<u64> {
    all_distances(graph, failed).map(|distances| distances.into_iter().fold(0, u64::max))
}

fn arcs_out(graph: &Graph, is_inside: impl Fn(usize) -> bool) -> u64 {
    let inside = (0..graph.len()).filter(|&node| is_inside(node));
    inside.flat_map(|node| &graph[node]).filter(|&&next| !is_inside(next)).count() as u64
}

fn larger_networks() -> impl Iterator<Item = Circulant> {
    let mut random = fastrand::Rng::with_seed(19);
    (0..400).map(move |index| {
        let n = random.u64(20..90);
        // Short steps make long chains, whose detours may go round the whole ring.
        let reach = if index % 3 == 0 { 4 } else { n / 2 };
        let steps: Vec<u64> =
            (0..2 + index % 5 / 3).map(|_| n + random.u64(..=2 * reach) - reach).collect();
        Circulant::new(n, &steps, DIRECTIONS[index % 2]).unwrap()
    })
}

#[test]
fn failures_match_taking_the_link_or_node_away() {
    for network in small_networks(17).chain(larger_networks()) {
        let (whole, figures) = (graph(&network), network.assess().unwrap());
        let without = |&offset: &u64| {
            let mut rest = whole.clone();
            rest[0].retain(|&next| next != offset as usize);
            rest[offset as usize].retain(|&next| next != 0 || network.direction().is_directed());
            diameter(&rest, None)
        };
        let intact = diameter(&whole, None);
        let link = network
            .offsets()
            .iter()
            .map(without)
            .try_fold(intact.unwrap_or(0), |worst, own| Some(worst.max(own?)));
        assert_eq!(
            (figures.diameter_after_link_failure, figures.diameter_after_node_failure),
            (intact.and(link), intact.and(diameter(&whole, Some(0)))),
            "{network} {:?}",
            network.direction()
        );
    }
}

#[test]
fn the_bounds_hold_the_true_bisection() {
    let (mut attained, mut count) = (0, 0);
    for network in small_networks(14) {
        let (graph, figures, n) = (graph(&network), network.assess().unwrap(), network.n());
        let halves = (0..1u64 << n).filter(|half| u64::from(half.count_ones()) == n / 2);
        let least =
            halves.map(|half| arcs_out(&graph, |node| half >> node & 1 == 1)).min().unwrap();
        assert!(
            figures.bisection_at_least <= least && least <= figures.bisection_at_most,
            "{network}"
        );
        (attained, count) = (attained + usize::from(least == figures.bisection_at_most), count + 1);
    }
    assert!(100 * attained > 99 * count, "{attained} of {count}");
}

#[test]
fn the_cut_is_real_and_the_steps_are_the_shortest() {
    for network in small_networks(14).chain(larger_networks()) {
        let (figures, n, directed) =
            (network.assess().unwrap(), network.n(), network.direction().is_directed());
        let cut =
            arcs_out(&graph(&network), |node| figures.cut.binary_search(&(node as u64)).is_ok());
        assert_eq!(
            (figures.cut.len() as u64, cut),
            (n / 2, figures.bisection_at_most),
            "{network}"
        );
        assert!(figures.bisection_at_least <= cut);
        let times = |unit: u64| {
            let moved = network.offsets().iter().filter(|&&offset| directed || 2 * offset != n);
            Circulant::new(
                n,
                &moved.map(|offset| offset * unit).collect::<Vec<_>>(),
                network.direction(),
            )
            .unwrap()
        };
        let longest = |own: Circulant| {
            own.offsets().iter().map(|&offset| offset.min(n - offset)).fold(0, u64::max)
        };
        let units = || (1..=n).filter(|&unit| num_integer::gcd(unit, n) == 1);
        assert_eq!(Some(figures.longest_step), units().map(times).map(longest).min());
        let shortest = Circulant::new(n, &figures.shortest_steps, network.direction()).unwrap();
        assert!(
            units().any(|unit| unit == figures.multiplier)
                && times(figures.multiplier).offsets() == shortest.offsets()
        );
        assert_eq!(longest(shortest), figures.longest_step);
    }
}

#[test]
fn the_usual_choices_match_their_graphs() {
    let mut seen = 0;
    for (n, count, direction) in
        (2..=64).flat_map(|n| (1..4).flat_map(move |count| DIRECTIONS.map(|own| (n, count, own))))
    {
        let steps: Vec<u64> = (1..=count).chain((n % 4 == 2).then_some(n / 2)).collect();
        let network = Circulant::new(n, &steps, direction).unwrap();
        for usual in network.usual_choices().unwrap() {
            let is_torus = usual.topology == Topology::Torus;
            let neighbours = |node: u64| {
                let (mut next, mut stride) = (Vec::new(), n);
                for &side in &usual.sides {
                    stride /= side;
                    let place = node / stride % side;
                    let ahead = (is_torus || place + 1 < side).then_some((place + 1) % side);
                    let behind = (if is_torus { !direction.is_directed() } else { place > 0 })
                        .then_some((place + side - 1) % side);
                    next.extend(
                        ahead
                            .into_iter()
                            .chain(behind)
                            .map(|other| (node - place * stride + other * stride) as usize),
                    );
                }
                next.dedup();
                next
            };
            let graph: Graph = (0..n).map(neighbours).collect();
            let distances = all_distances(&graph, None).unwrap();
            let (sum, mean) = (distances.iter().sum::<u64>(), usual.mean_distance);
            assert_eq!(Some(usual.degree as usize), graph.iter().map(Vec::len).max());
            assert_eq!(Some(usual.diameter), distances.into_iter().max());
            assert_eq!(
                u128::from(sum * mean.denominator()),
                mean.numerator() * u128::from(n * (n - 1))
            );
            assert_eq!(
                usual.bisection_at_most,
                arcs_out(&graph, |node| (node as u64) < n / 2),
                "{usual:?}"
            );
            assert!(
                usual.link_load * usual.bisection_at_most >= n * n / 4
                    && (!is_torus || usual.degree == network.degree() as u64)
            );
            seen += 1;
        }
    }
    assert!(seen > 400);
    let sides = |signature: &str| {
        let choices = signature.parse::<Circulant>().unwrap().usual_choices().unwrap();
        choices.into_iter().map(|usual| (usual.sides, usual.link_load)).collect::<Vec<_>>()
    };
    assert_eq!(sides("C(120; 1, 2, 3)"), [(vec![12, 10], 360), (vec![6, 5, 4], 90)]);
    assert_eq!(sides("C(8; 1, 4)"), [(vec![4, 2], 8), (vec![4, 2], 4), (vec![2; 3], 4)]);
    assert_eq!(sides("C(13; 1, 5)"), []);
}

#[test]
fn a_large_network_is_refused() {
    let network: Circulant = "C(1000001; 1, 2)".parse().unwrap();
    assert!(
        matches!(network.assess(), Err(Error::TooLarge { .. })) && network.usual_choices().is_err()
    );
}
