//! Rule 7, second part: the pairs that pass the test of their gains get their ball counted.
//!
//! That test takes every route with hops of both steps to reach a new node. Where the two are the last
//! steps and the radius is small, counting such routes costs less than building the balls of the
//! longer prefix, as rule 5 would.

use super::Tables;
use super::overlaps::{Account, Overlaps};
use super::prefix::Prefix;
use super::shortcut::Shortcut;
use crate::search::kernel::{PairCounter, PairList};

/// What a level has found out about its viable steps.
#[derive(Clone, Copy)]
pub(super) struct ViableSteps<'a> {
    pub steps: &'a [u32],
    pub accounts: &'a [Account],
    /// The sizes of the prefix's own balls, by radius.
    pub prefix_sizes: &'a [u32],
}

/// One thread's room for counting the balls of pairs.
pub(super) struct PairCount {
    counter: PairCounter,
    sizes: Vec<u32>,
}

impl PairCount {
    /// Room for the steps of these tables.
    pub fn new(tables: &Tables) -> Self {
        PairCount { counter: PairCounter::new(&tables.layout), sizes: Vec::new() }
    }

    /// Keeps those of the pairs in `overlaps` whose ball may meet the bar, at the greatest radius that
    /// is known.
    pub fn thin_out(
        &mut self,
        tables: &Tables,
        prefix: &Prefix<'_>,
        known: ViableSteps<'_>,
        overlaps: &mut Overlaps,
        bar: u64,
    ) {
        // The copies with the most hops are many and tiny. So the first count leaves out those of the
        // prefix's balls of radius 0 and 1, and the second only those of radius 0.
        let radius = known.prefix_sizes.len() - 1;
        for most_hops in (radius - 2).max(2)..radius {
            if !overlaps.pairs.is_empty() {
                self.count(tables, prefix, known, most_hops, overlaps, bar);
            }
        }
    }

    /// As [`thin_out`](Self::thin_out), by one count. The routes that mix the two steps and have more
    /// than `most_hops` of them are not counted, but taken to reach new nodes.
    fn count(
        &mut self,
        tables: &Tables,
        prefix: &Prefix<'_>,
        known: ViableSteps<'_>,
        most_hops: usize,
        overlaps: &mut Overlaps,
        bar: u64,
    ) {
        let Tables { space, scale, fired, .. } = tables;
        let ViableSteps { steps, accounts, prefix_sizes } = known;
        let radius = prefix_sizes.len() - 1;
        let mut uncounted = 0;
        for hops in most_hops + 1..=radius {
            // The hops can be shared out between the two steps in so many ways.
            let signs = if space.is_directed() { 1 } else { 4 };
            let copies = signs * (hops as u32 - 1);
            uncounted += copies * prefix_sizes[radius - hops];
        }

        let Overlaps { pairs, gains, .. } = overlaps;
        self.sizes.resize(pairs.len(), 0);
        prefix.count_pairs(
            &self.counter,
            PairList { pairs, steps, gains, radius, most_hops },
            &mut self.sizes,
        );

        // Every pair is written, and one that fails is overwritten, so this compiles without a branch.
        let mut kept = 0;
        for (index, &size) in self.sizes.iter().enumerate() {
            let pair = pairs[index];
            let earlier = &accounts[usize::from(pair.earlier)];
            let later = &accounts[usize::from(pair.later)];
            let missed = (space.n as u32).saturating_sub(size + uncounted);
            // At the counted radius, the count takes the place of the cap if it shows more. At each
            // smaller radius, rule 7 still adds the loss of the later step.
            let beyond_cap = missed.saturating_sub(earlier.last_outside as u32);
            let key =
                earlier.bound + scale.key(0, u64::from(beyond_cap + later.lesser_loss as u32));
            let key = scale.raise_diameter(key, if missed > 0 { radius as u64 + 1 } else { 0 });
            pairs[kept] = pair;
            if key <= bar {
                kept += 1;
            }
        }
        fired.add(Shortcut::PairCount, pairs.len() - kept);
        pairs.truncate(kept);
    }
}
