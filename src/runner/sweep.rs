//! A search over some sizes, one after another.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::time::Duration;

use super::Error;
use super::one_size::{OneSize, Stretch};
use super::output::{Destination, Output};
use super::request::sizes_for;
use super::settings::{Listed, Settings};
use super::sink::{self, Found, Sink};
use super::work::{self, Ending, SURELY_SHORT, TOO_LONG, Work};
use crate::circulant::progress::unobserved;
use crate::search::{Job, Outcome, Part, Search, Unproven};
use crate::store::{Checkpoint, Kind, Rows, SizeSet, SweepFile, SweepFormat, SweepRow, rows_of};
use crate::tables::Sizes;

/// The formula for a sweep's time is taken at this many of its sizes, which may be countless.
const SIZES_FOR_THE_FORMULA: u64 = 256;

/// This many of its sizes are tried for an estimate, for about a second each.
const SIZES_FOR_AN_ESTIMATE: u64 = 4;

/// Work that took less than this is quicker done again than saved for a later run.
const WORTH_SAVING: Duration = Duration::from_millis(500);

/// Why a sweep gives no more rows.
enum Halt {
    /// Every size is searched, though rows may be left to list.
    NoSizeLeft,
    /// The sink wants no more for now, and sizes are left to search.
    Paused,
}

/// A sweep that is ready to run, or under way. It holds the lock of its file until it has ended or
/// is dropped.
pub struct Sweep {
    search: Search,
    kind: Kind,
    settings: Settings,
    format: SweepFormat,
    file: Option<SweepFile>,
    stream: Option<Output>,
    /// The sizes that are still to be searched.
    sizes: SizeSet,
    /// The rows from the file that the sink is still to be given, by size.
    stored: BTreeMap<u64, Vec<SweepRow>>,
    /// The rows of the latest size that the sink is still to be given.
    listing: Peekable<Rows>,
    /// The seconds of all sizes by the formula, and of those that are done. They only move a progress bar.
    rough_total: f64,
    rough_done: f64,
}

impl Sweep {
    /// Checks the request, opens the output, and leaves out the sizes that the file already has.
    pub fn open(
        search: Search,
        sizes: &[Sizes],
        settings: Settings,
        sink: &mut dyn Sink,
    ) -> Result<Self, Error> {
        let is_timed = settings.time_limit.is_some();
        let asked = sizes_for(&search, sizes, is_timed, sink)?;
        let kind = Kind::new(search, settings.part.unwrap_or(Part::WHOLE));
        let out = settings.out.clone();
        let mut sweep = Sweep {
            search: search.kernel(settings.kernel),
            kind,
            settings,
            format: kind.format(is_timed),
            file: None,
            stream: None,
            sizes: asked.clone(),
            stored: BTreeMap::new(),
            listing: listing_of(Vec::new()),
            rough_total: 0.0,
            rough_done: 0.0,
        };
        match Destination::of(out.as_deref())? {
            Destination::Nowhere => {}
            Destination::Stream(stream) => sweep.stream = Some(stream),
            Destination::File(path) => {
                let observer = sink::observer(sink, "measuring the stored rows");
                let file =
                    SweepFile::open(path, kind, sweep.format, &observer, &|note| sink.note(note))?;
                sweep.sizes = sizes_left(&asked, &file, sweep.settings.time_limit);
                sweep.file = Some(file);
            }
        }
        sweep.rough_total = sweep.rough_seconds_of_all();
        if let Err(refusal) = sweep.refuse_if_too_long(sink) {
            if let Some(file) = sweep.file.take() {
                file.abandon();
            }
            return Err(refusal);
        }
        sweep.begin_output(&asked, sink)?;
        Ok(sweep)
    }

