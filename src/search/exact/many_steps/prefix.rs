//! The steps chosen so far, with the balls of each of their prefixes, built only when asked for.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Tables;
use super::brake::Brake;
use crate::search::kernel::{BallBits, BallLayout, BallQuery, Gains, PairCounter, PairList};

/// The balls of the first few steps of a prefix.
struct Balls {
    bits: BallBits,
    /// The radii below this one are current. Radius 0 always is.
    current_radii: usize,
    /// The radii below this one also have their shifted rows.
    shifted_radii: usize,
}

/// The room of prefixes that have ended. Allocators reuse large aligned blocks poorly, so without it
/// a search that runs in several stages would grow with each.
#[derive(Default)]
pub(super) struct SpareBalls(Mutex<Vec<Vec<Balls>>>);

impl SpareBalls {
    /// Locks the list, which has an entry for each prefix that has ended.
    fn lock(&self) -> MutexGuard<'_, Vec<Vec<Balls>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The first steps of a set, short of the last at least.
pub(super) struct Prefix<'a> {
    layout: &'a BallLayout,
    spare: &'a SpareBalls,
    steps: Vec<u32>,
    /// Entry `d` is for the first `d` steps.
    balls: Vec<Balls>,
    /// The number of nodes, which times the radius is the work of counting one ball.
    n: u64,
    shifting_pays_from: usize,
    /// Once it is on, every count is 0 and must not be used.
    pub brake: Brake<'a>,
}

impl Drop for Prefix<'_> {
    fn drop(&mut self) {
        self.spare.lock().push(std::mem::take(&mut self.balls));
    }
}

impl<'a> Prefix<'a> {
    /// The prefix of no steps, with room for all but the last step of a set.
    pub fn new(tables: &'a Tables, brake: Brake<'a>) -> Self {
        let Tables { space, layout, spare, tuning, .. } = tables;
        let used = spare.lock().pop();
        let balls = used.unwrap_or_else(|| new_balls(tables));
        Prefix {
            layout,
            spare,
            steps: Vec::new(),
            balls,
            n: space.n,
            shifting_pays_from: tuning.shifting_pays_from,
            brake,
        }
    }

    /// The steps chosen so far.
    #[inline]
    pub fn steps(&self) -> &[u32] {
        &self.steps
    }

    /// Keeps the first `depth` steps, and makes `step` the next and last.
    #[inline]
    pub fn set(&mut self, depth: usize, step: u32) {
        let is_unchanged = self.steps.get(depth) == Some(&step);
        self.steps.truncate(depth);
        self.steps.push(step);
        if !is_unchanged {
            self.balls[depth + 1].current_radii = 1;
            self.balls[depth + 1].shifted_radii = 1;
        }
    }

    /// Takes these steps, and keeps the balls of those that stay the same.
    pub fn set_all(&mut self, steps: &[u32]) {
        let known = steps_in_common(steps, &self.steps);
        self.steps.truncate(known);
        for (depth, &step) in steps.iter().enumerate().skip(known) {
            self.set(depth, step);
        }
    }

    /// Writes for each of `steps` the size that the ball of that radius would have with it.
    #[inline]
    pub fn count(&mut self, query: BallQuery, steps: &[u32], sizes: &mut [u32]) {
        let depth = self.steps.len();
        self.build(depth, query.radius);
        if steps.len() >= self.shifting_pays_from {
            self.shift(depth, query.radius);
        }
        let work_for_a_step = query.radius as u64 * self.n;
        if self.brake.admits(work_for_a_step * steps.len() as u64) {
            self.count_built(query, steps, sizes);
        } else {
            self.count_in_batches(query, steps, sizes, work_for_a_step);
        }
    }

    /// As [`count`](Self::count), once the balls are built, with a look for a stop before each batch.
    #[cold]
    fn count_in_batches(
        &mut self,
        query: BallQuery,
        steps: &[u32],
        sizes: &mut [u32],
        work_for_a_step: u64,
    ) {
        let batch = self.brake.pieces_between_looks(work_for_a_step);
        for (steps, sizes) in steps.chunks(batch).zip(sizes.chunks_mut(batch)) {
            if self.brake.look() {
                self.count_built(query, steps, sizes);
            } else {
                sizes.fill(0);
            }
        }
    }

