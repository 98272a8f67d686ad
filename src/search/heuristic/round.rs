//! A round: one method's moves on one space. It is a value that keeps its place between calls.

use std::ops::ControlFlow;

use super::local::{KernelSearch, KernelWorkspace, TraversalSearch};
use super::poller::Poller;
use super::scaled::{self, ScaledSearch};
use super::symmetric::SymmetricSearch;
use super::trial::{MeasuredSet, Trial};
use crate::search::exact::many_steps::{MAX_NODES, Tables};
use crate::search::signal::Monitor;
use crate::search::space::Space;

/// Up to this many nodes, local search has half of the standalone rounds with few steps. Its moves
/// grow dearer with the size, while scaled lattices lose less and less by rounding.
const MAX_NODES_FOR_BOTH_METHODS: u64 = MAX_NODES / 10;

/// How a round proposes sets of steps.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum HeuristicMethod {
    /// Rounds the scaled lattice of a good smaller network.
    Scaled,
    /// Replaces one step at a time.
    Local,
    /// Draws sets that a small group of units maps to themselves.
    Symmetric,
}

impl HeuristicMethod {
    /// Whether the method can search this space.
    pub fn suits(self, space: &Space) -> bool {
        self != HeuristicMethod::Scaled || space.free_steps() <= scaled::MAX_STEPS
    }
}

/// Where a round's method stands.
enum Place {
    Scaled(ScaledSearch),
    LocalByKernel(KernelSearch),
    LocalByTraversal(TraversalSearch),
    Symmetric(SymmetricSearch),
}

/// One round, from its start to its end.
pub(super) struct Round {
    trial: Trial,
    place: Place,
}

impl Round {
    /// Starts a round of a method that [suits](HeuristicMethod::suits) the trial's space. Local
    /// search and scaled lattices go on from `start`, if there is one.
    ///
    /// A round that is started with the `tables` of its space needs them for every run.
    pub fn new(
        method: HeuristicMethod,
        mut trial: Trial,
        start: Option<&MeasuredSet>,
        tables: Option<&Tables>,
    ) -> Self {
        let place = match method {
            HeuristicMethod::Scaled => Place::Scaled(ScaledSearch::new(&mut trial, start)),
            HeuristicMethod::Local if tables.is_some() => {
                Place::LocalByKernel(KernelSearch::new(&mut trial, start))
            }
            HeuristicMethod::Local => {
                Place::LocalByTraversal(TraversalSearch::new(&mut trial, start))
            }
            HeuristicMethod::Symmetric => Place::Symmetric(SymmetricSearch::default()),
        };
        Round { trial, place }
    }

    /// Goes on to the end of the round, and shows each new best to `on_better`. Breaks for a pause
    /// or a stop.
    pub fn run(
        &mut self,
        tables: Option<&Tables>,
        poller: &mut Poller<'_>,
        on_better: &dyn Fn(&MeasuredSet),
    ) -> ControlFlow<()> {
        let trial = &mut self.trial;
        if trial.is_over() {
            return ControlFlow::Continue(());
        }
        match &mut self.place {
            Place::Scaled(search) => {
                trial.make_moves(poller, on_better, |trial, poller| search.advance(trial, poller))
            }
            Place::LocalByKernel(search) => {
                let tables = tables.expect("a round that began with tables is run with them");
                let mut workspace = KernelWorkspace::new(tables);
                trial.make_moves(poller, on_better, |trial, poller| {
                    search.advance(trial, &mut workspace, poller)
                })
            }
            Place::LocalByTraversal(search) => {
                trial.make_moves(poller, on_better, |trial, poller| search.advance(trial, poller))
            }
            Place::Symmetric(search) => {
                trial.make_moves(poller, on_better, |trial, poller| search.advance(trial, poller))
            }
        }
    }

    /// The best network that the round has found so far.
    pub fn best(&self) -> Option<&MeasuredSet> {
        self.trial.best()
    }
}

/// A round for a size that is tried only once. It brings its own tables, if it needs any.
pub(in crate::search) struct StandaloneRound {
    round: Round,
    tables: Option<Tables>,
}

impl StandaloneRound {
    /// The round with this number, of scaled lattices or of local search, which may spend `effort`.
    pub fn new(space: Space, number: u64, effort: u64) -> Self {
        let is_local_turn = space.n <= MAX_NODES_FOR_BOTH_METHODS && number.is_multiple_of(2);
        let method = if is_local_turn || !HeuristicMethod::Scaled.suits(&space) {
            HeuristicMethod::Local
        } else {
            HeuristicMethod::Scaled
        };
        Self::of_method(method, Trial::new(space, number, effort))
    }

    /// A round of the given method, which must suit the trial's space.
    pub(super) fn of_method(method: HeuristicMethod, trial: Trial) -> Self {
        let uses_kernels = method == HeuristicMethod::Local && trial.space.n <= MAX_NODES;
        let tables = uses_kernels.then(|| Tables::new(trial.space));
        let round = Round::new(method, trial, None, tables.as_ref());
        StandaloneRound { round, tables }
    }

    /// Goes on to the end of the round, and shows each new best to `on_better`. Breaks for a pause
    /// or a stop.
    pub fn run(
        &mut self,
        monitor: Monitor<'_>,
        on_better: &dyn Fn(&MeasuredSet),
    ) -> ControlFlow<()> {
        self.round.run(self.tables.as_ref(), &mut Poller::new(monitor), on_better)
    }

    /// As [`run`](Self::run), as a part of another round, which wants only its final best.
    pub(super) fn run_within(&mut self, poller: &mut Poller<'_>) -> ControlFlow<()> {
        self.round.run(self.tables.as_ref(), poller, &|_| {})
    }

    /// The space that the round searches.
    pub fn space(&self) -> Space {
        self.round.trial.space
    }

    /// The best network that the round has found so far.
    pub fn best(&self) -> Option<&MeasuredSet> {
        self.round.best()
    }

    /// The effort that the round may still spend.
    pub fn effort_left(&self) -> u64 {
        self.round.trial.effort_left()
    }
}
