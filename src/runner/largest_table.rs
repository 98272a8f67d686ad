//! Searches for the largest networks of some cells, one after another.

use std::cmp::Reverse;
use std::time::Duration;

use super::Error;
use super::cells::{TableRanges, fresh_search, name_of, refused, share_of};
use super::largest::LargestWork;
use super::one_size::Stretch;
use super::output::{Destination, Output};
use super::settings::Settings;
use super::sink::{self, Found, Sink};
use super::work::{self, Ending, TOO_LONG};
use crate::files;
use crate::search::{Cell, Largest, Part};
use crate::store::{LargestFile, LargestRow};
use crate::wording::count;

/// The end of a cell has the file written only if it is this old. Thousands of cells may take less
/// time than writing it for each would, and a kill costs no more than this much of their work.
const WRITE_AFTER: Duration = Duration::from_millis(500);

/// A table that is ready to run, or under way. It holds the lock of its file until it has ended or
/// is dropped.
pub struct LargestTable {
    settings: Settings,
    /// The cells of this part, in their order.
    cells: Vec<Cell>,
    /// How many of them have ended, and how many of those without a proof.
    ended: usize,
    unproven: usize,
    /// No cell has a greater upper bound.
    greatest_size: u64,
    /// The search of the latest cell that ended. No earlier one is kept.
    previous: Option<Largest>,
    file: Option<LargestFile>,
    /// When the file was last written, by the clock of the settings.
    written_at: Duration,
    stream: Option<Output>,
}

impl LargestTable {
    /// Checks every cell of the request, and opens the output.
    pub fn open(
        ranges: &TableRanges<'_>,
        settings: Settings,
        sink: &mut dyn Sink,
    ) -> Result<Self, Error> {
        let all_cells = ranges.cells()?;
        let mut greatest_size = 0;
        for &cell in &all_cells {
            greatest_size = greatest_size.max(fresh_search(cell)?.upper_bound());
        }
        let share = share_of(settings.part.unwrap_or(Part::WHOLE), all_cells.len());
        let out = settings.out.clone();
        let mut table = LargestTable {
            settings,
            cells: all_cells[share].to_vec(),
            ended: 0,
            unproven: 0,
            greatest_size,
            previous: None,
            file: None,
            written_at: Duration::ZERO,
            stream: None,
        };
        match Destination::of(out.as_deref())? {
            Destination::Nowhere => {}
            Destination::Stream(stream) => table.stream = Some(stream),
            Destination::File(path) => {
                let observer = sink::observer(sink, "measuring the stored rows");
                let file = LargestFile::open_for_table(path, &table.cells, &observer, &|note| {
                    sink.note(note)
                })?;
                table.file = Some(file);
            }
        }
        if let Err(refusal) = table.begin(sink) {
            if let Some(file) = table.file.take() {
                file.abandon();
            }
            return Err(refusal);
        }
        Ok(table)
    }

    /// No row has a greater size or upper bound than this.
    pub fn greatest_size(&self) -> u64 {
        self.greatest_size
    }

    /// Finds, before the work, proofs that are out of reach and an output that cannot be written.
    fn begin(&mut self, sink: &mut dyn Sink) -> Result<(), Error> {
        if self.settings.time_limit.is_none() {
            let open_cells = self.cells_to_prove(sink)?;
            if self.settings.refuses_long_work() {
                self.refuse_if_too_long(&open_cells, sink)?;
            }
        }
        if let Some(stream) = &mut self.stream {
            stream.add(sink, |text| text.extend(LargestRow::header_line()))?;
            stream.flush(sink)?;
        }
        Ok(self.write_file()?)
    }

    /// The cells that the file has not finished, those first that may take the longest. A proof that
    /// is past the limit is refused. A stored network is measured here, and again when its cell runs.
    /// That is cheap, since a cell that is too large to prove ends the table at once.
    fn cells_to_prove(&self, sink: &dyn Sink) -> Result<Vec<Cell>, Error> {
        let mut timed_cells = Vec::new();
        for &cell in &self.cells {
            if self.file.as_ref().is_some_and(|file| file.has_finished(cell)) {
                continue;
            }
            let largest = self.search_of(cell, sink)?;
            largest.check_proof_limit().map_err(|refusal| refused(cell, refusal))?;
            timed_cells.push((largest.rough_time(), cell));
        }
        timed_cells.sort_by_key(|&(time, _)| Reverse(time));
        Ok(timed_cells.into_iter().map(|(_, cell)| cell).collect())
    }

