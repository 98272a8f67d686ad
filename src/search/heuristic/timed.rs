//! The rounds of a timed search: one after another on every thread, most of them by the method that
//! has done best. Where a [smaller diameter](super::smaller_diameter) may exist, half of the effort goes
//! to that.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::covering::CoveringSearch;
use super::poller::Poller;
use super::round::{HeuristicMethod, Round};
use super::smaller_diameter::{SmallerDiameterRound, diameter_to_seek};
use super::trial::{MeasuredSet, Trial};
use crate::search::exact::many_steps::Tables;
use crate::search::figures::Figures;
use crate::search::incumbent::Incumbent;
use crate::search::signal::{Monitor, Signal};
use crate::search::space::Space;

/// The methods in the order of their turns. The earlier one leads in a tie.
const METHODS: [HeuristicMethod; 3] =
    [HeuristicMethod::Scaled, HeuristicMethod::Local, HeuristicMethod::Symmetric];

/// In a cycle of this many rounds each method has one, and the method that leads has the rest. A
/// longer cycle favours the leader more, and is slower to notice a better method.
const CYCLE: u64 = 8;

/// One round in this many goes on from its method's best network, which refines it. The others
/// start afresh, which may find a better region.
const RESUME_EVERY: u64 = 3;

/// The effort of a round in the first cycle. It is small, so that even a short run tries every
/// method, but grows with `n`, since a round needs some dozens of measurements to get anywhere.
const LEAST_ROUND_EFFORT: u64 = 8_000_000;
const ROUND_EFFORT_PER_NODE: u64 = 150;

/// The rounds of the second cycle have twice that effort, and so on up to this factor. Longer rounds
/// get further, but leave fewer fresh starts.
const MOST_EFFORT_FACTOR: u64 = 16;

/// In the first cycle, symmetric sets get only one part in this many of a round's effort. Many sizes
/// have no good ones, and a short run should lose little on those.
const FIRST_SYMMETRIC_DIVISOR: u64 = 4;

/// A round that has begun.
enum OpenRound {
    /// The method gets the credit for it.
    OfMethod {
        method: HeuristicMethod,
        round: Box<Round>,
    },
    ForSmallerDiameter(Box<SmallerDiameterRound>),
}

/// The best network that a method has found in the rounds that have ended.
struct Standing {
    method: HeuristicMethod,
    best: Option<MeasuredSet>,
}

impl Standing {
    /// The figures of that network, or the worst if there is none.
    fn figures(&self) -> Figures {
        self.best.as_ref().map_or(Figures::WORST, |best| best.figures)
    }
}

/// All that the timed rounds of one search keep from one run to the next.
pub(in crate::search) struct TimedRounds {
    next_round: u64,
    /// How many turns have been given out, which is the place in the cycles.
    turns: u64,
    /// One for each of the [`METHODS`], in their order.
    standings: [Standing; METHODS.len()],
    /// The rounds that a pause or a stop has interrupted. Any thread may go on with any of them.
    interrupted: Vec<OpenRound>,
    /// The searches for a smaller diameter that no round has at present.
    idle_coverings: Vec<CoveringSearch>,
    /// The effort that the next round for a smaller diameter may spend.
    effort_due_to_covering: u64,
    /// The space's ideal figures, kept since a long thin network makes them slow to work out.
    ideal: Option<Figures>,
}

impl TimedRounds {
    /// Rounds that are numbered from `first_round` on.
    pub fn new(first_round: u64) -> Self {
        TimedRounds {
            next_round: first_round,
            turns: 0,
            standings: METHODS.map(|method| Standing { method, best: None }),
            interrupted: Vec::new(),
            idle_coverings: Vec::new(),
            effort_due_to_covering: 0,
            ideal: None,
        }
    }

    /// The number of the first round that has not begun.
    #[cfg(any(test, feature = "front-end"))]
    pub fn next_round(&self) -> u64 {
        self.next_round
    }

    /// Leaves out the rounds before this one that have not begun, since another run has had them.
    #[cfg(any(test, feature = "front-end"))]
    pub fn skip_to(&mut self, round: u64) {
        self.next_round = self.next_round.max(round);
    }

