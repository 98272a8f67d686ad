//! Joins parts, and sweeps over different sizes, into what one unbroken run gives.

mod largest;
mod sweep;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::header::StoredFormat;
use super::kind::Kind;
use super::largest_row::LargestRow;
use super::row::SizeResult;
use super::row_reader::{RowReader, Trust};
use super::stored_size::StoredSize;
use super::survey::NOT_A_SWEEP;
use super::table::{Start, Table, written_part};
use super::{Error, Notes, damaged, foreign, largest_row};
use crate::circulant::progress::Observer;
use crate::error::invalid;
use crate::files;
use crate::wording::quoted;
use largest::SourcedRow;
pub(crate) use sweep::MergedSweep;

/// Where stored work comes from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// A file, or standard input for `-`.
    File(&'a Path),
    /// The stored forms of results that a program holds, one after another in any order.
    Results(&'a str),
}

/// What some files come to.
pub(crate) enum Merged {
    Sweep(MergedSweep),
    /// A row for each cell, in order. There is at least one.
    Largest(Vec<LargestRow>),
}

/// Reads the sources, in any order, and joins them. Their rows are held in memory.
pub(crate) fn merge(
    sources: &[Source<'_>],
    observer: Observer<'_>,
    note: Notes<'_>,
) -> Result<Merged, Error> {
    let mut collection = Collection {
        sizes: BTreeMap::new(),
        first_sweep: None,
        searches: Vec::new(),
        without_checksum: Vec::new(),
        observer,
        note,
    };
    for &source in sources {
        collection.add(source)?;
    }
    if !collection.searches.is_empty() {
        return Ok(Merged::Largest(collection.join_largest()?));
    }
    let Some((kind, _)) = collection.first_sweep else {
        return Err(invalid("the files", "hold no finished size and no cell").into());
    };
    if let [first, others @ ..] = &collection.without_checksum[..] {
        let which = match others.len() {
            0 => format!("{} is a part with", first.display()),
            more => format!("{} and {more} more are parts with", first.display()),
        };
        note(format_args!(
            "{which} no checksum, as earlier releases wrote them, so a change to finished or part cannot be seen"
        ));
    }
    Ok(Merged::Sweep(MergedSweep::join(kind.search, collection.sizes, observer)?))
}

/// All that the sources read so far hold.
struct Collection<'a> {
    /// What each run wrote for each size.
    sizes: BTreeMap<u64, Vec<StoredSize>>,
    /// The first sweep's kind and file. All others must be the same search.
    first_sweep: Option<(Kind, &'a Path)>,
    /// The rows of searches for the largest network.
    searches: Vec<SourcedRow<'a>>,
    /// The files that hold parts in format 2.
    without_checksum: Vec<&'a Path>,
    observer: Observer<'a>,
    note: Notes<'a>,
}

/// The rows of sweeps in one source.
#[derive(Default)]
struct SweepRows {
    sizes: BTreeMap<u64, Vec<StoredSize>>,
    /// The size of the last row, which alone a kill can leave unfinished.
    final_size: Option<u64>,
    /// The source ends in a part of a line.
    is_torn: bool,
    /// The source starts as a table of largest networks, of which a part may have no cell.
    is_of_largest: bool,
}

impl<'a> Collection<'a> {
    fn add(&mut self, source: Source<'a>) -> Result<(), Error> {
        let path = match source {
            Source::File(path) => path,
            Source::Results(_) => Path::new("the list of results"),
        };
        let searches_before = self.searches.len();
        let rows = match source {
            Source::Results(text) => self.read(text.as_bytes(), text.len() as u64, path)?,
            Source::File(_) if path.as_os_str() == "-" => self.read(std::io::stdin(), 0, path)?,
            Source::File(_) => {
                let failed = files::Error::during("read", path);
                let file = File::open(path).map_err(&failed)?;
                if path.is_file() {
                    let written = written_part(&file).map_err(&failed)?;
                    let length = written.limit();
                    self.read(written, length, path)?
                } else {
                    self.read(file, 0, path)?
                }
            }
        };

        let is_empty = rows.sizes.is_empty() && self.searches.len() == searches_before;
        let mut has_unfinished_end = rows.is_torn;
        for (n, runs) in rows.sizes {
            // A kill cuts off the end of a file, and a program may hold the first few ties of any size.
            let may_be_cut = rows.final_size == Some(n) || matches!(source, Source::Results(_));
            // A size that timed out is searched again, but no run writes more rows for a finished one.
            let was_finished = runs.iter().any(|run| run.is_complete() && run.result.finished);
            for mut size in runs {
                size.close(path)?;
                if size.is_complete() {
                    self.add_size(size, path)?;
                } else if may_be_cut && !was_finished {
                    has_unfinished_end = true;
                } else {
                    let why = format!("the rows for n = {n} from there on lack their last one");
                    return Err(damaged(path, size.line, why));
                }
            }
        }
        if has_unfinished_end {
            (self.note)(format_args!("{}: left out an unfinished end", path.display()));
        } else if is_empty {
            let what = if rows.is_of_largest { "cell" } else { "finished size" };
            (self.note)(format_args!("{} holds no {what}", path.display()));
        }
        Ok(())
    }

    /// Takes the searches for the largest network out of a source, and returns its other rows.
    fn read(&mut self, source: impl Read, length: u64, path: &'a Path) -> Result<SweepRows, Error> {
        let mut rows = SweepRows::default();
        let mut table = match Table::open(source, path, NOT_A_SWEEP)? {
            Start::Nothing => return Ok(rows),
            Start::TornHeader => return Ok(SweepRows { is_torn: true, ..rows }),
            Start::Table(table) => table,
        };
        rows.is_of_largest = table.format() == StoredFormat::Largest;
        for title in &table.trimmings.titles {
            let name = path.display();
            (self.note)(format_args!(
                "{name}: left out the line {} above the header",
                quoted(title)
            ));
        }
        let mut reader = RowReader::new(None, Trust::Measure, length, self.observer);
        while table.advance()? {
            // The user's cells are not merged, but an open quote among them would hide rows.
            table.user_cells()?;
            let StoredFormat::Sweep(format) = table.format() else {
                let row = LargestRow::read(&table, self.observer)?;
                self.searches.push(SourcedRow { row, path, line: table.line() });
                continue;
            };
            let Some(row) = reader.read(&table, format)? else {
                rows.is_torn = true;
                break;
            };
            rows.final_size = Some(row.result.n);
            let runs = rows.sizes.entry(row.result.n).or_default();
            match runs.iter_mut().rfind(|size| size.takes(&row)) {
                Some(size) => size.add(&row, Vec::new()),
                None => {
                    // Most sizes have one run, and a vector would make room for four.
                    runs.reserve_exact(1);
                    runs.push(StoredSize::new(&row, Vec::new(), table.line()));
                }
            }
        }
        Ok(rows)
    }

    fn add_size(&mut self, size: StoredSize, path: &'a Path) -> Result<(), Error> {
        let SizeResult { kind, n, checksum, .. } = size.result;
        let (first_kind, first_path) = *self.first_sweep.get_or_insert((kind, path));
        if kind.search != first_kind.search {
            let first_name = first_path.display();
            let why =
                format!("is from another search: it has {kind}, and {first_name} has {first_kind}");
            return Err(foreign(path, why));
        }
        if !kind.is_whole() && checksum.is_none() && self.without_checksum.last() != Some(&path) {
            self.without_checksum.push(path);
        }
        let runs = self.sizes.entry(n).or_default();
        runs.reserve_exact(1);
        runs.push(size);
        Ok(())
    }

    fn join_largest(self) -> Result<Vec<LargestRow>, Error> {
        if let Some((_, path)) = self.first_sweep {
            let first = &self.searches[0];
            let first_name = first.path.display();
            let flags = largest_row::flags(first.row.saved.cell);
            let why = format!(
                "is from another search: {first_name} is for the largest network, with {flags}"
            );
            return Err(foreign(path, why));
        }
        largest::join(self.searches, self.observer)
    }
}
