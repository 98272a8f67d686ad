//! The one reader of stored CSV, also after git, a spreadsheet, pandas, R or an editor saved it again.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use csv::ByteRecord;

use super::cells::flag_of;
use super::header::{Header, StoredFormat, SweepFormat};
use super::trimmings::Trimmings;
use super::user_cells::UserCells;
use super::{Error, damaged, foreign};
use crate::files;
use crate::tables::text::Text;

/// The header must come within this many bytes, so a foreign file is never read whole.
const HEADER_WITHIN: u64 = 1 << 16;

/// What may stand between two cells.
const DELIMITERS: [u8; 4] = *b",;\t|";

/// DOS ended a text file with this byte, and `copy` still puts it after the files that it joins.
const END_OF_FILE_MARK: &[u8] = b"\x1a";

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The records of one stored file. It stands at one record at a time.
pub(super) struct Table<'a> {
    pub path: &'a Path,
    reader: csv::Reader<Counted<'a>>,
    /// The latest header. Another one comes where files were joined.
    header: Header,
    record: ByteRecord,
    /// The delimiter of the first header, which is the reader's.
    first_delimiter: u8,
    /// The delimiter of the latest header.
    delimiter: u8,
    pub trimmings: Trimmings,
}

/// What a file starts with.
pub(super) enum Start<'a> {
    /// It is empty or blank.
    Nothing,
    /// A run was stopped while it wrote the header of a sweep.
    TornHeader,
    Table(Box<Table<'a>>),
}

impl<'a> Table<'a> {
    /// Reads up to the header. `not_ours` is the rest of the sentence for a file without one.
    pub fn open(
        source: impl Read + 'a,
        path: &'a Path,
        not_ours: &str,
    ) -> Result<Start<'a>, Error> {
        let mut text = Text::new(source);
        let mut start = Vec::new();
        let read = text.by_ref().take(HEADER_WITHIN).read_to_end(&mut start);
        read.map_err(files::Error::during("read", path))?;
        if start.trim_ascii().is_empty() && start.len() < HEADER_WITHIN as usize {
            return Ok(Start::Nothing);
        }
        if SweepFormat::Three.header_line().trim_ascii_end().starts_with(&start) {
            return Ok(Start::TornHeader);
        }
        let Some(delimiter) = delimiter_of_first_header(&start) else {
            return Err(foreign(path, format!("{not_ours}: it has no header that ringstep wrote")));
        };

