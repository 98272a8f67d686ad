//! The rows of a stored sweep, also after git, a spreadsheet, pandas, R or an editor saved it again.

use std::io::{self, Read};

use super::kind::{Kind, SweepFormat};
use super::row::{SweepRow, could_start_row};
use crate::tables::{self, Lines, split_cells};

/// Why a file cannot be used.
pub(super) enum Unfit {
    Unreadable(io::Error),
    /// As the rest of a sentence that starts with the file's name.
    Foreign(String),
}

impl Unfit {
    pub fn damaged(line: u64) -> Self {
        Unfit::Foreign(format!("is damaged at line {line}"))
    }

    pub fn of(self, path: &std::path::Path) -> crate::files::Error {
        match self {
            Unfit::Unreadable(error) => crate::files::Error::during("read", path)(error),
            Unfit::Foreign(why) => crate::files::Error::Foreign { path: path.to_owned(), why },
        }
    }
}

pub(super) struct Reader<'a> {
    lines: Lines<'a>,
    /// The kind of every row: the one that is asked for, or else that of the first.
    pub kind: Option<Kind>,
    /// `None` until a whole header is read.
    pub format: Option<SweepFormat>,
    delimiter: char,
    /// The rows start with a number that pandas or R added.
    is_numbered: bool,
    pub line: u64,
    /// The bytes so far, if they are just as ringstep writes them.
    pub plain_length: Option<u64>,
    /// The file ends in a part of a line.
    pub is_torn: bool,
}

impl<'a> Reader<'a> {
    pub fn new(source: impl Read + 'a, kind: Option<Kind>) -> Self {
        Reader {
            lines: Lines::new(source),
            kind,
            format: None,
            delimiter: ',',
            is_numbered: false,
            line: 0,
            plain_length: Some(0),
            is_torn: false,
        }
    }

    pub fn next(&mut self) -> Result<Option<SweepRow>, Unfit> {
        loop {
            let bytes = match self.lines.next() {
                Ok(None) => return Ok(None),
                Ok(Some((_, bytes))) => bytes.to_vec(),
                Err(tables::Error::Read(error)) => return Err(Unfit::Unreadable(error)),
                Err(_) => return Err(self.misfit(self.line + 1)),
            };
            self.line += 1;
            let text = String::from_utf8_lossy(&bytes);
            let (text, mut plain) =
                (text.trim_start_matches('\u{feff}').trim_matches([' ', '\u{1a}']), Vec::new());
            let is_first = self.format.is_none();
            let row = if self.take_header(text) {
                plain.extend(
                    self.format
                        .filter(|_| is_first)
                        .map(|format| format.header() + "\n")
                        .unwrap_or_default()
                        .bytes(),
                );
                None
            } else if text.trim_matches([',', ';', '\t', '"']).is_empty() {
                None
            } else {
                let Some(row) = self.take_row(text)? else { return Ok(None) };
                row.write(&mut plain).map_err(Unfit::Unreadable)?;
                Some(row)
            };
            let is_plain = self.lines.is_plain() && plain.strip_suffix(b"\n") == Some(&bytes);
            self.plain_length =
                self.plain_length.filter(|_| is_plain).map(|length| length + plain.len() as u64);
            if row.is_some() {
                return Ok(row);
            }
        }
    }

    fn misfit(&self, line: u64) -> Unfit {
        match self.format {
            None => Unfit::Foreign("is not a sweep file: its first line is not the header".into()),
            Some(_) => Unfit::damaged(line),
        }
    }

    /// A header may come again, where files were joined.
    fn take_header(&mut self, text: &str) -> bool {
        let readings = [',', ';', '\t']
            .into_iter()
            .filter(|_| text.starts_with(|letter: char| !letter.is_ascii_digit()));
        for (delimiter, names) in readings.filter_map(|delimiter| {
            Some((
                delimiter,
                split_cells(&text.trim_end_matches(delimiter).to_lowercase(), delimiter)?,
            ))
        }) {
            let is_numbered = ["", "unnamed: 0"].contains(&&*names[0]);
            let fits = |format: &SweepFormat| {
                format.columns().eq(names[usize::from(is_numbered)..].iter().map(|name| &**name))
            };
            // The first header may be format 2's, cut where it looks like the other.
            if let Some(format) = [SweepFormat::One, SweepFormat::Two]
                .into_iter()
                .find(fits)
                .filter(|_| self.lines.has_ended_line())
            {
                (self.format, self.delimiter, self.is_numbered) =
                    (Some(format), delimiter, is_numbered);
                return true;
            }
        }
        false
    }

    /// `None` for a torn end.
    fn take_row(&mut self, text: &str) -> Result<Option<SweepRow>, Unfit> {
        let is_end = !self.lines.has_ended_line();
        let Some(format) = self.format else {
            self.is_torn = is_end && SweepFormat::Two.header().starts_with(text);
            return if self.is_torn { Ok(None) } else { Err(self.misfit(self.line)) };
        };
        // A spreadsheet may add empty cells at the end.
        let cells =
            split_cells(text.trim_end_matches(self.delimiter), self.delimiter).unwrap_or_default();
        let cells = cells
            .get(usize::from(self.is_numbered)..)
            .filter(|cells| cells.len() == format.columns().count());
        match cells.and_then(|cells| SweepRow::read(cells, format)) {
            Some(row) if *self.kind.get_or_insert(row.kind) == row.kind => Ok(Some(row)),
            Some(row) => {
                let own = self.kind.expect("it differs from the row's");
                Err(Unfit::Foreign(format!(
                    "is from another kind of search: line {} has {}, not {own}",
                    self.line, row.kind
                )))
            }
            None if !is_end => Err(self.misfit(self.line)),
            None if could_start_row(text, self.kind, format) => {
                self.is_torn = true;
                Ok(None)
            }
            None => Err(Unfit::Foreign(format!(
                "ends at line {} in something that this search did not write",
                self.line
            ))),
        }
    }
}
