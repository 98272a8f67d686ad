//! The CSV that a search writes, and the file that a sweep resumes from.
//!
//! Every release must open the files of every earlier one: `docs/search.md` fixes the format.

mod contents;
mod file;
mod row;

use std::io;
use std::path::{Path, PathBuf};

pub use file::SweepFile;
pub use row::{HEADER, Kind};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot {action} {}: {source}", .path.display())]
    Io { action: &'static str, path: PathBuf, source: io::Error },
    #[error("another run is writing {}; it is left untouched", .0.display())]
    Busy(PathBuf),
    /// The file is damaged, or is not from this search.
    #[error("{} {why}; it is left untouched", .path.display())]
    Foreign { path: PathBuf, why: String },
}

impl Error {
    /// For `map_err`: an operation such as "read" failed on a file.
    fn during(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Error::Io { action, path: path.to_owned(), source }
    }
}