        let source = Counted::new(io::Cursor::new(start).chain(text));
        let mut reader = records(source, delimiter);
        let mut record = ByteRecord::new();
        let mut trimmings = Trimmings::default();
        while read_record(&mut reader, &mut record, path)? {
            tidy(&mut record);
            if Header::is_one(&record) {
                break;
            }
            let cells: Vec<_> = record.iter().map(String::from_utf8_lossy).collect();
            let title = cells.join(" ").trim().to_owned();
            // Sorting the lines of a file moves its header down, and a title is not kept.
            if looks_like_a_row(&title) {
                let why = "this row is above the header, which must come first";
                return Err(damaged(path, reader.position().line() - 1, why));
            }
            if !title.is_empty() && !title.starts_with("sep=") {
                trimmings.titles.push(title);
            }
        }
        let header = Header::read(&record)
            .map_err(|missing| foreign(path, format!("{not_ours}: its header {missing}")))?;
        let first_delimiter = delimiter;
        let mut table =
            Table { path, reader, header, record, first_delimiter, delimiter, trimmings };
        table.add_named_user_columns();
        Ok(Start::Table(Box::new(table)))
    }

    /// Moves to the next record that is neither blank nor a header. `false` is the end.
    pub fn advance(&mut self) -> Result<bool, Error> {
        while read_record(&mut self.reader, &mut self.record, self.path)? {
            self.follow_delimiter();
            tidy(&mut self.record);
            if self.record.as_slice().is_empty() {
                continue;
            }
            if !Header::is_one(&self.record) {
                return Ok(true);
            }
            self.header = Header::read(&self.record)
                .map_err(|missing| self.damaged(format_args!("this header {missing}")))?;
            self.add_named_user_columns();
        }
        Ok(false)
    }

    /// Parts the present record as the latest header is parted. Files that were joined may differ in
    /// that, and the reader cannot change its delimiter.
    fn follow_delimiter(&mut self) {
        if self.record.len() == 1 {
            // The reader takes a header with another delimiter for one cell.
            let line = &self.record[0];
            if String::from_utf8_lossy(line).to_lowercase().contains("graph")
                && let Some(delimiter) = delimiter_of_first_header(line)
            {
                self.delimiter = delimiter;
            }
        } else if self.delimiter != self.first_delimiter && Header::is_one(&self.record) {
            self.delimiter = self.first_delimiter;
        }
        // A record of several lines comes from an open quote. Parting it again would lose all but the first.
        if self.delimiter != self.first_delimiter && !self.record.as_slice().contains(&b'\n') {
            let cells: Vec<&[u8]> = self.record.iter().collect();
            let line = cells.join(&self.first_delimiter);
            let read = records(&line[..], self.delimiter).read_byte_record(&mut self.record);
            read.expect("bytes in memory can be read");
        }
    }

    /// The format that the header above the present record has.
    pub fn format(&self) -> StoredFormat {
        self.header.format
    }

    /// The number of the line that the present record ends on.
    pub fn line(&self) -> u64 {
        // The reader has counted the record's own line end.
        let reached = self.reader.position().line();
        if self.is_cut_off() { reached } else { reached - 1 }
    }

    /// How many bytes of text are read.
    pub fn bytes_read(&self) -> u64 {
        self.reader.position().byte()
    }

    /// Whether the file ends with the present record, and without a line end.
    pub fn is_cut_off(&self) -> bool {
        let source = self.reader.get_ref();
        self.bytes_read() == source.length && source.last_byte != b'\n'
    }

    /// The cell in this column. It is empty if the format or the record has none, or if it is not text.
    pub fn cell(&self, column: &str) -> &str {
        let bytes = self.header.place_of(column).and_then(|place| self.record.get(place));
        str::from_utf8(bytes.unwrap_or_default()).unwrap_or_default()
    }

    /// All cells of the present record, with commas between them.
    pub fn text(&self) -> String {
        let cells: Vec<_> = self.record.iter().map(String::from_utf8_lossy).collect();
        cells.join(",")
    }

    /// The cells of the present record in the user's columns.
    pub fn user_cells(&mut self) -> Result<UserCells, Error> {
        let mut cells = UserCells::new();
        if self.record.len() == self.header.format.columns().len() {
            return Ok(cells);
        }
        for (place, cell) in self.record.iter().enumerate() {
            if cell.is_empty() || !self.header.is_added(place) {
                continue;
            }
            if self.header.may_number_rows(place) && cell.iter().all(u8::is_ascii_digit) {
                self.trimmings.has_row_numbers = true;
                continue;
            }
            if hides_a_row(cell) {
                let line_ends = cell.iter().filter(|&&byte| byte == b'\n').count() as u64;
                let first_line = self.reader.position().line() - line_ends;
                return Err(damaged(self.path, first_line, "a quote is not closed"));
            }
            let index = self.trimmings.user_columns.index_of(&self.header.names, place);
            cells.resize(cells.len().max(index + 1), Vec::new());
            cells[index] = cell.to_vec();
        }
        Ok(cells)
    }

    /// The error for the present record. `why` is a sentence.
    pub fn damaged(&self, why: impl std::fmt::Display) -> Error {
        damaged(self.path, self.line(), why)
    }

    /// A column with a name is the user's even while it is empty.
    fn add_named_user_columns(&mut self) {
        for (place, name) in self.header.names.iter().enumerate() {
            if !name.is_empty()
                && self.header.is_added(place)
                && !self.header.may_number_rows(place)
            {
                self.trimmings.user_columns.index_of(&self.header.names, place);
            }
        }
    }
}

fn records<R: Read>(source: R, delimiter: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(source)
}

/// Reads a record. `false` is the end.
fn read_record(
    reader: &mut csv::Reader<impl Read>,
    record: &mut ByteRecord,
    path: &Path,
) -> Result<bool, files::Error> {
    let found = reader.read_byte_record(record).map_err(io::Error::from);
    found.map_err(files::Error::during("read", path))
}

