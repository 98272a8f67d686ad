//! A designer's figures, against plain graphs.

use std::collections::VecDeque;

use ringstep::Error;
use ringstep::circulant::{Circulant, Direction, Topology};

use crate::{DIRECTIONS, small_networks};

/// For each node, the nodes one hop on.
type Graph = Vec<Vec<usize>>;

fn graph(network: &Circulant) -> Graph {
    let n = network.n();
    let mut graph = Graph::new();
    for node in 0..n {
        graph.push(network.offsets().iter().map(|offset| ((node + offset) % n) as usize).collect());
    }
    graph
}

/// The distances between all pairs of nodes but the `failed` one, by a queue for each.
fn all_distances(graph: &Graph, failed: Option<usize>) -> Option<Vec<u64>> {
    let working: Vec<usize> = (0..graph.len()).filter(|&node| Some(node) != failed).collect();
    let mut all = Vec::new();
    for &start in &working {
        let mut distances = vec![None; graph.len()];
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((node, distance)) = queue.pop_front() {
            if distances[node].is_none() && Some(node) != failed {
                distances[node] = Some(distance);
                queue.extend(graph[node].iter().map(|&next| (next, distance + 1)));
            }
        }
        for &end in &working {
            all.push(distances[end]?);
        }
    }
    Some(all)
}

fn diameter(graph: &Graph, failed: Option<usize>) -> Option<u64> {
    all_distances(graph, failed).map(|distances| distances.into_iter().fold(0, u64::max))
}

fn arcs_out(graph: &Graph, is_inside: impl Fn(usize) -> bool) -> u64 {
    let inside = (0..graph.len()).filter(|&node| is_inside(node));
    inside.flat_map(|node| &graph[node]).filter(|&&next| !is_inside(next)).count() as u64
}

fn small_and_drawn_networks(max_nodes: u64, draws: usize) -> Vec<Circulant> {
    let mut networks = small_networks(max_nodes);
    let mut random = fastrand::Rng::with_seed(19);
    for index in 0..draws {
        let n = random.u64(20..90);
        // Short steps make long chains, whose detours may go round the whole ring.
        let reach = if index % 3 == 0 { 4 } else { n / 2 };
        let count = if index % 5 < 3 { 2 } else { 3 };
        let steps: Vec<u64> = (0..count).map(|_| n + random.u64(..=2 * reach) - reach).collect();
        networks.push(Circulant::new(n, &steps, DIRECTIONS[index % 2]).unwrap());
    }
    networks
}

/// The greatest diameter without one link, or `None` if some loss disconnects the network.
fn diameter_after_link_failure(network: &Circulant) -> Option<u64> {
    let whole = graph(network);
    let mut worst = diameter(&whole, None)?;
    for &offset in network.offsets() {
        let mut rest = whole.clone();
        rest[0].retain(|&next| next != offset as usize);
        if !network.direction().is_directed() {
            rest[offset as usize].retain(|&next| next != 0);
        }
        worst = worst.max(diameter(&rest, None)?);
    }
    Some(worst)
}

fn assert_failures_match(networks: &[Circulant]) {
    for network in networks {
        let whole = graph(network);
        let figures = network.assess().unwrap();
        let is_connected = diameter(&whole, None).is_some();
        let without_node = if is_connected { diameter(&whole, Some(0)) } else { None };
        assert_eq!(figures.diameter_after_node_failure, without_node, "{network:?}");
        let without_link = diameter_after_link_failure(network);
        assert_eq!(figures.diameter_after_link_failure, without_link, "{network:?}");
    }
}

