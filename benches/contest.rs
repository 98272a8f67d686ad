//! The contest problems at the statements' limits, beside the usual solutions.

#[path = "support/queue.rs"]
mod queue;

use divan::black_box;
use ringstep::{balling, cards, watch};

const BALLING: (u64, u64) = (999_999_937, 2000);
const WATCH: (u64, u64) = (100_000, 317);

fn main() {
    assert_eq!(balling_lap_by_lap(), balling_best());
    assert_eq!(watch_queue(), watch_worst_case());
    divan::main();
}

#[divan::bench]
fn balling_best() -> u64 {
    let (n, m) = black_box(BALLING);
    balling::best(n, m).unwrap().stride
}

/// The `O(M²)` solution: stride `K` goes round `K` times, and each lap is an arithmetic series.
#[divan::bench(sample_count = 30)]
fn balling_lap_by_lap() -> u64 {
    let (n, m) = black_box(BALLING);
    let score = |k: u64| {
        let lap_score = |lap: u64| {
            // The turns j of this lap in which box j·k − lap·n is ahead of box j.
            let first = lap * n / (k - 1) + 1;
            let last = (lap + 1) * n / k;
            let turns = (last + 1).saturating_sub(first);
            turns * ((first + last) * k).saturating_sub(2 * lap * n) / 2
        };
        (0..k / num_integer::gcd(k, n)).map(lap_score).sum::<u64>()
    };
    (2..=m).rev().max_by_key(|&k| score(k)).unwrap()
}

#[divan::bench]
fn balling_score_at_the_limit() -> u128 {
    balling::score(black_box(999_999_999_999_999_989), black_box(618_033_988_749_894_848)).unwrap()
}

#[divan::bench]
fn watch_worst_case() -> u64 {
    let (n, k) = black_box(WATCH);
    watch::worst_case(n, k).unwrap()
}

#[divan::bench]
fn watch_queue() -> u64 {
    let (n, k) = black_box(WATCH);
    queue::figures(n as u32, &[1, k as u32]).0
}

/// Fibonacci numbers give Euclid's algorithm the most work.
#[divan::bench]
fn watch_worst_case_at_the_limit() -> u64 {
    watch::worst_case(black_box(679_891_637_638_612_258), black_box(420_196_140_727_489_673))
        .unwrap()
}

#[divan::bench]
fn cards_deals() -> u64 {
    cards::deals(black_box(1_000_000_000), black_box(3)).unwrap()
}

/// Half the piles have a card more, which spreads the possible positions most.
#[divan::bench(args = [(52, 3), (9997, 26), (99_984, 32)], sample_count = 3)]
fn cards_uneven_plan((n, piles): (u64, u64)) -> Vec<u64> {
    cards::Trick::new(n, piles).unwrap().plan(n / 2).unwrap()
}
