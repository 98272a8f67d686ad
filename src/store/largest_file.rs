//! The file of a search for the largest network: a header and one row, replaced whole as the work
//! goes on.

use std::io::{Read, Write};
use std::path::Path;

use super::header::StoredFormat;
use super::table::{Start, Table, written_part};
use super::trimmings::Trimmings;
use super::user_cells::{UserCells, UserColumns};
use super::{Error, Notes, foreign, largest_row};
use crate::circulant::progress::Observer;
use crate::files::{self, LockedFile};
use crate::search::{Largest, Part};

const NOT_LARGEST: &str = "is not from a search for the largest network";

/// The locked file of one search.
pub(crate) struct LargestFile {
    file: LockedFile,
    user_columns: UserColumns,
    user_cells: UserCells,
}

/// What a file holds, unless it is empty.
struct Stored {
    largest: Largest,
    trimmings: Trimmings,
    user_cells: UserCells,
}

impl LargestFile {
    /// Locks the file. If it holds a search, that must ask the same as `largest`, and takes its place.
    pub fn open(
        path: &Path,
        largest: &mut Largest,
        observer: Observer<'_>,
        note: Notes<'_>,
    ) -> Result<Self, Error> {
        let file = LockedFile::open(path)?;
        let source = written_part(file.handle()).map_err(files::Error::during("read", path))?;
        let Some(stored) = read(source, path, observer)? else {
            return Ok(LargestFile {
                file,
                user_columns: UserColumns::default(),
                user_cells: Vec::new(),
            });
        };
        let cell = stored.largest.cell();
        let part = stored.largest.searched_part();
        if cell != largest.cell() || part != largest.searched_part() {
            let mut flags = largest_row::flags(cell);
            if part != Part::WHOLE {
                flags += &format!(" --part {part}");
            }
            return Err(foreign(path, format!("is from another search: it has {flags}")));
        }
        *largest = stored.largest;
        let name = path.display();
        stored.trimmings.note_dropped(path, note);
        note(format_args!("{name}: resuming, with {} nodes reached", largest.network().n()));
        Ok(LargestFile {
            file,
            user_columns: stored.trimmings.user_columns,
            user_cells: stored.user_cells,
        })
    }

    /// Replaces the file whole.
    pub fn store(&mut self, largest: &Largest) -> Result<(), files::Error> {
        let text = largest_row::text_with(largest, &self.user_columns, &self.user_cells);
        let draft = self.file.draft()?;
        draft.file().write_all(&text).map_err(files::Error::during("write", self.file.path()))?;
        self.file.replace_with(draft)
    }

    /// Removes the file if this run made it, for a search that does not start after all.
    pub fn abandon(self) {
        self.file.abandon();
    }
}

/// `None` if the source is empty, as a run leaves it that was killed at its start.
fn read(source: impl Read, path: &Path, observer: Observer<'_>) -> Result<Option<Stored>, Error> {
    let mut table = match Table::open(source, path, NOT_LARGEST)? {
        Start::Nothing => return Ok(None),
        Start::Table(table) if table.format() == StoredFormat::Largest => table,
        Start::Table(_) | Start::TornHeader => return Err(foreign(path, NOT_LARGEST)),
    };
    if !table.advance()? {
        return Err(foreign(path, "is damaged: it has no row"));
    }
    let largest = largest_row::read(&table, observer)?;
    let user_cells = table.user_cells()?;
    if table.advance()? {
        return Err(table.damaged("a search for the largest network has only one row"));
    }
    Ok(Some(Stored { largest, trimmings: table.trimmings, user_cells }))
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::*;
    use crate::circulant::Direction;
    use crate::circulant::progress::unobserved;
    use crate::store::largest_text;

    fn read_text(text: &[u8]) -> Result<Largest, Error> {
        Ok(read(text, Path::new("file"), &unobserved)?.expect("the text is not empty").largest)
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
