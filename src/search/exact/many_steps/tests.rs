//! Each shortcut against plain enumeration, at sizes where it is seen to fire.
//!
//! A whole search shows only what happens to its winners, so [`each_step`] also looks at every step
//! that one rule drops. The sizes that take long to enumerate are in [`long_grids`].

mod each_step;
mod long_grids;

use std::cmp::Ordering::{Equal, Greater, Less};
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Tables;
use super::radii::Radii;
use super::shortcut::Shortcut::{self, *};
use crate::circulant::Direction::{self, Directed, Undirected};
use crate::oracle;
use crate::search::exact::spans::Span;
use crate::search::figures::Figures;
use crate::search::optimum::Optimum;
use crate::search::signal::Signal;
use crate::search::space::Space;
use crate::search::{Kernel, Part, Ranking, Search};

const RANKINGS: [Ranking; 2] = [Ranking::Diameter, Ranking::Mean];

/// The steps of a set, with the step n/2 if the space has it.
fn all_steps(space: &Space, set: &[u64]) -> Vec<u64> {
    let mut steps = set.to_vec();
    if space.search.half {
        steps.push(space.n / 2);
    }
    steps
}

/// The figures of a connected set, by a queue.
fn figures(space: &Space, set: &[u64]) -> Option<Figures> {
    let (diameter, distance_sum) =
        oracle::figures(space.n, &all_steps(space, set), space.is_directed())?;
    Some(Figures { diameter, distance_sum })
}

/// The best sets so far by one ranking, in the order in which they came.
struct Winners {
    ranking: Ranking,
    rank: (u128, u128),
    sets: Vec<Vec<u64>>,
}

impl Winners {
    /// Keeps the set if it is as good as the best.
    fn offer(&mut self, figures: Figures, set: &[u64]) {
        let rank = match self.ranking {
            Ranking::Diameter => (figures.diameter.into(), figures.distance_sum),
            Ranking::Mean => (figures.distance_sum, figures.diameter.into()),
        };
        match rank.cmp(&self.rank) {
            Less => {
                self.rank = rank;
                self.sets = vec![set.to_vec()];
            }
            Equal => self.sets.push(set.to_vec()),
            Greater => {}
        }
    }
}

/// The winners by each ranking, from measuring every set.
fn enumerate(space: &Space) -> [Winners; 2] {
    let mut winners =
        RANKINGS.map(|ranking| Winners { ranking, rank: (u128::MAX, 0), sets: Vec::new() });
    let mut start = if space.search.ring { vec![1] } else { Vec::new() };
    oracle::each_set(&mut start, space.free_steps(), space.max_step(), &mut |set| {
        let Some(figures) = figures(space, set) else { return };
        for winners in &mut winners {
            winners.offer(figures, set);
        }
    });
    winners
}

/// Compares the search with enumeration, for both rankings and for one winner or all. It is paused
/// and resumed at every fifth report. Each shortcut in `must_fire` must take effect in some run.
fn check(search: Search, n: u64, tune: fn(&mut Tables), must_fire: &[Shortcut]) {
    let reports = AtomicU64::new(0);
    let monitor = |_| match reports.fetch_add(1, Ordering::Relaxed) % 5 {
        4 => Signal::Pause,
        _ => Signal::GoOn,
    };
    let mut never_fired = must_fire.to_vec();
    for expected in enumerate(&search.space(n).unwrap()) {
        for all in [true, false] {
            let search = search.ranking(expected.ranking).all(all);
            let job = search.start(n).unwrap();
            let space = search.space(n).unwrap();
            let mut tables = Tables::for_part(space, Part::WHOLE);
            tune(&mut tables);
            let mut spans = tables.all_spans();
            while !spans.is_empty() {
                spans = tables.search(job.incumbent(), Part::WHOLE, spans, &monitor);
            }
            never_fired.retain(|&shortcut| tables.fired.times(shortcut) == 0);

            let optimum = Optimum::new(space, &job.incumbent().leaders()).unwrap();
            let found: Vec<Vec<u64>> =
                optimum.winners().map(|winner| space.set_of(&winner).unwrap()).collect();
            let wanted = if all { &expected.sets[..] } else { &expected.sets[..1] };
            assert_eq!(found, wanted, "{space:?}");
        }
    }
    assert!(never_fired.is_empty(), "{never_fired:?} never fired at {n} in {search:?}");
}

