//! A file that only one run at a time may write. The system releases a lock however the process ends.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{Draft, Error};

/// A file that is open to read and write, and locked until this is dropped.
pub(crate) struct LockedFile {
    handle: File,
    path: PathBuf,
    /// The file did not exist before it was opened.
    is_new: bool,
}

impl LockedFile {
    /// Opens and locks the file, and makes it if there is none.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let failed = Error::during("write", path);
        let is_new = !path.exists();
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let handle = options.open(path).map_err(&failed)?;
        lock(&handle, path)?;
        // Another run may have put a draft in its place since it was opened.
        let identity = handle.try_clone().and_then(Handle::from_file).map_err(&failed)?;
        if Handle::from_path(path).ok() != Some(identity) {
            return Err(Error::Busy(path.to_owned()));
        }
        Ok(LockedFile { handle, path: path.to_owned(), is_new })
    }

    pub fn handle(&self) -> &File {
        &self.handle
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// An empty draft for the file's next contents.
    pub fn draft(&self) -> Result<Draft, Error> {
        Draft::beside(&self.path, true).map_err(Error::during("write", &self.path))
    }

    /// Moves the draft into the file's place. It is locked first, so the lock never lapses.
    pub fn replace_with(&mut self, draft: Draft) -> Result<(), Error> {
        let failed = Error::during("write", &self.path);
        lock(draft.file(), &self.path)?;
        let new_handle = draft.file().try_clone().map_err(&failed)?;
        if cfg!(windows) {
            // Windows replaces no file that is open. So the old one is closed first, and if another
            // run opens it in that moment, the move fails.
            self.handle = new_handle;
            draft.place().map_err(&failed)
        } else {
            draft.place().map_err(&failed)?;
            self.handle = new_handle;
            Ok(())
        }
    }

    /// Removes the file if this run made it, for work that does not start after all.
    pub fn abandon(self) {
        if self.is_new {
            // An empty file that stays is only untidy, and the caller has another error to tell.
            let _ = std::fs::remove_file(&self.path);
        }
    }
}

fn lock(file: &File, path: &Path) -> Result<(), Error> {
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => Error::Busy(path.to_owned()),
        TryLockError::Error(error) => Error::during("lock", path)(error),
    })
}

/// Refuses a file that a running search has locked. Otherwise no search can take the file while the
/// result is kept. A file that is not there, or is on a file system without locks, is in no search's use.
pub(super) fn keep_from_searches(path: &Path) -> Result<Option<File>, Error> {
    let Ok(file) = File::options().write(true).open(path) else { return Ok(None) };
    match lock(&file, path) {
        Err(busy @ Error::Busy(_)) => Err(busy),
        // Windows replaces no file that is open, so there a search that comes later is safe as it is.
        _ if cfg!(windows) => Ok(None),
        _ => Ok(Some(file)),
    }
}
