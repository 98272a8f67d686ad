//! The cells of a table of largest networks: which are asked for, and which fall to a part.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Error;
use crate::circulant::Direction;
use crate::error::invalid;
use crate::search::{Cell, Largest, Part, Search};
use crate::tables::Sizes;

/// A file is written whole at each save, and this many rows make about a megabyte. All the cells
/// with three or more steps that the other limits allow are far fewer.
const MAX_CELLS: usize = 10_000;

/// The degrees and the diameters of a table. Each pair of them is a cell.
pub struct TableRanges<'a> {
    /// The degrees, in any order.
    pub degrees: &'a [Sizes],
    /// The diameters, in any order.
    pub diameters: &'a [Sizes],
    /// The direction of every cell.
    pub direction: Direction,
}

impl TableRanges<'_> {
    /// The cells, each once, in order of degree and then of diameter.
    pub(super) fn cells(&self) -> Result<Vec<Cell>, crate::Error> {
        let direction = self.direction;
        for range in self.degrees {
            for end in [range.first, range.last] {
                Search::with_degree(end.try_into().unwrap_or(usize::MAX), direction)?;
            }
        }
        let diameters = numbers_in(self.diameters);
        let mut cells = Vec::new();
        for degree in numbers_in(self.degrees) {
            for &diameter in &diameters {
                cells.push(Cell { degree: degree as usize, diameter, direction });
            }
        }
        if cells.len() > MAX_CELLS {
            return Err(invalid(
                "the table",
                format!("has more than the limit of {MAX_CELLS} cells"),
            ));
        }
        Ok(cells)
    }
}

/// The numbers in these ranges. They may be countless, so it stops at one more than a table can have.
fn numbers_in(ranges: &[Sizes]) -> BTreeSet<u64> {
    let mut numbers = BTreeSet::new();
    for number in ranges.iter().flat_map(|range| range.first..=range.last) {
        numbers.insert(number);
        if numbers.len() > MAX_CELLS {
            break;
        }
    }
    numbers
}

/// The places, among this many cells, of those that fall to a part. They follow one another, since
/// a cell learns most from its neighbour. Every release must share them out alike.
pub(super) fn share_of(part: Part, cell_count: usize) -> Range<usize> {
    let end_of = |index: u64| (index * cell_count as u64).div_ceil(part.count()) as usize;
    end_of(part.index() - 1)..end_of(part.index())
}

/// The search for a cell before it has begun, if the cell is within the limits.
pub(super) fn fresh_search(cell: Cell) -> Result<Largest, Error> {
    Largest::new(cell.degree, cell.diameter, cell.direction)
        .map_err(|refusal| refused(cell, refusal))
}

/// The cell in words.
pub(super) fn name_of(cell: Cell) -> String {
    format!("degree {}, diameter {}", cell.degree, cell.diameter)
}

/// The refusal of a table because of this cell.
pub(super) fn refused(cell: Cell, refusal: impl Into<Error>) -> Error {
    Error::InCell { cell: name_of(cell), refusal: Box::new(refusal.into()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_take_each_cell_once_and_differ_by_at_most_one() {
        for cell_count in 1..=40 {
            for parts in 1..=50 {
                let mut taken = Vec::new();
                for index in 1..=parts {
                    let share = share_of(Part::new(index, parts).unwrap(), cell_count);
                    let least = cell_count / parts as usize;
                    assert!((least..=least + 1).contains(&share.len()));
                    taken.extend(share);
                }
                assert_eq!(taken, Vec::from_iter(0..cell_count));
            }
        }
    }
}
