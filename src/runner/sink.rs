//! All that a front end writes to run a search.

use std::fmt::Arguments;
use std::io;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::circulant::{Circulant, Progress};
use crate::report::value::Record;
use crate::store::{LargestRow, SweepRow};

/// Takes what a run has to tell, and can stop it. The methods with `&self` are called from any thread.
pub trait Sink: Sync {
    /// Is told many times a second what is being done, and what share of the run is over.
    fn progress(&self, label: Arguments<'_>, share: f64);

    /// Takes a remark for the user.
    fn note(&self, note: Arguments<'_>);

    /// Takes one row of the result.
    fn row(&mut self, found: Found<'_>) -> io::Result<()>;

    /// Whether the user has asked for a stop. Once it is true, it must stay so.
    fn is_stopped(&self) -> bool {
        false
    }

    /// Takes the best network so far, as often as the settings ask for it.
    fn best_so_far(&self, _found: Found<'_>) {}

    /// Whether a sweep or a table should go on to its next row, which will take about `wait`. If not,
    /// its `run` returns, and can be called again.
    fn wants_more(&self, _wait: Duration) -> bool {
        true
    }

    /// Writes whole lines to standard output, for an `out` of `-`.
    fn print(&mut self, lines: &[u8]) -> io::Result<()> {
        crate::files::print(lines)
    }
}

/// One row of a result.
#[derive(Clone, Copy)]
pub enum Found<'a> {
    /// A winner of one size.
    Winner(&'a SweepRow),
    /// The largest network for a degree and a diameter.
    Largest(&'a LargestRow),
    /// The same as one cell of a table.
    Cell(&'a LargestRow),
}

impl Found<'_> {
    /// The network.
    pub fn network(&self) -> Circulant {
        match self {
            Found::Winner(row) => row.network.clone(),
            Found::Largest(row) | Found::Cell(row) => row.network().clone(),
        }
    }

    /// Its keys and values, for JSON.
    pub fn record(&self) -> Record {
        match self {
            Found::Winner(row) => row.record(),
            Found::Largest(row) | Found::Cell(row) => row.standing().record(),
        }
    }

    /// Whether the next row, if any, is for another size and so may be long in coming.
    pub fn ends_size(&self) -> bool {
        match self {
            Found::Winner(row) => row.last,
            Found::Largest(_) | Found::Cell(_) => true,
        }
    }

    /// A header and this row, as [`merge`](super::merge()) takes them.
    pub fn stored_form(&self) -> String {
        let text = match self {
            Found::Winner(row) => {
                let mut text = row.header_line();
                row.push_line(&mut text);
                text
            }
            Found::Largest(row) | Found::Cell(row) => row.text(),
        };
        String::from_utf8(text).expect("a stored row is ASCII")
    }
}

/// Tells the sink the progress, and breaks if it wants a stop.
pub(super) fn report(sink: &dyn Sink, label: Arguments<'_>, share: f64) -> ControlFlow<()> {
    sink.progress(label, share);
    if sink.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// An observer for a step of the run that has a progress bar of its own.
pub(super) fn observer(
    sink: &dyn Sink,
    label: &str,
) -> impl Fn(Progress) -> ControlFlow<()> + Sync {
    move |progress| report(sink, format_args!("{label}"), progress.share())
}

/// Ends the run if the sink wants a stop.
pub(super) fn obey_stop(sink: &dyn Sink) -> Result<(), crate::Error> {
    if sink.is_stopped() { Err(crate::Error::Cancelled) } else { Ok(()) }
}

/// Shows how far the listing of a size's winners has come, once in so many rows that it costs nothing.
pub(super) fn show_listing(sink: &dyn Sink, rows_before: usize, row: &SweepRow) {
    const EVERY: usize = 4096;
    if rows_before % EVERY == EVERY - 1 {
        sink.progress(format_args!("listing n = {}", row.result.n), row.listed_share());
    }
}
