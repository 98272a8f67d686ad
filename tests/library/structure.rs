//! The lattice of a network, and the least set of its class.

use num_bigint::BigInt;
use num_integer::gcd;
use proptest::collection::vec;
use proptest::prelude::*;
use ringstep::circulant::Circulant;
use ringstep::circulant::Direction::{Directed, Undirected};
use ringstep::{Error, MAX_OPERAND};

use crate::oracle::structure::{gram_minors, image, least_image};
use crate::{DIRECTIONS, destination, operand, seeded, small_networks};

const PRIMES: [u64; 15] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47];

/// Rows that lead to node 0 and have the lattice's determinant are a basis of it.
fn assert_has_reduced_basis(n: u64, steps: &[u64]) {
    let network = Circulant::new(n, steps, Undirected).unwrap();
    let rows = network.lattice().unwrap();
    assert_eq!(rows.len(), steps.len(), "{network}");
    for row in &rows {
        assert_eq!(row.len(), steps.len(), "{network}");
        assert_eq!(destination(n, steps, row), 0, "{network}");
        assert!(row.iter().find(|&&count| count != 0).unwrap() > &0, "{network}");
    }

    let minors = gram_minors(&rows);
    let gram = |count: usize| match count {
        0 => BigInt::from(1),
        _ => minors[count - 1][count - 1].clone(),
    };
    let nodes_reached = n / steps.iter().fold(n, |common, &step| gcd(common, step));
    assert_eq!(gram(rows.len()), BigInt::from(nodes_reached).pow(2), "{network}");
    for (i, scaled) in minors.iter().enumerate().skip(1) {
        for (j, coefficient) in scaled[..i].iter().enumerate() {
            assert!(coefficient.magnitude() * 2u32 <= *gram(j + 1).magnitude(), "{network}");
        }
        let swapped = gram(i + 1) * gram(i - 1) + scaled[i - 1].pow(2);
        assert!(swapped * 100 >= gram(i).pow(2) * 99, "{network}");
    }
}

#[test]
fn every_short_list_of_steps_has_a_reduced_basis() {
    for (count, max_nodes) in [(0, 3), (1, 30), (2, 30), (3, 12), (4, 6)] {
        for n in 1..=max_nodes {
            // The digits of a code are the steps, from 0 to n, in any order and with repeats.
            let base: u64 = n + 1;
            for code in 0..base.pow(count) {
                let steps: Vec<u64> = (0..count).map(|at| code / base.pow(at) % base).collect();
                assert_has_reduced_basis(n, &steps);
            }
        }
    }
}

#[test]
fn lopsided_lattices_at_the_limits_have_reduced_bases() {
    let n = MAX_OPERAND;
    for step in [0, 1, n / 2, n - 1, n] {
        assert_has_reduced_basis(n, &[step; 32]);
    }
    let mut powers: Vec<u64> = (0..32).map(|power| 3u64.pow(power)).collect();
    assert_has_reduced_basis(n, &powers);
    powers.reverse();
    assert_has_reduced_basis(3u64.pow(37), &powers);
}

#[test]
fn a_lattice_counts_repeated_steps_and_ignores_the_direction() {
    let too_many = Circulant::new(100, &[1; 33], Undirected).unwrap();
    assert!(matches!(too_many.lattice(), Err(Error::TooLarge { value: 33, limit: 32, .. })));
    let network = Circulant::new(100, &[1, 99, 17, 50], Undirected).unwrap();
    assert_eq!(network.lattice(), network.with_direction(Directed).lattice());
}

fn assert_matches_every_unit(network: &Circulant) {
    let least = least_image(network.n(), network.steps(), network.direction().is_directed());
    let expected = Circulant::new(network.n(), &least, network.direction());
    assert_eq!(network.canonical(), expected, "{network:?}");
}

#[test]
fn the_canonical_form_matches_trying_every_unit() {
    for network in small_networks(36) {
        assert_matches_every_unit(&network);
    }
}

