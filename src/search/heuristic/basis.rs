//! Bases of the lattice of hop counts that lead back to node 0. They only propose steps, so floats
//! will do. No operation here differs by machine.

/// Two rows are swapped if that shrinks the squared length of the earlier one below this share.
/// Nearer to 1 gives a shorter basis, after more swaps.
const LOVASZ_FACTOR: f64 = 0.99;

/// Rounding errors could keep a reduction from ending, and any basis will do, so it ends after this
/// many passes.
const MAX_REDUCTION_PASSES: usize = 1000;

/// A pivot below this is taken for a 0 with a rounding error.
const LEAST_PIVOT: f64 = 1e-6;

/// Cofactors must be below this. Larger ones would be spoilt by rounding errors, and their products
/// with a row could overflow.
const COFACTOR_LIMIT: f64 = 1e12;

/// The rows that span a lattice. A row has a hop count for each step.
pub(super) type Basis = Vec<Vec<f64>>;

/// Hop counts, and a number that is congruent to the node which they lead to.
struct Route {
    hops: Vec<f64>,
    end: i64,
}

/// A short basis of the hop counts that lead to node 0 modulo `n`.
pub(super) fn reduced_basis(n: u64, steps: &[u64]) -> Basis {
    let mut basis = Basis::new();
    // This route ends at the greatest common divisor of `n` and the steps so far.
    let mut pivot = Route { hops: vec![0.0; steps.len()], end: n as i64 };
    for (index, &step) in steps.iter().enumerate() {
        let mut route = Route { hops: vec![0.0; steps.len()], end: (step % n) as i64 };
        route.hops[index] = 1.0;
        // Euclid's algorithm on the two ends leaves a route that ends at node 0.
        while route.end != 0 {
            let times = pivot.end / route.end;
            pivot.end -= times * route.end;
            subtract(&mut pivot.hops, times as f64, &route.hops);
            std::mem::swap(&mut pivot, &mut route);
        }
        basis.push(route.hops);
        reduce(&mut basis);
        // A short pivot keeps the next step's hop counts small enough to be exact.
        for row in basis.iter().rev() {
            let times = coefficient(&pivot.hops, row).round();
            subtract(&mut pivot.hops, times, row);
        }
    }
    basis
}

/// The inner product.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The multiple of `axis` that is nearest to `row`.
fn coefficient(row: &[f64], axis: &[f64]) -> f64 {
    dot(row, axis) / dot(axis, axis)
}

/// Takes a multiple of `other` from `row`.
fn subtract(row: &mut [f64], times: f64, other: &[f64]) {
    for (entry, other_entry) in row.iter_mut().zip(other) {
        *entry -= times * other_entry;
    }
}

/// The part of a row that is at right angles to these orthogonal axes.
fn orthogonal_part(row: &[f64], axes: &[Vec<f64>]) -> Vec<f64> {
    let mut part = row.to_vec();
    for axis in axes {
        let times = coefficient(&part, axis);
        subtract(&mut part, times, axis);
    }
    part
}

/// The reduction of Lenstra, Lenstra and Lovász.
fn reduce(basis: &mut Basis) {
    // The rows before this place are reduced.
    let mut place = 1;
    for _ in 0..MAX_REDUCTION_PASSES {
        let (earlier, later) = basis.split_at_mut(place);
        let Some(row) = later.first_mut() else { return };

        // Gram–Schmidt orthogonalisation of the earlier rows.
        let mut axes = Vec::new();
        for earlier_row in earlier.iter() {
            axes.push(orthogonal_part(earlier_row, &axes));
        }
        // Size reduction.
        for (earlier_row, axis) in earlier.iter().zip(&axes).rev() {
            let times = coefficient(row, axis).round();
            subtract(row, times, earlier_row);
        }
        // Lovász's condition compares the last axis with what a swap would make of it.
        let last_axis = &axes[place - 1];
        let swapped_axis = orthogonal_part(row, &axes[..place - 1]);
        if dot(&swapped_axis, &swapped_axis) < LOVASZ_FACTOR * dot(last_axis, last_axis) {
            basis.swap(place - 1, place);
            place = (place - 1).max(1);
        } else {
            place += 1;
        }
    }
}

