//! The file of searches for the largest network: a header and a row for each cell, replaced whole
//! as the work goes on.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::Path;

use super::header::StoredFormat;
use super::largest_row::{self, LargestRow, RowKey, key_of};
use super::table::{Start, Table, written_part};
use super::trimmings::Trimmings;
use super::user_cells::UserCells;
use super::{Error, Notes, foreign};
use crate::circulant::progress::Observer;
use crate::files::{self, LockedFile};
use crate::search::{Cell, Largest, Part};

const NOT_LARGEST: &str = "is not from a search for the largest network";

/// A locked file, and its rows.
pub(crate) struct LargestFile {
    file: LockedFile,
    contents: Contents,
}

/// What a file holds.
#[derive(Default)]
struct Contents {
    entries: BTreeMap<RowKey, Entry>,
    trimmings: Trimmings,
}

/// A row in its file.
struct Entry {
    row: LargestRow,
    user_cells: UserCells,
    /// The line on which the file has the row, for a message.
    line: u64,
}

impl LargestFile {
    /// Locks the file for a search of one cell. If it holds that search, this takes the place of
    /// `largest`. A table may lack the cell. But a file whose only row is for another cell is refused,
    /// since its name was probably mistyped.
    pub fn open_for_cell(
        path: &Path,
        largest: &mut Largest,
        observer: Observer<'_>,
        note: Notes<'_>,
    ) -> Result<Self, Error> {
        let file = LargestFile::open(path, observer)?;
        let cell = largest.cell();
        let entries = &file.contents.entries;
        if let Some(only) = entries.values().next()
            && entries.len() == 1
            && only.row.saved.cell != cell
        {
            return Err(file.of_another_search(&only.row));
        }
        file.check_part(cell, largest.searched_part())?;
        let stored = file.restore(cell, observer)?;
        file.contents.trimmings.note_dropped(path, note);
        if let Some(stored) = stored {
            *largest = stored;
            let name = path.display();
            note(format_args!("{name}: resuming, with {} nodes reached", largest.network().n()));
        }
        Ok(file)
    }

    /// Locks the file for whole searches of these cells. It may hold any others.
    pub fn open_for_table(
        path: &Path,
        cells: &[Cell],
        observer: Observer<'_>,
        note: Notes<'_>,
    ) -> Result<Self, Error> {
        let file = LargestFile::open(path, observer)?;
        let mut stored = 0;
        for &cell in cells {
            file.check_part(cell, Part::WHOLE)?;
            if file.entry(cell).is_some() {
                stored += 1;
            }
        }
        file.contents.trimmings.note_dropped(path, note);
        if stored > 0 {
            let name = path.display();
            note(format_args!("{name}: resuming, with {stored} of its cells already stored"));
        }
        Ok(file)
    }

    fn open(path: &Path, observer: Observer<'_>) -> Result<Self, Error> {
        let file = LockedFile::open(path)?;
        let source = written_part(file.handle()).map_err(files::Error::during("read", path))?;
        let contents = read(source, path, observer)?;
        Ok(LargestFile { file, contents })
    }

    fn entry(&self, cell: Cell) -> Option<&Entry> {
        self.contents.entries.get(&key_of(cell))
    }

    /// Refuses a row for this cell that is from another share of its sizes.
    fn check_part(&self, cell: Cell, part: Part) -> Result<(), Error> {
        match self.entry(cell) {
            Some(entry) if entry.row.saved.part != part => Err(self.of_another_search(&entry.row)),
            _ => Ok(()),
        }
    }

    fn of_another_search(&self, row: &LargestRow) -> Error {
        let mut flags = largest_row::flags(row.saved.cell);
        let part = row.saved.part;
        if part != Part::WHOLE {
            flags += &format!(" --part {part}");
        }
        foreign(self.file.path(), format!("is from another search: it has {flags}"))
    }

    /// Whether the file has a row for this cell, with nothing left to do.
    pub fn has_finished(&self, cell: Cell) -> bool {
        self.entry(cell).is_some_and(|entry| entry.row.saved.next.is_none())
    }

    /// The search that the file has for this cell, if any. Its network is measured again.
    pub fn restore(&self, cell: Cell, observer: Observer<'_>) -> Result<Option<Largest>, Error> {
        let Some(entry) = self.entry(cell) else { return Ok(None) };
        Ok(Some(entry.row.restore(self.file.path(), entry.line, observer)?))
    }

