//! The work on one size of a sweep, and its checkpoint.

use std::time::Duration;

use super::settings::Settings;
use super::sink::{self, Found, Sink};
use super::work::Work;
use crate::circulant::Progress;
use crate::circulant::progress::Observer;
use crate::search::{Clock, Job, Search, Turn};
use crate::store::{Checkpoint, Kind, SweepFile, SweepFormat, rows_of};
use crate::{Error, files};

/// Where one size lies in the progress of its sweep, or one cell in that of its table.
#[derive(Clone, Copy, Default)]
pub(super) struct Stretch {
    /// The share of the sweep that is over when the size starts.
    pub start: f64,
    /// The share of the sweep that the size takes.
    pub length: f64,
}

/// The search for one size.
pub(super) struct OneSize<'a> {
    pub job: Job,
    /// It went on from a checkpoint in which the exhaustive search had begun.
    pub has_inherited_proof: bool,
    n: u64,
    kind: Kind,
    time_limit: Option<Duration>,
    stretch: Stretch,
    file: Option<&'a mut SweepFile>,
}

impl<'a> OneSize<'a> {
    /// Starts afresh, with no file.
    pub fn start(
        search: &Search,
        kind: Kind,
        n: u64,
        settings: &Settings,
        stretch: Stretch,
    ) -> Result<Self, Error> {
        let job = search.start_part(n, kind.part)?;
        Ok(OneSize {
            job,
            has_inherited_proof: false,
            n,
            kind,
            time_limit: settings.time_limit,
            stretch,
            file: None,
        })
    }

    /// Takes over what earlier runs stored for this size, and from now on saves beside that file.
    /// Tells how much of the time limit an interrupted run has used.
    pub fn resume(&mut self, file: &'a mut SweepFile, sink: &dyn Sink) -> Result<Duration, Error> {
        if let Some(row) = file.timed_out().get(&self.n) {
            self.job.go_on_from(&row.network, row.result.figures, row.result.time_limit);
        }
        let checkpoint = Checkpoint::beside(file.path(), self.kind, self.n);
        self.file = Some(file);
        let n = self.n;
        let name = checkpoint.path().display();
        let why_unusable = match checkpoint.load() {
            Ok(None) => return Ok(Duration::ZERO),
            Ok(Some(contents)) => {
                match self.job.restore(&contents.job, &sink::observer(sink, "resuming")) {
                    Ok(()) => {
                        self.has_inherited_proof = contents.job.spans.is_some();
                        sink.note(format_args!("{name}: going on with n = {n}"));
                        return Ok(contents.spent);
                    }
                    Err(Error::Cancelled) => return Err(Error::Cancelled),
                    Err(unfit) => unfit.to_string(),
                }
            }
            Err(unreadable) => unreadable.to_string(),
        };
        sink.note(format_args!("cannot use {name}: {why_unusable}; n = {n} starts afresh"));
        Ok(Duration::ZERO)
    }
}

impl Work for OneSize<'_> {
    fn take_turn(&mut self, turn: &Turn<'_>, sink: &dyn Sink) -> Result<(), Error> {
        let n = self.n;
        let Stretch { start, length } = self.stretch;
        self.job.take_turn(turn, &|progress: Progress| {
            sink::report(sink, format_args!("n = {n}"), start + length * progress.share())
        })
    }

    fn is_finished(&self) -> bool {
        self.job.is_finished()
    }

    fn has_file(&self) -> bool {
        self.file.is_some()
    }

    fn save(&mut self, spent: Duration) -> Result<(), files::Error> {
        let Some(file) = &mut self.file else { return Ok(()) };
        // After a power cut there must be no checkpoint whose earlier sizes are missing.
        file.sync()?;
        let spent = if self.time_limit.is_some() { spent } else { Duration::ZERO };
        Checkpoint::beside(file.path(), self.kind, self.n).store(self.job.save(), spent)
    }

    fn show_best(&self, sink: &dyn Sink) -> Result<(), Error> {
        let mut rows = rows_of(&self.job.outcome()?, self.kind, SweepFormat::Two, self.time_limit)?;
        sink.best_so_far(Found::Winner(
            &rows.next().expect("a job holds a network from its start"),
        ));
        Ok(())
    }

    fn estimate(
        &mut self,
        trial_time: Duration,
        clock: Clock<'_>,
        observer: Observer<'_>,
    ) -> Result<Duration, Error> {
        self.job.estimate_with(trial_time, clock, observer)
    }
}
