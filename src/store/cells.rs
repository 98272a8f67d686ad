//! The values of stored cells, in any spelling that another program may have given them.

use std::time::Duration;

use super::Error;
use super::checksum::Checksum;
use super::table::Table;
use crate::circulant::{Circulant, Direction, Mean};
use crate::search::Part;
use crate::tables::check::agreement;
use crate::tables::{number, parse_seconds};
use crate::wording::quoted;

/// Spreadsheets translate the two words.
const TRUE_WORDS: [&str; 6] = ["true", "wahr", "vrai", "verdadero", "vero", "ИСТИНА"];
const FALSE_WORDS: [&str; 5] = ["false", "falsch", "faux", "falso", "ЛОЖЬ"];

/// A spreadsheet keeps this many digits of a number, and fills the rest with zeros.
const SPREADSHEET_DIGITS: u32 = 15;

/// Reading the cells of the present record. An error names the line, the column and the cell.
impl Table<'_> {
    /// The error for a cell that does not hold what it should.
    pub fn wrong_cell(&self, column: &str, rest: impl std::fmt::Display) -> Error {
        self.damaged(format_args!("{column} is {}, {rest}", quoted(self.cell(column))))
    }

    pub fn flag(&self, column: &str) -> Result<bool, Error> {
        flag_of(self.cell(column)).ok_or_else(|| self.wrong_cell(column, "not true or false"))
    }

    pub fn number<T: TryFrom<u128>>(&self, column: &str) -> Result<T, Error> {
        let cell = self.cell(column);
        let wide = cell.parse().or_else(|_| number::parse_wide(cell)).ok();
        let fitting = wide.and_then(|value| T::try_from(value).ok());
        fitting.ok_or_else(|| self.wrong_cell(column, "not a whole number that fits there"))
    }

    /// Whether the cell holds no value. R writes `NA` for that.
    pub fn is_empty(&self, column: &str) -> bool {
        matches!(self.cell(column), "" | "NA")
    }

    pub fn optional_number<T: TryFrom<u128>>(&self, column: &str) -> Result<Option<T>, Error> {
        if self.is_empty(column) { Ok(None) } else { self.number(column).map(Some) }
    }

    pub fn time_limit(&self) -> Result<Option<Duration>, Error> {
        if self.is_empty("time_limit") {
            return Ok(None);
        }
        let limit = parse_seconds(self.cell("time_limit"));
        limit.map(Some).map_err(|_| self.wrong_cell("time_limit", "not a number of seconds"))
    }

    pub fn direction(&self) -> Result<Direction, Error> {
        Ok(if self.flag("directed")? { Direction::Directed } else { Direction::Undirected })
    }

    pub fn network(&self) -> Result<Circulant, Error> {
        let parsed = self.cell("graph").parse::<Circulant>();
        let network = parsed.map_err(|_| self.wrong_cell("graph", "not a network"))?;
        Ok(network.with_direction(self.direction()?))
    }

    pub fn part(&self) -> Result<Part, Error> {
        let index = self.number("part")?;
        let count = self.number("parts")?;
        Part::new(index, count).map_err(|error| self.damaged(error))
    }

    pub fn checksum(&self) -> Result<Checksum, Error> {
        let checksum = Checksum::from_cell(self.cell("checksum"));
        checksum.ok_or_else(|| self.wrong_cell("checksum", "not a checksum"))
    }

    /// Checks that the cell states this figure, which a spreadsheet may have rounded.
    pub fn expect_figure(&self, column: &str, exact: impl Into<u128>) -> Result<(), Error> {
        let exact = exact.into();
        if is_figure(self.cell(column), exact) {
            return Ok(());
        }
        Err(self.wrong_cell(column, format_args!("but {} gives {exact}", self.cell("graph"))))
    }

    /// Checks that the cell states the mean distance for this sum, to as many digits as it has.
    pub fn expect_mean(&self, column: &str, distance_sum: u128, n: u64) -> Result<(), Error> {
        let cell = self.cell(column);
        if agreement::is_mean(cell, distance_sum, n - 1) {
            return Ok(());
        }
        // A spreadsheet that expects a decimal comma takes the point for a mark between thousands.
        let mean = Mean::new(distance_sum, n).to_string();
        if cell.replace('.', "") == mean.replace('.', "") {
            return Ok(());
        }
        Err(self.wrong_cell(column, format_args!("but {} gives {mean}", self.cell("graph"))))
    }
}

/// The flag that this word stands for.
pub(super) fn flag_of(word: &str) -> Option<bool> {
    let is_among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    if is_among(&TRUE_WORDS) {
        Some(true)
    } else if is_among(&FALSE_WORDS) {
        Some(false)
    } else {
        None
    }
}

/// Whether the cell is this whole number, or what a spreadsheet or pandas makes of it.
fn is_figure(cell: &str, exact: u128) -> bool {
    if cell.parse() == Ok(exact) || agreement::is_integer(cell, exact) {
        return true;
    }
    let Ok(stated) = number::parse_wide(cell) else { return false };
    // pandas keeps a column with gaps as doubles, and may write one in its shortest spelling.
    let double = exact as f64;
    if stated == double as u128 || double.to_string().parse() == Ok(stated) {
        return true;
    }
    let digits = stated.checked_ilog10().map_or(0, |exponent| exponent + 1);
    let kept_digits = match cell.split_once(['e', 'E']) {
        Some((mantissa, _)) => mantissa.bytes().filter(u8::is_ascii_digit).count() as u32,
        None => SPREADSHEET_DIGITS,
    };
    // The number was rounded or cut off at the last digit that is kept.
    let unit = 10u128.pow(digits.saturating_sub(kept_digits));
    if !stated.is_multiple_of(unit) {
        return false;
    }
    if stated <= exact {
        return exact - stated < unit;
    }
    // A spreadsheet rounds its double, which may lie just above the half where the figure is below it.
    stated.saturating_sub(exact.max(double as u128)) <= unit / 2
}

#[cfg(test)]
mod tests {
    use super::is_figure;

    #[test]
    fn a_figure_may_be_rounded_but_not_changed() {
        let exact = 20_448_723_797_845_669;
        let rounded = [
            "2.04487237978457E+16",
            "2,04487E+16",
            "20448723797845700",
            "20448723797845600",
            "2.0448723797845668e+16",
            "20448723797845668.0",
        ];
        for cell in rounded {
            assert!(is_figure(cell, exact), "{cell}");
        }
        for cell in ["20448723797845671", "20448723797845800", "2.04489E+16", "2.04487E+15", ""] {
            assert!(!is_figure(cell, exact), "{cell}");
        }
        assert!(is_figure("2.045E+16", exact) && !is_figure("2.05E+16", exact));
        assert!(is_figure("1,438", 1438) && is_figure("1438.0", 1438));
        assert!(!is_figure("1440", 1438) && !is_figure("1437", 1438) && !is_figure("0", 1));
    }
}
