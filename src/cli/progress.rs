//! A progress bar on standard error, for a terminal only, and only once the work has taken a while.

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::circulant::Progress;
use crate::wording::rough_time;

/// Work that ends sooner than this shows no bar, which would only flicker.
const DELAY: Duration = Duration::from_millis(300);

/// The bar's length in its own units, far finer than the percent that it shows.
const TICKS: u64 = 10_000;

/// The progress bar of one piece of work. It is cleared when it is dropped.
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

    /// An observer for work on a network of `n` nodes.
    pub fn observer(&self, n: u64) -> impl Fn(Progress) -> ControlFlow<()> + Sync {
        move |progress| {
            self.show(format_args!("n = {n}"), progress.share());
            ControlFlow::Continue(())
        }
    }

    /// Shows what is being done, and that this share of the work is over.
    pub fn show(&self, label: impl std::fmt::Display, share: f64) {
        let elapsed = self.started.elapsed();
        if elapsed < DELAY || self.is_hidden.load(Ordering::Relaxed) {
            return;
        }
        let Some(bar) = self.bar.get_or_init(new_bar) else { return };
        let seconds_left = elapsed.as_secs_f64() * (1.0 - share) / share;
        let message = match Duration::try_from_secs_f64(seconds_left) {
            Ok(time) => format!("about {} left", rough_time(time)),
            Err(_) => String::new(),
        };
        bar.set_prefix(label.to_string());
        bar.set_message(message);
        bar.set_position((share * TICKS as f64) as u64);
    }

    /// Runs `print`, which writes to standard output and may show progress. If that is a terminal
    /// too, the bar is hidden meanwhile, since the output would tear it.
    pub fn around_output<T>(&self, print: impl FnOnce() -> T) -> T {
        static OUTPUT_IS_TERMINAL: LazyLock<bool> =
            LazyLock::new(|| std::io::stdout().is_terminal());
        if !*OUTPUT_IS_TERMINAL {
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

/// A bar, if there is a terminal to show it on.
fn new_bar() -> Option<ProgressBar> {
    if !std::io::stderr().is_terminal() {
        return None;
    }
    let style = ProgressStyle::with_template("{prefix} [{bar:30}] {percent}% {msg}");
    let style = style.expect("the template is well formed").progress_chars("=> ");
    Some(ProgressBar::new(TICKS).with_style(style))
}
