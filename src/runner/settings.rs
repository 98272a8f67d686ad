//! How a search is run, as against what it asks.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::search::{Kernel, Part};

/// The limits and the file of a run. The default is a whole search to its proof, stored nowhere.
#[derive(Clone)]
pub struct Settings {
    /// With a limit the result may be unproven. A sweep gives each size this long.
    pub time_limit: Option<Duration>,
    /// The share of the work, unless it is all of it.
    pub part: Option<Part>,
    /// The widest vector instructions to use.
    pub kernel: Kernel,
    /// Where the rows go as CSV. A regular file is also resumed from; `-`, a device or a pipe is not.
    pub out: Option<PathBuf>,
    /// Starts a search even if it would take more than a day.
    pub force: bool,
    /// Which rows of a sweep the sink is given.
    pub listed: Listed,
    /// How often the sink is given the best network so far, if at all.
    pub show_best_every: Option<Duration>,
    /// The time since any fixed moment. In a browser the standard library has no clock.
    pub clock: fn() -> Duration,
}

/// Which rows of a sweep a sink is given. Listing millions of winners takes time.
#[derive(Clone, Copy, PartialEq)]
pub enum Listed {
    /// None, since `out` is all that is wanted.
    Nothing,
    /// Those that this run finds.
    New,
    /// Also those that the file already had for the sizes that are asked for.
    NewAndStored,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            time_limit: None,
            part: None,
            kernel: Kernel::Auto,
            out: None,
            force: false,
            listed: Listed::New,
            show_best_every: None,
            clock: system_clock,
        }
    }
}

impl Settings {
    /// A clock that starts now.
    pub(super) fn stopwatch(&self) -> impl Fn() -> Duration + Sync + use<> {
        let clock = self.clock;
        let started = clock();
        move || clock().saturating_sub(started)
    }

    /// Whether the search is refused if it would take too long.
    pub(super) fn refuses_long_work(&self) -> bool {
        self.time_limit.is_none() && !self.force
    }
}

fn system_clock() -> Duration {
    static FIRST_READING: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST_READING.elapsed()
}
