//! No pause and no stop changes what the heuristic finds.

use std::sync::atomic::{AtomicU64, Ordering};

use super::poller::Poller;
use super::round::{HeuristicMethod, Round};
use super::smaller_diameter::diameter_to_seek;
use super::trial::{MeasuredSet, Trial};
use super::{Seeding, TimedRounds};
use crate::circulant::Direction::{Directed, Undirected};
use crate::search::exact::many_steps::{MAX_NODES, Tables};
use crate::search::figures::Figures;
use crate::search::incumbent::{Incumbent, Leaders};
use crate::search::signal::{Monitor, Signal, WATCHED_FROM_NODES};
use crate::search::space::Space;
use crate::search::{Ranking, Search};

const METHODS: [HeuristicMethod; 3] =
    [HeuristicMethod::Scaled, HeuristicMethod::Local, HeuristicMethod::Symmetric];

/// Work that needs more calls than this gets nowhere.
const MOST_CALLS: u64 = 1_000_000;

/// The search of undirected networks with this degree.
fn undirected(degree: usize) -> Search {
    Search::with_degree(degree, Undirected).unwrap()
}

/// A pool of so many threads.
fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

/// A round that was run again after every break.
struct Played {
    /// Each new best, in order.
    improvements: Vec<MeasuredSet>,
    breaks: u64,
}

/// Plays one round to its end, which must find some network.
fn play(method: HeuristicMethod, space: Space, effort: u64, monitor: Monitor<'_>) -> Played {
    let tables = (space.n <= MAX_NODES).then(|| Tables::new(space));
    let mut round = Round::new(method, Trial::new(space, 7, effort), None, tables.as_ref());
    let improvements = std::cell::RefCell::new(Vec::new());
    let note = |found: &MeasuredSet| improvements.borrow_mut().push(found.clone());
    let mut breaks = 0;
    while round.run(tables.as_ref(), &mut Poller::new(monitor), &note).is_break() {
        breaks += 1;
        assert!(breaks < MOST_CALLS);
    }
    let improvements = improvements.into_inner();
    assert!(round.best().is_some(), "{method:?} {space:?}");
    assert_eq!(improvements.last(), round.best());
    Played { improvements, breaks }
}

#[test]
fn a_round_that_is_paused_after_every_move_ends_as_an_unbroken_one() {
    let directed = Search::new(4, Directed).unwrap();
    for (search, n, effort) in [
        (undirected(8), 1001, 2_000_000),
        (undirected(7).ring(true), 2002, 2_000_000),
        (directed.max_step(Some(400)), 1365, 2_000_000),
        // This is too large for the kernels, and takes its shape through two smaller networks.
        (undirected(6), 120_120, 8_000_000),
    ] {
        let space = search.space(n).unwrap();
        for method in METHODS {
            let unbroken = play(method, space, effort, &|_| Signal::GoOn);
            let paused = play(method, space, effort, &|_| Signal::Pause);
            assert_eq!(paused.improvements, unbroken.improvements, "{method:?} {n}");
            assert!(unbroken.breaks == 0 && paused.breaks > 10, "{method:?} {n}");
        }
    }
}

#[test]
fn a_round_that_is_stopped_within_its_traversals_ends_as_an_unbroken_one() {
    let space = undirected(6).space(1_092_000).unwrap();
    assert!(space.n >= WATCHED_FROM_NODES);
    for method in METHODS {
        // The stops come further and further apart, so that every traversal ends at last.
        let questions = AtomicU64::new(0);
        let stop_at_squares = |_| {
            let count = questions.fetch_add(1, Ordering::Relaxed);
            if count.isqrt().pow(2) == count { Signal::Stop } else { Signal::GoOn }
        };
        let unbroken = play(method, space, 20_000_000, &|_| Signal::GoOn);
        let stopped = play(method, space, 20_000_000, &stop_at_squares);
        assert_eq!(stopped.improvements, unbroken.improvements, "{method:?}");
    }
}

#[test]
fn a_stop_abandons_a_long_traversal_and_a_pause_does_not() {
    let space = undirected(6).space(WATCHED_FROM_NODES).unwrap();
    for (signal, is_measured) in [(Signal::Stop, false), (Signal::Pause, true)] {
        let mut trial = Trial::new(space, 1, u64::MAX);
        let flow = trial.try_set(&[1, 100, 10_000], Figures::WORST, &Poller::new(&|_| signal));
        assert_eq!(flow.is_continue(), is_measured);
        assert_eq!(trial.best().is_some(), is_measured);
    }
}

/// What seeding has left behind.
#[derive(Debug, PartialEq)]
struct Seeded {
    stage_efforts: Vec<u64>,
    figures: Figures,
    classes: Vec<u64>,
}

/// Runs every stage to its end, from an empty incumbent.
fn seed(space: Space, monitor: Monitor<'_>) -> Seeded {
    let tables = Tables::new(space);
    let incumbent = Incumbent::new(Leaders::new(&space));
    let mut seeding = Seeding::new(&space);
    let mut stage_efforts = Vec::new();
    let mut calls = 0;
    while !seeding.is_done() {
        if let Some(effort) = seeding.run_stage(&tables, &incumbent, monitor) {
            stage_efforts.push(effort);
        }
        calls += 1;
        assert!(calls < MOST_CALLS);
    }
    let classes = incumbent.leaders().sorted_classes(&space);
    Seeded { stage_efforts, figures: incumbent.bar(), classes }
}