    /// Refuses cells that take too long, alone or together.
    fn refuse_if_too_long(&self, cells: &[Cell], sink: &dyn Sink) -> Result<(), Error> {
        let mut total = Duration::ZERO;
        for &cell in cells {
            let mut work = LargestWork::alone(self.search_of(cell, sink)?, None);
            total += match work.time_unless_too_long(&self.settings, sink) {
                Err(refusal @ Error::TooLong(_)) => return Err(refused(cell, refusal)),
                time => time?,
            };
        }
        if total > TOO_LONG { Err(Error::TooLong(total)) } else { Ok(()) }
    }

    /// The search for a cell, as far as the file has it.
    fn search_of(&self, cell: Cell, sink: &dyn Sink) -> Result<Largest, Error> {
        let mut stored = None;
        if let Some(file) = &self.file {
            let label = format!("{}: measuring the stored network", name_of(cell));
            stored = file.restore(cell, &sink::observer(sink, &label))?;
        }
        let largest = match stored {
            Some(largest) => largest,
            None => fresh_search(cell)?,
        };
        Ok(largest.kernel(self.settings.kernel))
    }

    /// Searches cell after cell, and gives their rows to the output and the sink. It returns at the
    /// end, or earlier if the sink [wants no more](Sink::wants_more) for now. After an error the
    /// table is over.
    pub fn run(&mut self, sink: &mut dyn Sink) -> Result<(), Error> {
        let result = self.give_rows(sink);
        if result.is_ok() && self.ended < self.cells.len() {
            return Ok(());
        }
        // Without its file the table must not go on, also after an error.
        self.ended = self.cells.len();
        let unproven = std::mem::take(&mut self.unproven);
        let closed = self.close_file();
        result?;
        if unproven > 0 {
            sink.note(format_args!(
                "the time limit left {unproven} of {} unproven: sizes up to upper_bound are not ruled out",
                count(self.cells.len() as u64, "cell")
            ));
        }
        Ok(closed?)
    }

    fn give_rows(&mut self, sink: &mut dyn Sink) -> Result<(), Error> {
        // Nobody can tell how long a cell will take.
        while let Some(&cell) = self.cells.get(self.ended)
            && sink.wants_more(Duration::MAX)
        {
            sink::obey_stop(sink)?;
            let row = self.solve(cell, sink)?;
            // The sink gets the result even if the file cannot take it.
            let stored = self.store(&row);
            if let Some(stream) = &mut self.stream {
                stream.add(sink, |text| row.push_line(text))?;
                stream.flush(sink)?;
            }
            sink.row(Found::Cell(&row)).map_err(files::Error::of_output)?;
            stored?;
        }
        Ok(())
    }

    /// Runs the search of the next cell. One that the file has finished ends at once.
    fn solve(&mut self, cell: Cell, sink: &dyn Sink) -> Result<LargestRow, Error> {
        let mut largest = self.search_of(cell, sink)?;
        // The previous search gives its memory back before this one runs.
        if let Some(previous) = self.previous.take() {
            largest.learn_from(&previous);
        }
        let length = 1.0 / self.cells.len() as f64;
        let mut work = LargestWork {
            largest,
            file: self.file.as_mut(),
            label: format!("{}: ", name_of(cell)),
            stretch: Stretch { start: self.ended as f64 * length, length },
        };
        if work::run(&mut work, &self.settings, Duration::ZERO, sink)? == Ending::Stopped {
            return Err(work.tell_of_stop(sink));
        }
        let row = LargestRow::of(&work.largest);
        self.ended += 1;
        if !work.largest.is_proven() {
            self.unproven += 1;
        }
        sink.progress(format_args!("{}", name_of(cell)), self.ended as f64 * length);
        self.previous = Some(work.largest);
        Ok(row)
    }

    /// Gives the file the row of a cell that has ended.
    fn store(&mut self, row: &LargestRow) -> Result<(), files::Error> {
        let Some(file) = &mut self.file else { return Ok(()) };
        file.update(row.clone());
        if (self.settings.clock)().saturating_sub(self.written_at) < WRITE_AFTER {
            return Ok(());
        }
        self.write_file()
    }

    fn write_file(&mut self) -> Result<(), files::Error> {
        let Some(file) = &mut self.file else { return Ok(()) };
        file.write()?;
        self.written_at = (self.settings.clock)();
        Ok(())
    }

    /// Writes the rows that the file still lacks, and frees it for other runs.
    fn close_file(&mut self) -> Result<(), files::Error> {
        let written = self.write_file();
        self.file = None;
        written
    }
}

/// A table that is left early closes its file as one that ends does.
impl Drop for LargestTable {
    fn drop(&mut self) {
        // Nobody is left to tell of a failure, which loses only the last moment's cells.
        let _ = self.close_file();
    }
}