#[test]
fn failures_match_taking_the_link_or_node_away() {
    assert_failures_match(&small_and_drawn_networks(12, 80));
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn failures_match_taking_the_link_or_node_away_on_a_long_grid() {
    assert_failures_match(&small_and_drawn_networks(17, 400));
}

#[test]
fn the_bounds_hold_the_true_bisection() {
    let networks = small_networks(14);
    let mut attained = 0;
    for network in &networks {
        let graph = graph(network);
        let figures = network.assess().unwrap();
        let n = network.n();
        let halves = (0..1u64 << n).filter(|half| u64::from(half.count_ones()) == n / 2);
        let least =
            halves.map(|half| arcs_out(&graph, |node| half >> node & 1 == 1)).min().unwrap();
        assert!(figures.bisection_at_least <= least, "{network}");
        assert!(least <= figures.bisection_at_most, "{network}");
        if least == figures.bisection_at_most {
            attained += 1;
        }
    }
    assert!(100 * attained > 99 * networks.len(), "{attained} of {}", networks.len());
}

/// The steps times a unit. A two-way step n/2, which no unit moves, is left out.
fn renumbered(network: &Circulant, unit: u64) -> Circulant {
    let n = network.n();
    let steps: Vec<u64> = network
        .offsets()
        .iter()
        .filter(|&&offset| network.direction().is_directed() || 2 * offset != n)
        .map(|offset| offset * unit)
        .collect();
    Circulant::new(n, &steps, network.direction()).unwrap()
}

fn longest_step(network: &Circulant) -> u64 {
    network.offsets().iter().map(|&offset| offset.min(network.n() - offset)).fold(0, u64::max)
}

fn assert_cuts_are_real_and_steps_shortest(networks: &[Circulant]) {
    for network in networks {
        let figures = network.assess().unwrap();
        let n = network.n();
        let cut =
            arcs_out(&graph(network), |node| figures.cut.binary_search(&(node as u64)).is_ok());
        assert_eq!(figures.cut.len() as u64, n / 2, "{network}");
        assert_eq!(cut, figures.bisection_at_most, "{network}");
        assert!(figures.bisection_at_least <= cut);

        let units: Vec<u64> = (1..=n).filter(|&unit| num_integer::gcd(unit, n) == 1).collect();
        let least = units.iter().map(|&unit| longest_step(&renumbered(network, unit))).min();
        assert_eq!(Some(figures.longest_step), least);
        let shortest = Circulant::new(n, &figures.shortest_steps, network.direction()).unwrap();
        assert!(units.contains(&figures.multiplier));
        assert_eq!(renumbered(network, figures.multiplier).offsets(), shortest.offsets());
        assert_eq!(longest_step(&shortest), figures.longest_step);
    }
}

#[test]
fn the_cut_is_real_and_the_steps_are_the_shortest() {
    assert_cuts_are_real_and_steps_shortest(&small_and_drawn_networks(11, 80));
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn the_cut_is_real_and_the_steps_are_the_shortest_on_a_long_grid() {
    assert_cuts_are_real_and_steps_shortest(&small_and_drawn_networks(14, 400));
}

/// Squaring a matrix is cubic, so more nodes would cover more shapes but slow the tests.
const MOST_NODES_FOR_MATRICES: u64 = 32;

/// The second greatest modulus among the eigenvalues of a round of averaging, with no formula for
/// them. Without its mean, the matrix's k-th power has a norm that grows as that modulus to the k.
fn second_modulus(graph: &Graph) -> f64 {
    let n = graph.len();
    let share = 1.0 / (graph.iter().map(Vec::len).max().unwrap() + 1) as f64;
    let mut matrix = vec![vec![-1.0 / n as f64; n]; n];
    for (node, neighbours) in graph.iter().enumerate() {
        matrix[node][node] += 1.0 - share * neighbours.len() as f64;
        for &next in neighbours {
            matrix[node][next] += share;
        }
    }
    let mut modulus = 1.0;
    for squarings in 0..36 {
        let norm = matrix.iter().flatten().map(|entry| entry * entry).sum::<f64>().sqrt();
        if norm < 1e-12 {
            return 0.0;
        }
        modulus *= norm.powf(0.5f64.powi(squarings));
        let mut square = vec![vec![0.0; n]; n];
        for (row, square_row) in matrix.iter().zip(&mut square) {
            for (left, other_row) in row.iter().zip(&matrix) {
                for (sum, right) in square_row.iter_mut().zip(other_row) {
                    *sum += left * right / (norm * norm);
                }
            }
        }
        matrix = square;
    }
    modulus
}

fn assert_gap_matches(gap: f64, graph: &Graph) {
    let expected = 1.0 - second_modulus(graph);
    assert!((gap - expected).abs() < 1e-9, "{gap} against {expected} for {graph:?}");
}

#[test]
fn the_spectral_gap_matches_the_powers_of_the_matrix() {
    for n in 1..=12 {
        for subset in 0..32 {
            let mut steps = vec![0];
            for (bit, step) in [1, 2, 3, 5, 8].into_iter().enumerate() {
                if subset >> bit & 1 == 1 {
                    steps.push(step);
                }
            }
            for direction in DIRECTIONS {
                let network = Circulant::new(n, &steps, direction).unwrap();
                let gap = network.assess().unwrap().spectral_gap;
                assert_gap_matches(gap, &graph(&network));
                assert!(gap <= 1.0, "{network}");
                assert_eq!(gap == 0.0, network.components() > 1, "{network}");
            }
        }
    }
}

/// A mesh or a torus with these sides. Only a torus can be one-way.
fn grid(sides: &[u64], topology: Topology, direction: Direction) -> Graph {
    let n: u64 = sides.iter().product();
    let is_torus = topology == Topology::Torus;
    let mut graph = Graph::new();
    for node in 0..n {
        let mut neighbours = Vec::new();
        let mut stride = n;
        for &side in sides {
            stride /= side;
            let place = node / stride % side;
            let node_at = |other: u64| (node - place * stride + other * stride) as usize;
            if is_torus || place + 1 < side {
                neighbours.push(node_at((place + 1) % side));
            }
            let has_link_back = if is_torus { !direction.is_directed() } else { place > 0 };
            if has_link_back {
                neighbours.push(node_at((place + side - 1) % side));
            }
        }
        neighbours.dedup();
        graph.push(neighbours);
    }
    graph
}

/// Compares each usual choice with its graph, and gives their number.
fn check_usual_choices(network: &Circulant) -> usize {
    let n = network.n();
    let choices = network.usual_choices().unwrap();
    for usual in &choices {
        let graph = grid(&usual.sides, usual.topology, network.direction());
        assert_eq!(graph.len() as u64, n);
        let distances = all_distances(&graph, None).unwrap();
        let sum: u64 = distances.iter().sum();
        let mean = usual.mean_distance;
        assert_eq!(Some(usual.degree as usize), graph.iter().map(Vec::len).max());
        assert_eq!(Some(usual.diameter), distances.into_iter().max());
        assert_eq!(
            u128::from(sum * mean.denominator()),
            mean.numerator() * u128::from(n * (n - 1))
        );
        let cut = arcs_out(&graph, |node| (node as u64) < n / 2);
        assert_eq!(usual.bisection_at_most, cut, "{usual:?}");
        assert!(usual.link_load * usual.bisection_at_most >= n * n / 4);
        if n <= MOST_NODES_FOR_MATRICES {
            assert_gap_matches(usual.spectral_gap, &graph);
        }
        if usual.topology == Topology::Torus {
            assert_eq!(usual.degree, network.degree() as u64);
        }
    }
    choices.len()
}

#[test]
fn the_usual_choices_match_their_graphs() {
    let mut seen = 0;
    for n in 2..=64 {
        for count in 1..=3 {
            let mut steps: Vec<u64> = (1..=count).collect();
            if n % 4 == 2 {
                steps.push(n / 2);
            }
            for direction in DIRECTIONS {
                seen += check_usual_choices(&Circulant::new(n, &steps, direction).unwrap());
            }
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
    assert!(matches!(network.assess(), Err(Error::TooLarge { .. })));
    assert!(network.usual_choices().is_err());
}
