//! The search for three or more steps: a walk over prefixes of step sets, shared out in
//! [spans](super::spans). The rules are numbered as in `docs/search.md`, which proves them.
//!
//! | Word | Meaning |
//! |---|---|
//! | *key* | A diameter and a distance sum in one number that orders as the ranking does. Less is better. |
//! | *incumbent* | The best key so far, with the classes that have it. All threads share it. |
//! | *bar* | The greatest key that is still of use: one thread's copy of the incumbent, less 1 where a tie would come too late. |
//! | *cap* | A size that one ball cannot pass, in any set that holds a given prefix. |
//! | *bound* | The key that the caps give. No such set has a lesser one, since the distance sum adds up the nodes outside each ball. |
//!
//! Each thread [`walk`]s, and drops a prefix whose bound is above the bar. [`family`] keeps one set
//! of each class, and [`level`] bounds the next step. [`overlaps`], [`sieve`] or [`witness`] thins out the
//! steps after that, and [`last_step`] measures the sets that are left.

mod bar;
mod family;
mod last_step;
mod level;
mod losers;
mod overlaps;
mod pace;
mod prefix;
mod radii;
mod relation;
mod replace;
mod sample;
mod select;
mod shortcut;
mod sieve;
#[cfg(test)]
mod tests;
mod walk;
mod witness;

use std::collections::BTreeSet;
use std::sync::OnceLock;

use crate::circulant::progress::Observer;
use crate::search::Part;
use crate::search::exact::spans::{Schedule, Span};
use crate::search::incumbent::Incumbent;
use crate::search::kernel::BallLayout;
use crate::search::space::Space;
use bar::Scale;
use family::Families;
use losers::SharedLosers;
use pace::Pace;
use radii::Radii;
pub(in crate::search) use replace::Replacer;
use shortcut::Fired;
use walk::Walker;

/// The most nodes. The keys in [`bar`] and the sums in [`sieve`] assert that they fit.
pub(in crate::search) const MAX_NODES: u64 = 100_000;

/// Choices that decide speed, and never a result.
struct Tuning {
    /// The fewest candidates for a last step that are worth sieving. At 0 even a weak sieve runs.
    sieve_pays_from: usize,
    /// Overlaps are counted for lists of more steps than this. It is at least 1, the list of level 1.
    overlaps_pay_from: usize,
    /// The fewest nodes at which witnesses are worth their tables.
    witnesses_pay_from: u64,
    /// Witnesses are counted if a typical set shows enough of them within this share of the nodes.
    most_counted_share: f64,
    /// A thread reports once in about this many candidates times nodes.
    report_every: u64,
}

/// What all threads share, and keep from one run of a job to the next.
pub(in crate::search) struct Tables {
    pub space: Space,
    scale: Scale,
    layout: BallLayout,
    radii: Radii,
    tuning: Tuning,
    families: OnceLock<Families>,
    losers: SharedLosers,
    spare: prefix::SpareLevels,
    fired: Fired,
}

impl Tables {
    pub fn new(space: Space) -> Self {
        Self::with_radii(space, Radii::new(&space))
    }

    fn with_radii(space: Space, radii: Radii) -> Self {
        Tables {
            space,
            scale: Scale::new(&space),
            layout: BallLayout::new(
                space.n as usize,
                space.is_directed(),
                radii.max,
                space.search.kernel,
            ),
            radii,
            tuning: Tuning {
                sieve_pays_from: sieve::pays_from(&space),
                overlaps_pay_from: overlaps::pays_from(&space),
                witnesses_pay_from: 200,
                most_counted_share: if space.search.kernel.counts_quickly() { 0.3 } else { 0.1 },
                report_every: 1 << 24,
            },
            families: OnceLock::new(),
            losers: SharedLosers::new(),
            spare: prefix::SpareLevels::default(),
            fired: Fired::default(),
        }
    }

    fn families(&self) -> &Families {
        self.families.get_or_init(|| Families::new(&self.space))
    }

    pub fn all_spans(&self) -> BTreeSet<Span> {
        let span = |first: u32| Some(vec![first, self.space.step_after(first.into())? as u32]);
        self.families().firsts().filter_map(span).collect()
    }

    /// Searches the part's sets in these spans, and returns what is left when the observer breaks.
    pub fn search(
        &self,
        incumbent: &Incumbent,
        part: Part,
        spans: BTreeSet<Span>,
        observer: Observer<'_>,
    ) -> BTreeSet<Span> {
        let left: f64 =
            spans.iter().map(|span| self.families().share_from(span.len() - 1, span)).sum();
        let schedule = Schedule::new(&self.space, spans, 1.0 - left, observer);
        schedule.run(|| {
            let (mut walker, mut pace) =
                (Walker::new(self, incumbent, part), Pace::new(self, &schedule));
            move |task: &[u32]| walker.run_task(task, &mut pace)
        });
        schedule.into_spans()
    }
}
