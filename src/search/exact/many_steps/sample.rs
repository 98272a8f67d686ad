//! How long a walk takes, by timing random paths through it (Knuth). It decides no result.

use std::cell::Cell;
use std::time::Duration;

use super::Tables;
use super::shares::{chance_of_index, draw_index};
use super::walk::Walker;
use crate::arithmetic::Random;
use crate::circulant::progress::Observer;
use crate::error::Error;
use crate::search::Part;
use crate::search::incumbent::Incumbent;
use crate::search::signal::NO_PROGRESS;
use crate::search::turn::Clock;

/// So many paths are enough for any estimate, and they end the sample if the clock stands still.
const MAX_PATHS: usize = 20_000;

/// Eight prefixes share one test by witnesses, which takes about twice as long as for one alone.
const SHARING: u32 = 4;

/// A search of so many seconds, about 30 years, is out of reach whatever the rest of a path adds.
const HOPELESS_SECONDS: f64 = 1e9;

impl Tables {
    /// The time of the whole walk on one thread with this incumbent, from a sample that takes `moment`.
    /// It is `None` if a single path takes longer than that, and [`Error::Cancelled`] if the observer breaks.
    pub fn sample(
        &self,
        incumbent: &Incumbent,
        moment: Duration,
        clock: Clock<'_>,
        observer: Observer<'_>,
    ) -> Result<Option<Duration>, Error> {
        let path_started = Cell::new(clock());
        let end = path_started.get().saturating_add(moment);
        let is_cancelled = Cell::new(false);
        let look_for_stop = || {
            if observer(NO_PROGRESS).is_break() {
                is_cancelled.set(true);
            }
            is_cancelled.get()
        };
        let must_leave_path =
            || look_for_stop() || clock().saturating_sub(path_started.get()) > moment;
        let mut walker = Walker::new(self, incumbent, Part::WHOLE, &must_leave_path);
        let mut random = Random(0);
        let mut estimates = Vec::new();
        while estimates.is_empty() || (estimates.len() < MAX_PATHS && path_started.get() < end) {
            estimates.push(self.time_path(&mut walker, &mut random, end, clock));
            if look_for_stop() {
                return Err(Error::Cancelled);
            }
            if walker.has_braked() {
                return Ok(None);
            }
            path_started.set(clock());
        }
        // The first path also pays for tables that are built once.
        let warm = if estimates.len() > 1 { &estimates[1..] } else { &estimates[..] };
        let mean = warm.iter().sum::<f64>() / warm.len() as f64;
        Ok(Some(Duration::try_from_secs_f64(mean).unwrap_or(Duration::MAX)))
    }

    /// Walks down one random path, and estimates from it the seconds of the whole walk. After `end`,
    /// it leaves a path that is already hopeless.
    fn time_path(
        &self,
        walker: &mut Walker<'_>,
        random: &mut Random,
        end: Duration,
        clock: Clock<'_>,
    ) -> f64 {
        let [first, second] = self.families().draw(random);
        // The weight is the number of prefixes that the present one stands for.
        let mut weight = 1.0 / self.families().share(&[first, second]);
        let mut seconds = 0.0;
        let mut started = clock();
        if !walker.begin(first, second) {
            return seconds;
        }
        let mut depth = 1;
        let mut index = 0;
        loop {
            let children = walker.descend(depth, index).children;
            let descended = clock();
            walker.test_waiting();
            let now = clock();
            let time = descended.saturating_sub(started) + now.saturating_sub(descended) / SHARING;
            seconds += weight * time.as_secs_f64();
            started = now;

            // Early children have more sets below them, and are drawn more often.
            depth += 1;
            let decay = (self.space.free_steps() - depth) as f64;
            index = draw_index(random, children, decay);
            let is_worth_going_on = now < end || seconds < HOPELESS_SECONDS;
            if index >= children || !is_worth_going_on {
                return seconds;
            }
            weight /= chance_of_index(index, children, decay);
        }
    }
}
