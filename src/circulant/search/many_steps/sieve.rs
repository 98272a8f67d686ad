//! Rules out last steps at a few table look-ups each: a short relation makes any set lose.

use std::collections::HashMap;

use super::relation::Bounds;
use super::select::select;
use crate::circulant::bounds::{ideal_ball_size, least_diameter};
use crate::circulant::search::space::Space;

/// Longer prefixes have too many short vectors.
const MAX_PREFIX: usize = 4;
const STAMP: usize = 16;

/// The vectors of prefix counts that give equal bounds, whatever the count of the last step.
struct Shape {
    /// The sizes of the counts, sorted; if directed, the sums of the positive and negative ones.
    sizes: Vec<usize>,
    /// With up to this many hops of the last step, such a relation loses.
    reach: u8,
    /// The key that it bounds with one hop more.
    next_key: u64,
}

/// Vectors that differ only in the count of the first step, which rises from that in `counts`.
struct Run {
    counts: Vec<i64>,
    shapes: Vec<usize>,
}

/// A piece of a run with its reaches, of a size that one vector instruction marks.
struct Stamp {
    counts: [i32; MAX_PREFIX],
    reaches: [u8; STAMP],
}

pub(super) struct Sieve {
    bounds: Bounds,
    shapes: Vec<Shape>,
    runs: Vec<Run>,
    stamps: Vec<Stamp>,
    /// The record that the reaches are for.
    bar: u64,
    /// The number of relations that lose to it.
    relations: usize,
    /// For each node, the greatest reach of a vector of the prefix that leads there.
    /// A stamp may run past the last node into a spare end.
    table: Vec<u8>,
    modulus: Modulus,
    lists: [Vec<u32>; 2],
}

/// The fewest candidates whose balls cost more to count than one prefix costs to sieve.
pub(super) fn pays_from(space: &Space) -> usize {
    let (steps, directed) = (space.step_count(), space.is_directed());
    let radius = least_diameter(space.n, steps, directed);
    let vectors = ideal_ball_size(
        steps - 1,
        false,
        if directed { radius } else { 3 * radius / 2 },
        u32::MAX.into(),
    );
    let loads = if directed { radius } else { 2 * radius } * space.max_step().div_ceil(512);
    if steps > MAX_PREFIX + 1 { usize::MAX } else { (vectors / (loads + 4)) as usize }
}

impl Sieve {
    pub fn new(space: &Space) -> Self {
        let bounds = Bounds::new(space);
        let longest = 2 * bounds.radius as i64 - 2;
        // All vectors up to that length, less the count of the first step.
        let tails = (2..space.step_count()).fold(vec![vec![0]], |tails: Vec<Vec<i64>>, _| {
            let longer = |tail: Vec<i64>| {
                let room = longest - tail.iter().map(|count| count.abs()).sum::<i64>();
                (-room..=room).map(move |count| [&tail[..], &[count]].concat())
            };
            tails.into_iter().flat_map(longer).collect()
        });
        let (mut shapes, mut indices) = (Vec::new(), HashMap::new());
        let run = |mut counts: Vec<i64>| {
            let room = longest - counts.iter().map(|count| count.abs()).sum::<i64>();
            let shape = |first: i64| {
                counts[0] = first;
                *indices.entry(bounds.sizes(&counts)).or_insert_with_key(|sizes| {
                    shapes.push(Shape { sizes: sizes.clone(), reach: 0, next_key: u64::MAX });
                    shapes.len() - 1
                })
            };
            let shapes = (-room..=room).map(shape).collect();
            counts[0] = -room;
            Run { counts, shapes }
        };
        let runs = tails.into_iter().map(run).collect();
        let table = vec![0; space.n as usize + STAMP];
        Sieve {
            bounds,
            shapes,
            runs,
            stamps: Vec::new(),
            bar: u64::MAX,
            table,
            modulus: Modulus::new(space.n as u32),
            lists: Default::default(),
            relations: 0,
        }
    }

    /// Lengthens the reaches for a better record. A relation bounds less as its last count grows.
    fn tighten(&mut self, bar: u64) {
        self.bar = bar;
        let hops: Vec<u8> = (1..=(2 * self.bounds.radius).min(254) as u8).collect();
        for shape in self.shapes.iter_mut().filter(|shape| shape.next_key > bar) {
            let key = |hops: u8| self.bounds.key(&shape.sizes, hops.into());
            shape.reach +=
                hops[shape.reach.into()..].partition_point(|&hops| key(hops) > bar) as u8;
            shape.next_key = key(shape.reach + 1);
        }
        self.stamps.clear();
        for run in &self.runs {
            let reach =
                |index: usize| run.shapes.get(index).map_or(0, |&shape| self.shapes[shape].reach);
            let first = (0..run.shapes.len()).take_while(|&index| reach(index) == 0).count();
            for start in (first..).step_by(STAMP).take_while(|&start| reach(start) > 0) {
                let mut counts = std::array::from_fn(|step| {
                    run.counts.get(step).map_or(0, |&count| count as i32)
                });
                counts[0] += start as i32;
                self.stamps.push(Stamp {
                    counts,
                    reaches: std::array::from_fn(|index| reach(start + index)),
                });
            }
        }
        self.relations = self.stamps.iter().flat_map(|stamp| stamp.reaches).map(usize::from).sum();
    }

