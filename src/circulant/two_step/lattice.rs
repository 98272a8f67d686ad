//! The lattice `a·i + b·j ≡ 0 (mod n)`, in Hermite normal form.

use crate::arithmetic::{gcd, inverse_mod, mul_mod, sub_mod};

/// The lattice with basis `(period, 0)` and `(−twist, rows)`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lattice {
    /// Hops of `a` that come full circle.
    pub(super) period: u64,
    /// The number of circles that `a` splits the ring into: `period · rows = n`.
    pub(super) rows: u64,
    /// `rows` hops of `b` go as far as this many of `a`.
    pub(super) twist: u64,
    b: u64,
    /// The inverse of `a / rows` modulo `period`.
    inverse: u64,
}

impl Lattice {
    /// For `a, b < n` with `gcd(a, b, n) = 1`.
    pub(crate) fn new(n: u64, a: u64, b: u64) -> Self {
        let rows = gcd(a, n);
        let period = n / rows;
        let inverse = inverse_mod(a / rows, period);
        Lattice { period, rows, twist: mul_mod(b, inverse, period), b, inverse }
    }

    /// The case `a = 1`, for `b < n`.
    #[inline]
    pub(crate) fn with_unit_step(n: u64, b: u64) -> Self {
        Lattice { period: n, rows: 1, twist: b, b, inverse: 1 }
    }

    /// The one point with `i < period` and `j < rows` that reaches `node < n`.
    pub(super) fn point_reaching(&self, node: u64) -> (u64, u64) {
        let n = self.period * self.rows;
        let j = mul_mod(node, inverse_mod(self.b, self.rows), self.rows);
        let rest = sub_mod(node, mul_mod(j, self.b, n), n);
        (mul_mod(rest / self.rows, self.inverse, self.period), j)
    }
}