    /// Settles the format, and writes the header of a stream.
    fn begin_output(&mut self, asked: &SizeSet, sink: &mut dyn Sink) -> Result<(), Error> {
        if let Some(stream) = &mut self.stream {
            stream.add(sink, |text| text.extend(self.format.header_line()))?;
            stream.flush(sink)?;
        }
        let Some(file) = &mut self.file else { return Ok(()) };
        let observer = sink::observer(sink, "reading the stored rows");
        if file.format() == SweepFormat::One
            && self.format != SweepFormat::One
            && self.sizes.count() > 0
        {
            file.upgrade(&observer)?;
            sink.note(format_args!("the file now has format 2, which can mark a row as unproven"));
        }
        self.format = file.format();
        if self.settings.listed == Listed::NewAndStored {
            self.stored = file.rows_for(&asked.without(&self.sizes), &observer)?;
        }
        Ok(())
    }

    /// Searches size after size, and gives their rows to the output and the sink. It returns at the
    /// end, or earlier if the sink [wants no more](Sink::wants_more) for now. After an error the
    /// sweep is over.
    pub fn run(&mut self, sink: &mut dyn Sink) -> Result<(), Error> {
        let result = self.give_rows(sink);
        if matches!(result, Ok(Halt::Paused)) {
            return Ok(());
        }
        // Nothing more will be stored, so the file is free for others while the last rows are read.
        let closed = match self.file.take() {
            Some(file) => {
                let observer = sink::observer(sink, "putting the rows in order");
                file.close(&observer, &|note| sink.note(note))
            }
            None => Ok(()),
        };
        result?;
        Ok(closed?)
    }

    fn give_rows(&mut self, sink: &mut dyn Sink) -> Result<Halt, Error> {
        loop {
            self.give_listing(sink)?;
            let next_size = self.sizes.least();
            if self.listing.peek().is_some() {
                return Ok(if next_size.is_some() { Halt::Paused } else { Halt::NoSizeLeft });
            }
            sink::obey_stop(sink)?;
            if let Some(stored) = self.stored.first_entry()
                && next_size.is_none_or(|n| *stored.key() < n)
            {
                self.listing = listing_of(stored.remove());
                continue;
            }
            let Some(n) = next_size else { return Ok(Halt::NoSizeLeft) };
            let rough_time = self.rough_time(n);
            if !sink.wants_more(rough_time) {
                return Ok(Halt::Paused);
            }
            self.solve(n, rough_time, sink)?;
            self.sizes.remove(n);
        }
    }

    /// Gives the sink as many rows of the latest size as it wants.
    fn give_listing(&mut self, sink: &mut dyn Sink) -> Result<(), Error> {
        let mut rows_given = 0;
        while sink.wants_more(Duration::ZERO)
            && let Some(row) = self.listing.next()
        {
            sink.row(Found::Winner(&row)).map_err(crate::files::Error::of_output)?;
            sink::show_listing(sink, rows_given, &row);
            sink::obey_stop(sink)?;
            rows_given += 1;
        }
        Ok(())
    }

