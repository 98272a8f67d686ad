//! Bases of the lattice of hop counts that lead back to node 0. They only propose steps, so floats
//! will do. No operation here differs by machine.

pub(super) type Basis = Vec<Vec<f64>>;

/// A short basis of the hop counts that lead to node 0 modulo `n`.
pub(super) fn reduced_basis(n: u64, steps: &[u64]) -> Basis {
    // Euclid's algorithm on the nodes that the rows reach, starting from single hops and a whole lap.
    let unit = |index: usize| {
        (0..steps.len()).map(|own| f64::from(u8::from(own == index))).collect::<Vec<_>>()
    };
    let (mut pivot, mut basis): ((i64, Vec<f64>), Basis) =
        ((n as i64, vec![0.0; steps.len()]), Vec::new());
    for (index, &step) in steps.iter().enumerate() {
        let mut row = ((step % n) as i64, unit(index));
        while row.0 != 0 {
            let times = pivot.0 / row.0;
            pivot.0 -= times * row.0;
            subtract(&mut pivot.1, times as f64, &row.1);
            std::mem::swap(&mut pivot, &mut row);
        }
        basis.push(row.1);
        reduce(&mut basis);
        basis.iter().rev().for_each(|own| shorten(&mut pivot.1, own));
    }
    basis
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn subtract(row: &mut [f64], times: f64, other: &[f64]) {
    row.iter_mut().zip(other).for_each(|(entry, other)| *entry -= times * other);
}

fn shorten(row: &mut [f64], other: &[f64]) {
    subtract(row, (dot(row, other) / dot(other, other)).round(), other);
}

/// The reduction of Lenstra, Lenstra and Lovász.
fn reduce(basis: &mut Basis) {
    let mut place = 1;
    // Rounding errors could keep it from ending, and any basis will do.
    for _ in 0..1000 {
        if place >= basis.len() {
            return;
        }
        let mut upright: Basis = Vec::new();
        for index in 0..=place {
            let mut row = basis[index].clone();
            for (own, axis) in basis.iter().zip(&upright).rev().filter(|_| index == place) {
                let times = (dot(&row, axis) / dot(axis, axis)).round();
                subtract(&mut row, times, own);
            }
            basis[index].clone_from(&row);
            // The last row keeps its part along the one before it, for the comparison below.
            for axis in upright.iter().take(if index == place { place - 1 } else { index }) {
                let times = dot(&row, axis) / dot(axis, axis);
                subtract(&mut row, times, axis);
            }
            upright.push(row);
        }
        if dot(&upright[place], &upright[place])
            < 0.99 * dot(&upright[place - 1], &upright[place - 1])
        {
            basis.swap(place - 1, place);
            place = (place - 1).max(1);
        } else {
            place += 1;
        }
    }
}

/// Up to their sign, the cofactors of one more row below these, by elimination.
pub(in crate::search) fn cofactors<const N: usize>(rows: &mut [[f64; N]]) -> Option<[i64; N]> {
    let (count, mut minor) = (rows.len(), 1.0);
    for column in 0..count {
        let pivot = (column..count)
            .max_by(|&a, &b| rows[a][column].abs().total_cmp(&rows[b][column].abs()))?;
        rows.swap(column, pivot);
        let own = rows[column];
        if own[column].abs() < 1e-6 {
            return None;
        }
        minor *= own[column];
        for index in (0..count).filter(|&index| index != column) {
            let times = rows[index][column] / own[column];
            subtract(&mut rows[index], times, &own);
        }
    }
    let mut cofactors = [0; N];
    for index in 0..=count {
        let exact = rows.get(index).map_or(minor, |row| -minor * row[count] / row[index]);
        cofactors[index] = Some(exact.round()).filter(|cofactor| cofactor.abs() < 1e12)? as i64;
    }
    Some(cofactors)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reduced_basis_is_short_and_spans_the_lattice() {
        for (n, steps) in [
            (1_000_000, &[1, 4567, 345_679][..]),
            (5040, &[16, 315, 1001, 2222]),
            (99_991, &[3, 58, 1200, 7777, 40_001]),
        ] {
            let basis = reduced_basis(n, steps);
            let exact: Vec<f64> = steps.iter().map(|&step| step as f64).collect();
            assert!(basis.iter().all(|row| dot(row, &exact) % n as f64 == 0.0));
            assert!(basis.iter().map(|row| dot(row, row).sqrt()).product::<f64>() < 2.0 * n as f64);
            let mut rows: Vec<[f64; 5]> = basis[1..]
                .iter()
                .map(|row| std::array::from_fn(|at| row.get(at).copied().unwrap_or(0.0)))
                .collect();
            let determinant = cofactors(&mut rows)
                .map(|cofactors| dot(&cofactors.map(|own| own as f64), &basis[0]).abs());
            assert!(determinant.is_none_or(|determinant| determinant == n as f64));
        }
    }
}