#[test]
fn a_span_that_starts_at_a_step_outside_its_family_goes_on_with_the_members() {
    // The least winner starts with 4, whose family holds neither 5 nor 29.
    let search = any(3, Undirected);
    let space = search.space(312).unwrap();
    for span in [vec![4, 5], vec![4, 28, 29]] {
        let job = search.start(space.n).unwrap();
        let tables = Tables::for_part(space, Part::WHOLE);
        // The step 5 starts no family.
        let spans = BTreeSet::from([span, vec![5, 6]]);
        let left = tables.search(job.incumbent(), Part::WHOLE, spans, &|_| Signal::GoOn);
        assert!(left.is_empty());
        assert_eq!(job.incumbent().leaders().sorted_classes(&space), [4, 28, 39]);
    }
}

/// All sets of so many steps. The portable kernel fires the same shortcuts on every processor.
fn any(steps: usize, direction: Direction) -> Search {
    Search::new(steps, direction).unwrap().kernel(Kernel::Portable)
}

/// The sets that hold the step 1.
fn rings(steps: usize, direction: Direction) -> Search {
    any(steps, direction).ring(true)
}

/// The sets of an odd degree, which hold the step n/2.
fn odd(degree: usize) -> Search {
    Search::with_degree(degree, Undirected).unwrap().kernel(Kernel::Portable)
}

/// Leaves the tuning that real searches have.
fn as_it_is(_: &mut Tables) {}

/// Makes rule 6 thin out every list of last steps.
fn always_sieving(tables: &mut Tables) {
    if tables.space.free_steps() == 3 {
        tables.tuning.sieve_pays_from = 0;
    } else {
        tables.tuning.pair_sieve_pays_from = 0;
        tables.tuning.pair_sieve_least_relations = 0;
    }
    tables.tuning.witnesses_pay_from = u64::MAX;
}

/// Makes rule 7 run wherever it holds.
fn always_overlapping(tables: &mut Tables) {
    tables.tuning.overlaps_pay_from = 1;
    tables.tuning.witnesses_pay_from = u64::MAX;
}

/// Lets rule 8 run with any number of nodes.
fn always_witnessing(tables: &mut Tables) {
    tables.tuning.witnesses_pay_from = 0;
}

/// Asks two questions wherever a smaller diameter is possible, and sieves for the second.
fn always_asking_twice(tables: &mut Tables) {
    if tables.space.free_steps() == 4 {
        always_sieving(tables);
    }
    always_witnessing(tables);
    tables.tuning.most_counted_share = 0.0;
    tables.tuning.two_questions_pay_from = 0.0;
}

/// Counts every ball from its first rows, and never several radii at once.
fn never_shifting(tables: &mut Tables) {
    tables.tuning.shifting_pays_from = usize::MAX;
}

/// Lets rule 8 count witnesses even if that takes every node.
fn always_counting(tables: &mut Tables) {
    always_witnessing(tables);
    tables.tuning.most_counted_share = 9.0;
}

/// Reports before every prefix, so that tasks are stopped at every depth.
fn always_reporting(tables: &mut Tables) {
    tables.tuning.report_every = 1;
}

/// Stores the balls only up to radius 3.
fn with_few_radii(tables: &mut Tables) {
    *tables = Tables::with_radii(tables.space, Radii::up_to(&tables.space, 3));
}

#[test]
fn symmetry_and_prefixes() {
    let must_fire = [FirstPair, LaterPair, Prefix, NarrowCount];
    check(any(3, Undirected), 120, as_it_is, &must_fire);
    check(any(4, Undirected), 60, as_it_is, &must_fire);
    check(any(4, Directed), 36, as_it_is, &must_fire);
}

#[test]
fn ties() {
    for n in 30..38 {
        check(any(5, Undirected), n, as_it_is, &[Tie]);
    }
}

#[test]
fn glimpses_and_wide_windows() {
    check(rings(3, Directed), 300, always_sieving, &[Glimpse, WideCount, Sieve]);
}

#[test]
fn balls_without_shifted_rows() {
    check(rings(3, Directed), 150, never_shifting, &[WideCount]);
    check(rings(4, Undirected), 100, never_shifting, &[NarrowCount]);
}

#[test]
fn nested_balls() {
    check(rings(4, Directed), 70, as_it_is, &[NestedCount]);
}

#[test]
fn the_sieve() {
    check(rings(3, Undirected), 260, always_sieving, &[Sieve]);
    check(rings(4, Undirected), 110, always_sieving, &[PairSieve]);
    check(any(4, Directed), 40, always_sieving, &[PairSieve]);
    check(odd(9).ring(true), 140, always_sieving, &[PairSieve]);
    check(odd(7).ring(true), 198, always_sieving, &[Sieve]);
}

