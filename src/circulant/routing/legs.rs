//! The rings that one step forms, and the classes of virtual channel along them.
//!
//! A route's hops of one step are a *leg*. The least node of each ring is *marked*. A leg that passes
//! through a marked node takes class 0 up to it and class 1 after it; any other keeps one class
//! throughout. `docs/networks.md` proves that no cycle of waiting can form.

use crate::arithmetic::{gcd, inverse_mod, mul_mod};

/// The links of one step: `count` rings of `length` nodes.
#[derive(Debug, Clone, Copy)]
pub(in crate::circulant) struct Rings {
    pub step: u64,
    pub count: u64,
    pub length: u64,
    /// A node's place on its ring is `node / count` times this, modulo `length`.
    pub inverse: u64,
}

impl Rings {
    pub fn new(n: u64, step: u64) -> Self {
        let step = step % n;
        let count = gcd(step, n);
        Rings { step, count, length: n / count, inverse: inverse_mod(step / count, n / count) }
    }

    /// How many hops in that direction lead from this node to the next marked one.
    pub fn hops_to_mark(&self, node: u64, is_forwards: bool) -> u64 {
        let place = mul_mod(node / self.count, self.inverse, self.length);
        if is_forwards || place == 0 { self.length - place } else { place }
    }
}

/// The class of the legs that pass through no mark. It only spreads them over the buffers.
pub(super) fn free_class(offset: u64) -> u8 {
    (offset.count_ones() % 2) as u8
}
