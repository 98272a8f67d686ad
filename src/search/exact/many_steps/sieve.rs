//! Rule 6 for three steps: a short relation makes any set lose, which rules out last steps at a few
//! look-ups each.
//!
//! If a vector of the prefix leads to the same node as `j` hops of a last step, the two make a
//! relation. It loses if `j` is within the vector's [reach](super::losers).

use std::sync::Arc;

use super::intervals::Intervals;
use super::losers::{BLOCK_LEN, Losers, SharedLosers};
use super::modulus::Modulus;
use super::select::select;
use crate::search::space::Space;

/// The steps are tested for so many hops before those that have lost are taken out. Fewer hops waste
/// fewer look-ups, and more of them save rounds.
const HOPS_IN_A_ROUND: u32 = 4;

/// Striking out a run's intervals costs about half of what looking up one step does. So it pays if
/// there is one step to test for every two runs.
const RUNS_PER_STEP: usize = 2;

/// One thread's sieve.
pub(super) struct Sieve<'a> {
    space: &'a Space,
    source: &'a SharedLosers,
    /// The relations that lose to some incumbent, perhaps an old one.
    losers: Arc<Losers>,
    /// For each node, the greatest reach of a vector of the prefix that leads there.
    /// A block may run past the last node into a spare end.
    reaches: Vec<u8>,
    ring: Modulus,
    intervals: Intervals,
    /// The steps that have survived so far, and room for those that survive the next look-ups.
    kept: Vec<u32>,
    spare: Vec<u32>,
}

impl<'a> Sieve<'a> {
    /// A sieve with whichever losers the source has at hand.
    pub fn new(space: &'a Space, source: &'a SharedLosers) -> Self {
        Sieve {
            space,
            source,
            losers: source.get(space, u64::MAX),
            reaches: vec![0; space.n as usize + BLOCK_LEN],
            ring: Modulus::new(space.n as u32),
            intervals: Intervals::new(space),
            kept: Vec::new(),
            spare: Vec::new(),
        }
    }

    /// Brings the sieve up to date with an incumbent of this key.
    pub fn refresh(&mut self, bar: u64) {
        if bar < self.losers.bar {
            self.losers = self.source.get(self.space, bar);
        }
    }

    /// Whether the sieve removes most steps. Each losing relation removes about one step in `n`.
    pub fn is_strong(&self) -> bool {
        self.losers.relations >= self.reaches.len()
    }

    /// The last steps that make no losing relation with the two steps of `prefix`.
    pub fn survivors(&mut self, prefix: &[u32], steps: &[u32]) -> &[u32] {
        let prefix: [u32; 2] = prefix.try_into().expect("this sieve is for three steps");
        self.kept.clear();
        self.mark(prefix);
        // A relation of the prefix alone loses more than it would with a hop of the last step.
        if self.reaches[0] > 0 {
            return &self.kept;
        }
        let Losers { greatest_reach, ref runs, struck_hops, .. } = *self.losers;
        self.reaches[0] = greatest_reach;

        let mut tested_hops = 0;
        if prefix[0] == 1 && steps.len() >= runs.len() / RUNS_PER_STEP {
            self.intervals.keep(runs, prefix[1], steps, &mut self.kept);
            tested_hops = struck_hops;
        } else {
            self.kept.extend_from_slice(steps);
        }

        let reaches = self.reaches.as_slice();
        let ring = self.ring;
        // A step passes so many hops from `first` on if no multiple of it is within its reach.
        let passes = |step: u32, first: u32| {
            let fraction = ring.fraction(step);
            let mut position = fraction.wrapping_mul(first.into());
            let mut excess = 0;
            for hops in first..first + HOPS_IN_A_ROUND {
                // The sign bit is set if the reach is at least `hops`.
                excess |= (hops - 1).wrapping_sub(reaches[ring.node_at(position)].into());
                position = position.wrapping_add(fraction);
            }
            excess as i32 >= 0
        };
        for first in (tested_hops + 1..=greatest_reach.into()).step_by(HOPS_IN_A_ROUND as usize) {
            self.spare.clear();
            select(&self.kept, &mut self.spare, |step| passes(step, first));
            std::mem::swap(&mut self.kept, &mut self.spare);
        }
        &self.kept
    }

    /// Fills in the reach at each node for this prefix.
    fn mark(&mut self, prefix: [u32; 2]) {
        let ring = self.ring;
        let reaches = self.reaches.as_mut_slice();
        reaches.fill(0);
        for block in &self.losers.blocks {
            let counts = [block.counts[0], block.counts[1]];
            let first_node = ring.node_of(counts, prefix, block.has_half_hop);
            if prefix[0] == 1 {
                // The block's vectors lead to nodes in a row, which one instruction marks.
                let row = reaches[first_node..].first_chunk_mut::<BLOCK_LEN>();
                let row = row.expect("the spare end has room for a block");
                *row = std::array::from_fn(|index| row[index].max(block.reaches[index]));
            } else {
                for (index, &reach) in block.reaches.iter().enumerate() {
                    let node = ring.reduce(first_node as u32 + index as u32 * prefix[0]);
                    reaches[node] = reaches[node].max(reach);
                }
            }
        }
        // The spare end stands for the first nodes of the ring.
        for place in ring.n..ring.n + BLOCK_LEN as u32 {
            let node = ring.reduce(place);
            reaches[node] = reaches[node].max(reaches[place as usize]);
        }
    }
}
