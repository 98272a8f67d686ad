//! Where output goes, so that nothing is lost: a [`Target`] is checked before the work, and a file
//! is written as a draft beside its place.

mod draft;
mod locked;
mod place;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub use draft::Draft;
pub(crate) use locked::LockedFile;
pub(crate) use place::Place;

/// Lines are passed on in blocks of about this size, the capacity of a pipe on Linux.
pub(crate) const OUTPUT_BLOCK: usize = 1 << 16;

/// Writes whole lines to standard output at once.
pub(crate) fn print(lines: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(lines)?;
    out.flush()
}

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system refused an operation.
    #[error("cannot {action} {}: {source}", .path.display())]
    Io {
        /// A verb, such as "read".
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// The file is there, and the user has not asked to overwrite it.
    #[error("{} exists", .0.display())]
    Exists(PathBuf),
    /// The work reads the file that it is asked to write.
    #[error("{} is the input, and is never overwritten", .0.display())]
    IsInput(PathBuf),
    /// A running search has locked the file.
    #[error("another run is writing {}; it is left untouched", .0.display())]
    Busy(PathBuf),
    /// A stored file is damaged, or is not from this search.
    #[error("{} {why}; it is left untouched", .path.display())]
    Foreign {
        /// The file or folder.
        path: PathBuf,
        /// The rest of a sentence about it.
        why: String,
    },
}

impl Error {
    /// For `map_err`: an operation such as "read" failed on a file.
    pub(crate) fn during(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Error::Io { action, path: path.to_owned(), source }
    }

    /// For `map_err`: writing to standard output failed.
    pub(crate) fn of_output(source: io::Error) -> Self {
        Error::Io { action: "write", path: "the output".into(), source }
    }
}

/// A place that is known to take output.
pub enum Target {
    /// The caller writes to its own standard output.
    Stdout,
    /// A device or a pipe, which is open.
    Stream(PathBuf, File),
    /// A regular file, with the draft that will take its place.
    File(PathBuf, Draft),
}

impl Target {
    /// Checks that the path can be written. `inputs` are the files that the work reads, with `-` for
    /// standard input.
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
                locked::keep_from_searches(path)?;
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
        self.append(stdout, write)?;
        self.finish()
    }

    /// Writes some more, and leaves a file as a draft.
    pub(crate) fn append(
        &self,
        stdout: &mut dyn Write,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        match self {
            Target::Stdout => write(stdout).map_err(Error::of_output),
            Target::Stream(path, stream) => {
                buffered(stream, write).map_err(Error::during("write", path))
            }
            Target::File(path, draft) => {
                buffered(draft.file(), write).map_err(Error::during("write", path))
            }
        }
    }

    /// Puts a file that has been written into its place.
    pub(crate) fn finish(self) -> Result<(), Error> {
        if let Target::File(path, draft) = self {
            // A search may have started on the file since the target was opened.
            let _lock = locked::keep_from_searches(&path)?;
            draft.place().map_err(Error::during("write", &path))?;
        }
        Ok(())
    }
}

fn buffered(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    write(&mut out)?;
    out.flush()
}
