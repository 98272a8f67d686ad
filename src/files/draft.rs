//! A file that is written beside its place, and moved there when it is whole.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use super::place::links;

/// The drafts that exist, for a program that has to end without unwinding.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file in the making. It is removed when it is dropped.
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
    overwrite: bool,
    _entry: ListEntry,
}

/// Takes a draft's path off the list when it is dropped.
struct ListEntry(PathBuf);

impl Drop for ListEntry {
    fn drop(&mut self) {
        drafts().retain(|draft| *draft != self.0);
    }
}

impl Draft {
    /// It gets the mode and, if allowed, the owner of the file that it is to replace. A symbolic
    /// link keeps pointing at its file.
    pub(crate) fn beside(path: &Path, overwrite: bool) -> io::Result<Self> {
        let target = std::path::absolute(links(path).last().expect("a path leads to itself"))?;
        // A file that may not be written may not be replaced either.
        let old = match File::options().write(true).open(&target) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            opened => Some(opened?.metadata()?),
        };
        let folder = target.parent().unwrap_or(&target);
        let mut drafts = drafts();
        // Made by hand so that it gets a new file's usual permissions, and errors name no draft.
        let file = tempfile::Builder::new().prefix(".ringstep-").make_in(folder, |draft| {
            File::options().read(true).write(true).create_new(true).open(draft)
        })?;
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let keep = |owner| fchown(file.as_file(), owner, Some(old.gid()));
                let _ = keep(Some(old.uid())).or_else(|_| keep(None));
            }
            file.as_file().set_permissions(old.permissions())?;
        }
        drafts.push(file.path().to_owned());
        Ok(Draft { _entry: ListEntry(file.path().to_owned()), file, target, overwrite })
    }

    pub(crate) fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Moves the draft into place.
    pub(crate) fn place(self) -> io::Result<()> {
        let placed = if self.overwrite {
            // After a power cut there must be the old contents or the new.
            self.file().sync_data()?;
            self.file.persist(&self.target)
        } else {
            self.file.persist_noclobber(&self.target)
        };
        placed.map(drop).map_err(|failed| failed.error)
    }

    /// Removes every draft, and lets no other be made until `end` is over.
    pub fn discard_all(end: impl FnOnce()) {
        let drafts = drafts();
        for draft in drafts.iter() {
            let _ = std::fs::remove_file(draft);
        }
        end();
    }
}
