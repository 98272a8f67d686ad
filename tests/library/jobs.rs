//! Searches that are stopped, timed and split.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use ringstep::Error;
use ringstep::circulant::Direction::{Directed, Undirected};
use ringstep::circulant::search::{Job, Kernel, Optimum, Outcome, Part, Ranking, Search, Unproven};
use ringstep::circulant::{Circulant, Direction, Progress};

use crate::oracle;

fn go_on(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn degree(degree: usize, direction: Direction) -> Search {
    Search::with_degree(degree, direction).unwrap()
}

/// One of each method and of each depth at which parts divide.
fn searches() -> impl Iterator<Item = (Search, u64)> {
    let searches = [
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
        (degree(16, Undirected), 56),
    ];
    searches.into_iter().flat_map(|(search, n)| [(search, n), (search.all(true), n)])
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

fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

#[track_caller]
fn assert_is_true_and_allowed(search: Search, best: &Unproven) {
    let (network, directed) = (best.network(), search.direction().is_directed());
    let (n, steps) = (network.n(), network.steps());
    assert_eq!(
        oracle::figures(n, steps, directed),
        Some((best.diameter(), best.distance_sum())),
        "{network}"
    );
    assert!(
        Some(network.degree()) == search.degree()
            && steps.is_sorted()
            && (!search.is_ring() || steps[0] == 1)
    );
    let is_short = |&step: &u64| {
        step.min(n - step) <= search.step_limit().unwrap_or(n) || (!directed && 2 * step == n)
    };
    assert!(steps.iter().all(is_short), "{network}");
}

#[test]
fn merged_parts_are_the_whole() {
    for (search, n) in searches() {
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
fn a_part_depends_on_neither_threads_nor_kernel() {
    let pools = [(pool(1), Kernel::Portable), (pool(5), Kernel::Auto)];
    for (search, n) in searches().chain([(degree(8, Undirected), 1500)]) {
        for index in 1..=3 {
            let [one, many] = pools.each_ref().map(|(pool, kernel)| {
                let mut job =
                    search.kernel(*kernel).start_part(n, Part::new(index, 30).unwrap()).unwrap();
                unproven(pool.install(|| job.run(go_on)).unwrap())
            });
            assert!(one.is_finished_part() && one.network() == many.network(), "{search:?}");
        }
    }
}

#[test]
fn parts_of_other_searches_are_not_merged() {
    let part = |search: Search, n, count| {
        search.start_part(n, Part::new(count, count).unwrap()).unwrap().run(go_on).unwrap()
    };
    let own = degree(6, Undirected);
    for other in [part(own, 61, 2), part(own, 60, 3), part(own.ring(true), 60, 2)] {
        assert!(matches!(Outcome::merge([part(own, 60, 2), other]), Err(Error::Invalid { .. })));
    }
}

#[test]
fn a_job_that_is_stopped_again_and_again_ends_as_an_unbroken_one() {
    let (pools, mut stops) = ([pool(1), pool(4)], 0);
    for ((search, n), patience) in
        searches().flat_map(|search| [1, 4].map(|patience| (search, patience)))
    {
        let mut job = search.start(n).unwrap();
        // The patience grows, since the first record and a search of lattices do not resume midway.
        let outcome = (0..).find_map(|round: u64| {
            let reports = AtomicU64::new(0);
            let observer = |_| match reports.fetch_add(1, Ordering::Relaxed) < round * patience {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            };
            match pools[round as usize % 2].install(|| job.run(observer)).unwrap() {
                Outcome::Unproven(best) => assert_is_true_and_allowed(search, &best),
                proven => return Some(proven),
            }
            stops += 1;
            None
        });
        assert_eq!(proven(outcome.unwrap()), winners(search.run(n).unwrap()), "{search:?}");
    }
    assert!(stops > 50, "{stops}");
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
        let [at_once, later] =
            [0, 300].map(|ticks| unproven(run_for_ticks(&mut search.start(n).unwrap(), ticks)));
        assert_is_true_and_allowed(search, &at_once);
        assert_is_true_and_allowed(search, &later);
        assert!(
            (later.diameter(), later.distance_sum()) < (at_once.diameter(), at_once.distance_sum()),
            "{search:?}"
        );
        assert!(search.lower_bounds(n).unwrap().distance_sum <= later.distance_sum());
    }
}

#[test]
fn with_enough_time_it_is_the_proven_one() {
    for (search, n) in searches() {
        let outcome = run_for_ticks(&mut search.start(n).unwrap(), 1 << 40);
        assert_eq!(proven(outcome), winners(search.run(n).unwrap()));
    }
}

#[test]
fn a_suggestion_changes_no_proven_result_and_must_take_part() {
    let (search, network) =
        (degree(6, Undirected), |text: &str| text.parse::<Circulant>().unwrap());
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
