//! A timed search, from the page's fields to the runner.

use std::fmt::Arguments;
use std::io;
use std::time::Duration;

use ringstep::runner::{self, Count, Found, Settings, Sink, Sweep, Ties};
use ringstep::tables::{Sizes, parse_seconds};
use serde_json::{Value as Json, json};

use crate::fields::{Fields, Refusal};
use crate::json::object;
use crate::{interim, now, progress};

/// The page is handed the best network this often. It stops a search by ending its worker, so this
/// is also the most that Stop can lose.
const SHOW_BEST_EVERY: Duration = Duration::from_millis(200);

/// The page's end of a search.
struct PageSink {
    answer: Json,
}

impl Sink for PageSink {
    fn progress(&self, _label: Arguments<'_>, share: f64) {
        progress(share);
    }

    /// The only note says that the network is unproven, which the page reads from its figures.
    fn note(&self, _note: Arguments<'_>) {}

    fn row(&mut self, found: Found<'_>) -> io::Result<()> {
        self.answer = answer_for(found);
        Ok(())
    }

    fn best_so_far(&self, found: Found<'_>) {
        interim(&answer_for(found).to_string());
    }
}

fn answer_for(found: Found<'_>) -> Json {
    json!({ "signature": found.network().to_string(), "figures": object(&found.record()) })
}

/// The best network for the fields `n` and `degree` that is found in `seconds`.
pub fn search(fields: &Fields) -> Result<Json, Refusal> {
    let n = fields.number("n")?;
    let count = Count { step_count: None, degree: Some(fields.number("degree")?) };
    let settings = Settings {
        time_limit: Some(fields.read("seconds", parse_seconds)?),
        show_best_every: Some(SHOW_BEST_EVERY),
        clock: || Duration::from_secs_f64(now() / 1000.0),
        ..Settings::default()
    };
    let search =
        runner::search_for(count, fields.direction(), Ties { all: false, classes: false })?;
    let sizes = [Sizes { first: n, last: n, is_range: false }];
    let mut sink = PageSink { answer: Json::Null };
    Sweep::open(search, &sizes, settings, &mut sink)?.run(&mut sink)?;
    Ok(sink.answer)
}
