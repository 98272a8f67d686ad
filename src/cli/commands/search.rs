//! `net search`, `net largest` and `net merge`: from their flags to the runner.

use std::path::PathBuf;

use super::Session;
use crate::cli::arguments;
use crate::cli::failure::{Failure, Result};
use crate::cli::signals;
use crate::cli::sink::{Shown, TerminalSink};
use crate::files::Place;
use crate::report::answers::brief::BriefTable;
use crate::runner::{
    self, Count, LargestTable, Listed, Settings, Source, Sweep, TableRanges, Ties,
};
use crate::search::Largest;

pub fn search(session: Session<'_>, arguments: &arguments::Search) -> Result {
    let count = Count { step_count: arguments.step_count, degree: arguments.degree };
    let ties = Ties { all: arguments.all, classes: arguments.classes };
    let search = runner::search_for(count, arguments.directed.into(), ties)?
        .ring(arguments.ring)
        .max_step(arguments.max_step)
        .ranking(arguments.by);
    // Quick searches of two steps gain nothing from threads, and start none.
    if search.step_count() > 2 || arguments.max_step.is_some() {
        session.start_threads()?;
    }
    let (mut settings, mut sink) = prepare_work(&session, &arguments.work)?;
    if arguments.work.brief {
        let greatest_size = arguments.sizes.iter().map(|sizes| sizes.last).max();
        sink.show_brief(BriefTable::for_sweep(greatest_size.expect("the sizes are required")));
        settings.listed = Listed::NewAndStored;
    } else if !session.global.json {
        // The plain answer of a search is its CSV.
        settings.out.get_or_insert_with(|| PathBuf::from("-"));
    }
    Sweep::open(search, &arguments.sizes, settings, &mut sink)?.run(&mut sink)?;
    Ok(())
}

pub fn largest(session: Session<'_>, arguments: &arguments::Largest) -> Result {
    if arguments.degree.is_range || arguments.diameter.is_range {
        return largest_table(session, arguments);
    }
    let degree = arguments.degree.first.try_into().unwrap_or(usize::MAX);
    let diameter = arguments.diameter.first;
    let largest = Largest::new(degree, diameter, arguments.directed.into())?;
    session.start_threads()?;
    let (settings, mut sink) = prepare_work(&session, &arguments.work)?;
    if arguments.work.brief {
        sink.show_brief(BriefTable::for_largest(diameter, largest.upper_bound()));
    }
    Ok(runner::largest(largest, &settings, &mut sink)?)
}

fn largest_table(session: Session<'_>, arguments: &arguments::Largest) -> Result {
    let ranges = TableRanges {
        degrees: &[arguments.degree],
        diameters: &[arguments.diameter],
        direction: arguments.directed.into(),
    };
    session.start_threads()?;
    let (settings, mut sink) = prepare_work(&session, &arguments.work)?;
    let mut table = LargestTable::open(&ranges, settings, &mut sink)?;
    if arguments.work.brief {
        sink.show_brief(BriefTable::for_largest(arguments.diameter.last, table.greatest_size()));
    }
    Ok(table.run(&mut sink)?)
}

pub fn merge(session: Session<'_>, arguments: &arguments::Merge) -> Result {
    let sources: Vec<Source<'_>> = arguments.files.iter().map(|path| Source::File(path)).collect();
    let (settings, mut sink) = prepare_output(&session, &arguments.out)?;
    // A merge has no work to save, so an interrupt need only remove its draft.
    signals::watch();
    Ok(runner::merge(&sources, &settings, &mut sink)?)
}

/// The settings and the sink for a search. From here on an interrupt lets it save its work.
fn prepare_work(session: &Session<'_>, work: &arguments::Work) -> Result<(Settings, TerminalSink)> {
    if work.brief {
        refuse_rivals_of_brief(session, &work.out)?;
    }
    let (settings, sink) = prepare_output(session, &work.out)?;
    signals::defer();
    Ok((
        Settings { time_limit: work.time_limit, part: work.part, kernel: work.kernel, ..settings },
        sink,
    ))
}

/// Standard output can take only one form of the rows.
fn refuse_rivals_of_brief(session: &Session<'_>, out: &Option<PathBuf>) -> Result {
    if session.global.json {
        return Err(Failure::usage("--brief prints a table, so it does not go with --json"));
    }
    if is_stdout(out)? {
        return Err(Failure::usage(
            "--brief prints a table, so --out must name a file and not standard output",
        ));
    }
    Ok(())
}

fn is_stdout(out: &Option<PathBuf>) -> Result<bool> {
    let Some(path) = out else { return Ok(false) };
    Ok(Place::of(path).map_err(Failure::file("write", path))? == Place::Stdout)
}

/// Decides what goes to standard output: JSON if that is asked for, else the CSV if `--out` names
/// standard output, else the plain answer.
fn prepare_output(
    session: &Session<'_>,
    out: &Option<PathBuf>,
) -> Result<(Settings, TerminalSink)> {
    let out_is_stdout = is_stdout(out)?;
    let mut settings = Settings {
        out: out.clone(),
        force: session.global.force,
        listed: Listed::Nothing,
        ..Settings::default()
    };
    let shown = if session.global.json {
        settings.listed = Listed::New;
        if out_is_stdout {
            settings.out = None;
        }
        Shown::Json
    } else if out_is_stdout {
        Shown::Nothing
    } else {
        Shown::Plain
    };
    let sink = TerminalSink::new(shown, settings.out.is_some());
    Ok((settings, sink))
}