/// Drops the spaces around the cells, and the marks that stand where one file ended and the next began.
fn tidy(record: &mut ByteRecord) {
    // Tidying copies the record, and a row as ringstep writes it has nothing to drop.
    if !record.as_slice().iter().all(u8::is_ascii_graphic) {
        *record = record.iter().map(tidy_cell).collect();
    }
}

fn tidy_cell(cell: &[u8]) -> &[u8] {
    // The line ends in a cell of several lines are counted, to name the line that it starts on.
    let cell = if cell.contains(&b'\n') { cell } else { cell.trim_ascii() };
    let cell = cell.strip_suffix(END_OF_FILE_MARK).unwrap_or(cell);
    let unmarked = cell.strip_prefix(END_OF_FILE_MARK).unwrap_or(cell);
    let unmarked = unmarked.strip_prefix(BYTE_ORDER_MARK).unwrap_or(unmarked);
    match unmarked {
        // The reader knows a quote only at the very start of a cell.
        [b'"', quoted @ .., b'"'] if unmarked.len() < cell.len() => quoted,
        _ => unmarked,
    }
}

/// Whether a cell goes on over a line that is a row. An open quote takes the later rows into its
/// cell like this, and they would seem to be missing.
fn hides_a_row(cell: &[u8]) -> bool {
    String::from_utf8_lossy(cell).lines().skip(1).any(looks_like_a_row)
}

/// Whether the line has a network and two flags, as a row of every format has and prose hardly does.
fn looks_like_a_row(line: &str) -> bool {
    let words = line.split(|letter: char| !letter.is_alphabetic());
    line.contains("C(") && words.filter_map(flag_of).count() >= 2
}

/// The delimiter that makes a header of the earliest line of the text, if any does.
fn delimiter_of_first_header(text: &[u8]) -> Option<u8> {
    let mut header_ends = Vec::new();
    for delimiter in DELIMITERS {
        if let Some(end) = end_of_first_header(text, delimiter) {
            header_ends.push((end, delimiter));
        }
    }
    header_ends.into_iter().min().map(|(_, delimiter)| delimiter)
}

/// The offset at which the first header ends, if this delimiter parts the cells.
fn end_of_first_header(text: &[u8], delimiter: u8) -> Option<u64> {
    let mut reader = records(text, delimiter);
    let mut record = ByteRecord::new();
    while reader.read_byte_record(&mut record).expect("bytes in memory can be read") {
        tidy(&mut record);
        if Header::is_one(&record) {
            return Some(reader.position().byte());
        }
    }
    None
}

/// Text that knows how it ends.
struct Counted<'a> {
    source: Box<dyn Read + 'a>,
    /// How many bytes it has given, and the last of them.
    length: u64,
    last_byte: u8,
}

impl<'a> Counted<'a> {
    fn new(source: impl Read + 'a) -> Self {
        Counted { source: Box::new(source), length: 0, last_byte: b'\n' }
    }
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        if let Some(&last_byte) = buffer[..count].last() {
            self.length += count as u64;
            self.last_byte = last_byte;
        }
        Ok(count)
    }
}

/// The file from its start, up to the zeros that some file systems show for an end lost in a power cut.
pub(super) fn written_part(mut file: &File) -> io::Result<io::Take<&File>> {
    /// The end is searched backwards in blocks of this size, so a sound file costs one small read.
    const BLOCK: u64 = 1 << 16;

    let mut length = file.metadata()?.len();
    let mut block = Vec::new();
    file.rewind()?;
    file.take(1).read_to_end(&mut block)?;
    // UTF-16 has zeros of its own, and a file that starts with a zero was never a stored one.
    let may_end_in_zeros = !matches!(block[..], [0 | 0xfe | 0xff]);
    while may_end_in_zeros && length > 0 {
        let start = file.seek(SeekFrom::Start(length.saturating_sub(BLOCK)))?;
        block.clear();
        file.take(length - start).read_to_end(&mut block)?;
        if let Some(last) = block.iter().rposition(|&byte| byte != 0) {
            length = start + last as u64 + 1;
            break;
        }
        length = start;
    }
    file.rewind()?;
    Ok(file.take(length))
}
