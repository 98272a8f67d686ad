//! The rows and columns of tiles that a network is placed on.

use std::fmt;

use crate::error::{Error, Parameter, in_range};

/// The most rows or columns: as many as a placement has nodes, so that they can stand in one line.
const MAX_SIDE: u64 = super::MAX_NODES;

/// A rectangle of tiles. It displays as `16x16`, with the rows first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: u64,
    columns: u64,
}

impl Grid {
    /// **Limits.** Each side is from 1 to 16,384, else [`Error::OutOfRange`].
    pub fn new(rows: u64, columns: u64) -> Result<Self, Error> {
        in_range(Parameter::Grid.as_in("grid's number of rows"), rows, 1, MAX_SIDE)?;
        in_range(Parameter::Grid.as_in("grid's number of columns"), columns, 1, MAX_SIDE)?;
        Ok(Grid { rows, columns })
    }

    /// The number of rows.
    pub fn rows(self) -> u64 {
        self.rows
    }

    /// The number of columns.
    pub fn columns(self) -> u64 {
        self.columns
    }

    pub(crate) fn tile_count(self) -> u64 {
        self.rows * self.columns
    }

    /// This grid, turned if it has fewer rows than columns.
    pub(super) fn upright(self) -> Grid {
        Grid { rows: self.rows.max(self.columns), columns: self.rows.min(self.columns) }
    }

    /// The part of this grid that has room for `n` nodes and the least perimeter.
    pub(super) fn squarest_part(self, n: u64) -> Grid {
        let parts = (1..=self.rows.min(n)).map(|rows| Grid { rows, columns: n.div_ceil(rows) });
        parts
            .filter(|part| part.columns <= self.columns)
            .min_by_key(|part| (part.rows + part.columns, part.tile_count()))
            .expect("the whole grid has room")
    }

    /// The tiles whose row and column add up to at most `distance`.
    pub(super) fn tiles_near_corner(self, distance: u64) -> u64 {
        (0..self.rows.min(distance + 1)).map(|row| self.columns.min(distance + 1 - row)).sum()
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.rows, self.columns)
    }
}
