//! Whole searches against enumeration, at the larger sizes. `cargo test -- --ignored` runs them.

use super::*;

#[test]
#[ignore = "a long grid, which CI runs"]
fn symmetry_ties_and_prefixes() {
    let must_fire = [FirstPair, LaterPair, Prefix, NarrowCount];
    check(any(3, Undirected), 210, as_it_is, &must_fire);
    check(any(4, Undirected), 90, as_it_is, &must_fire);
    check(any(4, Directed), 48, as_it_is, &must_fire);
    for n in 38..44 {
        check(any(5, Undirected), n, as_it_is, &[Tie]);
    }
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn glimpses_and_wide_windows() {
    check(rings(3, Directed), 600, always_sieving, &[Glimpse, WideCount, Sieve]);
    check(rings(3, Directed).kernel(Kernel::Auto), 530, as_it_is, &[WideCount]);
    check(rings(3, Undirected), 1040, always_sieving, &[Glimpse, WideCount, Sieve]);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn the_sieve_for_four_steps() {
    check(rings(4, Undirected), 260, always_sieving, &[PairSieve]);
    check(rings(4, Directed), 140, always_sieving, &[PairSieve]);
    check(any(4, Directed), 60, always_sieving, &[PairSieve]);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn the_sieve_for_odd_degrees() {
    check(odd(7), 198, always_sieving, &[Sieve]);
    check(odd(7).ring(true), 1100, always_sieving, &[Sieve, WideCount]);
    check(odd(9).ring(true), 250, always_sieving, &[PairSieve, Prefix]);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn overlaps() {
    check(any(4, Undirected), 120, always_overlapping, &[Overlap]);
    check(any(5, Undirected), 64, always_overlapping, &[Overlap]);
    check(rings(6, Undirected), 72, always_overlapping, &[Overlap]);
    check(rings(5, Directed), 50, always_overlapping, &[Overlap]);
    check(odd(9), 100, always_overlapping, &[Overlap]);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn one_witness() {
    for kernel in [Kernel::Portable, Kernel::Auto] {
        check(any(3, Undirected).kernel(kernel), 240, always_witnessing, &[Witness]);
        check(any(3, Directed).kernel(kernel), 130, always_witnessing, &[Witness]);
        check(rings(3, Directed).kernel(kernel), 401, always_witnessing, &[Witness]);
        check(odd(7).kernel(kernel), 210, always_witnessing, &[Witness]);
        check(rings(4, Undirected).kernel(kernel), 200, always_witnessing, &[Witness]);
        check(rings(4, Directed).kernel(kernel), 110, always_witnessing, &[Witness]);
    }
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn counted_witnesses() {
    check(rings(4, Undirected), 210, always_counting, &[WitnessCount]);
    check(rings(5, Undirected), 130, always_counting, &[WitnessCount]);
    check(rings(5, Undirected), 150, always_asking_twice, &[SmallerWitness]);
    check(odd(9).ring(true), 240, always_counting, &[WitnessCount]);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn translates() {
    check(any(3, Directed), 90, as_it_is, &[FirstPair]);
    check(any(3, Directed), 97, as_it_is, &[FirstPair]);
    check(any(4, Directed), 42, as_it_is, &[Translate]);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn split_tasks() {
    for n in [71, 72] {
        check(any(4, Undirected), n, always_reporting, &[Split]);
    }
    for n in [24, 25] {
        check(any(6, Directed), n, always_reporting, &[Split]);
    }
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn networks_wider_than_the_stored_balls() {
    check(any(3, Directed), 90, with_few_radii, &[Traversal]);
}