    /// Counts balls that are built, through their shifted rows if they have them.
    #[inline]
    fn count_built(&self, query: BallQuery, steps: &[u32], sizes: &mut [u32]) {
        let balls = &self.balls[self.steps.len()];
        if query.radius < balls.shifted_radii {
            self.layout.count(&balls.bits, query, steps, sizes);
        } else {
            self.layout.count_unshifted(&balls.bits, query, steps, sizes);
        }
    }

    /// Writes what each of `steps` would add to the ball of that radius.
    pub fn gains(&mut self, radius: usize, steps: &[u32], gains: &mut Gains) {
        self.build_to(radius);
        gains.fill(self.layout, &self.balls[self.steps.len()].bits, radius, steps);
    }

    /// Writes the size that the counter finds for each pair, whose gains are from this prefix.
    pub fn count_pairs(&self, counter: &PairCounter, list: PairList<'_>, sizes: &mut [u32]) {
        counter.count(self.layout, &self.balls[self.steps.len()].bits, list, sizes);
    }

    /// Writes for each of the directed `steps` a bound on the sizes of its balls of these radii together.
    pub fn count_nested(&mut self, radii: Range<usize>, steps: &[u32], totals: &mut [u32]) {
        self.build_to(radii.end - 1);
        self.layout.count_nested(&self.balls[self.steps.len()].bits, radii, steps, totals);
    }

    /// Makes the prefix's balls current and shifted up to this radius.
    #[inline]
    pub fn build_to(&mut self, radius: usize) {
        self.build(self.steps.len(), radius);
        self.shift(self.steps.len(), radius);
    }

    /// Makes the balls of the first `depth` steps current up to this radius.
    fn build(&mut self, depth: usize, radius: usize) {
        if radius < self.balls[depth].current_radii {
            return;
        }
        self.build(depth - 1, radius);
        self.shift(depth - 1, radius);
        let (shorter, longer) = self.balls.split_at_mut(depth);
        let parent = &shorter[depth - 1];
        let child = &mut longer[0];
        let radii = child.current_radii..radius + 1;
        self.layout.extend(&parent.bits, &mut child.bits, self.steps[depth - 1], radii);
        child.current_radii = radius + 1;
    }

    /// Gives the balls of the first `depth` steps their shifted rows, up to a radius that is current.
    #[inline]
    fn shift(&mut self, depth: usize, radius: usize) {
        let balls = &mut self.balls[depth];
        if radius >= balls.shifted_radii {
            self.layout.shift(&mut balls.bits, balls.shifted_radii..radius + 1);
            balls.shifted_radii = radius + 1;
        }
    }
}

/// The balls of no steps, which are always current, and room for those of each longer prefix.
fn new_balls(tables: &Tables) -> Vec<Balls> {
    let Tables { space, layout, radii, .. } = tables;
    let mut base = layout.origin();
    if space.search.half {
        // Every unit fixes the step n/2, so it stands before every prefix.
        let mut with_half = layout.balls(true);
        layout.extend(&base, &mut with_half, space.n as u32 / 2, 1..radii.max + 1);
        layout.shift(&mut with_half, 1..radii.max + 1);
        base = with_half;
    }
    let mut balls =
        vec![Balls { bits: base, current_radii: usize::MAX, shifted_radii: usize::MAX }];
    for depth in 1..space.free_steps() {
        let is_extended = depth + 1 < space.free_steps();
        balls.push(Balls { bits: layout.balls(is_extended), current_radii: 1, shifted_radii: 1 });
    }
    balls
}

/// How many steps two lists have in common at their start.
#[inline]
pub(super) fn steps_in_common(left: &[u32], right: &[u32]) -> usize {
    left.iter().zip(right).take_while(|(left, right)| left == right).count()
}
