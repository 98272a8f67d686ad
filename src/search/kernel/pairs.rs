//! Counts a ball with two more steps at once, from the balls of the prefix alone.
//!
//! That ball is the union of the two balls with one of the steps, which [`Gains`] has, and of the
//! *mixed* copies: for each `i` hops of one step and `j` of the other, the prefix's ball of radius
//! `r − |i| − |j|`, rotated by those hops.

use super::count::{Ends, Tally};
use super::gains::{Gains, Pair};
use super::layout::{BallBits, BallLayout, LINE_BYTES};
use super::vector::Vector;

/// The greatest radius. The mixed copies grow with its square, so far greater ones would not pay.
pub(in crate::search) const MAX_PAIR_RADIUS: usize = 8;

/// The nodes that 0, 1, 2, … hops of one step lead to, each way round the ring.
#[derive(Clone, Copy)]
struct Multiples {
    behind: [u16; MAX_PAIR_RADIUS],
    ahead: [u16; MAX_PAIR_RADIUS],
}

/// The tables that find the mixed copies of any two steps.
pub struct PairCounter {
    /// For each step from 0, its multiples.
    multiples: Vec<Multiples>,
    /// For each sum of two nodes, the byte of a ball that begins the window moved by that sum.
    places: Vec<u32>,
    /// The [`dimensions`] of the layout that the tables are for.
    dimensions: [usize; 3],
}

impl PairCounter {
    /// The tables for a layout of fewer than 2^16 nodes.
    pub fn new(layout: &BallLayout) -> Self {
        let n = layout.n;
        assert!(u16::try_from(n).is_ok());
        let multiples_of = |step: usize| Multiples {
            behind: std::array::from_fn(|hops| (hops * (n - step) % n) as u16),
            ahead: std::array::from_fn(|hops| (hops * step % n) as u16),
        };
        let window_start = n - layout.window_bits;
        let place = |sum: usize| layout.byte_of((window_start + sum) % n) as u32;
        PairCounter {
            multiples: (0..=layout.window_bits).map(multiples_of).collect(),
            places: (0..2 * n).map(place).collect(),
            dimensions: dimensions(layout),
        }
    }

    /// For each pair, writes the size of the union of its two balls and its mixed copies.
    ///
    /// The counter must be for this layout, `balls` must be shifted up to the list's radius, and `gains`
    /// must have been filled from them at that radius with these `steps`.
    pub fn count(
        &self,
        layout: &BallLayout,
        balls: &BallBits,
        list: PairList<'_>,
        sizes: &mut [u32],
    ) {
        assert_eq!(self.dimensions, dimensions(layout));
        assert!(layout.holds(balls, list.radius + 1) && list.pairs.len() == sizes.len());
        assert!((2..=list.radius.min(MAX_PAIR_RADIUS)).contains(&list.most_hops));
        assert!(list.gains.windows.len() == list.steps.len() * layout.window_lines());
        // SAFETY: the routines were chosen for this processor, the counter is for this layout, `balls`
        // has that radius, and each step has a window.
        unsafe { (layout.routines.count_pairs)(self, layout, balls, list, sizes) }
    }
}

/// All of a layout that the places of its windows depend on.
fn dimensions(layout: &BallLayout) -> [usize; 3] {
    [layout.n, layout.window_bits, layout.ball_bytes()]
}

/// Some pairs of steps, with the table whose columns they name.
#[derive(Clone, Copy)]
pub struct PairList<'a> {
    pub pairs: &'a [Pair],
    /// The step of each column.
    pub steps: &'a [u32],
    pub gains: &'a Gains,
    /// The radius of the balls that are counted, at which the gains were taken.
    pub radius: usize,
    /// Only the mixed copies with at most this many hops of the two steps together are taken.
    pub most_hops: usize,
}

/// See [`PairCounter::count`].
///
/// # Safety
/// The layout is for `V`, which the processor has; the counter is for the layout; `balls` holds the
/// list's radius; each step has a window; and `most_hops` is from 2 to that radius.
#[inline(always)]
pub(super) unsafe fn count<V: Vector>(
    counter: &PairCounter,
    layout: &BallLayout,
    balls: &BallBits,
    PairList { pairs, steps, gains, radius, most_hops }: PairList<'_>,
    sizes: &mut [u32],
) {
    let window_bytes = layout.window_lines() * LINE_BYTES;
    // SAFETY: a column that has a step has a window. Every place is in a row below bit n, in a ball
    // of this radius or less, and the row and the spare line leave room for its window.
    unsafe {
        let tally = Tally::<V>::new(layout, None);
        sizes.fill(tally.unseen);
        for index in 0..tally.vectors {
            let ends = Ends { first: index == 0, last: index + 1 == tally.vectors };
            let windows = gains.windows.as_ptr().cast::<u8>().add(index * V::BYTES);
            let ball = balls.as_ptr().add(radius * layout.ball_bytes() + index * V::BYTES);
            for (pair, size) in pairs.iter().zip(sizes.iter_mut()) {
                let columns = [pair.earlier, pair.later].map(usize::from);
                let multiples = columns.map(|column| &counter.multiples[steps[column] as usize]);
                let [earlier, later] = columns.map(|column| windows.add(column * window_bytes));
                let unmixed = V::load(earlier).or(V::load(later));
                let nodes = with_mixed_copies(unmixed, counter, layout, ball, multiples, most_hops);
                *size += tally.nodes([nodes], ends).sum() as u32;
            }
        }
    }
}

