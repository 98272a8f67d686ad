//! Goes through the file of one sweep: which sizes it holds, and whether it needs to be written anew.

use std::collections::BTreeMap;
use std::io::{self, Read};

use super::checksum::Checksum;
use super::header::{StoredFormat, SweepFormat};
use super::kind::Kind;
use super::row::SweepRow;
use super::row_reader::{RowReader, Trust};
use super::sizes::SizeSet;
use super::stored_size::StoredSize;
use super::table::{Start, Table, written_part};
use super::trimmings::Trimmings;
use super::user_cells::UserColumns;
use super::{Error, damaged, foreign};
use crate::circulant::progress::Observer;
use crate::files::{self, LockedFile};

pub(super) const NOT_A_SWEEP: &str = "is not a sweep file";

/// One way through a sweep's file.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub file: &'a LockedFile,
    pub kind: Kind,
    pub trust: Trust,
    pub observer: Observer<'a>,
}

impl Pass<'_> {
    /// Gives `visit` each stretch of rows that one run wrote for one size, with the user's columns so far.
    pub fn each_size(
        &self,
        mut visit: impl FnMut(StoredSize, &UserColumns) -> Result<(), Error>,
    ) -> Result<Trimmings, Error> {
        let path = self.file.path();
        let source =
            written_part(self.file.handle()).map_err(files::Error::during("read", path))?;
        let mut reader = RowReader::new(Some(self.kind), self.trust, source.limit(), self.observer);
        let mut table = match Table::open(source, path, NOT_A_SWEEP)? {
            Start::Nothing => return Ok(Trimmings::default()),
            Start::TornHeader => return Ok(Trimmings { is_torn: true, ..Trimmings::default() }),
            Start::Table(table) => table,
        };
        let sweep_format = |table: &Table<'_>| match table.format() {
            StoredFormat::Sweep(format) => Ok(format),
            StoredFormat::Largest => Err(foreign(
                path,
                format!("{NOT_A_SWEEP}: it is from a search for the largest network"),
            )),
        };
        sweep_format(&table)?;

        let mut open: Option<StoredSize> = None;
        let mut is_torn = false;
        while table.advance()? {
            let Some(row) = reader.read(&table, sweep_format(&table)?)? else {
                is_torn = true;
                break;
            };
            let user_cells = table.user_cells()?;
            if let Some(size) = &mut open
                && size.takes(&row)
            {
                size.add(&row, user_cells);
            } else if let Some(mut size) =
                open.replace(StoredSize::new(&row, user_cells, table.line()))
            {
                size.close(path)?;
                visit(size, &table.trimmings.user_columns)?;
            }
        }
        if let Some(mut size) = open {
            size.close(path)?;
            visit(size, &table.trimmings.user_columns)?;
        }
        Ok(Trimmings { is_torn, ..table.trimmings })
    }
}

/// What a sweep's file holds.
pub(super) struct Survey {
    /// The sizes that have all their rows.
    pub complete: SizeSet,
    /// The one row of each size whose search was cut short.
    pub timed_out: BTreeMap<u64, SweepRow>,
    /// The rows that come for a size after it was complete.
    pub repeats: BTreeMap<u64, Vec<StoredSize>>,
    /// The format that holds all complete sizes, if there are any.
    pub format: Option<SweepFormat>,
    pub trimmings: Trimmings,
    /// The size at the end that lacks its last row.
    unfinished: Option<StoredSize>,
    /// The text that ringstep would have written for the complete sizes, in the order that they came.
    expected_text: Fingerprint,
}

/// Stands for a text that may be too long to keep.
struct Fingerprint {
    checksum: Checksum,
    length: u64,
}

impl Fingerprint {
    fn add(&mut self, text: &[u8]) {
        self.checksum.add(text);
        self.length += text.len() as u64;
    }
}

impl Survey {
    /// Reads the whole file.
    pub fn of(pass: Pass<'_>) -> Result<Self, Error> {
        let mut survey = Survey {
            complete: SizeSet::new(&pass.kind.search),
            timed_out: BTreeMap::new(),
            repeats: BTreeMap::new(),
            format: None,
            trimmings: Trimmings::default(),
            unfinished: None,
            expected_text: Fingerprint { checksum: Checksum::EMPTY, length: 0 },
        };
        survey.trimmings = pass.each_size(|size, columns| {
            if let Some(earlier) = &survey.unfinished {
                let why =
                    format!("the rows for n = {} before it lack their last one", earlier.result.n);
                return Err(damaged(pass.file.path(), size.line, why));
            }
            survey.add(size, columns);
            Ok(())
        })?;
        Ok(survey)
    }

    fn add(&mut self, size: StoredSize, columns: &UserColumns) {
        let n = size.result.n;
        if size.is_complete() {
            let is_first = self.format.is_none();
            let format = self.widen_format(size.result.format());
            if is_first {
                self.expected_text.add(&StoredFormat::Sweep(format).header_line(columns));
            }
            let Ok(()) = size.each_line(format, columns, |line| {
                self.expected_text.add(line);
                Ok::<(), std::convert::Infallible>(())
            });
        }
        if self.complete.contains(n) {
            self.repeats.entry(n).or_default().push(size);
        } else if size.is_complete() {
            self.complete.insert(n..=n);
            self.note_time_out(&size);
        } else {
            self.unfinished = Some(size);
        }
    }

    /// Chooses a format that can hold rows of this one too.
    fn widen_format(&mut self, format: SweepFormat) -> SweepFormat {
        let widened = match self.format {
            // Format 1 has no unproven rows, and format 3 none without a checksum.
            Some(known) if known != format => SweepFormat::Two,
            _ => format,
        };
        self.format = Some(widened);
        widened
    }

    /// Records whether the search of this size, which is complete, was cut short.
    pub fn note_time_out(&mut self, size: &StoredSize) {
        if size.result.finished {
            self.timed_out.remove(&size.result.n);
        } else {
            let row = size.rows(SweepFormat::Two).next().expect("a size has a row");
            self.timed_out.insert(size.result.n, row);
        }
    }

    /// Whether the file ends in the start of a size, which has to be searched again.
    pub fn has_unfinished_end(&self) -> bool {
        self.unfinished.is_some() || self.trimmings.is_torn
    }

    /// The length of the complete sizes, if the file starts with them just as ringstep writes them.
    pub fn plain_length(&self, file: &LockedFile) -> io::Result<Option<u64>> {
        let Fingerprint { checksum, length } = self.expected_text;
        let mut found = Checksum::EMPTY;
        io::copy(&mut written_part(file.handle())?.take(length), &mut found)?;
        Ok(if found == checksum { Some(length) } else { None })
    }
}
