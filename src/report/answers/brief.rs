//! The main columns of a search's rows, aligned for people.

use std::io::{self, Write};

use crate::circulant::Circulant;
use crate::report::value::Record;

/// A mean distance has a point and six decimals after its whole part.
const DECIMALS_WIDTH: usize = ".000000".len();

/// A table whose rows are written as they are found. So the widths come from bounds on the figures,
/// and the network, whose length is not known, comes last.
pub struct BriefTable {
    columns: Vec<Column>,
}

struct Column {
    /// The heading, which is also the key of the figure in a row's record.
    key: &'static str,
    width: usize,
}

impl BriefTable {
    /// For the winners of sizes up to this one.
    pub fn for_sweep(greatest_size: u64) -> Self {
        // No distance reaches n, and those of a directed ring have the greatest sum.
        let distance_width = digits(greatest_size);
        let sum_width = digits(u128::from(greatest_size).pow(2) / 2);
        BriefTable::new([
            ("n", digits(greatest_size)),
            ("diameter", distance_width),
            ("distance_sum", sum_width),
            ("mean_distance", distance_width + DECIMALS_WIDTH),
            ("proven", 0),
        ])
    }

    /// For the largest networks of diameters and upper bounds up to these.
    pub fn for_largest(greatest_diameter: u64, greatest_size: u64) -> Self {
        BriefTable::new([
            ("degree", 0),
            ("diameter", digits(greatest_diameter)),
            ("n", digits(greatest_size)),
            ("upper_bound", digits(greatest_size)),
            ("proven", 0),
        ])
    }

    /// Takes each key with the width of its values. A longer heading widens the column.
    fn new(columns: impl IntoIterator<Item = (&'static str, usize)>) -> Self {
        let column =
            |(key, width): (&'static str, usize)| Column { key, width: width.max(key.len()) };
        BriefTable { columns: columns.into_iter().map(column).collect() }
    }

    /// Writes the line above the rows.
    pub fn write_headings(&self, out: &mut impl Write) -> io::Result<()> {
        for &Column { key, width } in &self.columns {
            write!(out, "{key:>width$}  ")?;
        }
        writeln!(out, "graph")
    }

    /// Writes the row of a network, whose record has all the keys of the columns.
    pub fn write_row(
        &self,
        out: &mut impl Write,
        network: &Circulant,
        record: &Record,
    ) -> io::Result<()> {
        for &Column { key, width } in &self.columns {
            let found = record.iter().find(|(name, _)| *name == key);
            let (_, value) = found.expect("a search's rows have the keys of its table");
            write!(out, "{value:>width$}  ")?;
        }
        writeln!(out, "{network:#}")
    }
}

fn digits(number: impl Into<u128>) -> usize {
    number.into().to_string().len()
}
