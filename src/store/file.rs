//! The file of a sweep. It grows, so whatever stops a run leaves a prefix of the finished file. Any
//! other change is made in a draft, which then takes its place.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::contents::Contents;
use super::kind::{Kind, SweepFormat};
use super::reader::{Reader, Unfit};
use super::row::SweepRow;
use super::sizes::SizeSet;
use crate::files::{Draft, Error, buffered, lock, open_locked};

/// A kill loses nothing that was written. A power cut may lose what is not yet synced.
const SYNC_EVERY: Duration = Duration::from_secs(1);

pub struct SweepFile {
    /// Holds the lock, which the system releases however the process ends.
    file: File,
    pub(super) path: PathBuf,
    kind: Kind,
    format: SweepFormat,
    pub(super) contents: Contents,
    is_new: bool,
    last_sync: Instant,
}

/// The file up to the zeros that some file systems show for an end lost in a power cut.
pub(super) fn written_part(mut file: &File) -> io::Result<io::Take<&File>> {
    let (whole, mut block) = (file.metadata()?.len(), Vec::new());
    let mut length = whole;
    file.rewind()?;
    file.take(1).read_to_end(&mut block)?;
    // UTF-16 has zeros of its own, and a file that starts with one is no sweep.
    let may_end_in_zeros = !matches!(block[..], [0 | 0xfe | 0xff]);
    while may_end_in_zeros && length > 0 {
        let start = file.seek(SeekFrom::Start(length.saturating_sub(1 << 16)))?;
        block.clear();
        file.take(length - start).read_to_end(&mut block)?;
        length =
            start + block.iter().rposition(|&byte| byte != 0).map_or(0, |last| last as u64 + 1);
        if length > start {
            break;
        }
    }
    file.rewind()?;
    Ok(file.take(length))
}

impl SweepFile {
    /// Locks the file, checks that it is from this kind of search, and mends it: a torn end and
    /// doubled rows are dropped, and rows that another program saved get their own spelling back.
    pub fn open(
        path: &Path,
        kind: Kind,
        format: SweepFormat,
        mut note: impl FnMut(String),
    ) -> Result<Self, Error> {
        let (name, failed, is_new) = (path.display(), Error::during("write", path), !path.exists());
        let file = open_locked(path)?;
        let mut contents = Contents::new(SizeSet::new(&kind.search));
        let mut reader =
            Reader::new(written_part(&file).map_err(Error::during("read", path))?, Some(kind));
        let (mut sound_length, mut stored_format) = (0, None);
        while let Some(row) = reader.next().map_err(|unfit| unfit.of(path))? {
            if contents.add(&row, &reader).map_err(|unfit| unfit.of(path))? && row.last {
                sound_length = reader.plain_length.unwrap_or(0);
                stored_format =
                    reader.format.filter(|&own| Some(own) > stored_format).or(stored_format);
            }
        }
        let (is_plain, is_torn) =
            (reader.plain_length.is_some() && !contents.has_doubled_rows, reader.is_torn);
        drop(reader);
        if contents.begun.take().is_some() || is_torn {
            note(format!("{name}: dropped an unfinished end"));
        }
        let (format, last_sync) = (stored_format.unwrap_or(format), Instant::now());
        let mut sweep =
            SweepFile { file, path: path.to_owned(), kind, format, contents, is_new, last_sync };
        if is_plain || stored_format.is_none() {
            sweep
                .file
                .set_len(sound_length)
                .and_then(|()| sweep.file.seek(SeekFrom::End(0)))
                .map_err(&failed)?;
            if sound_length == 0 {
                sweep.file.write_all((format.header() + "\n").as_bytes()).map_err(&failed)?;
            }
        } else {
            sweep.rewrite(None)?;
            let doubled = if sweep.contents.has_doubled_rows { ", each row once" } else { "" };
            note(format!(
                "{name}: it was saved by another program or cut short, and is now written plainly{doubled}"
            ));
        }
        if let count @ 1.. = sweep.contents.complete.count() {
            note(format!("{name}: resuming, with {count} of its sizes already stored"));
        }
        Ok(sweep)
    }

