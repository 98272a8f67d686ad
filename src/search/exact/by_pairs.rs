//! The search for two short steps: so few sets are allowed that each is measured.

use std::collections::BTreeSet;

use crate::circulant::progress::Observer;
use crate::search::exact::spans::{Schedule, Span};
use crate::search::incumbent::Incumbent;
use crate::search::space::Space;
use crate::search::{Part, half_step};

/// Searches these spans, or all, and returns what is left.
pub(in crate::search) fn search(
    space: &Space,
    incumbent: &Incumbent,
    part: Part,
    spans: Option<BTreeSet<Span>>,
    observer: Observer<'_>,
) -> BTreeSet<Span> {
    let try_pair = |set: [u64; 2]| {
        let may_win = !space.search.half
            || half_step::bound(space.n, set)
                .is_some_and(|bound| space.rank(bound) <= space.rank(incumbent.figures()));
        if may_win && let Some(figures) = space.measure_small(&set) {
            incumbent.offer(space, figures, &set);
        }
    };
    // The longest steps are the best as a rule, and set an incumbent that the rest seldom reach.
    let longest = space.longest_step();
    if longest > 2 && !space.search.ring {
        try_pair([longest - 1, longest]);
    }
    let share = |first: u32| {
        2.0 * space.steps_from(first.into()).count() as f64 / (space.choices() as f64).powi(2)
    };
    let spans = spans.unwrap_or_else(|| [vec![1]].into());
    let left = |span: &Span| {
        (space.steps_from(span[0].into()).count() as f64 / space.choices() as f64).powi(2)
    };
    let done = 1.0 - spans.iter().map(left).sum::<f64>();
    let schedule = Schedule::new(space, spans, done, observer);
    schedule.run(|| {
        |task: &[u32]| {
            let first = u64::from(task[0]);
            if part.holds(space.n, task) && (first == 1 || !space.search.ring) {
                space.steps_from(first + 1).for_each(|second| try_pair([first, second]));
            }
            schedule.advance(share(task[0]));
        }
    });
    schedule.into_spans()
}