/// With no unit among the steps, the residue of the unit is fixed in several stages.
#[test]
fn the_canonical_form_matches_trying_every_unit_if_no_step_is_one() {
    let mut random = fastrand::Rng::with_seed(1866);
    for n in [60, 64, 81, 105, 210, 360, 900, 1001, 2310] {
        let divisors: Vec<u64> = (2..=n).filter(|divisor| n % divisor == 0).collect();
        for _ in 0..150 {
            let mut steps = Vec::new();
            for _ in 0..random.usize(1..=20) {
                steps.push(random.choice(&divisors).unwrap() * random.u64(0..n));
            }
            for direction in DIRECTIONS {
                assert_matches_every_unit(&Circulant::new(n, &steps, direction).unwrap());
            }
        }
    }
}

#[test]
fn few_steps_have_a_canonical_form_whatever_their_divisors() {
    let side = 700_000_000;
    let dense = Circulant::new(2 * side * (side + 1), &[11 * side, 11 * (side + 1)], Undirected);
    assert_eq!(dense.unwrap().canonical().unwrap().steps(), [side, side + 1]);

    // Each of these steps can be sent to its divisor with either sign, so ties abound.
    let n: u64 = PRIMES.iter().product();
    let least: Vec<u64> = PRIMES.iter().rev().map(|prime| n / prime).collect();
    let network = Circulant::new(n, &image(n, &least, false, 53), Undirected).unwrap();
    assert_eq!(network.canonical().unwrap().steps(), least);
}

#[test]
fn many_steps_have_a_canonical_form_up_to_the_limit() {
    let canonical = |n, steps: &[u64]| Circulant::new(n, steps, Directed).unwrap().canonical();
    // A divisor that all steps share does not count.
    let multiples: Vec<u64> = (1..=1001).map(|count| count * 1_000_000_000).collect();
    assert_eq!(canonical(MAX_OPERAND, &multiples[..1000]).unwrap().steps(), &multiples[..1000]);
    assert!(matches!(canonical(MAX_OPERAND, &multiples), Err(Error::TooLarge { .. })));

    let mut steps = vec![1_000_001];
    steps.extend((1..=16).map(|count| count * 1_000_000));
    assert!(canonical(1_000_001_000_000, &steps[..16]).is_ok());
    assert!(matches!(canonical(1_000_001_000_000, &steps), Err(Error::TooLarge { .. })));
}

/// A huge `n` with many divisors, and steps that share large ones with it.
fn network_with_large_divisors() -> impl Strategy<Value = (u64, Vec<u64>)> {
    let factors = vec(2..1000u64, 6);
    let steps = vec((vec(any::<bool>(), 6), operand()), 1..=16);
    (factors, steps).prop_map(|(factors, choices)| {
        let n: u64 = factors.iter().product();
        let mut steps = Vec::new();
        for (is_shared, cofactor) in choices {
            let shared = factors.iter().zip(is_shared).filter(|&(_, is_shared)| is_shared);
            let divisor: u64 = shared.map(|(factor, _)| factor).product();
            steps.push(divisor * (cofactor % (n / divisor)));
        }
        (n, steps)
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn huge_networks_have_reduced_bases(n in operand(), steps in vec(operand(), 1..=32)) {
        assert_has_reduced_basis(n, &steps);
    }

    #[test]
    fn huge_networks_with_large_divisors_have_reduced_bases(
        (n, steps) in network_with_large_divisors(),
    ) {
        assert_has_reduced_basis(n, &steps);
    }

    #[test]
    fn a_huge_class_has_one_canonical_form(
        (n, steps) in network_with_large_divisors(),
        from in operand(),
    ) {
        let unit = (from..).find(|&unit| gcd(unit, n) == 1).unwrap();
        for direction in DIRECTIONS {
            let network = Circulant::new(n, &steps, direction).unwrap();
            let canonical = network.canonical().unwrap();
            let other = image(n, &steps, direction.is_directed(), unit);
            assert!(canonical.steps() <= &other[..]);
            assert_eq!(Circulant::new(n, &other, direction).unwrap().canonical().unwrap(), canonical);
            assert_eq!(canonical.degree(), network.degree());
            assert_eq!(canonical.components(), network.components());
        }
    }
}
