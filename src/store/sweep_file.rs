//! The file of a sweep.
//!
//! New rows are always appended, so whatever stops a run, the file holds every finished size. Any
//! other change is made in a draft, which then takes the file's place.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use super::checkpoint::Checkpoint;
use super::header::{StoredFormat, SweepFormat};
use super::kind::Kind;
use super::row::SweepRow;
use super::row_reader::Trust;
use super::sizes::SizeSet;
use super::stored_size::StoredSize;
use super::survey::{Pass, Survey};
use super::{Error, Notes};
use crate::circulant::progress::Observer;
use crate::files::{self, Draft, LockedFile};

/// A kill loses nothing that was written, but a power cut may lose what is not synced. Syncing
/// after every size would take longer than a quick size does.
const SYNC_EVERY: Duration = Duration::from_secs(1);

/// A sweep's file, locked, and written as ringstep writes it.
pub(crate) struct SweepFile {
    file: LockedFile,
    kind: Kind,
    format: SweepFormat,
    /// What the file held when it was last gone through.
    survey: Survey,
    /// A size that had timed out has newer rows at the end, which belong in its place.
    has_superseded_rows: bool,
    last_sync: Instant,
}

impl SweepFile {
    /// Locks the file, measures its rows and mends it: a torn end and doubled rows are dropped, and
    /// rows that another program saved get their own spelling back. A file without rows gets `format`.
    pub fn open(
        path: &Path,
        kind: Kind,
        format: SweepFormat,
        observer: Observer<'_>,
        note: Notes<'_>,
    ) -> Result<Self, Error> {
        let file = LockedFile::open(path)?;
        let survey = Survey::of(Pass { file: &file, kind, trust: Trust::Measure, observer })?;
        let mut sweep = SweepFile {
            file,
            kind,
            format: survey.format.unwrap_or(format),
            survey,
            has_superseded_rows: false,
            last_sync: Instant::now(),
        };

        let name = path.display();
        sweep.mend(observer, note)?;
        if sweep.survey.has_unfinished_end() {
            note(format_args!("{name}: dropped an unfinished end"));
        }
        sweep.survey.trimmings.note_dropped(path, note);
        let stored = sweep.survey.complete.count();
        if stored > 0 {
            note(format_args!("{name}: resuming, with {stored} of its sizes already stored"));
            Checkpoint::remove_stale(path, kind, |n| sweep.has_finished(n));
        }
        Ok(sweep)
    }

