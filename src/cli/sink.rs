//! What a search shows at the command line: rows on standard output, and the rest on standard error.

use std::fmt::Arguments;
use std::io::{self, ErrorKind};

use super::failure::note;
use super::progress::Meter;
use super::signals;
use crate::files::{self, OUTPUT_BLOCK};
use crate::report::answers::brief::BriefTable;
use crate::report::value::write_json;
use crate::runner::{Found, LargestRow, Sink};

/// How the rows that a sink is given are printed.
pub enum Shown {
    /// One JSON object for each.
    Json,
    /// The largest network as a list of its figures, and a table of them as CSV. A sweep has no such form.
    Plain,
    /// As an aligned table of the main columns.
    Brief(BriefTable),
    /// Not at all.
    Nothing,
}

/// The command line's end of a search.
pub struct TerminalSink {
    meter: Meter,
    shown: Shown,
    /// The rows also go to a file, so the search is finished even if nobody reads them here.
    has_file: bool,
    /// No row has come yet, so a table needs its header.
    is_at_first_row: bool,
    /// Whole lines that are not printed yet.
    pending: Vec<u8>,
}

impl TerminalSink {
    pub fn new(shown: Shown, has_file: bool) -> Self {
        TerminalSink {
            meter: Meter::start(),
            shown,
            has_file,
            is_at_first_row: true,
            pending: Vec::new(),
        }
    }

    /// Prints the rows as this table in place of their plain form.
    pub fn show_brief(&mut self, table: BriefTable) {
        self.shown = Shown::Brief(table);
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
        match (&self.shown, found) {
            (Shown::Json, _) => write_json(&mut self.pending, &found.record())?,
            (Shown::Brief(table), _) => {
                if self.is_at_first_row {
                    table.write_headings(&mut self.pending)?;
                }
                table.write_row(&mut self.pending, &found.network(), &found.record())?;
            }
            (Shown::Plain, Found::Largest(row)) => row.standing().write_text(&mut self.pending)?,
            (Shown::Plain, Found::Cell(row)) => {
                if self.is_at_first_row {
                    self.pending.extend(LargestRow::header_line());
                }
                row.push_line(&mut self.pending);
            }
            (Shown::Plain, Found::Winner(_)) | (Shown::Nothing, _) => return Ok(()),
        }
        self.is_at_first_row = false;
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
