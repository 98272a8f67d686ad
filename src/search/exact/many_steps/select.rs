//! Filtering for the hot loops.

/// Appends to `kept` the steps that pass `test`.
///
/// A block is tested before anything is stored. That has no branch to mispredict, and no store
/// whose address waits on a test and so holds up the loads behind it.
#[inline(always)]
pub(super) fn select(steps: &[u32], kept: &mut Vec<u32>, test: impl Fn(u32) -> bool) {
    for block in steps.chunks(64) {
        let mut passed =
            block.iter().rev().fold(0u64, |mask, &step| 2 * mask + u64::from(test(step)));
        kept.extend((0..passed.count_ones()).map(|_| {
            let index = passed.trailing_zeros();
            passed &= passed - 1;
            block[index as usize]
        }));
    }
}
