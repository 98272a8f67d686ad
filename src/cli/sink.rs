//! What a search shows at the command line: rows on standard output, and the rest on standard error.

use std::fmt::Arguments;
use std::io::{self, ErrorKind};

use super::failure::note;
use super::progress::Meter;
use super::signals;
use crate::files::{self, OUTPUT_BLOCK};
use crate::report::answers;
use crate::report::value::write_json;
use crate::runner::{Found, Sink};

/// How the rows that a sink is given are printed.
#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    /// One JSON object for each.
    Json,
    /// The largest network as a list of its figures. A sweep has no such form.
    Summary,
    /// Not at all.
    Nothing,
}

/// The command line's end of a search.
pub struct TerminalSink {
    meter: Meter,
    shown: Shown,
    /// The rows also go to a file, so the search is finished even if nobody reads them here.
    has_file: bool,
    /// Whole lines that are not printed yet.
    pending: Vec<u8>,
}

impl TerminalSink {
    pub fn new(shown: Shown, has_file: bool) -> Self {
        TerminalSink { meter: Meter::start(), shown, has_file, pending: Vec::new() }
    }

    fn print_pending(&mut self) -> io::Result<()> {
        let printed = print_beside(&self.meter, &self.pending);
        self.pending.clear();
        match printed {
            Err(error) if error.kind() == ErrorKind::BrokenPipe && self.has_file => {
                self.shown = Shown::Nothing;
                Ok(())
            }
            printed => printed,
        }
    }
}

impl Sink for TerminalSink {
    fn progress(&self, label: Arguments<'_>, share: f64) {
        self.meter.show(label, share);
    }

    fn note(&self, remark: Arguments<'_>) {
        self.meter.aside(|| note(remark));
    }

    fn row(&mut self, found: Found<'_>) -> io::Result<()> {
        match (self.shown, found) {
            (Shown::Json, _) => write_json(&mut self.pending, &found.record())?,
            (Shown::Summary, Found::Largest(largest)) => {
                answers::largest::write_text(largest, &mut self.pending)?
            }
            (Shown::Summary | Shown::Nothing, _) => return Ok(()),
        }
        if found.ends_size() || self.pending.len() >= OUTPUT_BLOCK {
            self.print_pending()?;
        }
        Ok(())
    }

    fn is_stopped(&self) -> bool {
        signals::is_pending()
    }

    fn print(&mut self, lines: &[u8]) -> io::Result<()> {
        print_beside(&self.meter, lines)
    }
}

/// Prints whole lines at once, without tearing the progress bar.
fn print_beside(meter: &Meter, lines: &[u8]) -> io::Result<()> {
    meter.around_output(|| files::print(lines))
}
