//! Rule 6: a short relation makes any set lose, which rules out last steps at a few look-ups each.

use std::sync::Arc;

use super::MAX_NODES;
use super::losers::{Losers, MAX_HOPS, MAX_PREFIX, STAMP, SharedLosers};
use super::select::select;
use crate::circulant::bounds::{ideal_ball_size, least_diameter};
use crate::search::space::Space;

// Positions on the ring are summed in 32 bits, from an offset that keeps them positive.
const _: () = assert!((2 * MAX_HOPS + STAMP + 1) as u64 * MAX_NODES <= i32::MAX as u64);

pub(super) struct Sieve<'a> {
    space: &'a Space,
    source: &'a SharedLosers,
    losers: Arc<Losers>,
    /// For each node, the greatest reach of a vector of the prefix that leads there.
    /// A stamp may run past the last node into a spare end.
    table: Vec<u8>,
    modulus: Modulus,
    lists: [Vec<u32>; 2],
}

/// The fewest candidates whose balls cost more to count than one prefix costs to sieve.
pub(super) fn pays_from(space: &Space) -> usize {
    let (steps, directed) = (space.free_steps(), space.is_directed());
    let radius = least_diameter(space.n, steps, directed);
    let vectors = ideal_ball_size(
        steps - 1,
        false,
        if directed { radius } else { 3 * radius / 2 },
        u32::MAX.into(),
    );
    let loads = if directed { radius } else { 2 * radius } * space.max_step().div_ceil(512);
    if steps > MAX_PREFIX + 1 { usize::MAX } else { (vectors / (loads + 4)).max(1) as usize }
}

impl<'a> Sieve<'a> {
    pub fn new(space: &'a Space, source: &'a SharedLosers) -> Self {
        Sieve {
            space,
            source,
            losers: source.get(space, u64::MAX),
            table: vec![0; space.n as usize + STAMP],
            modulus: Modulus::new(space.n as u32),
            lists: Default::default(),
        }
    }

    /// Brings the sieve up to date with the incumbent, and tells whether it now removes most steps.
    pub fn is_strong_for(&mut self, bar: u64) -> bool {
        if bar < self.losers.bar {
            self.losers = self.source.get(self.space, bar);
        }
        // Each losing relation removes about one step in n.
        self.losers.relations >= self.table.len()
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
        for stamp in &self.losers.stamps {
            let start = stamp.counts.iter().zip(steps).fold(
                MAX_HOPS as i32 * ring.n as i32 + i32::from(stamp.odd) * (ring.n / 2) as i32,
                |sum, (count, step)| sum + count * step,
            ) as u32;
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
    use crate::search::exact::many_steps::bar::Scale;
    use crate::search::{Ranking, Search};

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
                let source = SharedLosers::new();
                let mut sieve = Sieve::new(&space, &source);
                // A weaker incumbent first, so that the reaches have to grow.
                sieve.is_strong_for(bar + bar / 50);
                sieve.is_strong_for(bar);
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
