//! Skew lattices, for undirected networks: a shape that goes back to R. R. Lewis's families of large
//! circulants.
//!
//! Take a matrix that is a diagonal plus an antisymmetric part, with an even sum in each column. Give
//! each row `i` a sign `σᵢ`. Half the sum of the signed rows is then a vector `v` of hop counts, and
//! `Σ σᵢvᵢ` is half the trace, since the antisymmetric part cancels.
//!
//! The same signs pick one face of the ball of radius D: the routes `x` with `Σ σᵢxᵢ = D` in which no
//! `xᵢ` has the sign opposite to `σᵢ`. The trace is chosen so that a copy of the ball around `v` begins
//! one hop beyond that face, with no gap and no overlap.
//!
//! - For an even degree every such `v` leads to node 0, and the copy has the radius D. So half the
//!   trace is D + 1 + D, and the trace is 4D + 2.
//! - For an odd degree every `v` leads to node n/2. The step n/2 takes one hop, which leaves the copy
//!   the radius D − 1. So half the trace is D + 1 + (D − 1), and the trace is 4D.
//!
//! The antisymmetric part slides the copies along the faces, which raises the determinant until holes
//! open. None opens while that part is [unimodular](super::unimodular) across every cut, and each
//! diagonal entry is at least the number of other entries in its row that are not 0. `docs/records.md`
//! has the argument. So a matrix is judged in microseconds, however many nodes its network has. Neither
//! this test nor a float decides a result: every proposal is measured exactly.

use super::unimodular::SignMatrix;
use crate::arithmetic::{Random, gcd};
use crate::search::heuristic::cofactors;
use crate::search::heuristic::covering::Proposal;
use crate::search::{MAX_STEPS, Search};

/// So many bases of a lattice are tried for steps. More would miss fewer rings, but waste more on the
/// lattices that have none.
const BASES_TRIED: usize = 8;

/// A basis adds a row to each other one up to this many times, either way. More gives more bases,
/// but larger rounding errors.
const MOST_ADDED_TIMES: u64 = 6;

/// A way to change a matrix that keeps its trace, its antisymmetry and the parity of each column.
#[derive(Clone, Copy)]
enum Change {
    /// Moves 2 from one entry of the diagonal to another.
    Transfer,
    /// Slides one pair of opposite entries to or from 0, and moves 1 along the diagonal to mend the
    /// two columns.
    Slide,
    /// Slides three pairs that form a triangle, so that each column changes twice.
    Triangle,
    /// Swaps a pair of opposite entries.
    Flip,
}

/// A change is drawn from this list. Slides come most often, since they are the smallest changes of
/// the size, and transfers least, since they are the largest changes of the diagonal.
const CHANGES: [Change; 8] = [
    Change::Transfer,
    Change::Slide,
    Change::Slide,
    Change::Slide,
    Change::Triangle,
    Change::Triangle,
    Change::Flip,
    Change::Flip,
];

/// A row of such a matrix. The entries past the last column are 0.
type Row = [f64; MAX_STEPS];

/// Such a matrix, with a row and a column for each step but n/2.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct SkewMatrix {
    steps: usize,
    /// Whether the degree is odd.
    has_half_step: bool,
    diagonal: [i16; MAX_STEPS],
    antisymmetric: SignMatrix,
}

impl SkewMatrix {
    /// The matrix for this search and radius in which the steps form pairs, with entries of ±1 within
    /// each pair. `None` if the radius is too small to give it a positive diagonal.
    pub fn of_pairs(search: Search, radius: u64) -> Option<Self> {
        let mut antisymmetric = SignMatrix::default();
        for second in (1..search.free_steps).step_by(2) {
            antisymmetric.set_pair(second - 1, second, 1);
        }
        Self::around(antisymmetric, search, radius)
    }

    /// The matrix with the same antisymmetric part for another search and radius, if that search has
    /// at least as many steps and the radius is large enough.
    pub fn refitted(&self, search: Search, radius: u64) -> Option<Self> {
        if search.free_steps < self.steps {
            return None;
        }
        Self::around(self.antisymmetric, search, radius)
    }

