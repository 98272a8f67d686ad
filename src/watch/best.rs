//! The buttons with a given worst case, found from their tiles.
//!
//! A tile of width `l`, height `h` and notch `x × y` has area `l·h − x·y = n` and diameter
//! `l + h − m − 2` for `m = min(x, y)`. So with `S = diameter + 2` and `z = |x − y|`,
//! `(l − h)² = (S + m)² − 4n − 4m(m + z)`, and few pairs `(m, z)` keep that from being negative.

use crate::arithmetic::bezout;
use crate::circulant::two_step::{Lattice, Tile};

/// The least `k ≥ 1` whose worst case is exactly `diameter ≥ ⌈√(3n)⌉ − 2`.
pub(super) fn least_button(n: u64, diameter: u64) -> Option<u64> {
    let span = diameter + 2;
    // At z = 0, 3·(l − h)² = 4(S² − 3n) − (3m − S)². S stays near √(3n), so S² fits.
    let room = 4 * (span * span - 3 * n);
    let reach = room.isqrt();
    let mut least = None;
    for m in span.saturating_sub(reach).div_ceil(3)..=(span + reach) / 3 {
        let sides = span + m;
        let mut gap_squared = (room - (3 * m).abs_diff(span).pow(2)) / 3;
        // A notch is smaller than its tile, which ends the loop for m = 0.
        for z in 0..sides {
            if let Some(gap) = exact_sqrt(gap_squared)
                && gap < sides
            {
                let long = (sides + gap) / 2;
                let short = (sides - gap) / 2;
                for (l, h) in [(long, short), (short, long)] {
                    for (x, y) in [(m, m + z), (m + z, m)] {
                        if let Some(k) = button(n, (l, h), (x, y))
                            && least.is_none_or(|least| k < least)
                            && Tile::new(&Lattice::with_unit_step(n, k % n)).diameter() == diameter
                        {
                            least = Some(k);
                        }
                    }
                }
            }
            let Some(next) = gap_squared.checked_sub(4 * m) else { break };
            gap_squared = next;
        }
    }
    least
}

/// The `k` from 1 to `n` with `l ≡ y·k` and `x ≡ h·k`, if there is one.
fn button(n: u64, (l, h): (u64, u64), (x, y): (u64, u64)) -> Option<u64> {
    let (common, times_h, times_y) = bezout(h, y);
    let k = i128::from(times_h) * i128::from(x) + i128::from(times_y) * i128::from(l);
    (common == 1).then(|| (k - 1).rem_euclid(n.into()) as u64 + 1)
}

#[inline]
fn exact_sqrt(value: u64) -> Option<u64> {
    /// Bit `r` is set if `r` is a square modulo `modulus`.
    const fn squares(modulus: u64) -> u64 {
        let mut mask = 0;
        let mut root = 0;
        while root < modulus {
            mask |= 1 << (root * root % modulus);
            root += 1;
        }
        mask
    }
    // Few residues are squares, so these three masks spare most values the square root.
    let plausible = (const { squares(64) } >> (value % 64))
        & (const { squares(63) } >> (value % 63))
        & (const { squares(55) } >> (value % 55));
    if plausible & 1 == 0 {
        return None;
    }
    let root = value.isqrt();
    (root * root == value).then_some(root)
}
