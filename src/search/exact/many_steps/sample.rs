//! How long a walk takes, by timing random paths through it (Knuth). It decides no result.

use std::time::Duration;

use super::Tables;
use super::walk::Walker;
use crate::arithmetic::Random;
use crate::search::Part;
use crate::search::deadline::Clock;
use crate::search::incumbent::Incumbent;

/// Enough for any estimate, and an end if the clock stands still.
const MAX_PATHS: u32 = 20_000;

/// Eight prefixes share one test by witnesses, which takes about twice as long as for one alone.
const SHARING: u32 = 4;

impl Tables {
    /// The time of the whole walk on one thread with this incumbent, from a sample that takes `moment`.
    pub fn sample(&self, incumbent: &Incumbent, moment: Duration, clock: Clock<'_>) -> Duration {
        let (mut walker, mut random) = (Walker::new(self, incumbent, Part::WHOLE), Random(0));
        let (mut times, end) = (Vec::new(), clock().saturating_add(moment));
        while times.len() < MAX_PATHS as usize && (times.is_empty() || clock() < end) {
            let start = self.families().draw(&mut random);
            // The weight is the number of prefixes that the present one stands for.
            let (mut weight, mut total, mut before) =
                (1.0 / self.families().share(&start), 0.0, clock());
            let (mut depth, mut index) = (1, walker.begin(start[0], start[1]));
            while let Some(own) = index {
                let children = walker.descend(depth, own).0;
                let alone = clock();
                walker.test_waiting();
                let now = clock();
                let time = alone.saturating_sub(before) + now.saturating_sub(alone) / SHARING;
                (total, before) = (total + weight * time.as_secs_f64(), now);
                depth += 1;
                // Early children have more sets below them, and are drawn more often.
                let missing = (self.space.free_steps() - depth) as f64;
                let beyond = |index: usize| (1.0 - index as f64 / children as f64).powf(missing);
                let drawn = (children as f64
                    * (1.0 - (1.0 - random.fraction()).powf(1.0 / missing)))
                    as usize;
                index = Some(drawn).filter(|&drawn| drawn < children && (now < end || total < 1e9));
                weight /= beyond(drawn) - beyond(drawn + 1);
            }
            times.push(total);
        }
        // The first path also pays for tables that are built once.
        let warm = &times[usize::from(times.len() > 1)..];
        Duration::try_from_secs_f64(warm.iter().sum::<f64>() / warm.len() as f64)
            .unwrap_or(Duration::MAX)
    }
}