    pub fn format(&self) -> SweepFormat {
        self.format
    }

    /// Reads the stored rows.
    pub fn each_row(&mut self, mut visit: impl FnMut(SweepRow)) -> Result<(), Error> {
        let failed = Error::during("read", &self.path);
        let mut reader = Reader::new(written_part(&self.file).map_err(&failed)?, Some(self.kind));
        while let Some(row) = reader.next().map_err(|unfit| unfit.of(&self.path))? {
            visit(row);
        }
        (&self.file).seek(SeekFrom::End(0)).map(drop).map_err(failed)
    }

    /// Moves the rows to a later format, if they are not in one yet.
    pub fn upgrade(&mut self, format: SweepFormat) -> Result<bool, Error> {
        if format <= self.format {
            return Ok(false);
        }
        self.format = format;
        self.rewrite(None).map(|()| true)
    }

    /// Stores the rows of one size, in place of a row that timed out if there is one.
    pub fn store(&mut self, n: u64, mut rows: impl Iterator<Item = SweepRow>) -> Result<(), Error> {
        if self.contents.timed_out.contains_key(&n) {
            return self.rewrite(Some((n, &mut rows)));
        }
        let written = buffered(&self.file, |out| rows.try_for_each(|row| row.write(out)));
        written.map_err(Error::during("write", &self.path))?;
        if self.last_sync.elapsed() >= SYNC_EVERY { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> Result<(), Error> {
        self.last_sync = Instant::now();
        self.file.sync_data().map_err(Error::during("write", &self.path))
    }

    /// Removes the file if this run made it, for a search that does not start after all.
    pub fn abandon(self) {
        if self.is_new {
            let _ = std::fs::remove_file(&self.path);
        }
    }

    fn rewrite(
        &mut self,
        mut new: Option<(u64, &mut dyn Iterator<Item = SweepRow>)>,
    ) -> Result<(), Error> {
        let (path, format) = (&self.path, self.format);
        let (failed, unfit) = (Error::during("write", path), |unfit: Unfit| unfit.of(path));
        let draft = Draft::beside(path, true).map_err(&failed)?;
        let mut reader = Reader::new(written_part(&self.file).map_err(&failed)?, Some(self.kind));
        let (mut out, mut seen) =
            (BufWriter::new(draft.file()), Contents::new(SizeSet::new(&self.kind.search)));
        let (mut originals, mut unfinished) = (HashSet::new(), 0);
        writeln!(out, "{}", format.header()).map_err(&failed)?;
        while let Some(row) = reader.next().map_err(unfit)? {
            let (n, is_new) = (row.n(), seen.add(&row, &reader).map_err(unfit)?);
            let identity = || (row.network.clone(), row.diameter, row.distance_sum, row.finished);
            if self.contents.doubled.contains(&n) && originals.insert(identity()) && !is_new {
                return Err(unfit(Unfit::Foreign(format!(
                    "has a second, different result for n = {n} at line {}",
                    reader.line
                ))));
            }
            match &mut new {
                _ if !is_new => {}
                Some((own, rows)) if *own == n => {
                    let mut is_whole = false;
                    rows.try_for_each(|row| {
                        is_whole = row.last;
                        row.write(&mut out)
                    })
                    .map_err(&failed)?;
                    if !is_whole {
                        // The listing was stopped, so the old row stays.
                        return Ok(());
                    }
                }
                _ => {
                    let (mut line, last) = (Vec::new(), row.last);
                    row.in_format(format)
                        .write(&mut line)
                        .and_then(|()| out.write_all(&line))
                        .map_err(&failed)?;
                    unfinished = if last { 0 } else { unfinished + line.len() as u64 };
                }
            }
        }
        let length = out.stream_position().map_err(&failed)? - unfinished;
        drop((reader, out));
        draft
            .file()
            .set_len(length)
            .and_then(|()| draft.file().seek(SeekFrom::End(0)))
            .map_err(&failed)?;
        lock(draft.file(), path)?;
        self.file = draft.place().map_err(&failed)?;
        Ok(())
    }
}
