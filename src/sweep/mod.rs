//! The CSV that a search writes, and the file that a sweep resumes from.
//!
//! Every release must open the files of every earlier one: `docs/search.md` fixes the format.

mod contents;
mod file;
mod row;

pub use file::SweepFile;
pub use row::{HEADER, Kind};
