//! Symmetric sets of sizes just above the best.
//!
//! Each size and pattern gets a short local search over its orbits. One that misses fewer orbits of
//! nodes than most others did with as many draws gets four times as many, and so on.

use std::ops::ControlFlow;

use super::goal::Goal;
use crate::arithmetic::Random;
use crate::search::heuristic::Pattern;
use crate::search::kernel::Flood;

const FIRST_DRAWS: u64 = 12;
const STAGES: usize = 10;

/// Of so many recent results of a stage, a pattern must be behind fewer than this share.
const REMEMBERED: usize = 64;
const PROMOTED_SHARE: f64 = 0.15;

/// Sizes are up to this share above the best, and mostly nearer.
const SPREAD: f64 = 0.15;

#[derive(Default)]
pub(super) struct Race {
    results: [Vec<f64>; STAGES],
}

impl Race {
    /// Tries one pattern, and adds to the effort.
    pub fn run(
        &mut self,
        goal: &Goal<'_>,
        flood: &mut Flood,
        random: &mut Random,
        effort: &mut u64,
    ) -> ControlFlow<()> {
        let space = goal.size_above(SPREAD * random.fraction() * random.fraction());
        *effort += 3000;
        let pattern = Pattern::draw(&space, random).filter(|_| space.n >= Flood::LEAST_NODES);
        let Some((mut set, pattern)) =
            pattern.and_then(|pattern| Some((pattern.set(random)?, pattern)))
        else {
            return ControlFlow::Continue(());
        };
        let (n, order, cost) = (space.n, pattern.group_order(), goal.cost(space.n, goal.diameter));
        let mut missed = goal.missed(flood, n, &set, goal.diameter, n);
        let (mut least, mut next, mut draws, mut failures) = (missed, set.clone(), 0, 0);
        let (enough, patience) =
            (pattern.variety().saturating_mul(2), n / order * pattern.orbit_count() as u64 / 4 + 8);
        for (stage, results) in self.results.iter_mut().enumerate() {
            while draws < enough.min(FIRST_DRAWS << (2 * stage)) && least > 0 {
                (draws, failures) = (draws + 1, failures + 1);
                if (draws * cost) % (1 << 20) < cost {
                    goal.ask()?;
                }
                next.copy_from_slice(&set);
                if !pattern.redraw(&mut next, random.index(pattern.orbit_count()), random) {
                    continue;
                }
                // Where nothing improves the set, a somewhat worse one takes its place.
                let is_stuck = failures > patience;
                let most = if is_stuck { missed + missed / 2 + 2 * order } else { missed };
                let own = goal.missed(flood, n, &next, goal.diameter, most);
                *effort += cost;
                if own <= most {
                    failures *= u64::from(own == missed && !is_stuck);
                    (missed, least) = (own, least.min(own));
                    std::mem::swap(&mut set, &mut next);
                }
            }
            if least == 0 {
                goal.offer(n, &set);
            }
            if least == 0
                || draws == enough
                || n <= goal.n()
                || !promotes(results, least as f64 / order as f64, random)
            {
                break;
            }
        }
        ControlFlow::Continue(())
    }
}

/// Remembers a result, and tells whether it is among the best.
fn promotes(results: &mut Vec<f64>, result: f64, random: &mut Random) -> bool {
    let ahead = results.iter().filter(|&&other| other < result).count();
    let is_promoted = results.len() >= 4 && (ahead as f64) < PROMOTED_SHARE * results.len() as f64;
    match results.len() {
        REMEMBERED => results[random.index(REMEMBERED)] = result,
        _ => results.push(result),
    }
    is_promoted
}