    /// Searches one size, writes its rows to the output, and makes them the next listing.
    fn solve(&mut self, n: u64, rough_time: Duration, sink: &mut dyn Sink) -> Result<(), Error> {
        let stretch = Stretch {
            start: self.rough_done / self.rough_total,
            length: rough_time.as_secs_f64() / self.rough_total,
        };
        let stopwatch = self.settings.stopwatch();
        let mut size = OneSize::start(&self.search, self.kind, n, &self.settings, stretch)?;
        let already_spent = match &mut self.file {
            Some(file) => size.resume(file, sink)?,
            None => Duration::ZERO,
        };
        let ending = work::run(&mut size, &self.settings, already_spent, sink)?;
        let outcome = size.job.outcome()?;
        if let (Ending::Stopped, Outcome::Unproven(best)) = (ending, &outcome) {
            sink.note(format_args!("the best so far, {}", shortfall(&self.search, best)));
            return Err(crate::Error::Cancelled.into());
        }

        // A checkpoint outlasts the search if more time could bring the proof, or if an earlier run
        // began the proof, which may have cost hours. Otherwise it only guards the result while its
        // ties, which may be millions, are being written.
        let is_proof_in_reach =
            self.settings.time_limit.is_some_and(|limit| size.job.is_proof_in_reach(limit));
        let keeps_checkpoint =
            ending == Ending::TimedOut && (is_proof_in_reach || size.has_inherited_proof);
        let is_worth_saving = stopwatch() >= WORTH_SAVING || size.has_inherited_proof;
        let mut saved = Ok(());
        if (keeps_checkpoint || self.search.keeps_ties()) && is_worth_saving {
            saved = size.save(Duration::ZERO);
        }
        let job = size.job;
        if let Err(error) = self.write_rows(n, &outcome, sink) {
            self.rescue(&job, &outcome, sink)?;
            return Err(error);
        }
        if let Err(error) = saved {
            sink.note(format_args!("{error}; the result is stored all the same"));
        }
        if !keeps_checkpoint && !sink.is_stopped() {
            self.remove_checkpoint(n, sink)?;
        }
        if let (Ending::TimedOut, Outcome::Unproven(best)) = (ending, &outcome) {
            sink.note(format_args!("{}", shortfall(&self.search, best)));
        }
        if self.settings.listed != Listed::Nothing {
            self.listing = self.rows(&outcome)?.peekable();
        }
        self.rough_done += rough_time.as_secs_f64();
        sink.progress(format_args!("n = {n}"), self.rough_done / self.rough_total);
        Ok(())
    }

    /// Gets a result that the file did not take to the user in every other way.
    fn rescue(&mut self, job: &Job, outcome: &Outcome, sink: &mut dyn Sink) -> Result<(), Error> {
        let Some(file) = &self.file else { return Ok(()) };
        let first = self.rows(outcome)?.next().expect("a size has a row");
        let n = first.result.n;
        let network = &first.network;
        let diameter = first.result.figures.diameter;
        let standing = if first.result.is_proven() { "proven" } else { "unproven" };
        sink.note(format_args!(
            "the result for n = {n} is not stored: it is {network:#}, with diameter {diameter}, and is {standing}"
        ));
        // A checkpoint is small, so it may fit where the rows do not. If it fails too, the caller's
        // error already gives the cause.
        let checkpoint = Checkpoint::beside(file.path(), self.kind, n);
        if checkpoint.store(job.save(), Duration::ZERO).is_ok() {
            sink.note(format_args!("the next run goes on from {}", checkpoint.path().display()));
        }
        if self.settings.listed != Listed::Nothing {
            self.listing = self.rows(outcome)?.peekable();
            self.give_listing(sink)?;
        }
        Ok(())
    }

    fn rows(&self, outcome: &Outcome) -> Result<Rows, crate::Error> {
        rows_of(outcome, self.kind, self.format, self.settings.time_limit)
    }

    /// Writes the rows of one size. A stop ends a long listing, but never loses the first row.
    fn write_rows(&mut self, n: u64, outcome: &Outcome, sink: &mut dyn Sink) -> Result<(), Error> {
        if self.file.is_none() && self.stream.is_none() {
            return Ok(());
        }
        let rows = self.rows(outcome)?.enumerate();
        if let Some(file) = &mut self.file {
            let until_stopped = rows.map_while(|(index, row)| {
                sink::show_listing(sink, index, &row);
                if index > 0 && sink.is_stopped() { None } else { Some(row) }
            });
            file.append(n, until_stopped)?;
        } else if let Some(stream) = &mut self.stream {
            for (index, row) in rows {
                stream.add(sink, |text| row.push_line(text))?;
                sink::show_listing(sink, index, &row);
                if sink.is_stopped() {
                    break;
                }
            }
            stream.flush(sink)?;
        }
        Ok(())
    }