#[test]
fn overlaps() {
    check(rings(4, Undirected), 120, always_overlapping, &[Overlap]);
    check(rings(5, Undirected), 64, always_overlapping, &[Overlap]);
    check(any(4, Directed), 40, always_overlapping, &[Overlap]);
    check(odd(9).ring(true), 100, always_overlapping, &[Overlap]);
}

#[test]
fn counted_pairs() {
    check(rings(4, Undirected), 140, always_overlapping, &[PairCount]);
    check(any(4, Directed), 40, always_overlapping, &[PairCount]);
    check(odd(9).ring(true), 130, always_overlapping, &[PairCount]);
}

/// A diameter of 3 can be met at the first two sizes, so there the sum must not decide.
#[test]
fn two_questions() {
    for n in [99, 104, 110, 125] {
        check(rings(4, Undirected), n, always_asking_twice, &[SmallerWitness]);
    }
    check(rings(4, Undirected), 110, always_asking_twice, &[PairSieve]);
    check(rings(4, Directed), 62, always_asking_twice, &[SmallerWitness]);
}

#[test]
fn twins() {
    for n in (40..=100).step_by(2) {
        check(odd(7), n, as_it_is, &[]);
    }
    for n in [60, 62, 72] {
        check(odd(9), n, as_it_is, &[Twin]);
        check(odd(9).ring(true), n, as_it_is, &[Twin]);
    }
    check(odd(11).ring(true), 76, as_it_is, &[Twin]);
}

#[test]
fn one_witness() {
    for kernel in [Kernel::Portable, Kernel::Auto] {
        check(rings(3, Undirected).kernel(kernel), 240, always_witnessing, &[Witness]);
        check(rings(3, Directed).kernel(kernel), 130, always_witnessing, &[Witness]);
        check(odd(7).ring(true).kernel(kernel), 210, always_witnessing, &[Witness]);
    }
}

#[test]
fn counted_witnesses() {
    check(rings(4, Undirected), 120, always_counting, &[WitnessCount]);
    check(rings(4, Directed), 80, always_counting, &[WitnessCount]);
}

#[test]
fn translates() {
    check(any(3, Directed), 60, as_it_is, &[FirstPair]);
    check(any(4, Directed), 37, as_it_is, &[Translate]);
    check(any(5, Directed), 24, as_it_is, &[Translate]);
    check(any(6, Directed), 20, as_it_is, &[Translate]);
    check(rings(4, Directed), 60, as_it_is, &[Translate]);
}

#[test]
fn split_tasks() {
    check(any(4, Undirected), 70, always_reporting, &[Split]);
    check(any(6, Directed), 23, always_reporting, &[Split]);
}

#[test]
fn networks_wider_than_the_stored_balls() {
    check(any(3, Directed), 60, with_few_radii, &[Traversal]);
}

/// A set in two spans would count twice in the share of the search that is left.
fn assert_no_overlap(spans: &BTreeSet<Span>) {
    for span in spans {
        let depth = span.len() - 1;
        for other in spans.iter().filter(|&other| other != span && other.len() > depth) {
            let lies_within = other[..depth] == span[..depth] && other[depth] >= span[depth];
            assert!(!lies_within, "{other:?} lies within {span:?}");
        }
    }
}

/// The brake looks for a stop at every count here, so the stops come in the middle of prefixes.
#[test]
fn a_stop_within_a_prefix_loses_no_winner_and_leaves_no_set_twice() {
    let degree = |degree, direction| Search::with_degree(degree, direction).unwrap().classes(true);
    let searches = [
        (degree(6, Undirected), 210),
        (degree(8, Undirected), 90),
        (degree(10, Undirected), 60),
        (degree(4, Directed), 40),
        (degree(6, Undirected).max_step(Some(5)), 400),
    ];
    for (search, n) in searches {
        let space = search.space(n).unwrap();
        let job = search.start(n).unwrap();
        let mut tables = Tables::new(space);
        always_witnessing(&mut tables);
        tables.tuning.work_between_looks = 1;
        let mut spans = tables.all_spans();
        let mut runs = 0;
        while !spans.is_empty() {
            // Each run is stopped a little later than the one before, so that some prefix gets to its end.
            runs += 1;
            let looks = AtomicU64::new(0);
            let monitor = |_| {
                if looks.fetch_add(1, Ordering::Relaxed) < runs {
                    Signal::GoOn
                } else {
                    Signal::Stop
                }
            };
            spans = tables.search(job.incumbent(), Part::WHOLE, spans, &monitor);
            assert_no_overlap(&spans);
        }
        let found = Optimum::new(space, &job.incumbent().leaders()).unwrap();
        assert!(found.winners().eq(search.run(n).unwrap().winners()), "{search:?}");
        assert!(runs > 5, "{search:?} was stopped only {runs} times");
    }
}
