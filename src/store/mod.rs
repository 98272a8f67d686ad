//! The stored formats of a search, and the files that hold them.
//!
//! Every release must open the files of every earlier one: `docs/sweeps.md` fixes the formats.
//!
//! Sweeps, their parts and searches for the largest network are all CSV, and are read in layers:
//!
//! | Layer | Gives |
//! |---|---|
//! | [`table`] | Records whose cells are found by the names in their [`header`], however the file was saved. |
//! | [`row_reader`], [`largest_row`] | Rows whose networks are measured again before they are used. A row that lies is an error. |
//! | [`stored_size`] | All the rows that one run wrote for one size. |
//! | [`sweep_file`], [`largest_file`] | A locked file that a search resumes from and stores into. |
//! | [`mod@merge`] | What several files come to. |
//!
//! A size of a sweep that is under way has a [`checkpoint`] beside the sweep's file.

mod cells;
mod checkpoint;
mod checksum;
mod header;
mod kind;
mod largest_file;
mod largest_row;
mod merge;
mod row;
mod row_reader;
mod sizes;
mod stored_size;
mod survey;
mod sweep_file;
mod table;
mod torn;
mod trimmings;
mod user_cells;

use std::path::Path;

pub(crate) use checkpoint::Checkpoint;
pub(crate) use header::SweepFormat;
pub(crate) use kind::Kind;
pub(crate) use largest_file::LargestFile;
pub use largest_row::LargestRow;
pub use merge::Source;
pub(crate) use merge::{Merged, MergedSweep, merge};
pub use row::SweepRow;
pub(crate) use row::{Rows, rows_of};
pub(crate) use sizes::SizeSet;
pub(crate) use sweep_file::SweepFile;

use crate::files;

/// Takes the remarks for the user that come up while files are read.
pub(crate) type Notes<'a> = &'a dyn Fn(std::fmt::Arguments<'_>);

/// Why stored work cannot be read or written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The files do not fit together, or the reading was cancelled.
    #[error(transparent)]
    Search(#[from] crate::Error),
    /// One file is at fault.
    #[error(transparent)]
    File(#[from] files::Error),
}

/// The error for a file that holds the wrong thing. `why` is the rest of a sentence about the file.
fn foreign(path: &Path, why: impl Into<String>) -> Error {
    Error::File(files::Error::Foreign { path: path.to_owned(), why: why.into() })
}

/// The error for a line that is not as ringstep wrote it. `why` is a sentence.
fn damaged(path: &Path, line: u64, why: impl std::fmt::Display) -> Error {
    foreign(path, format!("is damaged at line {line}: {why}"))
}