    /// Makes the file fit to append to, with as small a change as will do.
    fn mend(&mut self, observer: Observer<'_>, note: Notes<'_>) -> Result<(), Error> {
        let path = self.file.path().to_owned();
        let name = path.display();
        let plain_length =
            self.survey.plain_length(&self.file).map_err(files::Error::during("read", &path))?;
        let has_repeats = !self.survey.repeats.is_empty();
        if let Some(length) = plain_length
            && !has_repeats
        {
            return Ok(self.cut_to(length).map_err(files::Error::during("write", &path))?);
        }
        match (self.file.draft(), plain_length) {
            (Ok(draft), _) => {
                self.rewrite(draft, Trust::Measure, observer)?;
                let each_once = if has_repeats { ", each row once" } else { "" };
                note(format_args!(
                    "{name}: it was saved by another program or cut short, and is now written plainly{each_once}"
                ));
            }
            // A folder that takes no draft must not end the sweep, since the file still takes rows.
            (Err(error), Some(length)) => {
                self.each_size_once(Trust::AlreadyMeasured, observer, |_| Ok(()))?;
                self.cut_to(length).map_err(files::Error::during("write", &path))?;
                note(format_args!("{error}; it keeps the rows that later ones replace"));
            }
            (Err(error), None) => return Err(error.into()),
        }
        Ok(())
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// The format that new rows must have.
    pub fn format(&self) -> SweepFormat {
        self.format
    }

    /// The sizes that had all their rows when the file was opened.
    pub fn complete_sizes(&self) -> &SizeSet {
        &self.survey.complete
    }

    /// Those of them whose search was cut short, each with its one row.
    pub fn timed_out(&self) -> &BTreeMap<u64, SweepRow> {
        &self.survey.timed_out
    }

    fn has_finished(&self, n: u64) -> bool {
        self.survey.complete.contains(n) && !self.survey.timed_out.contains_key(&n)
    }

    /// The stored rows of these sizes.
    pub fn rows_for(
        &mut self,
        sizes: &SizeSet,
        observer: Observer<'_>,
    ) -> Result<BTreeMap<u64, Vec<SweepRow>>, Error> {
        let mut rows = BTreeMap::new();
        let format = self.format;
        self.each_size_once(Trust::AlreadyMeasured, observer, |size| {
            if sizes.contains(size.result.n) {
                rows.insert(size.result.n, size.rows(format).collect());
            }
            Ok(())
        })?;
        Ok(rows)
    }

    /// Moves the rows of format 1 to format 2, which can mark a row as unproven.
    pub fn upgrade(&mut self, observer: Observer<'_>) -> Result<(), Error> {
        self.format = SweepFormat::Two;
        self.rewrite(self.file.draft()?, Trust::AlreadyMeasured, observer)
    }

    /// Appends the rows of one size.
    pub fn append(
        &mut self,
        n: u64,
        rows: impl Iterator<Item = SweepRow>,
    ) -> Result<(), files::Error> {
        self.write_rows(rows).map_err(files::Error::during("write", self.file.path()))?;
        if self.survey.timed_out.contains_key(&n) {
            self.has_superseded_rows = true;
        }
        if self.last_sync.elapsed() >= SYNC_EVERY {
            self.sync()?;
        }
        Ok(())
    }

    fn write_rows(&self, rows: impl Iterator<Item = SweepRow>) -> io::Result<()> {
        let mut out = BufWriter::new(self.file.handle());
        out.seek(SeekFrom::End(0))?;
        let mut line = Vec::new();
        for row in rows {
            line.clear();
            row.push_cells(&mut line);
            self.survey.trimmings.user_columns.end_row(&mut line, &[]);
            out.write_all(&line)?;
        }
        out.flush()
    }

    /// Makes sure that all rows are on the disk.
    pub fn sync(&mut self) -> Result<(), files::Error> {
        self.last_sync = Instant::now();
        self.file.handle().sync_data().map_err(files::Error::during("write", self.file.path()))
    }

    /// Syncs the file, moves newer rows to the places of those that had timed out, and unlocks it.
    pub fn close(mut self, observer: Observer<'_>, note: Notes<'_>) -> Result<(), files::Error> {
        self.sync()?;
        if !self.has_superseded_rows {
            return Ok(());
        }
        match self.drop_superseded_rows(observer) {
            // A stop does not wait for the whole file to be read. The next run puts the rows in order.
            Ok(()) | Err(Error::Search(crate::Error::Cancelled)) => {}
            Err(error) => {
                note(format_args!(
                    "{error}; the new rows are stored, below those that they replace"
                ));
            }
        }
        Ok(())
    }

    fn drop_superseded_rows(&mut self, observer: Observer<'_>) -> Result<(), Error> {
        let trust = Trust::AlreadyMeasured;
        self.survey = Survey::of(Pass { file: &self.file, kind: self.kind, trust, observer })?;
        self.rewrite(self.file.draft()?, trust, observer)
    }

    /// Removes the file if this run made it, for a search that does not start after all.
    pub fn abandon(self) {
        self.file.abandon();
    }

    fn header_line(&self) -> Vec<u8> {
        StoredFormat::Sweep(self.format).header_line(&self.survey.trimmings.user_columns)
    }

    /// Drops all that follows the complete sizes. Without any, the file gets a new header.
    fn cut_to(&self, length: u64) -> io::Result<()> {
        let mut handle = self.file.handle();
        if handle.metadata()?.len() != length {
            handle.set_len(length)?;
        }
        if length == 0 {
            handle.rewind()?;
            handle.write_all(&self.header_line())?;
        }
        Ok(())
    }

    /// Writes each complete size once into the draft, in the file's format, and moves that into place.
    fn rewrite(&mut self, draft: Draft, trust: Trust, observer: Observer<'_>) -> Result<(), Error> {
        let path = self.file.path().to_owned();
        let write_failed = files::Error::during("write", &path);
        let format = self.format;
        let columns = self.survey.trimmings.user_columns.clone();
        let mut out = BufWriter::new(draft.file());
        out.write_all(&self.header_line()).map_err(&write_failed)?;
        self.each_size_once(trust, observer, |size| {
            size.each_line(format, &columns, |line| out.write_all(line)).map_err(&write_failed)?;
            Ok(())
        })?;
        out.flush().map_err(&write_failed)?;
        drop(out);
        self.file.replace_with(draft)?;
        self.survey.repeats.clear();
        Ok(())
    }

    /// Gives `visit` each complete size where it first came, as its later rows leave it. That also
    /// settles which sizes have timed out.
    fn each_size_once(
        &mut self,
        trust: Trust,
        observer: Observer<'_>,
        mut visit: impl FnMut(&StoredSize) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut visited = SizeSet::new(&self.kind.search);
        let pass = Pass { file: &self.file, kind: self.kind, trust, observer };
        pass.each_size(|mut size, _| {
            let n = size.result.n;
            if visited.contains(n) || !size.is_complete() {
                return Ok(());
            }
            visited.insert(n..=n);
            for later in self.survey.repeats.get(&n).into_iter().flatten() {
                size.absorb(later.clone(), self.file.path())?;
            }
            self.survey.note_time_out(&size);
            visit(&size)
        })?;
        Ok(())
    }
}
