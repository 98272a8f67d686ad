//! Which balls are worth counting, and in what order. This decides speed, and never a winner or the
//! sets that a part holds. The number of stored radii does count in the effort of a
//! [replacement](super::replace), so it can change the network that seeding finds and a part stores.

use std::ops::Range;

use crate::search::Ranking;
use crate::search::space::Space;

/// Balls are stored up to this share of the least possible diameter, and a few hops more. More radii
/// cost memory, and fewer send more contenders to a traversal. Directed networks fall further short
/// of the ideal.
const STORED_PERCENT: usize = 125;
const STORED_PERCENT_IF_DIRECTED: usize = 150;
const SPARE_RADII: usize = 2;

/// Short steps make wide networks, and the tables take memory for each radius of each node. So the
/// radii times the nodes are held to this, as far as the two numbers of radii below allow.
const AFFORDABLE_NODE_RADII: usize = 12_000_000;
const ALWAYS_AFFORDABLE_RADII: usize = 130;
const MOST_RADII: usize = 400;

/// One thread's balls take at most about this many bytes. Only short steps on a large ring come near
/// it, and their networks are wider than any stored radius, so more would not help them. Where
/// this limit holds the radii down, it also makes a replacement cheaper, and so seeding gets further.
const MOST_BYTES_FOR_A_THREAD: usize = 64 << 20;

/// A prefix is counted at the closing radius if the ideal ball there is at most this share of the
/// ring. Beyond it, the caps seldom fall short of the ring and so bound nothing.
const CLOSING_PERCENT: u64 = 150;

/// With more than this many steps the losses are greater, so a larger ideal ball still bounds.
const FEW_STEPS: usize = 5;
const CLOSING_PERCENT_IF_MANY_STEPS: u64 = 200;

/// An ideal ball of more than this share of the ring leaves few nodes out, so it is counted last.
const TELLING_PERCENT: u64 = 300;

/// The ball at the bar's diameter is counted first up to this share, since one missed node decides.
const DECISIVE_PERCENT: u64 = 400;

/// Ideal balls are measured up to this many rings, which is far above every threshold of the search.
pub(super) const MOST_RINGS: u64 = 100;

/// The radii that matter in one space, and their ideal balls.
pub(super) struct Radii {
    /// The greatest radius stored. The rare contender that is wider gets a traversal.
    pub max: usize,
    /// The least radius at which the ideal ball covers the ring, or else the first that is not stored.
    /// Either way, every radius below it is open.
    pub closing: usize,
    /// The greatest radius at which a prefix's balls are counted: the closing one or the one before.
    pub for_prefixes: usize,
    /// For each stored radius, the ideal ball's size, or `n` if that is less.
    pub ideal: Vec<u32>,
    /// For each stored radius, the largest ball of allowed steps in hundredths of the ring.
    coverage: Vec<u64>,
}

/// When a radius is counted for a last step. The variants are in that order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    /// One missed node here makes the diameter worse than the bar's.
    AtDiameter,
    /// A shortfall means nothing until this ball shows that a set does not beat the bar's diameter.
    BelowDiameter,
    /// A poor network falls furthest short where the ideal ball just covers the ring. The number is
    /// the ratio of the larger of those two to the smaller, in hundredths.
    Telling(u64),
    /// The ideal ball is far larger than the ring, by this coverage.
    Last(u64),
}

impl Radii {
    /// The radii that nearly every contender in this space stays within.
    pub fn new(space: &Space) -> Self {
        let least_diameter = space.ideal().diameter as usize;
        let percent = if space.is_directed() { STORED_PERCENT_IF_DIRECTED } else { STORED_PERCENT };
        let wanted = least_diameter * percent / 100 + SPARE_RADII;
        let affordable =
            (AFFORDABLE_NODE_RADII / space.n as usize).clamp(ALWAYS_AFFORDABLE_RADII, MOST_RADII);
        // A ball is eight rows, each of one and a half times n bits, or of twice n if it is directed.
        // A thread keeps one for each radius of each prefix.
        let ball_bytes = space.n as usize * if space.is_directed() { 4 } else { 3 } / 2;
        let fitting = MOST_BYTES_FOR_A_THREAD / (ball_bytes * (space.free_steps() - 1).max(1));
        Self::up_to(space, wanted.min(affordable).min(fitting))
    }

    /// The radii from 0 to `max`.
    pub fn up_to(space: &Space, max: usize) -> Self {
        let n = space.n;
        let routes = |radius: usize| space.ideal_ball(radius as u64, MOST_RINGS * n);
        let coverage = |radius: usize| 100 * space.largest_ball(radius as u64, MOST_RINGS * n) / n;

        let closing = (1..=max).find(|&radius| routes(radius) >= n).unwrap_or(max + 1);
        let most_percent = if space.free_steps() > FEW_STEPS {
            CLOSING_PERCENT_IF_MANY_STEPS
        } else {
            CLOSING_PERCENT
        };
        let closing_bounds = closing <= max && 100 * routes(closing) <= most_percent * n;
        Radii {
            max,
            closing,
            for_prefixes: if closing_bounds { closing } else { closing - 1 },
            ideal: (0..=max).map(|radius| routes(radius).min(n) as u32).collect(),
            coverage: (0..=max).map(coverage).collect(),
        }
    }

    /// Whether the ideal ball covers the ring at a stored radius.
    pub fn closing_is_stored(&self) -> bool {
        self.closing <= self.max
    }

    /// Whether a prefix's balls are counted at the closing radius too.
    pub fn closing_is_counted(&self) -> bool {
        self.for_prefixes == self.closing
    }

    /// The radii whose ideal ball is within these shares of the ring, in hundredths.
    pub fn covering(&self, least_percent: u64, most_percent: u64) -> Range<usize> {
        let start = self.coverage.partition_point(|&percent| percent < least_percent);
        let end = self.coverage.partition_point(|&percent| percent <= most_percent);
        start..end
    }

    /// The radii from 1 up, the most telling first, while the bar has this diameter.
    pub fn order(&self, ranking: Ranking, diameter: u64) -> Vec<usize> {
        let mut order: Vec<usize> = (1..=self.max).collect();
        order.sort_by_key(|&radius| self.priority(radius, ranking, diameter));
        order
    }

    /// The place of one radius in that order.
    fn priority(&self, radius: usize, ranking: Ranking, diameter: u64) -> Priority {
        let by_diameter = ranking == Ranking::Diameter;
        let percent = self.coverage[radius].max(1);
        if by_diameter && radius as u64 == diameter && percent <= DECISIVE_PERCENT {
            Priority::AtDiameter
        } else if by_diameter && radius as u64 + 1 == diameter {
            Priority::BelowDiameter
        } else if percent <= TELLING_PERCENT {
            Priority::Telling(percent.max(100 * 100 / percent))
        } else {
            Priority::Last(percent)
        }
    }
}
