//! All short vectors of prefix counts for rule 6, with the [reach](super::losers) of each.

use std::collections::HashMap;

use super::intervals::losing_runs;
use super::losers::{BLOCK_LEN, Block, Losers, MAX_HOPS, MAX_PREFIX};
use super::relation::{Bounds, Shape};
use crate::search::space::Space;

/// The greatest reach. It and one hop more must fit a byte.
const MAX_REACH: usize = 254;

/// Intervals are struck out for hops of the last step up to this fraction of the greatest reach. With
/// more hops they are too short and too many, and few steps are left to look up.
const REACH_PER_STRUCK_HOP: u32 = 4;

/// The reach of all vectors of one shape.
struct Reach {
    shape: Shape,
    /// With up to this many hops of the last step, such a relation loses.
    hops: u8,
    /// The bound with one hop more, once there has been an incumbent.
    next_bound: Option<u64>,
}

/// Vectors that differ only in the count of the first step, which rises by 1 from each to the next.
struct Run {
    /// The first of the vectors.
    counts: Vec<i64>,
    has_half_hop: bool,
    /// For each vector, the index of its shape in [`Catalogue::reaches`].
    shapes: Vec<usize>,
}

/// The vectors in runs, and the reach of each shape against the latest incumbent.
pub(super) struct Catalogue {
    bounds: Bounds,
    reaches: Vec<Reach>,
    runs: Vec<Run>,
    has_three_steps: bool,
}

impl Catalogue {
    /// Lists the vectors of this space, with no reach yet.
    pub fn new(space: &Space) -> Self {
        let bounds = Bounds::new(space);
        // Two routes of a ball differ by at most twice its radius. The ball below the ideal diameter is
        // the largest that a relation is likely to bound.
        let longest = (2 * (bounds.ideal_diameter - 1)).min(MAX_HOPS) as i64;
        let half_hops: &[bool] = if space.search.half { &[false, true] } else { &[false] };

        let mut reaches = Vec::new();
        let mut index_of_shape = HashMap::new();
        let mut runs = Vec::new();
        for middle in vectors_without_first_count(space.free_steps() - 1, longest) {
            let room = longest - hops_of(&middle);
            for &has_half_hop in half_hops {
                let mut counts = middle.clone();
                let mut shapes = Vec::with_capacity(2 * room as usize + 1);
                for first_count in -room..=room {
                    counts[0] = first_count;
                    let entry = index_of_shape.entry(bounds.shape(&counts, has_half_hop));
                    let index = entry.or_insert_with_key(|shape| {
                        reaches.push(Reach { shape: shape.clone(), hops: 0, next_bound: None });
                        reaches.len() - 1
                    });
                    shapes.push(*index);
                }
                counts[0] = -room;
                runs.push(Run { counts, has_half_hop, shapes });
            }
        }
        Catalogue { bounds, reaches, runs, has_three_steps: space.free_steps() == 3 }
    }

    /// The relations that lose to this bar, which must be better than the one before.
    pub fn losers(&mut self, bar: u64) -> Losers {
        self.lengthen_reaches(bar);
        let mut blocks = Vec::new();
        for run in &self.runs {
            self.append_blocks(run, &mut blocks);
        }
        let mut greatest_reach = 0;
        for block in &mut blocks {
            if let Some(reach) = block.reach_of_no_hops() {
                greatest_reach = std::mem::take(reach);
            }
        }
        let relations = blocks.iter().flat_map(|block| block.reaches).map(usize::from).sum();
        let struck_hops =
            if self.has_three_steps { u32::from(greatest_reach) / REACH_PER_STRUCK_HOP } else { 0 };
        let runs = losing_runs(&blocks, struck_hops);
        Losers { bar, blocks, greatest_reach, relations, runs, struck_hops }
    }

    /// Brings each reach up to a better bar. A relation bounds less as its last count grows, so the
    /// counts that lose run from 1 to the reach.
    fn lengthen_reaches(&mut self, bar: u64) {
        let most_hops = (2 * self.bounds.ideal_diameter).min(MAX_REACH) as u8;
        let all_hops: Vec<u8> = (1..=most_hops).collect();
        for reach in &mut self.reaches {
            let bound = |hops: u8| self.bounds.key(&reach.shape, hops.into());
            // The first reach is found by bisection. After that it grows by a hop or two at a time.
            let mut next_bound = match reach.next_bound {
                Some(known) => known,
                None => {
                    reach.hops = all_hops.partition_point(|&hops| bound(hops) > bar) as u8;
                    bound(reach.hops + 1)
                }
            };
            while next_bound > bar && reach.hops < most_hops {
                reach.hops += 1;
                next_bound = bound(reach.hops + 1);
            }
            reach.next_bound = Some(next_bound);
        }
    }

    /// Cuts into blocks the stretch of a run whose vectors have a reach.
    fn append_blocks(&self, run: &Run, blocks: &mut Vec<Block>) {
        let reach = |index: usize| match run.shapes.get(index) {
            Some(&shape) => self.reaches[shape].hops,
            None => 0,
        };
        let Some(mut start) = (0..run.shapes.len()).find(|&index| reach(index) > 0) else { return };
        while reach(start) > 0 {
            let mut counts = [0; MAX_PREFIX];
            for (count, &run_count) in counts.iter_mut().zip(&run.counts) {
                *count = run_count as i32;
            }
            counts[0] += start as i32;
            let reaches = std::array::from_fn(|index| reach(start + index));
            blocks.push(Block { counts, has_half_hop: run.has_half_hop, reaches });
            start += BLOCK_LEN;
        }
    }
}

/// All vectors of so many counts whose first is 0, and which have at most `longest` hops.
fn vectors_without_first_count(steps: usize, longest: i64) -> Vec<Vec<i64>> {
    let mut vectors = vec![vec![0]];
    for _ in 1..steps {
        let mut longer = Vec::new();
        for vector in &vectors {
            let room = longest - hops_of(vector);
            for count in -room..=room {
                longer.push([vector.as_slice(), &[count]].concat());
            }
        }
        vectors = longer;
    }
    vectors
}

/// The number of hops in a vector of counts, in either direction.
fn hops_of(counts: &[i64]) -> i64 {
    counts.iter().map(|count| count.abs()).sum()
}
