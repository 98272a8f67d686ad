//! `net largest`.

use std::io::Write;
use std::ops::ControlFlow;

use crate::files::{Place, Target};
use crate::report::answers::largest as answer;
use crate::report::value::write_json;
use crate::search::{Bracket, Largest};
use crate::store::HOPELESS;
use crate::store::largest::{self, LargestFile};

use super::Session;
use super::search::too_long;
use crate::cli::failure::{Failure, Result, note};
use crate::cli::progress::Meter;
use crate::cli::{arguments, signals};

pub fn run(session: Session<'_>, arguments: &arguments::Largest) -> Result {
    let degree = arguments.degree.try_into().unwrap_or(usize::MAX);
    let mut search = Largest::new(degree, arguments.diameter, arguments.directed.into())?;
    if let Some(part) = arguments.work.part {
        search = search.part(part);
    }
    session.start_threads()?;
    signals::defer();
    let (mut file, mut stream) = (None, None);
    if let Some(path) = arguments.work.out.as_deref() {
        if Place::of(path).map_err(Failure::file("write", path))? == Place::File {
            let (own, stored) = LargestFile::open(path, &search)?;
            if let Some(stored) = stored {
                note(format_args!(
                    "{}: resuming, with {} nodes reached",
                    path.display(),
                    stored.network().n()
                ));
                search = stored;
            }
            file = Some(own);
        } else {
            stream = Some(Target::open(path, false, &[])?);
        }
    }
    search = search.kernel(arguments.work.kernel);
    if arguments.work.time_limit.is_none()
        && let Err(refusal) = check_time(&mut search, session.global.force)
    {
        file.into_iter().for_each(LargestFile::abandon);
        return Err(refusal);
    }
    let meter = Meter::start();
    let observer = |bracket: Bracket| {
        meter.show(
            answer::ends(bracket),
            bracket.progress.done as f64 / bracket.progress.total as f64,
        );
        if signals::is_pending() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let flow = largest::run(&mut search, arguments.work.time_limit, file.as_mut(), observer)?;
    drop(meter);
    if flow.is_break() {
        note(format_args!("the best so far, {}", answer::standing(&search)));
        return Ok(());
    }
    show(session, &search, stream)
}

fn check_time(search: &mut Largest, force: bool) -> Result {
    let meter = Meter::start();
    let time = largest::time_if_above(search, HOPELESS, meter.estimating())?;
    time.filter(|_| !force).map_or(Ok(()), |time| Err(too_long(time)))
}

/// Prints the answer, unless the stored form goes to standard output in its place.
pub fn show(mut session: Session<'_>, search: &Largest, target: Option<Target>) -> Result {
    let is_printed = matches!(target, Some(Target::Stdout));
    if let Some(target) = target.filter(|_| !(is_printed && session.global.json)) {
        target.fill(&mut session.out, |out| out.write_all(largest::text(search).as_bytes()))?;
    }
    match session.global.json {
        true => write_json(&mut session.out, &answer::record(search))?,
        false if is_printed => {}
        false => answer::write_text(search, &mut session.out)?,
    }
    Ok(session.out.flush()?)
}
