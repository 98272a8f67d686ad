//! Timing for the benchmarks that print their own tables.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// `cargo test --all-targets` runs benchmarks too, and these take minutes.
pub fn is_wanted() -> bool {
    std::env::args().any(|argument| argument == "--bench")
}

/// The result of `work`, and its least time in so many runs.
pub fn time<T>(runs: u32, mut work: impl FnMut() -> T) -> (T, Duration) {
    let mut once = || {
        let started = Instant::now();
        (black_box(work()), started.elapsed())
    };
    (1..runs).fold(once(), |(result, least), _| (result, least.min(once().1)))
}
