//! The largest network for a degree and a diameter.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use ringstep::Error;
use ringstep::circulant::Circulant;
use ringstep::circulant::Direction::{self, Directed, Undirected};
use ringstep::circulant::search::{Bracket, Kernel, Largest, Part, Search};

use crate::{oracle, pool};

fn go_on(_: Bracket) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn proven(degree: usize, diameter: u64, direction: Direction) -> Circulant {
    let mut largest = Largest::new(degree, diameter, direction).unwrap();
    largest.run(go_on).unwrap();
    assert!(largest.is_proven());
    assert!(largest.upper_bound() == largest.network().n());
    largest.network()
}

#[track_caller]
fn assert_meets(network: &Circulant, degree: usize, diameter: u64) -> u128 {
    let directed = network.direction().is_directed();
    let (measured, sum) = oracle::figures(network.n(), network.steps(), directed).unwrap();
    assert!(measured <= diameter, "{network}");
    assert!(network.degree() == degree, "{network}");
    sum
}

/// Tries every set of every size, down from a size that has more nodes than there are routes.
fn by_enumeration(degree: usize, diameter: u64, directed: bool, most: u64) -> u64 {
    let has_network = |&n: &u64| {
        let mut found = false;
        oracle::each_set_of_degree(n, degree, directed, &mut |steps| {
            if !found && let Some((measured, _)) = oracle::figures(n, steps, directed) {
                found = measured <= diameter;
            }
        });
        found
    };
    (2..=most).rev().find(has_network).unwrap()
}

/// The greatest diameter that is enumerated for a degree, and the size that this starts from.
struct Reach {
    degree: usize,
    direction: Direction,
    diameter: u64,
    nodes: u64,
}

const REACHES: [Reach; 13] = [
    Reach { degree: 2, direction: Undirected, diameter: 9, nodes: 30 },
    Reach { degree: 3, direction: Undirected, diameter: 7, nodes: 40 },
    Reach { degree: 4, direction: Undirected, diameter: 5, nodes: 70 },
    Reach { degree: 5, direction: Undirected, diameter: 4, nodes: 70 },
    Reach { degree: 6, direction: Undirected, diameter: 3, nodes: 64 },
    Reach { degree: 7, direction: Undirected, diameter: 3, nodes: 90 },
    Reach { degree: 8, direction: Undirected, diameter: 2, nodes: 42 },
    Reach { degree: 9, direction: Undirected, diameter: 2, nodes: 52 },
    Reach { degree: 1, direction: Directed, diameter: 8, nodes: 20 },
    Reach { degree: 2, direction: Directed, diameter: 9, nodes: 56 },
    Reach { degree: 3, direction: Directed, diameter: 5, nodes: 57 },
    Reach { degree: 4, direction: Directed, diameter: 3, nodes: 36 },
    Reach { degree: 5, direction: Directed, diameter: 2, nodes: 22 },
];

/// Compares each degree at all its diameters but the last `left_out`, which take most of the time.
fn assert_matches_enumeration(left_out: u64) {
    for reach in REACHES {
        let Reach { degree, direction, .. } = reach;
        for diameter in 1..=reach.diameter - left_out {
            let network = proven(degree, diameter, direction);
            let most = reach.nodes * diameter / reach.diameter + 2;
            let enumerated = by_enumeration(degree, diameter, direction.is_directed(), most);
            assert_eq!(network.n(), enumerated);
            assert_meets(&network, degree, diameter);
            let optimum = Search::with_degree(degree, direction).unwrap().run(network.n()).unwrap();
            assert_eq!(&network, optimum.least());
        }
    }
}

