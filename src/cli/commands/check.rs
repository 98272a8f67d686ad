//! `net check`.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::path::Path;

use crate::report::value::write_json;
use crate::tables::Options;
use crate::tables::check::{self, Column, Event, Finding, Verdict};
use tempfile::SpooledTempFile;

use super::Session;
use crate::cli::arguments::Check;
use crate::cli::failure::{Failure, Result, note, say};
use crate::cli::progress::Meter;
use crate::cli::streams::Stdout;

/// The most unreadable lines that are shown for one file. The summary counts them all.
const SHOWN_FAULTS: u64 = 50;

pub fn run(session: Session<'_>, arguments: &Check) -> Result {
    session.start_threads()?;
    let options = Options { columns: arguments.columns.columns.clone(), at_prompt: false };
    let meter = Meter::start();
    let mut printer =
        Printer { out: session.out, json: session.global.json, held: spool(), faults: 0 };
    let summary = check::check(
        &arguments.paths,
        (arguments.graph.into(), &options),
        |progress| meter.show("checking", progress.share()),
        |file, event| printer.tell(file, event, &meter),
    )?;
    drop(meter);
    printer.out.flush()?;
    say(&summary);
    match (summary.unreadable, summary.compared(), summary.wrong()) {
        (0, 0, _) => Err(Failure::usage(
            "there is no figure to check: no column is named as a diameter, a mean distance, a distance sum or links",
        )),
        (0, _, 0) => Ok(()),
        (0, _, _) => Err(Failure::Told(1)),
        _ => Err(Failure::Told(2)),
    }
}

/// Findings are held in memory up to this many bytes, and beyond that in a temporary file.
const HELD_IN_MEMORY: usize = 1 << 22;

fn spool() -> BufWriter<SpooledTempFile> {
    BufWriter::new(SpooledTempFile::new(HELD_IN_MEMORY))
}

fn spool_failed(error: io::Error) -> Failure {
    Failure::Unable(format!("cannot keep the findings in a temporary file: {error}"))
}

struct Printer<'a> {
    out: &'a Stdout,
    json: bool,
    /// The findings of the present file, each line led by its figure's index. Only the end of the
    /// file shows whether one line can stand for a column.
    held: BufWriter<SpooledTempFile>,
    faults: u64,
}

impl Printer<'_> {
    fn hold(&mut self, file: &Path, finding: &Finding) -> io::Result<()> {
        self.held.write_all(&[finding.figure as u8])?;
        if self.json {
            write_json(&mut self.held, &finding.record(file))
        } else {
            // A line end in a file's name would split the finding in two.
            writeln!(self.held, "{}", finding.text(file).replace('\n', "\u{fffd}"))
        }
    }

    fn tell(&mut self, file: &Path, event: Event<'_>, meter: &Meter) -> Result {
        let name = file.display();
        match event {
            Event::Wrong(finding) => self.hold(file, finding).map_err(spool_failed)?,
            Event::Note(remark) => meter.aside(|| note(format_args!("{name}: {remark}"))),
            Event::Unreadable(why) => {
                self.faults += 1;
                match self.faults {
                    ..SHOWN_FAULTS => meter.aside(|| say(format_args!("error: {name}: {why}"))),
                    SHOWN_FAULTS => meter.aside(|| {
                        say(format_args!("error: {name}: {why}; any more are only counted"))
                    }),
                    _ => {}
                }
            }
            Event::End(columns) => {
                let faults = std::mem::take(&mut self.faults);
                if faults == 0 && columns.iter().all(|column| column.cells == 0) {
                    meter.aside(|| note(format_args!("{name} has no figure to check")));
                }
                if columns.iter().any(|column| column.wrong > 0) {
                    meter.aside(|| self.release(file, columns))?;
                }
            }
        }
        Ok(())
    }

    fn release(&mut self, file: &Path, columns: &[Column]) -> Result {
        let held = std::mem::replace(&mut self.held, spool()).into_inner();
        let mut held = held.map_err(|failed| spool_failed(failed.into_error()))?;
        held.rewind().map_err(spool_failed)?;
        let json = self.json;
        let mut out = self.out;
        let is_summed_up = |column: &Column| {
            column.verdict().is_some_and(|(verdict, _)| !json || verdict == Verdict::DividesByN)
        };
        for line in BufReader::new(held).split(b'\n') {
            let line = line.map_err(spool_failed)?;
            if !is_summed_up(&columns[usize::from(line[0])]) {
                out.write_all(&line[1..])?;
                writeln!(out)?;
            }
        }
        for column in columns.iter().filter(|column| is_summed_up(column)) {
            if json {
                if let Some(record) = column.record(file) {
                    write_json(&mut out, &record)?;
                }
            } else if let Some(text) = column.text(file) {
                writeln!(out, "{text}")?;
            }
        }
        Ok(out.flush()?)
    }
}
