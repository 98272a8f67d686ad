//! The one way to run a search, for the command line, Python and the page.
//!
//! A front end describes the search, chooses its [`Settings`], and writes a [`Sink`], which takes the
//! progress, the notes and the rows, and can ask for a stop. It then calls one of these:
//!
//! | Call | Does |
//! |---|---|
//! | [`Sweep::open`], then [`Sweep::run`] | Finds the best networks of some sizes. |
//! | [`largest()`] | Finds the largest network for a degree and a diameter. |
//! | [`LargestTable::open`], then [`LargestTable::run`] | Does so for each of some degrees and diameters. |
//! | [`merge()`] | Joins what earlier runs stored. |
//!
//! Both searches are `Work`, and `work::run` is the only loop that runs any. It gives the work
//! *turns*. Between two turns the work is saved, and the next turn goes on where the last one ended.
//! Work runs on rayon's current thread pool.

mod cells;
mod largest;
mod largest_table;
mod merge;
mod one_size;
mod output;
mod request;
mod settings;
mod sink;
mod sweep;
mod work;

use std::time::Duration;

pub use cells::TableRanges;
pub use largest::largest;
pub use largest_table::LargestTable;
pub use merge::merge;
pub use request::{Count, Ties, search_for, thread_count};
pub use settings::{Listed, Settings};
pub use sink::{Found, Sink};
pub use sweep::Sweep;

pub use crate::store::{LargestRow, Source, SweepRow};
use crate::{files, store};

/// Why a run ends without its result.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request has no answer. After a stop it is [`Cancelled`](crate::Error::Cancelled), and the
    /// work is saved.
    #[error(transparent)]
    Search(#[from] crate::Error),
    /// A file cannot be used.
    #[error(transparent)]
    File(#[from] files::Error),
    /// The search would take this long on one core, and has neither a time limit nor `force`.
    #[error("this search would take about {} on one core", crate::wording::rough_time(*.0))]
    TooLong(Duration),
    /// A table is refused because of one of its cells.
    #[error("{cell}: {refusal}")]
    InCell {
        /// The cell in words.
        cell: String,
        /// The error that a search of that cell alone would have.
        refusal: Box<Error>,
    },
}

impl From<store::Error> for Error {
    fn from(error: store::Error) -> Self {
        match error {
            store::Error::Search(error) => Error::Search(error),
            store::Error::File(error) => Error::File(error),
        }
    }
}
