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
//! open. Floats only propose steps here.

use super::goal::Proposal;
use crate::arithmetic::{Random, gcd};
use crate::search::MAX_STEPS;
use crate::search::heuristic::cofactors;

/// One slide in this many of an entry other than 0 may go either way, and the others go back towards
/// 0. Entries beyond ±1 seldom fit, but are not ruled out.
const FREE_SLIDE_ONE_IN: u64 = 16;

/// So many bases of a lattice are tried for steps. More would miss fewer rings, but waste more on the
/// lattices that have none.
const BASES_TRIED: usize = 4;

/// A basis adds a row to each other one up to this many times, either way. More gives more bases,
/// but larger rounding errors.
const MOST_ADDED_TIMES: u64 = 6;

/// A way to change a matrix that keeps its trace, its antisymmetry and the parity of each column.
#[derive(Clone, Copy)]
enum Change {
    /// Moves 2 from one entry of the diagonal to another.
    Transfer,
    /// Slides one pair of opposite entries, and moves 1 along the diagonal to mend the two columns.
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

/// Such a matrix, with a row and a column for each step but n/2.
#[derive(Debug, Clone)]
pub(super) struct SkewMatrix {
    /// The entries past the last column are 0.
    rows: Vec<[i16; MAX_STEPS]>,
    /// Whether the degree is odd.
    has_half_step: bool,
}

impl SkewMatrix {
    /// The diagonal matrix for this radius whose entries are as even in size as can be.
    pub fn diagonal(steps: usize, has_half_step: bool, radius: u64) -> Self {
        let mut matrix = SkewMatrix { rows: vec![[0; MAX_STEPS]; steps], has_half_step };
        let trace = if has_half_step { 4 * radius } else { 4 * radius + 2 };
        matrix.raise_trace(trace);
        matrix
    }

    /// Makes this a matrix of much the same shape, for a radius that is greater by so many hops.
    pub fn widen(&mut self, hops: u64) {
        self.raise_trace(4 * hops);
    }

    /// Adds an even amount to the diagonal. The entries get 2 each in turns, and the least first.
    fn raise_trace(&mut self, amount: u64) {
        let mut order: Vec<usize> = (0..self.rows.len()).collect();
        order.sort_by_key(|&index| self.rows[index][index]);
        for &index in order.iter().cycle().take(amount as usize / 2) {
            self.rows[index][index] += 2;
        }
    }

    /// Makes one random [`Change`].
    pub fn change(&mut self, random: &mut Random) {
        let count = self.rows.len();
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
                self.rows[i][j] = -self.rows[i][j];
                self.rows[j][i] = -self.rows[j][i];
            }
        }
    }

    /// Moves an amount from one entry of the diagonal to another.
    fn transfer(&mut self, amount: i16, from: usize, to: usize) {
        self.rows[from][from] -= amount;
        self.rows[to][to] += amount;
    }

    /// Changes an entry off the diagonal by 1, and its opposite the other way.
    fn slide(&mut self, i: usize, j: usize, random: &mut Random) {
        let entry = self.rows[i][j];
        let goes_back = entry != 0 && random.below(FREE_SLIDE_ONE_IN) > 0;
        let amount = if goes_back { -entry.signum() } else { [1, -1][random.index(2)] };
        self.rows[i][j] += amount;
        self.rows[j][i] -= amount;
    }

    /// The network whose lattice this is, if its size `is_of_use` and the lattice's quotient is seen
    /// to be a ring. The size 0 must not be of use.
    pub fn network(
        &self,
        is_of_use: impl Fn(u64) -> bool,
        random: &mut Random,
    ) -> Option<Proposal> {
        let count = self.rows.len();
        let first_row = self.first_row_of_basis();
        let mut other_rows = [[0.0; MAX_STEPS]; MAX_STEPS];
        let other_rows = &mut other_rows[..count - 1];
        for _ in 0..BASES_TRIED {
            // Adding the first row to the others gives another basis of the same lattice. If its
            // quotient is a ring, then for most bases the cofactors of the first row are its steps.
            for (mixed, row) in other_rows.iter_mut().zip(&self.rows[1..]) {
                let multiple =
                    random.below(2 * MOST_ADDED_TIMES + 1) as f64 - MOST_ADDED_TIMES as f64;
                for column in 0..MAX_STEPS {
                    mixed[column] = f64::from(row[column]) + multiple * first_row[column];
                }
            }
            let Some(cofactors) = cofactors(other_rows) else { continue };
            let mut determinant = 0;
            for (cofactor, entry) in cofactors.iter().zip(first_row) {
                determinant += cofactor * entry as i64;
            }
            // Every basis has the same determinant, so no other can mend the size.
            let n = determinant.unsigned_abs();
            if !is_of_use(n) || (self.has_half_step && n % 2 == 1) {
                return None;
            }
            let residue = |cofactor: &i64| cofactor.rem_euclid(n as i64) as u64;
            let residues: Vec<u64> = cofactors[..count].iter().map(residue).collect();
            if residues.iter().fold(n, |common, &step| gcd(common, step)) == 1 {
                return Some(Proposal { n, residues });
            }
        }
        None
    }

    /// The row that makes a basis of the lattice together with all rows but the first. For an even
    /// degree that is half the sum of the rows, since it leads to node 0. For an odd degree a half sum
    /// leads to node n/2, and only the sum or difference of two leads to node 0. The rows themselves are
    /// a basis of those, so the first row stays.
    fn first_row_of_basis(&self) -> [f64; MAX_STEPS] {
        if self.has_half_step {
            return self.rows[0].map(f64::from);
        }
        let mut half_sum = [0.0; MAX_STEPS];
        for row in &self.rows {
            for (sum, &entry) in half_sum.iter_mut().zip(row) {
                *sum += f64::from(entry) / 2.0;
            }
        }
        half_sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The node that half of a sum of the rows with random signs leads to.
    fn end_of_half_sum(matrix: &SkewMatrix, network: &Proposal, random: &mut Random) -> u64 {
        let mut sum = [0; MAX_STEPS];
        for row in &matrix.rows {
            let sign = [1, -1][random.index(2)];
            for (total, &entry) in sum.iter_mut().zip(row) {
                *total += sign * i64::from(entry);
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
        for (count, half) in (3..=MAX_STEPS).flat_map(|count| [(count, false), (count, true)]) {
            let mut matrix = SkewMatrix::diagonal(count, half, count as u64);
            for _ in 0..60 {
                matrix.change(&mut random);
                let trace: i16 = (0..count).map(|index| matrix.rows[index][index]).sum();
                assert_eq!(trace as usize, if half { 4 * count } else { 4 * count + 2 });
                let is_of_use = |n| (2..1 << 30).contains(&n);
                let Some(network) = matrix.network(is_of_use, &mut random) else { continue };
                let expected = if half { network.n / 2 } else { 0 };
                assert_eq!(end_of_half_sum(&matrix, &network, &mut random), expected, "{matrix:?}");
                rings += 1;
            }
        }
        assert!(rings > 300, "{rings}");
    }
}
