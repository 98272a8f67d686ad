//! The `--out` file. It only grows, so whatever stops a run leaves a prefix of the finished file.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use ringstep::circulant::search::Optimum;

use super::row::{HEADER, Kind, Misfit};
use crate::failure::{Failure, Outcome, note, quoted};

/// No row is this long, so a foreign file is never read into memory.
const LONGEST_ROW: u64 = 1024;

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

/// What an existing file holds.
#[derive(Default)]
struct Contents {
    stored: Vec<RangeInclusive<u64>>,
    /// The bytes up to the end of the last finished `n`.
    sound_length: u64,
}

impl SweepFile {
    /// Locks the file, checks that it is from this kind of search, and cuts off a torn end.
    pub fn open(path: &Path, kind: Kind) -> Outcome<Self> {
        let (name, failed) = (path.display(), Failure::file("write", path));
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(Failure::Unable(format!(
                "cannot write {name}: a sweep needs a regular file"
            )));
        }
        let mut file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(&failed)?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                Failure::Unable(format!("another run is writing {name}; it is left untouched"))
            }
            TryLockError::Error(error) => Failure::file("lock", path)(error),
        })?;
        let contents =
            read_contents(BufReader::new(&file), kind).map_err(Failure::file("read", path))?;
        let Contents { mut stored, sound_length } = contents.map_err(|why| {
            Failure::Usage(format!("{name} {why}; it is left untouched, so choose another --out"))
        })?;
        if file.metadata().map_err(&failed)?.len() > sound_length {
            note(format_args!("{name}: dropped an unfinished end"));
            file.set_len(sound_length).map_err(&failed)?;
        }
        io::Seek::seek(&mut file, io::SeekFrom::End(0)).map_err(&failed)?;
        if sound_length == 0 {
            file.write_all(HEADER.as_bytes()).map_err(&failed)?;
        }
        if !stored.is_empty() {
            let count: u64 = stored.iter().map(|run| run.end() - run.start() + 1).sum();
            note(format_args!("{name}: resuming, with {count} of its sizes already stored"));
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

    pub fn append(&mut self, optimum: &Optimum) -> Outcome {
        let mut out = BufWriter::new(&self.file);
        let written = self.kind.write_rows(&mut out, optimum).and_then(|()| out.flush());
        drop(out);
        written.map_err(Failure::file("write", &self.path))?;
        if self.last_sync.elapsed() >= SYNC_EVERY { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> Outcome {
        self.last_sync = Instant::now();
        self.file.sync_data().map_err(Failure::file("write", &self.path))
    }
}

/// The contents, or why the file is not one to resume.
fn read_contents(mut reader: impl BufRead, kind: Kind) -> io::Result<Result<Contents, String>> {
    let (mut contents, mut bytes, mut offset) = (Contents::default(), Vec::new(), 0);
    let mut unfinished = None;
    for number in 1u64.. {
        bytes.clear();
        offset += reader.by_ref().take(LONGEST_ROW).read_until(b'\n', &mut bytes)? as u64;
        let line = String::from_utf8_lossy(&bytes);
        let damaged = || Ok(Err(format!("is damaged at line {number}")));
        if number == 1 {
            if !HEADER.starts_with(&*line) {
                return Ok(Err("is not a sweep file: its first line is not the header".into()));
            }
            if line != HEADER {
                break;
            }
            contents.sound_length = offset;
            continue;
        }
        let Some(row) = line.strip_suffix('\n') else {
            // After a power cut, some file systems show the lost end as zeros.
            let is_torn_end = kind.could_start_row(line.trim_end_matches('\0'))
                && reader.bytes().find(|byte| !matches!(byte, Ok(0))).transpose()?.is_none();
            return Ok(if is_torn_end {
                Ok(contents)
            } else {
                Err(format!("ends at line {number} in something that this search did not write"))
            });
        };
        match kind.read_row(row) {
            Ok((n, _))
                if n > ringstep::MAX_OPERAND || unfinished.is_some_and(|begun| begun != n) =>
            {
                return damaged();
            }
            Ok((n, false)) => unfinished = Some(n),
            Ok((n, true)) => {
                (unfinished, contents.sound_length) = (None, offset);
                match contents.stored.last_mut() {
                    Some(run) if run.end() + 1 == n => *run = *run.start()..=n,
                    _ => contents.stored.push(n..=n),
                }
            }
            Err(Misfit::Damaged) => return damaged(),
            Err(Misfit::OtherSearch(cells)) => {
                let (found, own) = (quoted(&cells), quoted(&kind.cells()));
                return Ok(Err(format!(
                    "is from another kind of search: directed,step_count,ring,by,all is {found} there and {own} here"
                )));
            }
        }
    }
    Ok(Ok(contents))
}
