//! A reduced basis of the hop counts that lead back to node 0, by the LLL algorithm in integers.
//!
//! The Gram determinants reach n², and the algorithm multiplies them in pairs. So 128 bits are too
//! few on the way, although the result fits 64.

use num_bigint::BigInt;
use num_integer::Integer;

use super::Circulant;
use crate::arithmetic::{bezout, mul_mod, sub_mod};
use crate::error::{Error, within_limit};

/// The most steps of a lattice. So many take some hundredths of a second, and the cost grows with
/// the cube.
const MAX_STEPS: u64 = 32;

/// The δ of Lovász's condition, in hundredths. Nearer to 1 gives shorter rows for more swaps, and 99
/// is the usual choice.
const DELTA_PERCENT: u32 = 99;

impl Circulant {
    /// A reduced basis of the hop counts that lead back to node 0.
    ///
    /// There are as many rows as [`steps`](Self::steps), and each has a signed count for every step,
    /// in that order. The determinant is `n` divided by the number of
    /// [`components`](Self::components), up to its sign. The direction makes no difference: two
    /// routes end at the same node exactly if their counts differ by a point of the lattice.
    ///
    /// **Formula.** The basis is LLL-reduced with δ = 99/100, in exact integers, and the first nonzero
    /// count of each row is positive. Its rows are short, but need not be the shortest.
    /// **Limits.** Up to 32 steps, repeats included, else [`Error::TooLarge`].
    /// **Cost.** `O(k³ log n)` operations on integers for `k` steps.
    ///
    /// ```
    /// let network: ringstep::circulant::Circulant = "C(25; 1, 7)".parse()?;
    /// assert_eq!(network.lattice()?, [[4, 3], [3, -4]]);
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn lattice(&self) -> Result<Vec<Vec<i64>>, Error> {
        within_limit("the number of steps for a lattice", self.steps().len() as u64, MAX_STEPS)?;
        let mut basis = Basis::from_triangular(&triangular_basis(self.n(), self.steps()));
        basis.reduce();
        Ok(basis.rows.iter().map(|row| with_positive_lead(row)).collect())
    }
}

/// A basis whose row `i` takes the fewest hops of step `i` that the earlier steps can undo, and none
/// of a later step.
fn triangular_basis(n: u64, steps: &[u64]) -> Vec<Vec<u64>> {
    let mut rows = Vec::new();
    // The steps so far reach the multiples of `common`, and the counts in `route` reach `common`.
    let mut common = n;
    let mut route: Vec<u64> = Vec::new();
    for step in steps.iter().map(|step| step % n) {
        let (divisor, routes, hops) = bezout(common, step);

        // `common / divisor` hops of the step go as far as `step / divisor` routes.
        let undo = |&count: &u64| sub_mod(0, mul_mod(count, step / divisor, n), n);
        let mut row: Vec<u64> = route.iter().map(undo).collect();
        row.push(common / divisor);
        row.resize(steps.len(), 0);
        rows.push(row);

        for count in &mut route {
            *count = mul_mod(*count, routes.rem_euclid(n as i64) as u64, n);
        }
        route.push(hops.rem_euclid(n as i64) as u64);
        common = divisor;
    }
    rows
}

/// A reduced row or its negative, whichever has a positive count first.
fn with_positive_lead(row: &[BigInt]) -> Vec<i64> {
    let narrow = |count| i64::try_from(count).expect("a reduced row is shorter than 3n");
    let counts: Vec<i64> = row.iter().map(narrow).collect();
    let lead = counts.iter().find(|&&count| count != 0).expect("no row of a basis is zero");
    counts.iter().map(|count| count * lead.signum()).collect()
}

/// A basis with its Gram–Schmidt coefficients, scaled so that they are integers and every division
/// is exact.
struct Basis {
    rows: Vec<Vec<BigInt>>,
    /// `gram[i]` is the Gram determinant of the first `i` rows. So the part of row `i` that is
    /// orthogonal to the earlier ones has the squared length `gram[i + 1] / gram[i]`.
    gram: Vec<BigInt>,
    /// `lambda[i][j]` is `gram[j + 1]` times the coefficient μ of row `i` along row `j < i`.
    lambda: Vec<Vec<BigInt>>,
}

impl Basis {
    /// The orthogonal parts of a triangular basis are its diagonal entries.
    fn from_triangular(triangle: &[Vec<u64>]) -> Self {
        let mut basis = Basis { rows: Vec::new(), gram: vec![BigInt::from(1)], lambda: Vec::new() };
        for (i, row) in triangle.iter().enumerate() {
            basis.rows.push(row.iter().map(|&count| BigInt::from(count)).collect());
            basis.lambda.push((0..i).map(|j| &basis.gram[j] * triangle[j][j] * row[j]).collect());
            basis.gram.push(&basis.gram[i] * row[i] * row[i]);
        }
        basis
    }

    fn reduce(&mut self) {
        // The rows before this one are reduced.
        let mut i = 1;
        while i < self.rows.len() {
            self.size_reduce(i, i - 1);
            if self.meets_lovasz_condition(i) {
                for j in (0..i - 1).rev() {
                    self.size_reduce(i, j);
                }
                i += 1;
            } else {
                self.swap_with_previous(i);
                i = (i - 1).max(1);
            }
        }
    }

    /// Takes from row `i` the multiple of row `j < i` that leaves |μ| ≤ 1/2.
    fn size_reduce(&mut self, i: usize, j: usize) {
        let scale = &self.gram[j + 1];
        let doubled: BigInt = &self.lambda[i][j] * 2;
        if doubled.magnitude() <= scale.magnitude() {
            return;
        }
        let multiple = (doubled + scale).div_floor(&(scale * 2));
        self.lambda[i][j] -= &multiple * scale;
        for table in [&mut self.rows, &mut self.lambda] {
            let (earlier, later) = table.split_at_mut(i);
            for (entry, other) in later[0].iter_mut().zip(&earlier[j]) {
                *entry -= &multiple * other;
            }
        }
    }

    /// What `gram[i]` becomes if rows `i − 1` and `i` change places.
    fn gram_after_swap(&self, i: usize) -> BigInt {
        (&self.gram[i - 1] * &self.gram[i + 1] + self.lambda[i][i - 1].pow(2)) / &self.gram[i]
    }

    fn meets_lovasz_condition(&self, i: usize) -> bool {
        self.gram_after_swap(i) * 100 >= &self.gram[i] * DELTA_PERCENT
    }

    fn swap_with_previous(&mut self, i: usize) {
        let new_gram = self.gram_after_swap(i);
        self.rows.swap(i - 1, i);

        // The coefficient between the two rows stays, and those along earlier rows change places.
        let between = self.lambda[i].pop().expect("row i has a coefficient along row i − 1");
        self.lambda.swap(i - 1, i);
        for later in &mut self.lambda[i + 1..] {
            let along_first = &later[i - 1];
            let along_second = &later[i];
            let first = (&self.gram[i - 1] * along_second + &between * along_first) / &self.gram[i];
            let second =
                (&self.gram[i + 1] * along_first - &between * along_second) / &self.gram[i];
            later[i - 1] = first;
            later[i] = second;
        }
        self.lambda[i].push(between);
        self.gram[i] = new_gram;
    }
}