    /// Brings the sieve up to date with the record, and tells whether it now removes most steps.
    pub fn is_strong_for(&mut self, bar: u64) -> bool {
        if bar < self.bar {
            self.tighten(bar);
        }
        // Each losing relation removes about one step in n.
        self.relations >= self.table.len()
    }

    /// The last steps that make no losing relation with `prefix`.
    pub fn survivors(&mut self, prefix: &[u32], steps: &[u32]) -> &[u32] {
        self.mark(prefix);
        let (ring, table, [kept, spare]) = (self.modulus, &self.table[..], &mut self.lists);
        kept.clear();
        select(steps, kept, |step| table[step as usize] == 0);
        // The vector of no hops reaches furthest. Look-ups go in pairs, and few steps see them all.
        for hops in (2..=u32::from(table[0])).step_by(2) {
            let allows = |step: u32, hops: u32| u32::from(table[ring.reduce(step * hops)]) < hops;
            spare.clear();
            select(kept, spare, |step| allows(step, hops) & allows(step, hops + 1));
            std::mem::swap(kept, spare);
        }
        kept
    }

    fn mark(&mut self, prefix: &[u32]) {
        let (ring, table) = (self.modulus, &mut self.table[..]);
        let steps: [i32; MAX_PREFIX] =
            std::array::from_fn(|index| prefix.get(index).map_or(0, |&step| step as i32));
        table.fill(0);
        for stamp in &self.stamps {
            // A vector has far fewer than 1000 hops, so this is positive and fits.
            let start = stamp
                .counts
                .iter()
                .zip(steps)
                .fold(1000 * ring.n as i32, |sum, (count, step)| sum + count * step)
                as u32;
            if let (1, Some(row)) =
                (prefix[0], table[ring.reduce(start)..].first_chunk_mut::<STAMP>())
            {
                *row = std::array::from_fn(|index| row[index].max(stamp.reaches[index]));
                continue;
            }
            for (index, &reach) in (0..).zip(&stamp.reaches) {
                let entry = &mut table[ring.reduce(start + index * prefix[0])];
                *entry = reach.max(*entry);
            }
        }
        for spare in ring.n..ring.n + STAMP as u32 {
            table[ring.reduce(spare)] = table[ring.reduce(spare)].max(table[spare as usize]);
        }
    }
}

/// Remainders of 32-bit numbers by two multiplications (Lemire, Kaser and Kurz).
#[derive(Clone, Copy)]
struct Modulus {
    n: u32,
    /// `1/n` as a fraction of 2^64, rounded up.
    reciprocal: u64,
}

impl Modulus {
    fn new(n: u32) -> Self {
        Modulus { n, reciprocal: u64::MAX / u64::from(n) + 1 }
    }

    #[inline(always)]
    fn reduce(self, value: u32) -> usize {
        let fraction = self.reciprocal.wrapping_mul(value.into());
        ((u128::from(fraction) * u128::from(self.n)) >> 64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circulant::Direction;
    use crate::circulant::search::many_steps::record::Scale;
    use crate::circulant::search::{Ranking, Search};

    #[test]
    fn it_removes_most_losers_and_nothing_else() {
        for direction in [Direction::Undirected, Direction::Directed] {
            let space =
                Search::new(3, direction).unwrap().ranking(Ranking::Mean).space(900).unwrap();
            let key = |steps: [u32; 3]| {
                let stats = space.network(steps.map(u64::from).to_vec()).stats().unwrap().unwrap();
                Scale::new(&space).key(stats.diameter(), stats.distance_sum() as u64)
            };
            for (first, second) in [(1, 37), (1, 212), (4, 45)] {
                let all: Vec<u32> = (second + 1..=space.max_step() as u32).collect();
                let bar = all.iter().map(|&last| key([first, second, last])).min().unwrap();
                let mut sieve = Sieve::new(&space);
                sieve.tighten(bar);
                let kept = sieve.survivors(&[first, second], &all);
                assert!(2 * kept.len() < all.len(), "{direction:?} {second}");
                assert!(
                    all.iter()
                        .all(|&last| kept.contains(&last) || key([first, second, last]) > bar)
                );
            }
        }
    }
}