    /// Gives an antisymmetric part the positive diagonal whose entries are as even in size as can be.
    fn around(antisymmetric: SignMatrix, search: Search, radius: u64) -> Option<Self> {
        let steps = search.free_steps;
        let trace = if search.half { 4 * radius } else { 4 * radius + 2 };
        let mut diagonal = [0; MAX_STEPS];
        for (index, entry) in diagonal[..steps].iter_mut().enumerate() {
            // This is the least positive entry that makes the sum of its column even.
            *entry = if antisymmetric.entries_in(index) % 2 == 1 { 1 } else { 2 };
        }
        let least_trace: i16 = diagonal.iter().sum();
        let spare = trace.checked_sub(least_trace as u64)?;
        for _ in 0..spare / 2 {
            let least = diagonal[..steps].iter_mut().min().expect("a search has a step");
            *least += 2;
        }
        Some(SkewMatrix { steps, has_half_step: search.half, diagonal, antisymmetric })
    }

    /// Makes one random [`Change`].
    pub fn change(&mut self, random: &mut Random) {
        let count = self.steps;
        let i = random.index(count);
        let k = random.index(count);
        // Any index but `i`.
        let j = (i + 1 + random.index(count - 1)) % count;
        match CHANGES[random.index(CHANGES.len())] {
            Change::Transfer => self.transfer(2, j, i),
            Change::Slide => {
                self.slide(i, j, random);
                self.transfer(1, j, i);
            }
            Change::Triangle if k != i && k != j => {
                self.slide(i, j, random);
                self.slide(j, k, random);
                self.slide(k, i, random);
            }
            // Without a third index, a triangle is a flip too.
            Change::Triangle | Change::Flip => {
                self.antisymmetric.set_pair(i, j, -self.antisymmetric.entry(i, j));
            }
        }
    }

    /// Moves an amount from one entry of the diagonal to another.
    fn transfer(&mut self, amount: i16, from: usize, to: usize) {
        self.diagonal[from] -= amount;
        self.diagonal[to] += amount;
    }

    /// Changes an entry off the diagonal from ±1 to 0, or from 0 to either, and its opposite with it.
    fn slide(&mut self, i: usize, j: usize, random: &mut Random) {
        let is_zero = self.antisymmetric.entry(i, j) == 0;
        let entry = if is_zero { [1, -1][random.index(2)] } else { 0 };
        self.antisymmetric.set_pair(i, j, entry);
    }

    /// Whether the antisymmetric part is unimodular across every cut, given that the one of `before`
    /// is. It adds the pivots that it makes to `pivots`.
    pub fn is_still_unimodular(&self, before: &SkewMatrix, pivots: &mut u64) -> bool {
        self.antisymmetric.is_still_unimodular(&before.antisymmetric, pivots)
    }

    /// The number of nodes that its network would have. `None` unless the diagonal is positive.
    pub fn size(&self) -> Option<u64> {
        if self.diagonal[..self.steps].iter().any(|&entry| entry <= 0) {
            return None;
        }
        // With a positive diagonal every pivot of Gauss's elimination is positive, so no row is swapped.
        let mut rows = self.rows();
        let mut determinant = 1.0;
        for column in 0..self.steps {
            let pivot_row = rows[column];
            determinant *= pivot_row[column];
            for row in &mut rows[column + 1..self.steps] {
                let times = row[column] / pivot_row[column];
                for (entry, pivot_entry) in row.iter_mut().zip(pivot_row) {
                    *entry -= times * pivot_entry;
                }
            }
        }
        let size = if self.has_half_step { determinant } else { determinant / 2.0 };
        Some(size.round() as u64)
    }

    /// The network whose lattice this is, if the lattice's quotient is seen to be a ring. `n` is the
    /// matrix's [`size`](Self::size).
    pub fn network(&self, n: u64, random: &mut Random) -> Option<Proposal> {
        let rows = self.rows();
        let first_row = self.first_row_of_basis(&rows);
        let mut other_rows = [[0.0; MAX_STEPS]; MAX_STEPS];
        let other_rows = &mut other_rows[..self.steps - 1];
        for _ in 0..BASES_TRIED {
            // Adding the first row to the others gives another basis of the same lattice. If its
            // quotient is a ring, then for most bases the cofactors of the first row are its steps.
            for (mixed, row) in other_rows.iter_mut().zip(&rows[1..]) {
                let multiple =
                    random.below(2 * MOST_ADDED_TIMES + 1) as f64 - MOST_ADDED_TIMES as f64;
                for column in 0..MAX_STEPS {
                    mixed[column] = row[column] + multiple * first_row[column];
                }
            }
            let Some(cofactors) = cofactors(other_rows) else { continue };
            let residue = |cofactor: &i64| cofactor.rem_euclid(n as i64) as u64;
            let residues: Vec<u64> = cofactors[..self.steps].iter().map(residue).collect();
            if residues.iter().fold(n, |common, &step| gcd(common, step)) == 1 {
                return Some(Proposal { n, residues });
            }
        }
        None
    }

