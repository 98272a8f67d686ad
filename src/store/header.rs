//! The columns of each stored format, and how a header says where they are.

use csv::ByteRecord;

use super::user_cells::UserColumns;

/// The columns of a sweep. Each format has those of the one before it, and then some more.
const SWEEP_COLUMNS: &[&str] = &[
    "n",
    "graph",
    "diameter",
    "distance_sum",
    "mean_distance",
    "directed",
    "step_count",
    "ring",
    "by",
    "all",
    "last",
    "degree",
    "max_step",
    "classes",
    "proven",
    "time_limit",
    "part",
    "parts",
    "finished",
    "diameter_bound",
    "distance_sum_bound",
    "mean_distance_bound",
    "checksum",
];

const LARGEST_COLUMNS: &[&str] = &[
    "degree",
    "diameter",
    "directed",
    "n",
    "graph",
    "distance_sum",
    "proven",
    "upper_bound",
    "part",
    "parts",
    "next",
    "spans",
    "round",
    "checksum",
];

/// The versions of a sweep's file, from the oldest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SweepFormat {
    /// Proven winners for a number of steps.
    One,
    /// Any kind of search, with rows that may be unproven.
    Two,
    /// A part of a search, with a checksum.
    Three,
}

impl SweepFormat {
    /// The names of its columns, in the order that they are written.
    pub(super) fn columns(self) -> &'static [&'static str] {
        match self {
            SweepFormat::One => &SWEEP_COLUMNS[..11],
            SweepFormat::Two => &SWEEP_COLUMNS[..22],
            SweepFormat::Three => SWEEP_COLUMNS,
        }
    }

    /// Its first line, with the line end.
    pub fn header_line(self) -> Vec<u8> {
        StoredFormat::Sweep(self).header_line(&UserColumns::default())
    }
}

/// Any of the stored formats that are CSV.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum StoredFormat {
    Sweep(SweepFormat),
    Largest,
}

impl StoredFormat {
    /// The names of its columns, in the order that they are written.
    pub fn columns(self) -> &'static [&'static str] {
        match self {
            StoredFormat::Sweep(format) => format.columns(),
            StoredFormat::Largest => LARGEST_COLUMNS,
        }
    }

    /// Its first line, with the user's columns and the line end.
    pub fn header_line(self, user_columns: &UserColumns) -> Vec<u8> {
        let mut line = self.columns().join(",").into_bytes();
        user_columns.end_header(&mut line);
        line
    }

    /// The format that a header with these names is meant to have. It may still lack some columns.
    fn of(names: &[String]) -> Self {
        let has = |column: &str| names.iter().any(|name| name == column);
        if has("upper_bound") && (has("spans") || !has("step_count")) {
            return StoredFormat::Largest;
        }
        if signs_of_format_2(names).is_empty() {
            StoredFormat::Sweep(SweepFormat::One)
        } else if has("checksum") {
            StoredFormat::Sweep(SweepFormat::Three)
        } else {
            StoredFormat::Sweep(SweepFormat::Two)
        }
    }
}

/// Those of the names that rule out format 1. One is enough, since unproven rows that were read as
/// format 1 would pass as proven. `degree` does not count, since a user may well add that.
fn signs_of_format_2(names: &[String]) -> Vec<&'static str> {
    let mut signs = Vec::new();
    for &column in &SweepFormat::Two.columns()[SweepFormat::One.columns().len()..] {
        if column != "degree" && names.iter().any(|name| name == column) {
            signs.push(column);
        }
    }
    signs
}

/// Where the columns of a format are in one file.
pub(super) struct Header {
    pub format: StoredFormat,
    /// For each of the format's columns, the index of its cell in a record.
    places: Vec<usize>,
    /// The header's own cells.
    pub names: ByteRecord,
}

/// A header lacks a column of its format.
pub(super) struct MissingColumn {
    name: &'static str,
    /// The columns that ask for format 2, if they are so few that they may be the user's.
    doubtful: Vec<&'static str>,
}

impl MissingColumn {
    fn new(name: &'static str, format: StoredFormat, names: &[String]) -> Self {
        let signs = signs_of_format_2(names);
        let added_count = SweepFormat::Two.columns().len() - SweepFormat::One.columns().len();
        let may_be_format_1 = format != StoredFormat::Largest
            && !SweepFormat::One.columns().contains(&name)
            && signs.len() < added_count / 2;
        MissingColumn { name, doubtful: if may_be_format_1 { signs } else { Vec::new() } }
    }
}

/// As the rest of a sentence about the header.
impl std::fmt::Display for MissingColumn {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "lacks the column {}", self.name)?;
        if !self.doubtful.is_empty() {
            let doubtful = self.doubtful.join(" and ");
            write!(
                f,
                ", which goes with {doubtful} (if you added {doubtful}, choose another name)"
            )?;
        }
        Ok(())
    }
}

impl Header {
    /// Whether the record is meant as a header. Every format has these two columns. A row has the
    /// two words as well if it is ranked by diameter and has the remark `graph`, but it also has a network.
    pub fn is_one(record: &ByteRecord) -> bool {
        let has =
            |name: &[u8]| record.iter().any(|cell| cell.trim_ascii().eq_ignore_ascii_case(name));
        let is_network = |cell: &[u8]| matches!(cell, [b'C', b'(', b'0'..=b'9', ..]);
        has(b"graph") && has(b"diameter") && !record.iter().any(is_network)
    }

    /// Finds each column by its name. Of two with one name, the first is ringstep's.
    pub fn read(record: &ByteRecord) -> Result<Self, MissingColumn> {
        let names: Vec<String> = record.iter().map(plain_name).collect();
        let format = StoredFormat::of(&names);
        let mut places = Vec::new();
        for &column in format.columns() {
            let place = names.iter().position(|name| name == column);
            places.push(place.ok_or_else(|| MissingColumn::new(column, format, &names))?);
        }
        Ok(Header { format, places, names: record.clone() })
    }

    /// The index of that column's cell in a record, if the format has the column.
    pub fn place_of(&self, column: &str) -> Option<usize> {
        let index = self.format.columns().iter().position(|&name| name == column)?;
        Some(self.places[index])
    }

    /// Whether the cell at this index is in a column that is not ringstep's.
    pub fn is_added(&self, place: usize) -> bool {
        !self.places.contains(&place)
    }

    /// Whether this is a first column without a name, where pandas and R put their row numbers.
    pub fn may_number_rows(&self, place: usize) -> bool {
        place == 0 && matches!(&*plain_name(&self.names[0]), "" | "unnamed: 0")
    }
}

/// A name as it is compared.
fn plain_name(cell: &[u8]) -> String {
    String::from_utf8_lossy(cell).to_lowercase()
}
