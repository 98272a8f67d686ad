//! Which balls are worth counting, and in what order. This decides speed, never a result.

use crate::search::Ranking;
use crate::search::space::Space;

pub(super) struct Radii {
    /// The greatest radius stored. The rare contender that is wider gets a traversal.
    pub max: usize,
    /// The least radius at which the ideal ball covers the ring, or else the first that is not stored.
    pub closing: usize,
    /// The greatest radius at which a prefix's ball is likely to bound anything: that one or the one before.
    pub for_prefixes: usize,
    /// For each radius, the ideal ball's size, or `n` if that is less.
    pub ideal: Vec<u32>,
    /// For each radius, the ideal ball's size in hundredths of the ring.
    coverage: Vec<u64>,
}

impl Radii {
    pub fn new(space: &Space) -> Self {
        let ideal = space.ideal().diameter as usize;
        // Short steps make wide networks, and the tables take memory for each radius of each node.
        let affordable = (12_000_000 / space.n as usize).min(400);
        Self::up_to(
            space,
            (ideal * if space.is_directed() { 6 } else { 5 } / 4 + 2).min(affordable.max(130)),
        )
    }

    pub fn up_to(space: &Space, max: usize) -> Self {
        let ideal = |radius| space.largest_ball(radius, 100 * space.n);
        let coverage: Vec<u64> =
            (0..=max as u64).map(|radius| 100 * ideal(radius) / space.n).collect();
        let routes = |radius: usize| space.ideal_ball(radius as u64, 100 * space.n);
        let closing = (1..=max).find(|&radius| routes(radius) >= space.n).unwrap_or(max + 1);
        let for_prefixes = closing
            - usize::from(
                closing > max
                    || 2 * routes(closing) > if space.free_steps() > 5 { 4 } else { 3 } * space.n,
            );
        let ideal =
            (0..=max as u64).map(|radius| space.ideal_ball(radius, space.n) as u32).collect();
        Radii { max, closing, for_prefixes, ideal, coverage }
    }

    /// The radii from 1 up, the most telling first, while the incumbent has this diameter.
    pub fn order(&self, ranking: Ranking, diameter: u64) -> Vec<usize> {
        // A poor network falls furthest short where the ideal ball just covers the ring.
        let doubt = |radius: usize| {
            let percent = self.coverage[radius].max(1);
            if percent > 300 { 20_000 + percent } else { percent.max(10_000 / percent) }
        };
        let mut order: Vec<usize> = (1..=self.max).collect();
        order.sort_by_key(|&radius| match (ranking, diameter.wrapping_sub(radius as u64)) {
            // A shortfall means nothing until the candidate is known not to beat the diameter.
            (Ranking::Diameter, 0) if self.coverage[radius] <= 400 => 0,
            (Ranking::Diameter, 1) => 1,
            _ => doubt(radius),
        });
        order
    }
}