    /// Takes the row of a search that went on from the file's, for the next [`write`](Self::write).
    pub fn update(&mut self, row: LargestRow) {
        let key = key_of(row.saved.cell);
        if let Some(entry) = self.contents.entries.get_mut(&key) {
            entry.row = row;
        } else {
            // The row gets its line when it is written.
            self.contents.entries.insert(key, Entry { row, user_cells: Vec::new(), line: 0 });
        }
    }

    /// Replaces the file whole.
    pub fn write(&mut self) -> Result<(), files::Error> {
        let text = self.contents.lay_out();
        let draft = self.file.draft()?;
        draft.file().write_all(&text).map_err(files::Error::during("write", self.file.path()))?;
        self.file.replace_with(draft)
    }

    /// Removes the file if this run made it, for a search that does not start after all.
    pub fn abandon(self) {
        self.file.abandon();
    }
}

impl Contents {
    /// The text of the file, with the user's columns after ringstep's own. Each row learns its line there.
    fn lay_out(&mut self) -> Vec<u8> {
        // A user's cell may have several lines.
        let count_lines = |text: &[u8]| text.iter().filter(|&&byte| byte == b'\n').count() as u64;
        let user_columns = &self.trimmings.user_columns;
        let mut text = StoredFormat::Largest.header_line(user_columns);
        let mut line = count_lines(&text);
        for entry in self.entries.values_mut() {
            let start = text.len();
            entry.row.push_fields(&mut text);
            user_columns.end_row(&mut text, &entry.user_cells);
            line += count_lines(&text[start..]);
            entry.line = line;
        }
        text
    }
}

/// The source may be empty, as a run leaves it that was killed at its start.
fn read(source: impl Read, path: &Path, observer: Observer<'_>) -> Result<Contents, Error> {
    let mut table = match Table::open(source, path, NOT_LARGEST)? {
        Start::Nothing => return Ok(Contents::default()),
        Start::Table(table) if table.format() == StoredFormat::Largest => table,
        Start::Table(_) | Start::TornHeader => return Err(foreign(path, NOT_LARGEST)),
    };
    let mut entries = BTreeMap::<RowKey, Entry>::new();
    while table.advance()? {
        if table.format() != StoredFormat::Largest {
            return Err(table.damaged(format_args!("this row {NOT_LARGEST}")));
        }
        let row = LargestRow::read(&table, observer)?;
        let user_cells = table.user_cells()?;
        let key = key_of(row.saved.cell);
        let Some(earlier) = entries.get(&key) else {
            entries.insert(key, Entry { row, user_cells, line: table.line() });
            continue;
        };
        if earlier.row != row || earlier.user_cells != user_cells {
            let flags = largest_row::flags(row.saved.cell);
            return Err(table.damaged(format_args!(
                "line {} has another row for {flags}, and only a merge joins the two",
                earlier.line
            )));
        }
    }
    Ok(Contents { entries, trimmings: table.trimmings })
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::*;
    use crate::circulant::Direction;
    use crate::circulant::progress::unobserved;

    fn largest_text(largest: &Largest) -> Vec<u8> {
        LargestRow::of(largest).text()
    }

    fn read_text(text: &[u8]) -> Result<Largest, Error> {
        let path = Path::new("file");
        let contents = read(text, path, &unobserved)?;
        let entry = contents.entries.values().next().ok_or_else(|| foreign(path, "has no row"))?;
        entry.row.restore(path, entry.line, &unobserved)
    }

    #[test]
    fn it_reads_back_at_any_stop_and_no_cut_or_changed_byte_passes() {
        let mut largest = Largest::new(8, 4, Direction::Undirected).unwrap();
        let reports = AtomicU64::new(0);
        let stop_at_every_fifth = |_| match reports.fetch_add(1, Ordering::Relaxed) % 5 {
            4 => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        };
        let mut with_spans = None;
        while !largest.is_finished() {
            largest.run(stop_at_every_fifth).unwrap();
            let text = largest_text(&largest);
            let restored = read_text(&text).unwrap();
            assert_eq!(largest_text(&restored), text);
            if with_spans.is_none() && text.contains(&b'[') {
                with_spans = Some(text);
                largest = restored;
            }
        }
        assert!(largest.is_proven());
        assert_eq!(largest.network().n(), 248);

        let text = with_spans.expect("some stop came in the middle of a size");
        for place in 1..text.len() - 1 {
            let mut changed = text.clone();
            changed[place] ^= 1;
            assert!(read_text(&changed).is_err(), "changed at {place}");
            assert!(read_text(&text[..place]).is_err(), "cut at {place}");
        }
    }
}
