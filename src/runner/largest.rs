//! A search for the largest network.

use std::time::Duration;

use super::Error;
use super::output::Destination;
use super::settings::Settings;
use super::sink::{self, Found, Sink};
use super::work::{self, Ending, SURELY_SHORT, TOO_LONG, Work};
use crate::circulant::progress::Observer;
use crate::files;
use crate::search::{Bracket, Clock, Largest, Turn};
use crate::store::{LargestFile, largest_text};

/// The search, and the file that it is saved in.
struct LargestWork {
    largest: Largest,
    file: Option<LargestFile>,
}

/// Runs a search that has not begun, or the same one as far as the file has it, and gives the result
/// to the output and the sink.
pub fn largest(
    mut largest: Largest,
    settings: &Settings,
    sink: &mut dyn Sink,
) -> Result<(), Error> {
    if let Some(part) = settings.part {
        largest = largest.part(part);
    }
    let mut file = None;
    let mut stream = None;
    match Destination::of(settings.out.as_deref())? {
        Destination::Nowhere => {}
        Destination::Stream(output) => stream = Some(output),
        Destination::File(path) => {
            let observer = sink::observer(sink, "measuring the stored network");
            file = Some(LargestFile::open(path, &mut largest, &observer, &|note| sink.note(note))?);
        }
    }
    let mut work = LargestWork { largest: largest.kernel(settings.kernel), file };
    if let Err(refusal) = work.begin(settings, sink) {
        if let Some(file) = work.file {
            file.abandon();
        }
        return Err(refusal);
    }

    let ending = work::run(&mut work, settings, Duration::ZERO, sink)?;
    if ending == Ending::Stopped {
        sink.note(format_args!("the best so far, {}", standing(&work.largest)));
        return Err(crate::Error::Cancelled.into());
    }
    // The sink gets the result even if the file cannot take it.
    let saved = work.save(Duration::ZERO);
    if let Some(mut stream) = stream {
        stream.add(sink, |text| text.extend(largest_text(&work.largest)))?;
        stream.finish(sink)?;
    }
    sink.row(Found::Largest(&work.largest)).map_err(files::Error::of_output)?;
    if ending == Ending::TimedOut && !work.largest.is_proven() {
        sink.note(format_args!("{}", standing(&work.largest)));
    }
    Ok(saved?)
}

impl LargestWork {
    /// Finds, before the work, a proof that is out of reach and a file that cannot be written.
    fn begin(&mut self, settings: &Settings, sink: &dyn Sink) -> Result<(), Error> {
        if settings.time_limit.is_none() {
            self.largest.check_proof_limit()?;
        }
        if settings.refuses_long_work() && self.largest.rough_time() >= SURELY_SHORT {
            let time = work::estimate(self, settings, sink)?;
            if time > TOO_LONG {
                return Err(Error::TooLong(time));
            }
        }
        Ok(self.save(Duration::ZERO)?)
    }
}

impl Work for LargestWork {
    fn take_turn(&mut self, turn: &Turn<'_>, sink: &dyn Sink) -> Result<(), crate::Error> {
        self.largest.take_turn(turn, &|Bracket { n, upper_bound, progress }| {
            sink::report(sink, format_args!("{n} ≤ n ≤ {upper_bound}"), progress.share())
        })
    }

    fn is_finished(&self) -> bool {
        self.largest.is_finished()
    }

    fn has_file(&self) -> bool {
        self.file.is_some()
    }

    /// Each run on a file gets its whole time limit, so the time spent is not saved.
    fn save(&mut self, _spent: Duration) -> Result<(), files::Error> {
        match &mut self.file {
            Some(file) => file.store(&self.largest),
            None => Ok(()),
        }
    }

    fn show_best(&self, sink: &dyn Sink) -> Result<(), crate::Error> {
        sink.best_so_far(Found::Largest(&self.largest));
        Ok(())
    }

    fn estimate(
        &mut self,
        trial_time: Duration,
        clock: Clock<'_>,
        observer: Observer<'_>,
    ) -> Result<Duration, crate::Error> {
        self.largest.estimate_with(trial_time, clock, observer)
    }
}

/// A sentence on what is known of the network that a search holds.
fn standing(largest: &Largest) -> String {
    let network = largest.network();
    if largest.is_proven() {
        format!("{network} is proven the largest")
    } else {
        format!("{network} is unproven: sizes up to {} are not ruled out", largest.upper_bound())
    }
}
