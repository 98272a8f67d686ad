//! The search for two short steps: so few sets are allowed that each is measured.

use std::collections::BTreeSet;

use crate::search::exact::spans::{Schedule, Span};
use crate::search::incumbent::Incumbent;
use crate::search::signal::Monitor;
use crate::search::space::Space;
use crate::search::{Part, half_step};

/// Searches the part's pairs in these spans, or in all, and returns what is left after a pause
/// or a stop. A task is one first step.
pub(in crate::search) fn search(
    space: &Space,
    incumbent: &Incumbent,
    part: Part,
    spans: Option<BTreeSet<Span>>,
    monitor: Monitor<'_>,
) -> BTreeSet<Span> {
    // The longest steps are the best as a rule, so they give an incumbent that few others match.
    let longest = space.longest_step();
    if longest > 2 && !space.search.ring {
        try_pair(space, incumbent, [longest - 1, longest]);
    }

    let spans = spans.unwrap_or_else(|| BTreeSet::from([vec![1]]));
    let share_left: f64 = spans.iter().map(|span| share_from(space, span[0].into())).sum();
    let next_sibling = |task: &[u32]| {
        let last = task.last().expect("a task has a step");
        space.step_after((*last).into()).map(|next| next as u32)
    };
    let schedule = Schedule::new(&next_sibling, spans, 1.0 - share_left, monitor);
    let run_task = |task: &[u32]| {
        let first = u64::from(task[0]);
        if part.holds(space.n, task) && (first == 1 || !space.search.ring) {
            for second in space.steps_from(first + 1) {
                try_pair(space, incumbent, [first, second]);
            }
        }
        // The task is over, so there is nothing to give back.
        schedule.advance(share_of(space, first));
    };
    schedule.run(|| &run_task);
    schedule.into_spans()
}

/// Measures one pair, and offers it to the incumbent.
fn try_pair(space: &Space, incumbent: &Incumbent, pair: [u64; 2]) {
    // Beside the step n/2, a bound is quicker to find than the figures.
    if space.search.half {
        let Some(bound) = half_step::bound(space.n, pair) else { return };
        if space.rank(bound) > space.rank(incumbent.bar()) {
            return;
        }
    }
    if let Some(figures) = space.measure_small(&pair) {
        incumbent.offer(space, figures, &pair);
    }
}

/// The approximate share of all pairs that start with this step.
fn share_of(space: &Space, first: u64) -> f64 {
    let partners = space.steps_from(first).count() as f64;
    2.0 * partners / (space.choices() as f64).powi(2)
}

/// The approximate share of all pairs that start with this step or a later one.
fn share_from(space: &Space, first: u64) -> f64 {
    let steps_left = space.steps_from(first).count() as f64;
    (steps_left / space.choices() as f64).powi(2)
}
