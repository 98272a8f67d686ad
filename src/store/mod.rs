//! A search over many sizes, the CSV that it writes, and the files that it resumes from.
//!
//! A [`Sweep`] says what to search and solves one size at a time. Its results are [`SweepRow`]s of one
//! [`Kind`]. A [`SweepFile`] stores them, a checkpoint beside it holds a size that is under way,
//! and [`merge()`] joins such files. A search for the [`largest`] network has a file of its own.
//!
//! Every release must open the files of every earlier one: `docs/sweeps.md` fixes the formats.

mod checkpoint;
mod contents;
mod file;
mod kind;
pub mod largest;
mod merge;
mod reader;
mod request;
mod row;
mod run;
mod sizes;

pub use file::SweepFile;
pub use kind::{Kind, SweepFormat};
pub use merge::{Joined, Merged, Source, merge};
pub use request::{HOPELESS, search_of, thread_count, too_long};
pub use row::{SweepRow, rows, shortfall};
pub use run::{Error, Sweep};
pub use sizes::SizeSet;
