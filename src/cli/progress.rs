//! A progress bar on standard error, for a terminal only, and only once the work has taken a while.

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, OnceLock};
use std::time::{Duration, Instant};

use crate::circulant::Progress;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_millis(300);
const TICKS: u64 = 10_000;

pub struct Meter {
    started: Instant,
    /// Decided once the delay has passed, so that quick work pays nothing.
    bar: OnceLock<Option<ProgressBar>>,
    is_hidden: AtomicBool,
}

impl Meter {
    pub fn start() -> Self {
        Meter { started: Instant::now(), bar: OnceLock::new(), is_hidden: false.into() }
    }

    /// An observer for work that is the whole job.
    pub fn observer(&self, n: u64) -> impl Fn(Progress) -> ControlFlow<()> + Sync {
        self.observer_of_part(n, 0.0, 1.0)
    }

    /// An observer for work that is a `share` of the job, after the share `before`.
    pub fn observer_of_part(
        &self,
        n: u64,
        before: f64,
        share: f64,
    ) -> impl Fn(Progress) -> ControlFlow<()> + Sync {
        move |progress| {
            self.show(
                format_args!("n = {n}"),
                before + share * progress.done as f64 / progress.total as f64,
            );
            ControlFlow::Continue(())
        }
    }

    pub fn estimating(&self) -> impl Fn(Progress) + Sync {
        |progress| self.show("estimating", progress.done as f64 / progress.total as f64)
    }

    pub fn show(&self, label: impl std::fmt::Display, fraction: f64) {
        let elapsed = self.started.elapsed();
        if elapsed < DELAY || self.is_hidden.load(Ordering::Relaxed) {
            return;
        }
        let make_bar = || {
            let style =
                ProgressStyle::with_template("{prefix} [{bar:30}] {percent}% {msg}").ok()?;
            std::io::stderr()
                .is_terminal()
                .then(|| ProgressBar::new(TICKS).with_style(style.progress_chars("=> ")))
        };
        if let Some(bar) = self.bar.get_or_init(make_bar) {
            let left =
                Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - fraction) / fraction);
            bar.set_prefix(label.to_string());
            bar.set_message(
                left.map_or(String::new(), |left| format!("about {} left", rough(left))),
            );
            bar.set_position((fraction * TICKS as f64) as u64);
        }
    }

    /// Runs `print`, which writes to standard output and may show progress. If that is a terminal
    /// too, the bar is hidden meanwhile, since the output would tear it.
    pub fn around_output<T>(&self, print: impl FnOnce() -> T) -> T {
        static SCROLLS: LazyLock<bool> = LazyLock::new(|| std::io::stdout().is_terminal());
        if !*SCROLLS {
            return print();
        }
        self.is_hidden.store(true, Ordering::Relaxed);
        let printed = self.aside(print);
        self.is_hidden.store(false, Ordering::Relaxed);
        printed
    }

    /// Runs `print` with the bar out of its way.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(Some(bar)) => bar.suspend(print),
            _ => print(),
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some(Some(bar)) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}

/// A duration in its largest unit.
pub fn rough(duration: Duration) -> String {
    const MILLION_YEARS: Duration = Duration::from_secs(31_557_600_000_000);
    if duration >= MILLION_YEARS {
        "a million years or more".into()
    } else {
        HumanDuration(duration).to_string()
    }
}
