//! Where output goes, so that nothing is lost: a [`Target`] is checked before the work, and a file
//! is written as a [`Draft`] beside its place.

mod draft;
mod lock;
mod place;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub use draft::Draft;
pub(crate) use lock::{lock, open_locked};
pub use place::Place;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot {action} {}: {source}", .path.display())]
    Io { action: &'static str, path: PathBuf, source: io::Error },
    #[error("{} exists", .0.display())]
    Exists(PathBuf),
    #[error("{} is the input, and is never overwritten", .0.display())]
    IsInput(PathBuf),
    #[error("another run is writing {}; it is left untouched", .0.display())]
    Busy(PathBuf),
    /// A stored file is damaged, or is not from this search.
    #[error("{} {why}; it is left untouched", .path.display())]
    Foreign { path: PathBuf, why: String },
}

impl Error {
    /// For `map_err`: an operation such as "read" failed on a file.
    pub(crate) fn during(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Error::Io { action, path: path.to_owned(), source }
    }
}

/// A place that is known to take output.
pub enum Target {
    /// The caller writes to its own standard output.
    Stdout,
    Stream(PathBuf, File),
    File(PathBuf, Draft),
}

impl Target {
    /// `inputs` are the files that the work reads, with `-` for standard input.
    pub fn open(path: &Path, overwrite: bool, inputs: &[&Path]) -> Result<Self, Error> {
        let failed = Error::during("write", path);
        match Place::of(path).map_err(&failed)? {
            Place::Stdout => Ok(Target::Stdout),
            Place::Stream => {
                let stream = File::options().append(true).open(path).map_err(&failed)?;
                Ok(Target::Stream(path.into(), stream))
            }
            Place::File if inputs.iter().any(|input| place::is_same_file(input, path)) => {
                Err(Error::IsInput(path.into()))
            }
            Place::File if !overwrite && path.symlink_metadata().is_ok() => {
                Err(Error::Exists(path.into()))
            }
            Place::File => {
                Ok(Target::File(path.into(), Draft::beside(path, overwrite).map_err(&failed)?))
            }
        }
    }

    /// Writes everything, and only then puts a file into place.
    pub fn fill(
        self,
        stdout: &mut dyn Write,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        match self {
            Target::Stdout => {
                write(stdout).map_err(Error::during("write", Path::new("the output")))
            }
            Target::Stream(path, stream) => {
                buffered(&stream, write).map_err(Error::during("write", &path))
            }
            Target::File(path, draft) => {
                let filled = buffered(draft.file(), write);
                filled.and_then(|()| draft.place()).map(drop).map_err(Error::during("write", &path))
            }
        }
    }
}

pub(crate) fn buffered(
    file: &File,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    write(&mut out).and_then(|()| out.flush())
}
