//! The public API against literal simulations, and identities at the largest sizes.
//!
//! A comparison that takes long has two tests, which share one function: a small grid for every run,
//! and a long one for `cargo test -- --ignored`.

mod balling;
mod cards;
mod circulant;
mod design;
mod jobs;
mod largest;
#[path = "../oracle/mod.rs"]
mod oracle;
mod records;
mod routing;
mod search;
mod structure;
mod watch;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ringstep::MAX_OPERAND;
use ringstep::circulant::{Circulant, Direction};

const DIRECTIONS: [Direction; 2] = [Direction::Undirected, Direction::Directed];

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1866);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// An operand of any order of magnitude, often near the limit.
fn operand() -> impl Strategy<Value = u64> {
    prop_oneof![
        (1..=MAX_OPERAND, 0..60u32).prop_map(|(value, shift)| (value >> shift).max(1)),
        1..=MAX_OPERAND,
        MAX_OPERAND - 20..=MAX_OPERAND,
    ]
}

/// A program may have C symbols of its own with these names, and must still link.
#[allow(unsafe_code)]
mod clashing_symbols {
    #[unsafe(no_mangle)]
    extern "C" fn is_prime() {}
    #[unsafe(no_mangle)]
    extern "C" fn factorize() {}
}

/// `Σ count·step` modulo `n`.
fn destination(n: u64, steps: &[u64], counts: &[i64]) -> u64 {
    let terms =
        steps.iter().zip(counts).map(|(&step, &count)| i128::from(step) * i128::from(count));
    terms.sum::<i128>().rem_euclid(n.into()) as u64
}

/// Every network of up to so many nodes and up to three distinct steps, in both directions.
fn small_networks(max_nodes: u64) -> Vec<Circulant> {
    let mut networks = Vec::new();
    for n in 1..=max_nodes {
        for direction in DIRECTIONS {
            let max_step = if direction.is_directed() { n - 1 } else { n / 2 };
            for count in 0..=3 {
                oracle::each_set(&mut Vec::new(), count, max_step, &mut |steps| {
                    networks.push(Circulant::new(n, steps, direction).unwrap());
                });
            }
        }
    }
    networks
}

fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}