#[test]
fn seeding_finds_the_same_however_it_is_interrupted() {
    let space = undirected(8).all(true).space(3640).unwrap();
    let unbroken = pool(1).install(|| seed(space, &|_| Signal::GoOn));
    // The last stage is long enough to have a round of every method.
    assert!(unbroken.stage_efforts.len() > 1 && unbroken.stage_efforts.is_sorted());
    assert!(unbroken.stage_efforts.last() > Some(&16_000_000), "{unbroken:?}");
    assert_eq!(pool(1).install(|| seed(space, &|_| Signal::Pause)), unbroken);
    assert_eq!(pool(3).install(|| seed(space, &|_| Signal::Stop)), unbroken);
}

#[test]
fn timed_rounds_that_are_paused_after_every_move_find_what_longer_runs_do() {
    let space = undirected(6).space(120_120).unwrap();
    // The incumbent's figures after each call, without repeats, until the tenth round has begun.
    let history = |questions_per_call: u64| {
        let incumbent = Incumbent::new(Leaders::new(&space));
        let mut rounds = TimedRounds::new(0);
        let mut history = Vec::new();
        while rounds.next_round() < 10 {
            let questions = AtomicU64::new(1);
            let monitor = |_| {
                let count = questions.fetch_add(1, Ordering::Relaxed);
                if count < questions_per_call { Signal::GoOn } else { Signal::Pause }
            };
            rounds.run(&space, &incumbent, None, &monitor);
            history.push(incumbent.bar());
        }
        history.dedup();
        history
    };
    let after_every_move = pool(1).install(|| history(1));
    let after_longer_runs = pool(1).install(|| history(5));
    assert!(after_longer_runs.len() > 2);
    assert!(after_longer_runs.iter().all(|figures| after_every_move.contains(figures)));
    assert_eq!(after_every_move.last(), after_longer_runs.last());
}

#[test]
fn timed_rounds_find_a_diameter_that_few_sets_have() {
    // This is the largest size at which a network of degree 18 and diameter 4 is known.
    let space = undirected(18).space(2765).unwrap();
    let incumbent = Incumbent::new(Leaders::new(&space));
    let mut rounds = TimedRounds::new(0);
    pool(1).install(|| {
        while incumbent.bar().diameter > 4 {
            assert!(rounds.next_round() < 100);
            rounds.run(&space, &incumbent, None, &|_| Signal::Pause);
        }
    });
    let set = incumbent.leaders().sorted_classes(&space);
    let figures = crate::oracle::figures(space.n, &set, false);
    assert_eq!(figures, Some((4, incumbent.bar().distance_sum)));
}

#[test]
fn a_smaller_diameter_is_sought_only_where_it_ranks_first_and_may_exist() {
    let sought = |search: Search, n: u64, diameter: u64| {
        diameter_to_seek(&search.space(n).unwrap(), Figures { diameter, distance_sum: 0 })
    };
    assert_eq!(sought(undirected(14), 1351, 5), Some(4));
    // The ideal ball of radius 3 has 575 nodes.
    assert_eq!(sought(undirected(14), 1351, 4), None);
    assert_eq!(sought(undirected(14).ranking(Ranking::Mean), 1351, 5), None);
    assert_eq!(sought(undirected(14).ring(true), 1351, 5), None);
    assert_eq!(sought(undirected(8), 500, 6), None);
    assert_eq!(sought(undirected(14), 1351, Figures::WORST.diameter), None);
}

#[test]
fn fewer_threads_finish_the_interrupted_rounds_before_they_begin_any() {
    let space = undirected(6).space(120_120).unwrap();
    let incumbent = Incumbent::new(Leaders::new(&space));
    let mut rounds = TimedRounds::new(0);
    rounds.skip_to(50);
    rounds.skip_to(20);
    // Each thread waits for the others after its first move, so that each has begun a round.
    let barrier = std::sync::Barrier::new(3);
    let pause_together = |_| {
        barrier.wait();
        Signal::Pause
    };
    pool(3).install(|| rounds.run(&space, &incumbent, None, &pause_together));
    assert_eq!(rounds.next_round(), 53);
    assert_ne!(incumbent.bar(), Figures::WORST, "a network is offered before its round ends");
    pool(1).install(|| rounds.run(&space, &incumbent, None, &|_| Signal::Pause));
    assert_eq!(rounds.next_round(), 53);
}

#[test]
fn a_stop_ends_the_search_for_an_allowed_set_of_a_class() {
    // The ring is too small for its traversal to look for a stop, and the class has no allowed set.
    let space = undirected(16).max_step(Some(20_000)).space(500_009).unwrap();
    let set = [1, 31_337, 77_003, 101_111, 141_421, 173_205, 223_606, 244_949];
    assert!(space.n < WATCHED_FROM_NODES && space.representative(&set).is_none());
    for signal in [Signal::Pause, Signal::Stop] {
        let monitor = |_| signal;
        let mut trial = Trial::new(space, 1, u64::MAX);
        let tried = trial.try_set(&set, Figures::WORST, &Poller::new(&monitor));
        assert_eq!(tried.is_break(), signal == Signal::Stop);
    }
}