/// Adds to `nodes` one vector of each mixed copy.
///
/// # Safety
/// As [`count`], with `ball` as far into the ball of the list's radius as that vector is into the
/// window, and with multiples from the counter.
#[inline(always)]
unsafe fn with_mixed_copies<V: Vector>(
    mut nodes: V,
    counter: &PairCounter,
    layout: &BallLayout,
    mut ball: *const u8,
    [earlier, later]: [&Multiples; 2],
    most_hops: usize,
) -> V {
    // SAFETY: two multiples add up to less than 2n, and there are no more hops than the radius.
    unsafe {
        let place = |left: u16, right: u16| {
            *counter.places.get_unchecked(usize::from(left) + usize::from(right)) as usize
        };
        ball = ball.sub(layout.ball_bytes());
        for hops in 2..=most_hops.min(MAX_PAIR_RADIUS) {
            ball = ball.sub(layout.ball_bytes());
            for i in 1..hops {
                let j = hops - i;
                nodes = nodes.or(V::load(ball.add(place(earlier.behind[i], later.behind[j]))));
                if !layout.directed {
                    nodes = nodes.or(V::load(ball.add(place(earlier.behind[i], later.ahead[j]))));
                    nodes = nodes.or(V::load(ball.add(place(earlier.ahead[i], later.behind[j]))));
                    nodes = nodes.or(V::load(ball.add(place(earlier.ahead[i], later.ahead[j]))));
                }
            }
        }
    }
    nodes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle;
    use crate::search::Kernel;
    use crate::search::kernel::tests::{layout_for, shifted_balls, with_each_kernel};

    /// The nodes that routes of at most `radius` hops reach, less those that take both last steps and
    /// more than `most_hops` of them.
    fn size_by_routes(
        distances: &[Option<u64>],
        directed: bool,
        last: [i64; 2],
        radius: i64,
        most_hops: i64,
    ) -> u32 {
        let n = distances.len() as i64;
        let least = if directed { 0 } else { -radius };
        let mut is_reached = vec![false; distances.len()];
        for i in least..=radius {
            for j in least..=radius {
                let hops = i.abs() + j.abs();
                if hops > radius || (i != 0 && j != 0 && hops > most_hops) {
                    continue;
                }
                for (node, distance) in distances.iter().enumerate() {
                    if distance.is_some_and(|distance| distance as i64 + hops <= radius) {
                        is_reached
                            [(node as i64 + i * last[0] + j * last[1]).rem_euclid(n) as usize] =
                            true;
                    }
                }
            }
        }
        is_reached.iter().filter(|&&is_reached| is_reached).count() as u32
    }

    fn check(kernel: Kernel, n: usize, directed: bool, random: &mut fastrand::Rng) {
        let max_step = if directed { n - 1 } else { n / 2 } as u32;
        let radius = random.usize(2..=MAX_PAIR_RADIUS);
        let most_hops = random.usize(2..=radius);
        let prefix = [1, random.u32(1..=max_step)];
        let steps = [random.u32(1..=max_step), random.u32(1..=max_step), max_step];
        let pairs = [(0, 1), (0, 2), (1, 2)].map(|(earlier, later)| Pair { earlier, later });

        let layout = layout_for(kernel, n, directed, radius);
        let balls = shifted_balls(&layout, &prefix, radius);
        let mut gains = Gains::new(kernel);
        gains.fill(&layout, &balls, radius, &steps);
        let list = PairList { pairs: &pairs, steps: &steps, gains: &gains, radius, most_hops };
        let mut sizes = [0; 3];
        PairCounter::new(&layout).count(&layout, &balls, list, &mut sizes);

        let distances = oracle::distances(n as u64, &prefix.map(u64::from), directed);
        let expected = pairs.map(|pair| {
            let last =
                [pair.earlier, pair.later].map(|column| i64::from(steps[usize::from(column)]));
            size_by_routes(&distances, directed, last, radius as i64, most_hops as i64)
        });
        assert_eq!(sizes, expected, "{kernel:?} {n} {prefix:?} {steps:?} {radius} {most_hops}");
    }

    #[test]
    fn every_kernel_counts_the_nodes_that_the_routes_reach() {
        with_each_kernel("pairs", |kernel| {
            let mut random = fastrand::Rng::with_seed(27);
            for n in (10..2300).step_by(53).chain([256, 257, 512, 513, 514, 1024, 1026]) {
                for directed in [false, true] {
                    check(kernel, n, directed, &mut random);
                }
            }
        });
    }
}
