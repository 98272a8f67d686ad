//! Rule 6 after a first step of 1: the last steps that lose lie in intervals, which are struck out whole.
//!
//! Vectors that differ only in their count of the step 1 lead to nodes in a row. The steps `t` for which
//! `j·t` falls on that row form an interval in each of `j` turns of the ring. For a small `j` the
//! intervals are few and long, so striking them out costs far less than a look-up for each step.

use super::losers::Block;
use super::modulus::Modulus;
use super::select::select;
use crate::search::space::Space;

/// The most steps in an interval, so that it fits a word wherever in a byte it starts.
const LONGEST_INTERVAL: u32 = 57;

/// Vectors of counts for the steps 1 and `b`, whose first count rises by 1 from each to the next. Each
/// makes a losing relation with so many hops of the last step.
pub(super) struct LosingRun {
    /// The first of the vectors.
    counts: [i32; 2],
    has_half_hop: bool,
    len: u32,
    hops: u32,
}

/// The runs of these blocks' vectors, for each number of hops of the last step up to `most_hops`.
pub(super) fn losing_runs(blocks: &[Block], most_hops: u32) -> Vec<LosingRun> {
    let mut runs: Vec<LosingRun> = Vec::new();
    for hops in 1..=most_hops {
        for block in blocks {
            for (index, &reach) in block.reaches.iter().enumerate() {
                if u32::from(reach) < hops {
                    continue;
                }
                let counts = [block.counts[0] + index as i32, block.counts[1]];
                let single = LosingRun { counts, has_half_hop: block.has_half_hop, len: 1, hops };
                match runs.last_mut() {
                    Some(run) if run.can_go_on_with(&single) => run.len += 1,
                    _ => runs.push(single),
                }
            }
        }
    }
    runs
}

impl LosingRun {
    /// Whether `next` starts where this run ends, and there is room for one more vector.
    fn can_go_on_with(&self, next: &LosingRun) -> bool {
        next.counts == [self.counts[0] + self.len as i32, self.counts[1]]
            && next.has_half_hop == self.has_half_hop
            && next.hops == self.hops
            && self.len < LONGEST_INTERVAL * self.hops
    }
}

/// One thread's room for striking out steps.
pub(super) struct Intervals {
    ring: Modulus,
    n: u32,
    max_step: u32,
    /// A bit for each step, and for the numbers beyond them that the last turn of the ring reaches.
    struck: Vec<u8>,
}

impl Intervals {
    /// Room for the steps of this space.
    pub fn new(space: &Space) -> Self {
        let n = space.n as u32;
        Intervals {
            ring: Modulus::new(n),
            n,
            max_step: space.max_step() as u32,
            struck: Vec::new(),
        }
    }

    /// Appends to `kept` those of `steps` that are in no interval of these runs, after the steps 1 and
    /// `second`. If a row wraps round node 0, its part after that node is not struck in the first turn.
    /// That only keeps a few more steps.
    pub fn keep(&mut self, runs: &[LosingRun], second: u32, steps: &[u32], kept: &mut Vec<u32>) {
        self.struck.clear();
        self.struck.resize((self.max_step + self.n) as usize / 8 + 2 * size_of::<u64>(), 0);
        for runs in runs.chunk_by(|left, right| left.hops == right.hops) {
            self.strike(runs, second);
        }
        let struck = self.struck.as_slice();
        select(steps, kept, |step| struck[step as usize / 8] >> (step % 8) & 1 == 0);
    }

    /// Strikes out the intervals of some runs that have the same number of hops.
    fn strike(&mut self, runs: &[LosingRun], second: u32) {
        let hops = runs[0].hops;
        let turns = (hops * self.max_step).div_ceil(self.n);
        // Dividing through the reciprocal is exact while the number times `hops` fits 32 bits.
        let greatest_number = turns * self.n + LONGEST_INTERVAL * hops + hops;
        assert!(greatest_number.checked_mul(hops).is_some(), "the struck hops are few");
        let reciprocal = (1u64 << 32).div_ceil(hops.into());
        let divide_rounding_up =
            |number: u32| ((u64::from(number + hops - 1) * reciprocal) >> 32) as u32;
        for run in runs {
            let mut row_start = self.ring.node_of(run.counts, [1, second], run.has_half_hop) as u32;
            for _ in 0..turns {
                let first = divide_rounding_up(row_start);
                let count = divide_rounding_up(row_start + run.len) - first;
                let bits = ((1u64 << count) - 1) << (first % 8);
                let bytes = self.struck[first as usize / 8..].first_chunk_mut();
                let bytes = bytes.expect("there is room for the last turn");
                *bytes = (u64::from_le_bytes(*bytes) | bits).to_le_bytes();
                row_start += self.n;
            }
        }
    }
}
