//! `net search` and `net merge`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use crate::files::{Place, Target};
use crate::report::value::write_json;
use crate::search::{self, Search};
use crate::store::{self, HOPELESS, Joined, Source, Sweep, SweepFile, SweepFormat, SweepRow};

use super::Session;
use crate::cli::arguments::{self, Merge};
use crate::cli::failure::{Failure, Result, note};
use crate::cli::progress::{Meter, rough};
use crate::cli::signals;
use crate::cli::streams::Stdout;

pub fn run(session: Session<'_>, arguments: &arguments::Search) -> Result {
    let mut sweep = Sweep::new(
        describe(arguments)?,
        arguments.work.part,
        arguments.work.time_limit,
        &arguments.sizes,
        note,
    )?;
    // Quick searches of two steps gain nothing from threads, and start none.
    if sweep.search.step_count() > 2 || arguments.max_step.is_some() {
        session.start_threads()?;
    }
    signals::defer();
    let mut outputs = Outputs::open(&session, arguments.work.out.as_deref(), &sweep)?;
    if let Some(file) = &outputs.file {
        sweep.resume(file);
    }
    if !session.global.force
        && let Err(refusal) = check_time(&sweep)
    {
        outputs.file.into_iter().for_each(SweepFile::abandon);
        return Err(refusal);
    }
    outputs.begin(&sweep)?;
    let (total, meter, mut done) = (sweep.rough_total(), Meter::start(), 0.0);
    for n in sweep.sizes.iter().take_while(|_| !signals::is_pending()) {
        let share = sweep.rough_seconds(n) / total;
        let shown = meter.observer_of_part(n, done, share);
        let observer =
            |progress| if signals::is_pending() { ControlFlow::Break(()) } else { shown(progress) };
        let found = sweep
            .solve(n, outputs.file.as_mut(), observer, |remark| meter.aside(|| note(remark)))?;
        let (ControlFlow::Continue(outcome) | ControlFlow::Break(outcome)) = &found;
        if let ControlFlow::Continue(outcome) = &found {
            outputs.put(&sweep, n, outcome, &meter)?;
        }
        if let search::Outcome::Unproven(best) = outcome
            && !best.is_finished_part()
        {
            let (lead, words) = (
                if found.is_break() { "the best so far, " } else { "" },
                store::shortfall(&sweep.search, best)?,
            );
            meter.aside(|| note(format_args!("{lead}{words}")));
        }
        done += share;
        meter.show(format_args!("n = {n}"), done);
    }
    Ok(outputs.file.map_or(Ok(()), |mut file| file.sync())?)
}

fn describe(arguments: &arguments::Search) -> Result<Search> {
    let count = |count: Option<u64>| count.map(|count| count.try_into().unwrap_or(usize::MAX));
    let arguments::Search { step_count, degree, all, classes, .. } = *arguments;
    let search = store::search_of(
        count(step_count),
        count(degree),
        arguments.directed.into(),
        all,
        classes,
    )?;
    let search = search.ring(arguments.ring).max_step(arguments.max_step);
    Ok(search.ranking(arguments.by).kernel(arguments.work.kernel))
}

fn check_time(sweep: &Sweep) -> Result {
    let meter = Meter::start();
    sweep.time_if_above(HOPELESS, meter.estimating())?.map_or(Ok(()), |time| Err(too_long(time)))
}

pub fn too_long(time: Duration) -> Failure {
    Failure::Usage(format!(
        "this search would take about {} on one core. Add --time-limit S for the best network in S seconds, \
         --part I/N to split it over machines, or --force to start it anyway",
        rough(time)
    ))
}

/// Where the rows go.
struct Outputs<'a> {
    file: Option<SweepFile>,
    /// A device or a pipe, which takes the rows as CSV and cannot be resumed.
    stream: Option<io::BufWriter<std::fs::File>>,
    /// `None` once nobody reads it.
    printed: Option<&'a Stdout>,
    json: bool,
    format: SweepFormat,
}

