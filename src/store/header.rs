//! The columns of each stored format, and how a header says where they are.

use csv::ByteRecord;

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

    /// Its first line, without the line end.
    pub fn header(self) -> String {
        self.columns().join(",")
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

    /// The format that a header with these names is meant to have. It may still lack some columns.
    fn of(names: &[String]) -> Self {
        let has = |column: &str| names.iter().any(|name| name == column);
        if has("upper_bound") && !has("step_count") {
            return StoredFormat::Largest;
        }
        // One column of format 2 is enough: read as format 1, its unproven rows would pass as
        // proven. `degree` does not count, since a user may well add that to format 1.
        let added = &SweepFormat::Two.columns()[SweepFormat::One.columns().len()..];
        if !added.iter().any(|&column| column != "degree" && has(column)) {
            StoredFormat::Sweep(SweepFormat::One)
        } else if has("checksum") {
            StoredFormat::Sweep(SweepFormat::Three)
        } else {
            StoredFormat::Sweep(SweepFormat::Two)
        }
    }
}

/// Where the columns of a format are in one file.
pub(super) struct Header {
    pub format: StoredFormat,
    /// For each of the format's columns, the index of its cell in a record.
    places: Vec<usize>,
    /// The header's own cells.
    pub names: ByteRecord,
}

/// A header lacks the column of this name.
pub(super) struct MissingColumn(pub &'static str);

impl Header {
    /// Whether the record is meant as a header. Every format has these two columns.
    pub fn is_one(record: &ByteRecord) -> bool {
        let has = |name: &[u8]| record.iter().any(|cell| cell.eq_ignore_ascii_case(name));
        has(b"graph") && has(b"diameter")
    }

    /// Finds each column by its name. Of two with one name, the first is ringstep's.
    pub fn read(record: &ByteRecord) -> Result<Self, MissingColumn> {
        let names: Vec<String> = record.iter().map(plain_name).collect();
        let format = StoredFormat::of(&names);
        let mut places = Vec::new();
        for &column in format.columns() {
            let place = names.iter().position(|name| name == column);
            places.push(place.ok_or(MissingColumn(column))?);
        }
        Ok(Header { format, places, names: record.clone() })
    }

    /// The index of that column's cell in a record, if the format has the column.
    pub fn place_of(&self, column: &str) -> Option<usize> {
        let index = self.format.columns().iter().position(|&name| name == column)?;
        Some(self.places[index])
    }

    /// Whether the cell at this index is in a column that the user added. The row numbers that
    /// pandas and R put first, without a name, are not the user's.
    pub fn is_users(&self, place: usize) -> bool {
        if self.places.contains(&place) {
            return false;
        }
        let is_row_number = place == 0 && matches!(&*plain_name(&self.names[0]), "" | "unnamed: 0");
        !is_row_number
    }
}

/// A name as it is compared. Where files were joined, a byte-order mark may come before it.
fn plain_name(cell: &[u8]) -> String {
    String::from_utf8_lossy(cell).trim_start_matches('\u{feff}').to_lowercase()
}
