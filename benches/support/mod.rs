//! Timing for the benchmarks that print their own tables.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// `cargo test --all-targets` runs benchmarks too, and these take minutes.
pub fn is_wanted() -> bool {
    std::env::args().any(|argument| argument == "--bench")
}

pub struct Timed<T> {
    #[allow(dead_code, reason = "not every benchmark checks its result")]
    pub result: T,
    pub least: Duration,
}

/// The result of `work`, and its least time in so many runs.
pub fn time<T>(runs: u32, mut work: impl FnMut() -> T) -> Timed<T> {
    let mut run_once = || {
        let started = Instant::now();
        let result = black_box(work());
        Timed { result, least: started.elapsed() }
    };
    let mut timed = run_once();
    for _ in 1..runs {
        timed.least = timed.least.min(run_once().least);
    }
    timed
}
