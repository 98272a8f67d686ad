//! A pause loses nothing: work that is paused at every chance ends as unbroken work does.

use std::fmt::Arguments;
use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::circulant::Circulant;
use crate::circulant::Direction::{Directed, Undirected};
use crate::runner::{self, Found, Settings, Sink, Sweep};
use crate::search::{Largest, Search};
use crate::tables::Sizes;

/// Work that starts afresh after each pause would never end. This many pauses count as never.
const TOO_MANY_PAUSES: usize = 200_000;

#[derive(Default)]
struct Recorder {
    rows: Vec<String>,
    /// The best network at the start, and after each pause.
    interim: Mutex<Vec<Circulant>>,
    notes: Mutex<Vec<String>>,
}

impl Sink for Recorder {
    fn progress(&self, _: Arguments<'_>, _: f64) {}

    fn note(&self, note: Arguments<'_>) {
        self.notes.lock().unwrap().push(note.to_string());
    }

    fn row(&mut self, found: Found<'_>) -> io::Result<()> {
        self.rows.push(found.stored_form());
        Ok(())
    }

    fn best_so_far(&self, found: Found<'_>) {
        let mut interim = self.interim.lock().unwrap();
        interim.push(found.network());
        assert!(interim.len() < TOO_MANY_PAUSES, "the work makes no progress");
    }
}

fn always_pausing() -> Settings {
    Settings { show_best_every: Some(Duration::ZERO), ..Settings::default() }
}

fn sweep(search: Search, n: u64, settings: Settings) -> Recorder {
    let mut recorder = Recorder::default();
    let sizes = [Sizes { first: n, last: n, is_range: false }];
    Sweep::open(search, &sizes, settings, &mut recorder).unwrap().run(&mut recorder).unwrap();
    recorder
}

#[test]
fn every_exact_method_goes_on_after_a_pause() {
    let degree = |degree, direction| Search::with_degree(degree, direction).unwrap().classes(true);
    let searches = [
        (degree(4, Undirected), 123_456_789),
        (degree(2, Directed), 123_456_789),
        (degree(5, Undirected), 12_345_678),
        (degree(4, Undirected).max_step(Some(20)), 1024),
        (degree(6, Undirected), 2000),
        (degree(9, Undirected), 400),
        (degree(5, Directed), 100),
    ];
    for (search, n) in searches {
        let paused = sweep(search, n, always_pausing());
        assert_eq!(paused.rows, sweep(search, n, Settings::default()).rows, "{search:?}");
        assert!(paused.interim.into_inner().unwrap().len() > 1, "{search:?} was never paused");
    }
}

#[test]
fn a_search_for_the_largest_goes_on_after_a_pause() {
    for (degree, diameter) in [(8, 3), (5, 2000)] {
        let run = |settings: &Settings| {
            let mut recorder = Recorder::default();
            runner::largest(
                Largest::new(degree, diameter, Undirected).unwrap(),
                settings,
                &mut recorder,
            )
            .unwrap();
            recorder
        };
        let paused = run(&always_pausing());
        assert_eq!(paused.rows, run(&Settings::default()).rows);
        assert!(paused.interim.into_inner().unwrap().len() > 1, "degree {degree} was never paused");
    }
}

/// The clock counts how often it is read, so the run is the same on any machine.
#[test]
fn a_timed_search_that_is_paused_within_every_round_still_improves_and_says_that_it_is_unproven() {
    fn ticking() -> Duration {
        static TICKS: AtomicU64 = AtomicU64::new(0);
        Duration::from_millis(TICKS.fetch_add(1, Ordering::Relaxed))
    }
    let settings = Settings {
        time_limit: Some(Duration::from_secs(4)),
        show_best_every: Some(Duration::from_millis(10)),
        clock: ticking,
        ..Settings::default()
    };
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let search = Search::with_degree(6, Undirected).unwrap();
    let recorder = one_thread.install(|| sweep(search, 300_000, settings));

    let interim = recorder.interim.into_inner().unwrap();
    let diameter = |network: &Circulant| network.stats().unwrap().unwrap().diameter();
    assert!(interim.len() > 100, "{} pauses", interim.len());
    assert!(
        diameter(&interim[0]) > 80 && diameter(interim.last().unwrap()) <= 70,
        "{:?}",
        interim.last()
    );
    let notes = recorder.notes.into_inner().unwrap();
    assert!(notes.len() == 1 && notes[0].contains("is unproven"), "{notes:?}");
}