    /// Improves the incumbent on all threads, until a pause or a stop, or until it is ideal.
    ///
    /// Every run must be for the same space. Once a run has had its `tables`, each later one needs them.
    pub fn run(
        &mut self,
        space: &Space,
        incumbent: &Incumbent,
        tables: Option<&Tables>,
        monitor: Monitor<'_>,
    ) {
        let ideal = *self.ideal.get_or_insert_with(|| space.ideal());
        let is_ideal = || incumbent.bar() == ideal;
        let until_ideal = |progress| if is_ideal() { Signal::Stop } else { monitor(progress) };
        let offer = |found: &MeasuredSet| {
            if space.rank(found.figures) < space.rank(incumbent.bar()) {
                incumbent.offer(space, found.figures, &found.set);
            }
        };
        let shared = Mutex::new(self);
        let play_rounds = |_thread| {
            let mut poller = Poller::new(&until_ideal);
            while !is_ideal() {
                let mut open = lock(&shared).take_round(space, tables, incumbent.bar());
                let flow = match &mut open {
                    OpenRound::OfMethod { round, .. } => round.run(tables, &mut poller, &offer),
                    OpenRound::ForSmallerDiameter(round) => round.run(&mut poller, &offer),
                };
                if flow.is_break() {
                    lock(&shared).interrupted.push(open);
                    break;
                }
                match open {
                    OpenRound::OfMethod { method, round } => {
                        lock(&shared).credit(space, method, round.best());
                    }
                    OpenRound::ForSmallerDiameter(round) => {
                        let mut rounds = lock(&shared);
                        // Local search goes on from its best network, and so may lower this one's sum.
                        rounds.credit(space, HeuristicMethod::Local, round.trial.best());
                        rounds.idle_coverings.push(round.search);
                    }
                }
            }
            // A thread that has not begun by this time need not begin.
            ControlFlow::<()>::Break(())
        };
        let threads = 0..rayon::current_num_threads();
        let _ = threads.into_par_iter().with_max_len(1).try_for_each(play_rounds);
    }

    /// Gives a thread an interrupted round, or else a new one.
    fn take_round(
        &mut self,
        space: &Space,
        tables: Option<&Tables>,
        incumbent: Figures,
    ) -> OpenRound {
        if let Some(open) = self.interrupted.pop() {
            return open;
        }
        let effort_due_to_covering = std::mem::take(&mut self.effort_due_to_covering);
        let sought = diameter_to_seek(space, incumbent);
        self.idle_coverings.retain(|search| Some(search.diameter()) == sought);
        if effort_due_to_covering > 0
            && let Some(diameter) = sought
        {
            return self.round_for_diameter(space, diameter, effort_due_to_covering);
        }
        loop {
            let number = self.take_number();
            let turn = self.turns;
            self.turns += 1;

            let standing = self.standing_for_turn(space, turn);
            let method = standing.method;
            if !method.suits(space) {
                continue;
            }
            let resumes = number.is_multiple_of(RESUME_EVERY);
            let start = if resumes { standing.best.as_ref() } else { None };
            let effort = round_effort(space, method, turn / CYCLE);
            let round = Round::new(method, Trial::new(*space, number, effort), start, tables);
            // A smaller diameter outranks any sum but may not exist, so it gets as much effort as the sum.
            self.effort_due_to_covering = effort;
            return OpenRound::OfMethod { method, round: Box::new(round) };
        }
    }

    /// A round that goes on with an idle search for this diameter, or else begins one.
    fn round_for_diameter(&mut self, space: &Space, diameter: u64, effort: u64) -> OpenRound {
        let idle = self.idle_coverings.pop();
        let search = idle.unwrap_or_else(|| CoveringSearch::new(space.search, diameter));
        let trial = Trial::new(*space, self.take_number(), effort);
        OpenRound::ForSmallerDiameter(Box::new(SmallerDiameterRound { trial, search }))
    }

    /// The number of a new round.
    fn take_number(&mut self) -> u64 {
        let number = self.next_round;
        // The number is only a seed, and a stored file may hold any.
        self.next_round = number.wrapping_add(1);
        number
    }

    /// The standing of the method whose turn this is.
    fn standing_for_turn(&self, space: &Space, turn: u64) -> &Standing {
        if let Some(standing) = self.standings.get((turn % CYCLE) as usize) {
            return standing;
        }
        let leader = self.standings.iter().min_by_key(|standing| space.rank(standing.figures()));
        leader.expect("there are methods")
    }

    /// Credits the best network of a round that has ended to its method.
    fn credit(&mut self, space: &Space, method: HeuristicMethod, best: Option<&MeasuredSet>) {
        let Some(found) = best else { return };
        for standing in &mut self.standings {
            if standing.method == method
                && space.rank(found.figures) < space.rank(standing.figures())
            {
                standing.best = Some(found.clone());
            }
        }
    }
}

/// The effort of a round of this method, in the cycle with this index.
fn round_effort(space: &Space, method: HeuristicMethod, cycle: u64) -> u64 {
    let first_effort = LEAST_ROUND_EFFORT.max(ROUND_EFFORT_PER_NODE * space.n);
    if method == HeuristicMethod::Symmetric && cycle == 0 {
        return first_effort / FIRST_SYMMETRIC_DIVISOR;
    }
    first_effort * (cycle + 1).min(MOST_EFFORT_FACTOR)
}

/// Locks what the threads share. A thread's panic reaches the caller anyway, so poison is ignored.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