impl<'a> Outputs<'a> {
    fn open(session: &Session<'a>, path: Option<&Path>, sweep: &Sweep) -> Result<Self> {
        let (json, format) = (session.global.json, sweep.format());
        let mut outputs =
            Outputs { file: None, stream: None, printed: Some(session.out), json, format };
        let Some(path) = path else { return Ok(outputs) };
        if Place::of(path).map_err(Failure::file("write", path))? == Place::File {
            outputs.file = Some(SweepFile::open(path, sweep.kind, format, note)?);
        } else if let Target::Stream(_, stream) = Target::open(path, false, &[])? {
            outputs.stream = Some(io::BufWriter::new(stream));
        } else {
            return Ok(outputs);
        }
        outputs.printed.take_if(|_| !json);
        Ok(outputs)
    }

    fn begin(&mut self, sweep: &Sweep) -> Result {
        if let Some(file) = &mut self.file {
            if sweep.sizes.count() > 0 && file.upgrade(self.format)? {
                note("the file now has format 2, which can mark a row as unproven");
            }
            self.format = file.format();
        }
        if let Some(stream) = &mut self.stream {
            writeln!(stream, "{}", self.format.header())?;
        }
        match self.printed.filter(|_| !self.json) {
            Some(mut out) => Ok(writeln!(out, "{}", self.format.header())?),
            None => Ok(()),
        }
    }

    fn put(&mut self, sweep: &Sweep, n: u64, outcome: &search::Outcome, meter: &Meter) -> Result {
        let listed = |(index, row): (usize, SweepRow)| {
            show_listing(meter, index, &row);
            (index == 0 || !signals::is_pending()).then_some(row)
        };
        let rows = || {
            store::rows(sweep.kind, self.format, sweep.time_limit, outcome)
                .map(|rows| rows.enumerate().map_while(listed))
        };
        if let Some(file) = &mut self.file {
            file.store(n, rows()?)?;
            if !signals::is_pending() {
                sweep.tidy(n, file, outcome)?;
            }
        }
        if let Some(stream) = &mut self.stream {
            rows()?.try_for_each(|row| row.write(stream)).and_then(|()| stream.flush())?;
        }
        let Some(mut out) = self.printed else { return Ok(()) };
        let mut rows = rows()?;
        let printed = meter.around_output(|| {
            rows.try_for_each(|row| print(&mut out, &row, self.json)).and_then(|()| out.flush())
        });
        match printed.map_err(Failure::from) {
            // The file is what was asked for, so it is finished all the same.
            Err(Failure::ClosedPipe) if self.file.is_some() || self.stream.is_some() => {
                self.printed = None
            }
            printed => printed?,
        }
        Ok(())
    }
}

fn print(out: &mut dyn Write, row: &SweepRow, json: bool) -> io::Result<()> {
    if json { write_json(out, &row.record()) } else { row.write(out) }
}

pub fn merge(mut session: Session<'_>, arguments: &Merge) -> Result {
    let inputs: Vec<&Path> = arguments.files.iter().map(|path| &**path).collect();
    let target = signals::target(
        arguments.out.as_deref().unwrap_or(Path::new("-")),
        session.global.force,
        &inputs,
    )?;
    let merged = match store::merge(inputs.iter().map(|path| Source::File(path)), note)? {
        Joined::Sweep(merged) => merged,
        Joined::Largest(largest) => {
            return super::largest::show(
                session,
                &largest,
                arguments.out.is_some().then_some(target),
            );
        }
    };
    let meter = Meter::start();
    let write = |out: &mut dyn Write, json: bool| {
        if !json {
            writeln!(out, "{}", merged.format().header())?;
        }
        merged.rows().enumerate().try_for_each(|(index, row)| {
            show_listing(&meter, index, &row);
            print(out, &row, json)
        })
    };
    let (json, is_printed) = (session.global.json, matches!(target, Target::Stdout));
    if !is_printed {
        target.fill(&mut session.out, |out| write(out, false))?;
    }
    Ok(if json || is_printed {
        meter.around_output(|| write(&mut session.out, json))
    } else {
        Ok(())
    }?)
}

fn show_listing(meter: &Meter, index: usize, row: &SweepRow) {
    if index % 4096 == 4095 {
        meter.show(format_args!("listing n = {}", row.n()), row.listed_share());
    }
}