    fn remove_checkpoint(&mut self, n: u64, sink: &dyn Sink) -> Result<(), Error> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let checkpoint = Checkpoint::beside(file.path(), self.kind, n);
        if checkpoint.exists() {
            // The rows must be on the disk before their only other copy goes.
            file.sync()?;
            if let Err(error) = checkpoint.remove() {
                sink.note(format_args!("{error}; it is no longer needed"));
            }
        }
        Ok(())
    }

    /// How long one size may take on one core, by a formula.
    fn rough_time(&self, n: u64) -> Duration {
        let whole = self.search.size(n).map_or(Duration::MAX, |size| size.rough_time);
        let share = whole / self.kind.part.count() as u32;
        share.min(self.settings.time_limit.unwrap_or(Duration::MAX))
    }

    fn rough_seconds_of_all(&self) -> f64 {
        let sample = self.sizes.sample(SIZES_FOR_THE_FORMULA);
        let seconds: f64 = sample.iter().map(|&n| self.rough_time(n).as_secs_f64()).sum();
        seconds * self.sizes.count() as f64 / sample.len().max(1) as f64
    }

    fn refuse_if_too_long(&self, sink: &dyn Sink) -> Result<(), Error> {
        if !self.settings.refuses_long_work() || self.rough_total < SURELY_SHORT.as_secs_f64() {
            return Ok(());
        }
        let seconds = if self.search.has_reliable_formula() {
            self.rough_total
        } else {
            self.estimate_seconds(sink)?
        };
        if seconds > TOO_LONG.as_secs_f64() {
            return Err(Error::TooLong(
                Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
            ));
        }
        Ok(())
    }

    /// The time of all sizes, from trying a few. The greatest come first, since they alone may
    /// show that it is too long.
    fn estimate_seconds(&self, sink: &dyn Sink) -> Result<f64, crate::Error> {
        let sample = self.sizes.sample(SIZES_FOR_AN_ESTIMATE);
        let sizes_for_each = self.sizes.count() as f64 / sample.len() as f64;
        let mut seconds = 0.0;
        for &n in sample.iter().rev() {
            let mut size =
                OneSize::start(&self.search, self.kind, n, &self.settings, Stretch::default())?;
            seconds +=
                work::estimate(&mut size, &self.settings, sink)?.as_secs_f64() * sizes_for_each;
            if seconds > TOO_LONG.as_secs_f64() {
                break;
            }
        }
        Ok(seconds)
    }
}

/// A sweep that is left early closes its file as one that ends does.
impl Drop for Sweep {
    fn drop(&mut self) {
        if let Some(file) = self.file.take() {
            // Nobody is left to tell of a failure, and the file has all its rows either way.
            let _ = file.close(&unobserved, &|_| {});
        }
    }
}

fn listing_of(rows: Vec<SweepRow>) -> Peekable<Rows> {
    let rows: Rows = Box::new(rows.into_iter());
    rows.peekable()
}

/// The sizes that the file lacks, and those that timed out with less time than this run has.
fn sizes_left(asked: &SizeSet, file: &SweepFile, time_limit: Option<Duration>) -> SizeSet {
    let mut sizes = asked.without(file.complete_sizes());
    for (&n, row) in file.timed_out() {
        let has_more_time = time_limit.is_none() || time_limit > row.result.time_limit;
        if asked.contains(n) && has_more_time {
            sizes.insert(n..=n);
        }
    }
    sizes
}

/// A sentence on how far an unproven network may be from the best.
fn shortfall(search: &Search, best: &Unproven) -> String {
    let network = best.network();
    let bounds = search.lower_bounds(network.n()).expect("a job has run for this size");
    let diameter = best.diameter();
    let extra_hops = diameter - bounds.diameter;
    if extra_hops == 0 && best.distance_sum() == bounds.distance_sum {
        return format!(
            "{network:#} is unproven only as the least winner: it meets both lower bounds, so other \
             networks can at best tie with it"
        );
    }
    let mean = best.mean_distance();
    let percent =
        100.0 * (best.distance_sum() - bounds.distance_sum) as f64 / bounds.distance_sum as f64;
    format!(
        "{network:#} is unproven: its diameter of {diameter} is {extra_hops} above the lower bound, \
         and its mean distance of {mean} is {percent:.2}% above {}",
        bounds.mean_distance
    )
}
