//! Counts the nodes that last steps miss in the eight [lanes](super::lanes), until they are too many.

use super::lanes::{Contender, LANES, LaneBalls, Lanes, window};
use super::vector::{LOW_BITS, Vector};

/// A word with the top bit of each byte set.
const TOP_BITS: u64 = 0x8080_8080_8080_8080;

/// A last step, and how many more nodes it may miss in each lane.
#[derive(Clone, Copy)]
pub struct MissBudget {
    step: u32,
    /// A byte for each lane: 128 and that number, or less than 128 once it has missed too many.
    allowances: u64,
}

impl MissBudget {
    /// The step once it has missed more nodes: a byte for each lane, of at most 128.
    #[inline(always)]
    fn after_missing(self, missed: u64) -> Self {
        // With its top bit set, no byte borrows from the next.
        let reduced = (self.allowances | TOP_BITS) - missed;
        // A lane that was out stays out.
        let allowances = reduced & (self.allowances | !TOP_BITS);
        MissBudget { step: self.step, allowances }
    }

    /// The step, and the lanes in which it has stayed within its allowance.
    fn contender(self) -> Contender {
        let mut lanes = 0;
        for (lane, byte) in self.allowances.to_le_bytes().into_iter().enumerate() {
            lanes |= (byte >> 7) << lane;
        }
        Contender { step: self.step, lanes }
    }
}

impl Lanes {
    /// Replaces `kept` by those of `steps` with which the greatest ball of some lane is not seen to miss
    /// more nodes than the lane's allowance, which is below 128. `counted` is room for a list.
    ///
    /// A node and its mirror image count as one, and the nodes that do not fill a last window are not seen.
    pub fn keep_within(
        &self,
        balls: &LaneBalls,
        allowances: [u8; LANES],
        steps: &[u32],
        counted: &mut Vec<MissBudget>,
        kept: &mut Vec<Contender>,
    ) {
        let allowances = u64::from_le_bytes(allowances);
        assert!(self.holds(balls) && allowances & TOP_BITS == 0);
        assert!((steps.iter().copied().fold(0, u32::max) as usize) < self.n);
        counted.clear();
        counted.extend(
            steps.iter().map(|&step| MissBudget { step, allowances: allowances | TOP_BITS }),
        );
        // SAFETY: the routines were chosen for this processor, `balls` has all rows, and the steps
        // are residues.
        unsafe { (self.routines.count_misses)(self, balls, counted) }
        kept.clear();
        kept.extend(counted.iter().map(|step| step.contender()));
    }
}

/// Removes the steps that miss too many nodes in every lane. See [`Lanes::keep_within`].
///
/// # Safety
/// The processor has the instructions of `V`, the balls have all rows, and each step is below `n`.
#[inline(always)]
pub(super) unsafe fn count<V: Vector>(
    lanes: &Lanes,
    balls: &LaneBalls,
    steps: &mut Vec<MissBudget>,
) {
    // Routes to node n/2 come in mirror pairs, so it is the likeliest to be missed, and comes first.
    let mut start = lanes.n.div_ceil(2);
    // A count must not see a node twice, or its mirror image.
    for _ in 0..lanes.distinct_nodes() / V::BYTES {
        // Which steps stay follows no pattern. So each is written, without a branch, and one that is
        // out is overwritten by the next. They are counted first, so that no load waits for that.
        for counted in steps.iter_mut() {
            // SAFETY: the caller's promise, and `start` is a node.
            let window = unsafe { window::<V>(lanes, balls, start, counted.step as usize) };
            *counted = counted.after_missing(missed_nodes(window));
        }
        let mut kept = 0;
        for index in 0..steps.len() {
            let counted = steps[index];
            steps[kept] = counted;
            kept += usize::from(counted.allowances & TOP_BITS != 0);
        }
        steps.truncate(kept);
        if kept == 0 {
            return;
        }
        start = (start + V::BYTES) % lanes.n;
    }
}

/// For each lane a byte with the number of nodes that it misses.
#[inline(always)]
fn missed_nodes<V: Vector>(mut window: V) -> u64 {
    let mut reached = 0;
    for _ in 0..LANES {
        // The top bits are the last lane at first, and doubling brings up the one before.
        reached = (reached << 8) | u64::from(window.count_top_bits());
        window = window.add(window);
    }
    LOW_BITS * V::BYTES as u64 - reached
}