/// Up to their common sign, the cofactors of one more row below these, by Gauss–Jordan elimination,
/// which overwrites the rows. With `k` rows, only the first `k + 1` columns count.
///
/// `None` if the last of those cofactors is 0, or if any is too large.
pub(in crate::search) fn cofactors<const N: usize>(rows: &mut [[f64; N]]) -> Option<[i64; N]> {
    let count = rows.len();
    // The determinant of the first `count` columns, which is the last cofactor.
    let mut minor = 1.0;
    for column in 0..count {
        let magnitude = |index: usize| rows[index][column].abs();
        let largest = (column..count).max_by(|&a, &b| magnitude(a).total_cmp(&magnitude(b)));
        rows.swap(column, largest.expect("the column's own row is among them"));
        let pivot_row = rows[column];
        let pivot = pivot_row[column];
        if pivot.abs() < LEAST_PIVOT {
            return None;
        }
        minor *= pivot;
        for (index, row) in rows.iter_mut().enumerate() {
            if index != column {
                let times = row[column] / pivot;
                subtract(row, times, &pivot_row);
            }
        }
    }
    // The cofactors are at right angles to every row, and each row has only two entries left.
    let mut cofactors = [0; N];
    for (index, row) in rows.iter().enumerate() {
        cofactors[index] = whole_cofactor(-minor * row[count] / row[index])?;
    }
    cofactors[count] = whole_cofactor(minor)?;
    Some(cofactors)
}

/// The nearest integer, if it is within the limit.
fn whole_cofactor(value: f64) -> Option<i64> {
    let rounded = value.round();
    (rounded.abs() < COFACTOR_LIMIT).then_some(rounded as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cofactors_of_two_rows_are_their_cross_product() {
        let found = cofactors(&mut [[1.0, 2.0, 3.0], [4.0, -5.0, 7.0]]).unwrap();
        assert!(found == [29, 5, -13] || found == [-29, -5, 13], "{found:?}");
    }

    #[test]
    fn a_zero_minor_or_a_huge_one_gives_no_cofactors() {
        assert_eq!(cofactors(&mut [[1.0, 2.0, 3.0], [2.0, 4.0, 7.0]]), None);
        assert_eq!(cofactors(&mut [[1e7, 0.0, 1.0], [0.0, 1e7, 1.0]]), None);
    }

    #[test]
    fn a_reduced_basis_is_short_and_spans_the_lattice() {
        for (n, steps) in [
            (1_000_000, &[1, 4567, 345_679][..]),
            (5040, &[16, 315, 1001, 2222]),
            (99_991, &[3, 58, 1200, 7777, 40_001]),
        ] {
            let basis = reduced_basis(n, steps);
            let steps: Vec<f64> = steps.iter().map(|&step| step as f64).collect();
            for row in &basis {
                assert_eq!(dot(row, &steps) % n as f64, 0.0, "{row:?} must lead to node 0");
            }
            let product_of_lengths: f64 = basis.iter().map(|row| dot(row, row).sqrt()).product();
            assert!(product_of_lengths < 2.0 * n as f64, "{basis:?}");

            // Rows of the lattice span all of it exactly if their determinant is n.
            let mut other_rows = vec![[0.0; 5]; basis.len() - 1];
            for (padded, row) in other_rows.iter_mut().zip(&basis[1..]) {
                padded[..row.len()].copy_from_slice(row);
            }
            let cofactors = cofactors(&mut other_rows).unwrap().map(|cofactor| cofactor as f64);
            assert_eq!(dot(&cofactors, &basis[0]).abs(), n as f64);
        }
    }
}
