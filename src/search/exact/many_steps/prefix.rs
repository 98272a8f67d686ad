//! The steps chosen so far, with the balls of each of their prefixes, built only when asked for.

use std::sync::{Mutex, PoisonError};

use super::Tables;
use crate::search::kernel::{BallBits, BallLayout, Gains, Question};

/// Entry `d` is for the first `d` steps: its balls, and how many radii of them are current.
type Levels = Vec<(BallBits, usize)>;

/// The room of prefixes that have ended. Allocators reuse large aligned blocks poorly, so a search
/// that runs in several stages would grow with each.
#[derive(Default)]
pub(super) struct SpareLevels(Mutex<Vec<Levels>>);

pub(super) struct Prefix<'a> {
    layout: &'a BallLayout,
    spare: &'a SpareLevels,
    steps: Vec<u32>,
    levels: Levels,
}

impl Drop for Prefix<'_> {
    fn drop(&mut self) {
        let levels = std::mem::take(&mut self.levels);
        self.spare.0.lock().unwrap_or_else(PoisonError::into_inner).push(levels);
    }
}

fn new_levels(Tables { space, layout, radii, .. }: &Tables) -> Levels {
    let (mut base, count) = (layout.origin(), space.free_steps());
    if space.search.half {
        // Every unit fixes the step n/2, so it stands before every prefix.
        let origin = std::mem::replace(&mut base, layout.balls(true));
        layout.extend(&origin, &mut base, space.n as u32 / 2, 1..radii.max + 1);
    }
    let mut levels = vec![(base, usize::MAX)];
    levels.extend((1..count).map(|depth| (layout.balls(depth + 1 < count), 1)));
    levels
}

impl<'a> Prefix<'a> {
    /// With room for all but the last step of a set.
    pub fn new(tables: &'a Tables) -> Self {
        let Tables { layout, spare, .. } = tables;
        let used = spare.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let levels = used.unwrap_or_else(|| new_levels(tables));
        Prefix { layout, spare, steps: Vec::new(), levels }
    }

    #[inline]
    pub fn steps(&self) -> &[u32] {
        &self.steps
    }

    /// Keeps the first `depth` steps, and makes `step` the next and last.
    #[inline]
    pub fn set(&mut self, depth: usize, step: u32) {
        let unchanged = self.steps.get(depth) == Some(&step);
        self.steps.truncate(depth);
        self.steps.push(step);
        if !unchanged {
            self.levels[depth + 1].1 = 1;
        }
    }

    /// For each of `steps`, the size of the ball of that radius if it were added.
    #[inline]
    pub fn count(&mut self, question: Question, steps: &[u32], sizes: &mut [u32]) {
        let depth = self.steps.len();
        self.build(depth, question.radius);
        self.layout.count(&self.levels[depth].0, question, steps, sizes);
    }

    /// Writes what each of `steps` would add to the ball of that radius.
    pub fn gains(&mut self, radius: usize, steps: &[u32], gains: &mut Gains) {
        self.build_to(radius);
        gains.fill(self.layout, &self.levels[self.steps.len()].0, radius, steps);
    }

    /// Takes these steps, and keeps the balls of those that stay the same.
    pub fn set_all(&mut self, steps: &[u32]) {
        let known = steps.iter().zip(&self.steps).take_while(|(own, old)| own == old).count();
        self.steps.truncate(known);
        steps.iter().enumerate().skip(known).for_each(|(depth, &step)| self.set(depth, step));
    }

    /// The size of its own ball of that radius, to which a step of 0 adds nothing.
    #[inline]
    pub fn size(&mut self, radius: usize) -> u32 {
        let mut size = [0];
        self.count(Question { radius, glimpse: false }, &[0], &mut size);
        size[0]
    }

    #[inline]
    pub fn build_to(&mut self, radius: usize) {
        self.build(self.steps.len(), radius);
    }

    fn build(&mut self, depth: usize, radius: usize) {
        if self.levels[depth].1 <= radius {
            self.build(depth - 1, radius);
            let (above, below) = self.levels.split_at_mut(depth);
            let (balls, current) = &mut below[0];
            self.layout.extend(
                &above[depth - 1].0,
                balls,
                self.steps[depth - 1],
                *current..radius + 1,
            );
            *current = radius + 1;
        }
    }
}
