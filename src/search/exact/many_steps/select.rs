//! Filtering for the hot loops.

use crate::search::kernel::take_lowest_bit;

/// Appends to `kept` the steps that pass `test`.
///
/// A block is tested before anything is stored. That has no branch to mispredict, and no store
/// whose address waits on a test and so holds up the loads behind it. For the same reason a test
/// should join its conditions with `&` and `|`, which do not branch.
#[inline(always)]
pub(super) fn select(steps: &[u32], kept: &mut Vec<u32>, test: impl Fn(u32) -> bool) {
    for block in steps.chunks(64) {
        // Bit `i` tells whether step `i` of the block passes.
        let mut passed = 0u64;
        for &step in block.iter().rev() {
            passed = (passed << 1) | u64::from(test(step));
        }
        // With the count known, `kept` checks its room once for the whole block.
        let count = passed.count_ones() as usize;
        let next_passed = || block[take_lowest_bit(&mut passed)];
        kept.extend(std::iter::repeat_with(next_passed).take(count));
    }
}
