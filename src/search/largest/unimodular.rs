//! Tests whether an antisymmetric matrix is *unimodular across every cut*: whether each square
//! submatrix whose rows and columns have no index in common has the determinant 0, 1 or −1.
//!
//! A pivot on an entry of ±1 leaves a smaller matrix, whose determinants are, up to their signs, those
//! of the submatrices that hold the pivot. So the test pivots again and again, and fails as soon as
//! it meets an entry of ±2.

use crate::search::MAX_STEPS;

/// A set of rows or of columns, with a bit for each.
type Indices = u16;

/// A square matrix with entries of 0, 1 and −1.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct SignMatrix {
    /// For each row, the columns that hold 1.
    plus: [Indices; MAX_STEPS],
    /// For each row, the columns that hold −1.
    minus: [Indices; MAX_STEPS],
}

impl SignMatrix {
    /// The entry in this row and column.
    pub fn entry(&self, row: usize, column: usize) -> i16 {
        if self.plus[row] & bit(column) != 0 {
            1
        } else if self.minus[row] & bit(column) != 0 {
            -1
        } else {
            0
        }
    }

    /// Sets an entry off the diagonal to 0, 1 or −1, and the opposite entry to its negative.
    pub fn set_pair(&mut self, row: usize, column: usize, entry: i16) {
        self.set(row, column, entry);
        self.set(column, row, -entry);
    }

    /// How many entries of a row are not 0.
    pub fn entries_in(&self, row: usize) -> u32 {
        self.support(row).count_ones()
    }

    /// Whether this antisymmetric matrix is unimodular across every cut, given that `before` is.
    /// It adds the pivots that it makes to `pivots`.
    pub fn is_still_unimodular(&self, before: &SignMatrix, pivots: &mut u64) -> bool {
        // Only a submatrix that holds a changed entry can fail. Its transpose has the same determinant
        // but for the sign, so the entry may be taken to lie above the diagonal.
        for row in 0..MAX_STEPS {
            let changed =
                (self.plus[row] ^ before.plus[row]) | (self.minus[row] ^ before.minus[row]);
            for column in members(changed).filter(|&column| column > row) {
                let rest = !bit(row) & !bit(column);
                let passes = if self.entry(row, column) == 0 {
                    // A zero is no pivot, so every submatrix with its row is tested.
                    self.passes_with_row(row, rest, !bit(row), pivots)
                } else {
                    self.passes_with_pivot(row, column, rest, rest, pivots)
                };
                if !passes {
                    return false;
                }
            }
        }
        true
    }

    /// Whether the submatrices pass that have this row, and otherwise only the given rows and columns.
    fn passes_with_row(
        &self,
        row: usize,
        rows: Indices,
        columns: Indices,
        pivots: &mut u64,
    ) -> bool {
        let mut columns = columns & !bit(row);
        for column in members(self.support(row) & columns) {
            // This pivot sees to all submatrices with the column, so the later ones can leave it out.
            columns &= !bit(column);
            if !self.passes_with_pivot(row, column, rows & !bit(column), columns, pivots) {
                return false;
            }
        }
        true
    }

    /// Whether the submatrices pass that hold this entry of ±1, and otherwise only the given rows and
    /// columns.
    fn passes_with_pivot(
        &self,
        pivot_row: usize,
        pivot_column: usize,
        rows: Indices,
        columns: Indices,
        pivots: &mut u64,
    ) -> bool {
        *pivots += 1;
        let mut reduced = *self;
        for row in members(rows) {
            let times = self.entry(row, pivot_column) * self.entry(pivot_row, pivot_column);
            // A row's own column cannot lie across a cut from it.
            if times != 0 && !reduced.subtract_row(row, times, pivot_row, columns & !bit(row)) {
                return false;
            }
        }
        let mut later_rows = rows;
        for row in members(rows) {
            later_rows &= !bit(row);
            if !reduced.passes_with_row(row, later_rows, columns, pivots) {
                return false;
            }
        }
        true
    }

    /// Takes 1 or −1 times the row `other` from a row, in the given columns. It fails if that makes an
    /// entry ±2.
    fn subtract_row(&mut self, row: usize, times: i16, other: usize, columns: Indices) -> bool {
        let mut raised = self.minus[other] & columns;
        let mut lowered = self.plus[other] & columns;
        if times < 0 {
            std::mem::swap(&mut raised, &mut lowered);
        }
        let plus = self.plus[row];
        let minus = self.minus[row];
        self.plus[row] = (plus | raised) & !(minus | lowered);
        self.minus[row] = (minus | lowered) & !(plus | raised);
        plus & raised == 0 && minus & lowered == 0
    }

    /// The columns in which a row is not 0.
    fn support(&self, row: usize) -> Indices {
        self.plus[row] | self.minus[row]
    }

    fn set(&mut self, row: usize, column: usize, entry: i16) {
        self.plus[row] &= !bit(column);
        self.minus[row] &= !bit(column);
        if entry > 0 {
            self.plus[row] |= bit(column);
        } else if entry < 0 {
            self.minus[row] |= bit(column);
        }
    }
}

/// The set of this index alone.
fn bit(index: usize) -> Indices {
    1 << index
}

/// The indices in a set, in increasing order.
fn members(mut indices: Indices) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if indices == 0 {
            return None;
        }
        let least = indices.trailing_zeros() as usize;
        indices &= !bit(least);
        Some(least)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arithmetic::Random;

    /// The determinant of a submatrix, by expansion along its first row.
    fn determinant(matrix: &SignMatrix, rows: Indices, columns: Indices) -> i16 {
        let Some(row) = members(rows).next() else { return 1 };
        let mut sum = 0;
        let mut sign = 1;
        for column in members(columns) {
            let minor = determinant(matrix, rows & !bit(row), columns & !bit(column));
            sum += sign * matrix.entry(row, column) * minor;
            sign = -sign;
        }
        sum
    }

    /// The number of rows of the smallest submatrix across a cut whose determinant is beyond ±1.
    fn smallest_failure(matrix: &SignMatrix, size: usize) -> Option<u32> {
        let mut failures = Vec::new();
        for rows in 0..bit(size) {
            for columns in (0..rows).filter(|columns| rows & columns == 0) {
                if rows.count_ones() == columns.count_ones()
                    && determinant(matrix, rows, columns).abs() > 1
                {
                    failures.push(rows.count_ones());
                }
            }
        }
        failures.into_iter().min()
    }

    #[test]
    fn pivoting_agrees_with_every_determinant() {
        let mut random = Random(5);
        let mut failures_by_rows = [0; 5];
        for size in 2..=8 {
            let mut matrix = SignMatrix::default();
            for _ in 0..150 * size {
                let mut changed = matrix;
                for _ in 0..random.within(1..=3) {
                    let row = random.index(size);
                    let column = (row + 1 + random.index(size - 1)) % size;
                    changed.set_pair(row, column, [0, 0, 1, -1][random.index(4)]);
                }
                let failure = smallest_failure(&changed, size);
                let passes = changed.is_still_unimodular(&matrix, &mut 0);
                assert_eq!(passes, failure.is_none(), "{changed:?}");
                match failure {
                    Some(rows) => failures_by_rows[rows as usize] += 1,
                    None => matrix = changed,
                }
            }
        }
        assert!(!failures_by_rows[2..].contains(&0), "{failures_by_rows:?}");
    }
}
