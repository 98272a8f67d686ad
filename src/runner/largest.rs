//! A search for the largest network of one cell of the degree-diameter table.

use std::time::Duration;

use super::Error;
use super::one_size::Stretch;
use super::output::Destination;
use super::settings::Settings;
use super::sink::{self, Found, Sink};
use super::work::{self, Ending, SURELY_SHORT, TOO_LONG, Work};
use crate::circulant::progress::Observer;
use crate::files;
use crate::search::{Bracket, Clock, Largest, Turn};
use crate::store::{LargestFile, LargestRow};

/// The search, and the file that it is saved in.
pub(super) struct LargestWork<'a> {
    pub largest: Largest,
    pub file: Option<&'a mut LargestFile>,
    /// What the progress says before the bracket. In a table it names the cell.
    pub label: String,
    pub stretch: Stretch,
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
            file = Some(LargestFile::open_for_cell(path, &mut largest, &observer, &|note| {
                sink.note(note)
            })?);
        }
    }
    let mut work = LargestWork::alone(largest.kernel(settings.kernel), file.as_mut());
    if let Err(refusal) = work.begin(settings, sink) {
        if let Some(file) = file {
            file.abandon();
        }
        return Err(refusal);
    }

    let ending = work::run(&mut work, settings, Duration::ZERO, sink)?;
    if ending == Ending::Stopped {
        return Err(work.tell_of_stop(sink));
    }
    // The sink gets the result even if the file cannot take it.
    let saved = work.save(Duration::ZERO);
    let row = LargestRow::of(&work.largest);
    if let Some(mut stream) = stream {
        stream.add(sink, |text| text.extend(row.text()))?;
        stream.finish(sink)?;
    }
    sink.row(Found::Largest(&row)).map_err(files::Error::of_output)?;
    if ending == Ending::TimedOut && !work.largest.is_proven() {
        sink.note(format_args!("{}", standing(&work.largest)));
    }
    Ok(saved?)
}

impl<'a> LargestWork<'a> {
    /// Work that has the progress bar to itself.
    pub fn alone(largest: Largest, file: Option<&'a mut LargestFile>) -> Self {
        let stretch = Stretch { start: 0.0, length: 1.0 };
        LargestWork { largest, file, label: String::new(), stretch }
    }

    /// Finds, before the work, a proof that is out of reach and a file that cannot be written.
    fn begin(&mut self, settings: &Settings, sink: &dyn Sink) -> Result<(), Error> {
        if settings.time_limit.is_none() {
            self.largest.check_proof_limit()?;
        }
        if settings.refuses_long_work() {
            self.time_unless_too_long(settings, sink)?;
        }
        Ok(self.save(Duration::ZERO)?)
    }

    /// About how long the proof takes on one core, or its refusal.
    pub fn time_unless_too_long(
        &mut self,
        settings: &Settings,
        sink: &dyn Sink,
    ) -> Result<Duration, Error> {
        let mut time = self.largest.rough_time();
        if time >= SURELY_SHORT {
            time = work::estimate(self, settings, sink)?;
        }
        if time > TOO_LONG { Err(Error::TooLong(time)) } else { Ok(time) }
    }

    /// Notes the best network after a stop, and gives the error that ends the run.
    pub fn tell_of_stop(&self, sink: &dyn Sink) -> Error {
        sink.note(format_args!("{}the best so far, {}", self.label, standing(&self.largest)));
        crate::Error::Cancelled.into()
    }
}

impl Work for LargestWork<'_> {
    fn take_turn(&mut self, turn: &Turn<'_>, sink: &dyn Sink) -> Result<(), crate::Error> {
        let label = &self.label;
        let Stretch { start, length } = self.stretch;
        self.largest.take_turn(turn, &|Bracket { n, upper_bound, progress }| {
            let share = start + length * progress.share();
            sink::report(sink, format_args!("{label}{n} ≤ n ≤ {upper_bound}"), share)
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
        let Some(file) = &mut self.file else { return Ok(()) };
        file.update(LargestRow::of(&self.largest));
        file.write()
    }

    fn show_best(&self, sink: &dyn Sink) -> Result<(), crate::Error> {
        sink.best_so_far(Found::Largest(&LargestRow::of(&self.largest)));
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
