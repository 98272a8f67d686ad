//! A file that only one run at a time may write. The system releases a lock however the process ends.

use std::fs::{File, TryLockError};
use std::path::Path;

use same_file::Handle;

use super::Error;

pub(crate) fn lock(file: &File, path: &Path) -> Result<(), Error> {
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => Error::Busy(path.to_owned()),
        TryLockError::Error(error) => Error::during("lock", path)(error),
    })
}

/// Opens the file to read and write, and makes it if there is none.
pub(crate) fn open_locked(path: &Path) -> Result<File, Error> {
    let failed = Error::during("write", path);
    let file = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)
        .map_err(&failed)?;
    lock(&file, path)?;
    // Another run may have put a draft in its place since it was opened.
    let handle = file.try_clone().and_then(Handle::from_file).map_err(&failed)?;
    if Handle::from_path(path).ok() != Some(handle) {
        return Err(Error::Busy(path.to_owned()));
    }
    Ok(file)
}