#[test]
fn it_matches_trying_every_set_of_every_size() {
    assert_matches_enumeration(1);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn it_matches_trying_every_set_of_every_size_on_a_long_grid() {
    assert_matches_enumeration(0);
}

/// The order `n` is as the Combinatorics Wiki's table for circulant graphs has it.
#[track_caller]
fn assert_known_order(degree: usize, diameter: u64, n: u64) {
    assert_eq!(proven(degree, diameter, Undirected).n(), n);
}

#[test]
fn it_gives_the_orders_that_are_known_to_be_optimal() {
    assert_known_order(6, 8, 737);
    assert_known_order(7, 7, 828);
    assert_known_order(9, 4, 320);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn it_gives_the_orders_that_are_known_to_be_optimal_on_a_long_grid() {
    assert_known_order(8, 5, 528);
    assert_known_order(10, 3, 177);
}

#[test]
fn few_steps_meet_their_formulas_at_any_size() {
    for diameter in [1000, 31_623] {
        assert_eq!(proven(4, diameter, Undirected).n(), 2 * diameter * (diameter + 1) + 1);
        assert_eq!(proven(5, diameter, Undirected).n(), 4 * diameter * diameter);
        assert!(proven(2, diameter, Directed).n() + 1 >= (diameter + 2).pow(2) / 3);
    }
    assert_eq!(proven(3, 250_000_000_000_000_000, Undirected).n(), ringstep::MAX_OPERAND);
}

/// Runs to the end with a stop at every seventh report. Every bracket must hold the true order.
fn finish_with_stops(largest: &mut Largest, order: u64) {
    let reports = AtomicU64::new(0);
    let observer = |bracket: Bracket| {
        assert!((bracket.n..=bracket.upper_bound).contains(&order));
        if reports.fetch_add(1, Ordering::Relaxed) % 7 == 6 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    while !largest.is_finished() {
        largest.run(observer).unwrap();
    }
}

fn assert_parts_and_stops_change_nothing(part_counts: &[u64]) {
    for (degree, diameter, direction) in
        [(8, 4, Undirected), (7, 5, Undirected), (4, 5, Directed), (5, 9, Undirected)]
    {
        let whole = proven(degree, diameter, direction);
        for &count in part_counts {
            let mut parts = Vec::new();
            for index in (1..=count).rev() {
                let largest = Largest::new(degree, diameter, direction).unwrap();
                let mut part =
                    largest.part(Part::new(index, count).unwrap()).kernel(Kernel::Portable);
                finish_with_stops(&mut part, whole.n());
                parts.push(part);
            }
            let merged = Largest::merge(parts).unwrap();
            assert_eq!(merged.network(), whole);
            assert!(merged.is_proven());
            assert!(merged.is_finished());
        }
    }
}

#[test]
fn parts_and_stops_change_nothing() {
    assert_parts_and_stops_change_nothing(&[3]);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn parts_and_stops_change_nothing_on_a_long_grid() {
    assert_parts_and_stops_change_nothing(&[1, 3, 40]);
}

#[test]
fn a_merge_proves_nothing_until_every_part_has_ended() {
    let part = |diameter, index| {
        Largest::new(8, diameter, Undirected).unwrap().part(Part::new(index, 2).unwrap())
    };
    let mut first = part(4, 1);
    first.run(go_on).unwrap();
    assert!(!first.is_proven());
    let mut merged = Largest::merge([first, part(4, 2)]).unwrap();
    assert!(!merged.is_proven());
    assert!(merged.upper_bound() > 310);
    merged.run(go_on).unwrap();
    assert_eq!(merged.network().n(), 248);
    assert!(merged.is_proven());
    assert!(Largest::merge([part(4, 2)]).unwrap_err().to_string().contains("1/2"));
    assert!(Largest::merge([part(4, 1), part(5, 2)]).is_err());
}

/// The clock counts how often it is read, so the run is the same on any machine.
#[track_caller]
fn assert_timed_run_reaches(degree: usize, diameter: u64, direction: Direction, nodes: u64) {
    let mut largest = Largest::new(degree, diameter, direction).unwrap();
    let reads = AtomicU64::new(0);
    let clock = || Duration::from_millis(reads.fetch_add(1, Ordering::Relaxed));
    pool(1).install(|| largest.run_for(Duration::from_millis(1500), clock, go_on)).unwrap();
    let network = largest.network();
    assert_eq!(assert_meets(&network, degree, diameter), largest.distance_sum());
    assert!(network.n() >= nodes, "{largest:?}");
    assert!(!largest.is_proven(), "{largest:?}");
}

#[test]
fn a_timed_run_finds_large_networks_and_claims_no_proof() {
    // The first two are the published orders. They need a skew lattice, and a symmetry with a shift.
    assert_timed_run_reaches(13, 7, Undirected, 14_740);
    assert_timed_run_reaches(13, 3, Undirected, 312);
    assert_timed_run_reaches(6, 6, Directed, 290);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn a_timed_run_finds_large_networks_and_claims_no_proof_on_a_long_grid() {
    assert_timed_run_reaches(16, 3, Undirected, 480);
    assert_timed_run_reaches(12, 11, Undirected, 117_712);
    assert_timed_run_reaches(4, 30, Directed, 10_000);
}

#[test]
fn limits_and_suggestions() {
    assert!(matches!(Largest::new(6, 0, Undirected), Err(Error::OutOfRange { .. })));
    assert!(matches!(Largest::new(33, 2, Undirected), Err(Error::OutOfRange { .. })));
    for (degree, diameter) in [(20, 18), (4, 710_000), (2, ringstep::MAX_OPERAND)] {
        assert!(matches!(Largest::new(degree, diameter, Undirected), Err(Error::Invalid { .. })));
    }
    assert!(matches!(
        Largest::new(6, 50, Undirected).unwrap().run(go_on),
        Err(Error::Invalid { .. })
    ));
    let mut largest = Largest::new(6, 5, Undirected).unwrap();
    for unfit in ["C(204; 1, 7, 57)", "C(41; 1, 9)"] {
        assert!(largest.suggest(&unfit.parse().unwrap()).is_err());
    }
    largest.suggest(&"C(203; 2, 14, 114)".parse().unwrap()).unwrap();
    assert_eq!(largest.network().steps(), &[1, 7, 57][..]);
    assert!(!largest.is_proven());
}
