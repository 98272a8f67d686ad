//! Classes and lattices, from their definitions. Nothing here uses the library.

use num_bigint::BigInt;
use num_integer::gcd;

/// The distinct nonzero steps of `unit · steps`, in increasing order.
pub fn image(n: u64, steps: &[u64], directed: bool, unit: u64) -> Vec<u64> {
    let mut image = Vec::new();
    for &step in steps {
        let product = (u128::from(step) * u128::from(unit) % u128::from(n)) as u64;
        if product != 0 {
            image.push(if directed { product } else { product.min(n - product) });
        }
    }
    image.sort_unstable();
    image.dedup();
    image
}

/// The least image under any unit.
pub fn least_image(n: u64, steps: &[u64], directed: bool) -> Vec<u64> {
    let units = (1..=n).filter(|&unit| gcd(unit, n) == 1);
    units.map(|unit| image(n, steps, directed, unit)).min().unwrap()
}

/// The Gram matrix of independent rows, after Bareiss's elimination.
///
/// Entry `[j][j]` is the Gram determinant of the rows up to `j`. For `i > j`, entry `[i][j]` is that
/// times the Gram–Schmidt coefficient of row `i` along row `j`.
pub fn gram_minors(rows: &[Vec<i64>]) -> Vec<Vec<BigInt>> {
    let dot = |a: &[i64], b: &[i64]| a.iter().zip(b).map(|(&x, &y)| BigInt::from(x) * y).sum();
    let mut minors: Vec<Vec<BigInt>> =
        rows.iter().map(|a| rows.iter().map(|b| dot(a, b)).collect()).collect();
    let mut previous = BigInt::from(1);
    for pivot in 0..rows.len() {
        for i in pivot + 1..rows.len() {
            for j in pivot + 1..rows.len() {
                let kept = &minors[i][j] * &minors[pivot][pivot];
                let taken = &minors[i][pivot] * &minors[pivot][j];
                minors[i][j] = (kept - taken) / &previous;
            }
        }
        previous = minors[pivot][pivot].clone();
    }
    minors
}
