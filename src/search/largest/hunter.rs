//! One thread's hunt for larger networks. It keeps its place when it is stopped.

use std::ops::ControlFlow;

use super::goal::Goal;
use super::race::Race;
use super::skew::Annealing;
use crate::arithmetic::Random;
use crate::search::heuristic;
use crate::search::kernel::Flood;

/// The effort of one way's turn, in nanoseconds or so.
const TURN: u64 = 200_000;

/// Up to this ideal size a symmetric set has few enough orbits of nodes to cover by luck.
const MOST_SYMMETRIC: u64 = 45_000;

pub(super) struct Hunter {
    random: Random,
    flood: Flood,
    race: Race,
    annealing: Option<Annealing>,
    runs: u64,
    /// How far above the best the next round of the timed search looks, as a share of it.
    leap: f64,
    /// The effort of the race, of annealing and of the timed search.
    efforts: [u64; 3],
}

impl Hunter {
    pub fn new(goal: &Goal<'_>, round: u64) -> Self {
        let (random, flood) =
            (Random(Random(round).below(u64::MAX)), Flood::new(goal.search.kernel));
        Hunter {
            random,
            flood,
            race: Race::default(),
            annealing: None,
            runs: 0,
            leap: 0.2,
            efforts: [0; 3],
        }
    }

    /// Goes on until the goal ends the hunt, or it has spent this much effort since it began.
    pub fn hunt(&mut self, goal: &Goal<'_>, effort: u64) -> ControlFlow<()> {
        let shares = match (goal.search.direction.is_directed(), goal.upper_bound <= MOST_SYMMETRIC)
        {
            (true, true) => [16, 0, 16],
            (true, false) => [1, 0, 31],
            (false, _) if goal.diameter <= 3 => [28, 1, 3],
            (false, true) => [22, 9, 1],
            (false, false) => [u64::from(goal.upper_bound < 10 * MOST_SYMMETRIC), 31, 0],
        };
        while self.efforts.iter().sum::<u64>() < effort {
            goal.ask()?;
            let behind = |way: &usize| {
                (self.efforts[*way] + TURN).checked_div(shares[*way]).unwrap_or(u64::MAX)
            };
            let way = (0..shares.len()).min_by_key(behind).expect("there are ways");
            let end = self.efforts[way] + TURN;
            while self.efforts[way] < end {
                match way {
                    0 => self.race.run(
                        goal,
                        &mut self.flood,
                        &mut self.random,
                        &mut self.efforts[0],
                    )?,
                    1 => self.anneal(goal),
                    _ => self.search_one_size(goal),
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn anneal(&mut self, goal: &Goal<'_>) {
        let annealing =
            self.annealing.get_or_insert_with(|| Annealing::new(goal, self.runs, &mut self.random));
        match annealing.advance(goal, &mut self.flood, &mut self.random) {
            Some(effort) => self.efforts[1] += effort,
            None => (self.annealing, self.runs) = (None, self.runs + 1),
        }
    }

    /// It leaps further after a success, and less far after a failure.
    fn search_one_size(&mut self, goal: &Goal<'_>) {
        let space = goal.size_above(self.leap * self.random.fraction());
        let effort = (self.efforts[2] / 16).clamp(TURN, 100_000_000).max(30 * space.n);
        let found =
            heuristic::one_round(&space, self.random.below(u64::MAX), effort, &|_| goal.ask());
        let found = found.filter(|found| found.figures.diameter <= goal.diameter);
        self.leap = (self.leap * if found.is_some() { 2.0 } else { 0.8 }).clamp(0.02, 1.0);
        found.inspect(|found| goal.offer(space.n, &found.set));
        self.efforts[2] += effort;
    }
}
