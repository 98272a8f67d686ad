//! The `--out` file. It only grows, so whatever stops a run leaves a prefix of the finished file.

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::circulant::search::Optimum;

use super::contents::{Contents, read_contents};
use super::row::{HEADER, Kind};
use crate::files::Error;

/// A kill loses nothing that was written. A power cut may lose what is not yet synced.
const SYNC_EVERY: Duration = Duration::from_secs(1);

pub struct SweepFile {
    /// Holds the lock, which the system releases however the process ends.
    file: File,
    path: PathBuf,
    kind: Kind,
    stored: Vec<RangeInclusive<u64>>,
    last_sync: Instant,
}

impl SweepFile {
    /// Locks the file, checks that it is from this kind of search, and cuts off a torn end.
    pub fn open(path: &Path, kind: Kind, mut note: impl FnMut(String)) -> Result<Self, Error> {
        let (name, failed) = (path.display(), Error::during("write", path));
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(failed(io::Error::other("a sweep needs a regular file")));
        }
        let mut file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(&failed)?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::Busy(path.to_owned()),
            TryLockError::Error(error) => Error::during("lock", path)(error),
        })?;
        let contents =
            read_contents(BufReader::new(&file), kind).map_err(Error::during("read", path))?;
        let Contents { mut stored, sound_length } =
            contents.map_err(|why| Error::Foreign { path: path.to_owned(), why })?;
        if file.metadata().map_err(&failed)?.len() > sound_length {
            note(format!("{name}: dropped an unfinished end"));
            file.set_len(sound_length).map_err(&failed)?;
        }
        io::Seek::seek(&mut file, io::SeekFrom::End(0)).map_err(&failed)?;
        if sound_length == 0 {
            file.write_all(HEADER.as_bytes()).map_err(&failed)?;
        }
        if !stored.is_empty() {
            let count: u64 = stored.iter().map(|run| run.end() - run.start() + 1).sum();
            note(format!("{name}: resuming, with {count} of its sizes already stored"));
        }
        stored.sort_unstable_by_key(|run| *run.start());
        Ok(SweepFile { file, path: path.to_owned(), kind, stored, last_sync: Instant::now() })
    }

    /// The parts of `sizes` that the file did not hold when it was opened.
    pub fn missing(&self, sizes: &RangeInclusive<u64>) -> Vec<RangeInclusive<u64>> {
        let (mut next, mut gaps) = (*sizes.start(), Vec::new());
        for run in &self.stored {
            gaps.push(next..=run.start().saturating_sub(1).min(*sizes.end()));
            next = next.max(run.end() + 1);
        }
        gaps.push(next..=*sizes.end());
        gaps.retain(|gap| !gap.is_empty());
        gaps
    }

    pub fn append(&mut self, optimum: &Optimum) -> Result<(), Error> {
        let mut out = BufWriter::new(&self.file);
        let written = self.kind.write_rows(&mut out, optimum).and_then(|()| out.flush());
        drop(out);
        written.map_err(Error::during("write", &self.path))?;
        if self.last_sync.elapsed() >= SYNC_EVERY { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> Result<(), Error> {
        self.last_sync = Instant::now();
        self.file.sync_data().map_err(Error::during("write", &self.path))
    }
}