    /// The whole matrix.
    fn rows(&self) -> [Row; MAX_STEPS] {
        let mut rows = [[0.0; MAX_STEPS]; MAX_STEPS];
        for (index, row) in rows[..self.steps].iter_mut().enumerate() {
            for (column, entry) in row[..self.steps].iter_mut().enumerate() {
                *entry = f64::from(self.antisymmetric.entry(index, column));
            }
            row[index] = f64::from(self.diagonal[index]);
        }
        rows
    }

    /// The row that makes a basis of the lattice together with all rows but the first. For an even
    /// degree that is half the sum of the rows, since it leads to node 0. For an odd degree a half sum
    /// leads to node n/2, and only the sum or difference of two leads to node 0. The rows themselves are
    /// a basis of those, so the first row stays.
    fn first_row_of_basis(&self, rows: &[Row]) -> Row {
        if self.has_half_step {
            return rows[0];
        }
        let mut half_sum = [0.0; MAX_STEPS];
        for row in rows {
            for (sum, entry) in half_sum.iter_mut().zip(row) {
                *sum += entry / 2.0;
            }
        }
        half_sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circulant::Direction::Undirected;
    use crate::oracle;

    /// The matrices along a random walk that keeps them unimodular, each with its network.
    fn walk(degree: usize, radius: u64, moves: usize) -> Vec<(SkewMatrix, Proposal)> {
        let mut random = Random(degree as u64);
        let search = Search::with_degree(degree, Undirected).unwrap();
        let mut matrix = SkewMatrix::of_pairs(search, radius).unwrap();
        let mut rings = Vec::new();
        for _ in 0..moves {
            let mut changed = matrix;
            changed.change(&mut random);
            let Some(n) = changed.size() else { continue };
            if changed.is_still_unimodular(&matrix, &mut 0) {
                matrix = changed;
                rings.extend(matrix.network(n, &mut random).map(|network| (matrix, network)));
            }
        }
        rings
    }

    /// The node that half of a sum of the rows with random signs leads to.
    fn end_of_half_sum(matrix: &SkewMatrix, network: &Proposal, random: &mut Random) -> u64 {
        let mut sum = [0; MAX_STEPS];
        for row in matrix.rows() {
            let sign = [1, -1][random.index(2)];
            for (total, entry) in sum.iter_mut().zip(row) {
                *total += sign * entry as i64;
            }
        }
        let mut end = 0;
        for (total, &step) in sum.iter().zip(&network.residues) {
            end += total / 2 * step as i64;
        }
        end.rem_euclid(network.n as i64) as u64
    }

    #[test]
    fn half_sums_of_the_rows_lead_to_node_0_or_to_its_opposite() {
        let mut random = Random(2);
        let mut rings = 0;
        for degree in 6..=32 {
            let is_odd = degree % 2 == 1;
            for (matrix, network) in walk(degree, 8, 60) {
                let trace: i16 = matrix.diagonal.iter().sum();
                assert_eq!(trace, if is_odd { 32 } else { 34 });
                let expected = if is_odd { network.n / 2 } else { 0 };
                assert_eq!(end_of_half_sum(&matrix, &network, &mut random), expected, "{matrix:?}");
                rings += 1;
            }
        }
        assert!(rings > 300, "{rings}");
    }

    #[test]
    fn a_unimodular_matrix_with_a_dominant_diagonal_leaves_no_hole() {
        let mut rings = 0;
        for degree in 6..=15 {
            for (matrix, network) in walk(degree, 6, 1500) {
                let entries_in = |index| matrix.antisymmetric.entries_in(index) as i16;
                if (0..matrix.steps).any(|index| matrix.diagonal[index] < entries_in(index)) {
                    continue;
                }
                let mut steps = network.residues;
                if matrix.has_half_step {
                    steps.push(network.n / 2);
                }
                let (diameter, _) = oracle::figures(network.n, &steps, false).unwrap();
                assert!(diameter <= 6, "{matrix:?}");
                rings += 1;
            }
        }
        assert!(rings > 500, "{rings}");
    }
}
