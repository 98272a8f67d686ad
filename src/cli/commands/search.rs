//! `net search`, `net largest` and `net merge`: from their flags to the runner.

use std::path::PathBuf;

use super::Session;
use crate::cli::arguments;
use crate::cli::failure::{Failure, Result};
use crate::cli::signals;
use crate::cli::sink::{Shown, TerminalSink};
use crate::files::Place;
use crate::runner::{self, Count, Listed, Settings, Source, Sweep, Ties};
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
    if !session.global.json {
        // The plain answer of a search is its CSV.
        settings.out.get_or_insert_with(|| PathBuf::from("-"));
    }
    Sweep::open(search, &arguments.sizes, settings, &mut sink)?.run(&mut sink)?;
    Ok(())
}

pub fn largest(session: Session<'_>, arguments: &arguments::Largest) -> Result {
    let degree = arguments.degree.try_into().unwrap_or(usize::MAX);
    let largest = Largest::new(degree, arguments.diameter, arguments.directed.into())?;
    session.start_threads()?;
    let (settings, mut sink) = prepare_work(&session, &arguments.work)?;
    Ok(runner::largest(largest, &settings, &mut sink)?)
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
    let (settings, sink) = prepare_output(session, &work.out)?;
    signals::defer();
    Ok((
        Settings { time_limit: work.time_limit, part: work.part, kernel: work.kernel, ..settings },
        sink,
    ))
}

/// Decides what goes to standard output: JSON if that is asked for, else the CSV if `--out` names
/// standard output, else the plain answer.
fn prepare_output(
    session: &Session<'_>,
    out: &Option<PathBuf>,
) -> Result<(Settings, TerminalSink)> {
    let out_is_stdout = match out {
        Some(path) => Place::of(path).map_err(Failure::file("write", path))? == Place::Stdout,
        None => false,
    };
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
        Shown::Summary
    };
    let sink = TerminalSink::new(shown, settings.out.is_some());
    Ok((settings, sink))
}
