//! The largest network for a degree and a diameter.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use ringstep::Error;
use ringstep::circulant::Circulant;
use ringstep::circulant::Direction::{self, Directed, Undirected};
use ringstep::circulant::search::{Bracket, Kernel, Largest, Part, Search};

use crate::oracle;

fn go_on(_: Bracket) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn proven(degree: usize, diameter: u64, direction: Direction) -> Circulant {
    let mut largest = Largest::new(degree, diameter, direction).unwrap();
    largest.run(go_on).unwrap();
    assert!(largest.is_proven() && largest.upper_bound() == largest.network().n());
    largest.network()
}

#[track_caller]
fn assert_meets(network: &Circulant, degree: usize, diameter: u64) -> u128 {
    let directed = network.direction().is_directed();
    let (own, sum) = oracle::figures(network.n(), network.steps(), directed).unwrap();
    assert!(own <= diameter && network.degree() == degree, "{network}");
    sum
}

/// Tries every set of every size, down from a size that has more nodes than there are routes.
fn by_enumeration(degree: usize, diameter: u64, directed: bool, most: u64) -> u64 {
    let (count, half) = if directed { (degree, false) } else { (degree / 2, degree % 2 == 1) };
    let has_network = |&n: &u64| {
        let mut found = false;
        oracle::each_set(
            &mut Vec::new(),
            count,
            if directed { n - 1 } else { (n - 1) / 2 },
            &mut |set| {
                let steps = [set, &[n / 2][..usize::from(half)]].concat();
                found = found
                    || oracle::figures(n, &steps, directed).is_some_and(|own| own.0 <= diameter);
            },
        );
        found
    };
    (2..=most).rev().filter(|n| !half || n % 2 == 0).find(has_network).unwrap()
}

#[test]
fn it_matches_trying_every_set_of_every_size() {
    let undirected = [
        (2, 9, 30),
        (3, 7, 40),
        (4, 5, 70),
        (5, 4, 70),
        (6, 3, 64),
        (7, 3, 90),
        (8, 2, 42),
        (9, 2, 52),
    ];
    let directed = [(1, 8, 20), (2, 9, 56), (3, 5, 57), (4, 3, 36), (5, 2, 22)];
    let cells = undirected
        .map(|cell| (cell, Undirected))
        .into_iter()
        .chain(directed.map(|cell| (cell, Directed)));
    for ((degree, widest, most), direction) in cells {
        for diameter in 1..=widest {
            let network = proven(degree, diameter, direction);
            let most = most * diameter / widest + 2;
            assert_eq!(
                network.n(),
                by_enumeration(degree, diameter, direction.is_directed(), most)
            );
            assert_meets(&network, degree, diameter);
            let optimum = Search::with_degree(degree, direction).unwrap().run(network.n()).unwrap();
            assert_eq!(&network, optimum.least());
        }
    }
}

/// As the Combinatorics Wiki's table for circulant graphs has them.
#[test]
fn it_gives_the_orders_that_are_known_to_be_optimal() {
    for (degree, diameter, n) in [(6, 8, 737), (7, 7, 828), (8, 5, 528), (9, 4, 320), (10, 3, 177)]
    {
        assert_eq!(proven(degree, diameter, Undirected).n(), n);
    }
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

#[test]
fn parts_and_stops_change_nothing() {
    for (degree, diameter, direction) in
        [(8, 4, Undirected), (7, 5, Undirected), (4, 5, Directed), (5, 9, Undirected)]
    {
        let whole = proven(degree, diameter, direction);
        for count in [1, 3, 40] {
            let part = |index| {
                let part = Part::new(index, count).unwrap();
                let mut own = Largest::new(degree, diameter, direction)
                    .unwrap()
                    .part(part)
                    .kernel(Kernel::Portable);
                let reports = AtomicU64::new(0);
                let observer = |bracket: Bracket| {
                    assert!(bracket.n <= whole.n() && whole.n() <= bracket.upper_bound);
                    if reports.fetch_add(1, Ordering::Relaxed) % 7 == 6 {
                        ControlFlow::Break(())
                    } else {
                        go_on(bracket)
                    }
                };
                while !own.is_finished() {
                    own.run(observer).unwrap();
                }
                own
            };
            let merged = Largest::merge((1..=count).rev().map(part)).unwrap();
            assert_eq!(
                (merged.network(), merged.is_proven(), merged.is_finished()),
                (whole.clone(), true, true)
            );
        }
    }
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
    assert!(!merged.is_proven() && merged.upper_bound() > 310);
    merged.run(go_on).unwrap();
    assert_eq!((merged.network().n(), merged.is_proven()), (248, true));
    assert!(Largest::merge([part(4, 2)]).unwrap_err().to_string().contains("1/2"));
    assert!(Largest::merge([part(4, 1), part(5, 2)]).is_err());
}

/// The clock counts how often it is read, so the run is the same on any machine.
#[test]
fn a_timed_run_finds_large_networks_and_claims_no_proof() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for (degree, diameter, direction, least) in [
        (16, 3, Undirected, 430),
        (13, 7, Undirected, 13_000),
        (12, 11, Undirected, 105_000),
        (6, 6, Directed, 290),
        (4, 30, Directed, 10_000),
    ] {
        let (mut largest, reads) =
            (Largest::new(degree, diameter, direction).unwrap(), AtomicU64::new(0));
        let clock = || Duration::from_millis(reads.fetch_add(1, Ordering::Relaxed));
        pool.install(|| largest.run_for(Duration::from_millis(1500), clock, go_on)).unwrap();
        let network = largest.network();
        assert_eq!(assert_meets(&network, degree, diameter), largest.distance_sum());
        assert!(network.n() >= least && !largest.is_proven(), "{largest:?}");
    }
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
    assert_eq!((largest.network().steps(), largest.is_proven()), (&[1, 7, 57][..], false));
}

#[test]
fn every_network_in_the_table_of_records_meets_its_diameter() {
    let mut lines = include_str!("../../data/largest.csv").lines();
    assert_eq!(lines.next(), Some("degree,diameter,directed,n,graph,proven,command"));
    let check =
        |line: &str| {
            let [degree, diameter, "false", n, graph, _, command] =
                line.split(',').collect::<Vec<_>>()[..]
            else {
                panic!("{line}")
            };
            let network: Circulant = graph.parse().unwrap();
            assert_eq!(network.n().to_string(), n);
            assert!(command.starts_with(&format!(
                "ringstep net largest --degree {degree} --diameter {diameter}"
            )));
            assert_meets(&network, degree.parse().unwrap(), diameter.parse().unwrap());
        };
    assert!(lines.map(check).count() > 70);
}
