//! Searches that are stopped, timed and split.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use ringstep::Error;
use ringstep::circulant::Direction::{Directed, Undirected};
use ringstep::circulant::search::{Job, Kernel, Optimum, Outcome, Part, Ranking, Search, Unproven};
use ringstep::circulant::{Circulant, Direction, Progress};

use crate::{oracle, pool};

fn go_on(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn degree(degree: usize, direction: Direction) -> Search {
    Search::with_degree(degree, direction).unwrap()
}

/// With 16 links a node, nearly all the time goes into listing the winners, and it grows fast with n.
const QUICK_DENSE_NODES: u64 = 36;
const LONG_DENSE_NODES: u64 = 56;

/// One of each method and of each depth at which parts divide, for one winner and for all.
fn searches(dense_nodes: u64) -> Vec<(Search, u64)> {
    let kinds = [
        (degree(3, Undirected), 30),
        (degree(5, Undirected), 500),
        (degree(2, Directed), 450),
        (degree(4, Undirected).max_step(Some(20)), 1024),
        (degree(6, Undirected).ranking(Ranking::Mean), 900),
        (degree(6, Undirected).max_step(Some(30)), 512),
        (degree(6, Undirected).max_step(Some(70)), 300),
        (degree(9, Undirected), 300),
        (degree(5, Directed).ring(true), 70),
        (degree(12, Undirected), 110),
        (degree(16, Undirected), dense_nodes),
    ];
    kinds.into_iter().flat_map(|(search, n)| [(search, n), (search.all(true), n)]).collect()
}

fn winners(optimum: Optimum) -> Vec<Circulant> {
    optimum.into_winners().collect()
}

fn proven(outcome: Outcome) -> Vec<Circulant> {
    let Outcome::Proven(optimum) = outcome else { panic!("{outcome:?}") };
    winners(optimum)
}

fn unproven(outcome: Outcome) -> Unproven {
    let Outcome::Unproven(best) = outcome else { panic!("{outcome:?}") };
    best
}

#[track_caller]
fn assert_is_true_and_allowed(search: Search, best: &Unproven) {
    let network = best.network();
    let directed = search.direction().is_directed();
    let n = network.n();
    let steps = network.steps();
    assert_eq!(
        oracle::figures(n, steps, directed),
        Some((best.diameter(), best.distance_sum())),
        "{network}"
    );
    assert_eq!(Some(network.degree()), search.degree());
    assert!(steps.is_sorted());
    assert!((!search.is_ring() || steps[0] == 1));
    let is_short = |&step: &u64| {
        step.min(n - step) <= search.step_limit().unwrap_or(n) || (!directed && 2 * step == n)
    };
    assert!(steps.iter().all(is_short), "{network}");
}

fn assert_merged_parts_are_the_whole(searches: &[(Search, u64)]) {
    for &(search, n) in searches {
        let whole = winners(search.run(n).unwrap());
        for count in [1, 2, 3, 7, 16] {
            let part = |index| {
                search.start_part(n, Part::new(index, count).unwrap()).unwrap().run(go_on).unwrap()
            };
            let parts: Vec<Outcome> = (1..=count).rev().map(part).collect();
            assert_eq!(proven(Outcome::merge(parts.clone()).unwrap()), whole, "{search:?} {count}");
            assert!(matches!(
                Outcome::merge(parts.into_iter().skip(1)),
                Err(Error::Invalid { .. })
            ));
        }
    }
}

#[test]
fn merged_parts_are_the_whole() {
    assert_merged_parts_are_the_whole(&searches(QUICK_DENSE_NODES));
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn merged_parts_are_the_whole_on_a_long_grid() {
    assert_merged_parts_are_the_whole(&searches(LONG_DENSE_NODES));
}

fn assert_parts_depend_on_neither_threads_nor_kernel(searches: &[(Search, u64)]) {
    let one_thread = pool(1);
    let five_threads = pool(5);
    for &(search, n) in searches {
        for index in 1..=3 {
            let part = Part::new(index, 30).unwrap();
            let run = |pool: &rayon::ThreadPool, kernel| {
                let mut job = search.kernel(kernel).start_part(n, part).unwrap();
                unproven(pool.install(|| job.run(go_on)).unwrap())
            };
            let plain = run(&one_thread, Kernel::Portable);
            let fast = run(&five_threads, Kernel::Auto);
            assert!(plain.is_finished_part(), "{search:?}");
            assert_eq!(plain.network(), fast.network(), "{search:?}");
        }
    }
}

#[test]
fn a_part_depends_on_neither_threads_nor_kernel() {
    assert_parts_depend_on_neither_threads_nor_kernel(&searches(QUICK_DENSE_NODES));
    assert_parts_depend_on_neither_threads_nor_kernel(&[(degree(8, Undirected), 700)]);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn a_part_depends_on_neither_threads_nor_kernel_on_a_long_grid() {
    assert_parts_depend_on_neither_threads_nor_kernel(&searches(LONG_DENSE_NODES));
    assert_parts_depend_on_neither_threads_nor_kernel(&[(degree(8, Undirected), 1500)]);
}

#[test]
fn parts_of_other_searches_are_not_merged() {
    let part = |search: Search, n, count| {
        search.start_part(n, Part::new(count, count).unwrap()).unwrap().run(go_on).unwrap()
    };
    let search = degree(6, Undirected);
    for other in [part(search, 61, 2), part(search, 60, 3), part(search.ring(true), 60, 2)] {
        assert!(matches!(Outcome::merge([part(search, 60, 2), other]), Err(Error::Invalid { .. })));
    }
}

/// Runs until the observer has had so many reports.
fn run_for_reports(job: &mut Job, allowed: u64) -> Outcome {
    let reports = AtomicU64::new(0);
    let observer = |_| {
        if reports.fetch_add(1, Ordering::Relaxed) < allowed {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    job.run(observer).unwrap()
}

fn assert_stops_change_nothing(searches: &[(Search, u64)]) {
    let pools = [pool(1), pool(4)];
    let mut stops = 0;
    for &(search, n) in searches {
        let unbroken = winners(search.run(n).unwrap());
        for patience in [1, 4] {
            let mut job = search.start(n).unwrap();
            // The first run stops at once, and each later one a little later, so stops come at many places.
            for round in 0.. {
                let pool = &pools[round as usize % 2];
                match pool.install(|| run_for_reports(&mut job, round * patience)) {
                    Outcome::Unproven(best) => assert_is_true_and_allowed(search, &best),
                    Outcome::Proven(optimum) => {
                        assert_eq!(winners(optimum), unbroken, "{search:?}");
                        break;
                    }
                }
                stops += 1;
            }
        }
    }
    assert!(stops > 50, "{stops}");
}

#[test]
fn a_job_that_is_stopped_again_and_again_ends_as_an_unbroken_one() {
    assert_stops_change_nothing(&searches(QUICK_DENSE_NODES));
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn a_job_that_is_stopped_again_and_again_ends_as_an_unbroken_one_on_a_long_grid() {
    assert_stops_change_nothing(&searches(LONG_DENSE_NODES));
}

/// Runs until the clock has been read so many times, which no load on the machine changes.
fn run_for_ticks(job: &mut Job, ticks: u64) -> Outcome {
    let now = AtomicU64::new(0);
    let clock = || Duration::from_micros(now.fetch_add(1, Ordering::Relaxed));
    pool(1).install(|| job.run_for(Duration::from_micros(ticks), clock, go_on)).unwrap()
}

#[test]
fn a_timed_search_always_has_a_true_answer() {
    let searches = [
        (degree(16, Undirected), 1024),
        (degree(32, Undirected), 200_000),
        (degree(7, Undirected).ring(true), 300_000),
        (degree(5, Undirected).max_step(Some(200)), 200_000),
        (degree(6, Directed).max_step(Some(300)), 20_000),
        (degree(4, Directed), 150_001),
    ];
    for (search, n) in searches {
        let at_once = unproven(run_for_ticks(&mut search.start(n).unwrap(), 0));
        let later = unproven(run_for_ticks(&mut search.start(n).unwrap(), 300));
        assert_is_true_and_allowed(search, &at_once);
        assert_is_true_and_allowed(search, &later);
        let rank = |best: &Unproven| (best.diameter(), best.distance_sum());
        assert!(rank(&later) < rank(&at_once), "{search:?}");
        assert!(search.lower_bounds(n).unwrap().distance_sum <= later.distance_sum());
    }
}

fn assert_enough_time_gives_the_proof(searches: &[(Search, u64)]) {
    for &(search, n) in searches {
        let outcome = run_for_ticks(&mut search.start(n).unwrap(), 1 << 40);
        assert_eq!(proven(outcome), winners(search.run(n).unwrap()));
    }
}

#[test]
fn with_enough_time_it_is_the_proven_one() {
    assert_enough_time_gives_the_proof(&searches(QUICK_DENSE_NODES));
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn with_enough_time_it_is_the_proven_one_on_a_long_grid() {
    assert_enough_time_gives_the_proof(&searches(LONG_DENSE_NODES));
}

#[test]
fn a_suggestion_changes_no_proven_result_and_must_take_part() {
    let search = degree(6, Undirected);
    let network = |text: &str| text.parse::<Circulant>().unwrap();
    let mut job = search.start(312).unwrap();
    job.suggest(&network("C(312; 140, 20, 195)")).unwrap();
    assert_eq!(
        unproven(job.run(|_| ControlFlow::Break(())).unwrap()).network().steps(),
        [4, 28, 39]
    );
    for unfit in ["C(311; 1, 2, 3)", "C(312; 1, 2)", "C(312; 2, 4, 6)", "C(312; 1, 2, 156)"] {
        assert!(matches!(job.suggest(&network(unfit)), Err(Error::Invalid { .. })), "{unfit}");
    }
    assert_eq!(proven(job.run(go_on).unwrap()), winners(search.run(312).unwrap()));
}
