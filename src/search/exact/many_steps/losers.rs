//! The relations that lose to the incumbent, in the form that the sieve marks. All threads share them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::relation::Bounds;
use crate::search::space::Space;

/// Longer prefixes have too many short vectors.
pub(super) const MAX_PREFIX: usize = 3;
pub(super) const STAMP: usize = 16;
/// No vector of prefix counts is longer.
pub(super) const MAX_HOPS: usize = 1000;

/// Vectors of prefix counts with a rising first count, as many as one vector instruction marks.
pub(super) struct Stamp {
    pub counts: [i32; MAX_PREFIX],
    /// The relations also have one hop of n/2.
    pub odd: bool,
    /// With up to this many hops of the last step, each makes a losing relation.
    pub reaches: [u8; STAMP],
}

/// The relations that lose to one incumbent, and so to every later one.
pub(super) struct Losers {
    pub bar: u64,
    pub stamps: Vec<Stamp>,
    pub relations: usize,
}

pub(super) struct SharedLosers {
    latest: Mutex<Arc<Losers>>,
    /// Made on first use, since many searches never sieve.
    catalogue: Mutex<Option<Catalogue>>,
}

impl SharedLosers {
    pub fn new() -> Self {
        let none = Losers { bar: u64::MAX, stamps: Vec::new(), relations: 0 };
        SharedLosers { latest: Mutex::new(Arc::new(none)), catalogue: Mutex::new(None) }
    }

    /// The losers to `bar`; or while another thread is working some out, those to an older incumbent.
    pub fn get(&self, space: &Space, bar: u64) -> Arc<Losers> {
        let latest = || self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if let Ok(mut catalogue) = self.catalogue.try_lock() {
            let is_behind = bar < latest().bar;
            if is_behind {
                let losers = catalogue.get_or_insert_with(|| Catalogue::new(space)).losers(bar);
                *latest() = Arc::new(losers);
            }
        }
        Arc::clone(&latest())
    }
}

/// The vectors of prefix counts that give equal bounds, whatever the count of the last step.
struct Shape {
    /// The sizes of the counts, sorted; if directed, the sums of the positive and negative ones.
    sizes: Vec<usize>,
    odd: bool,
    /// With up to this many hops of the last step, such a relation loses.
    reach: u8,
    /// The key that it bounds with one hop more, or `u64::MAX` at first.
    next_key: u64,
}

/// Vectors that differ only in the count of the first step, which rises from that in `counts`.
struct Run {
    counts: Vec<i64>,
    odd: bool,
    shapes: Vec<usize>,
}

/// All short vectors of prefix counts.
struct Catalogue {
    bounds: Bounds,
    shapes: Vec<Shape>,
    runs: Vec<Run>,
}

impl Catalogue {
    fn new(space: &Space) -> Self {
        let bounds = Bounds::new(space);
        let longest = (2 * bounds.radius - 2).min(MAX_HOPS) as i64;
        // All vectors up to that length, less the count of the first step.
        let tails = (2..space.free_steps()).fold(vec![vec![0]], |tails: Vec<Vec<i64>>, _| {
            let longer = |tail: Vec<i64>| {
                let room = longest - tail.iter().map(|count| count.abs()).sum::<i64>();
                (-room..=room).map(move |count| [&tail[..], &[count]].concat())
            };
            tails.into_iter().flat_map(longer).collect()
        });
        let (mut shapes, mut indices) = (Vec::new(), HashMap::new());
        let run = |(mut counts, odd): (Vec<i64>, bool)| {
            let room = longest - counts.iter().map(|count| count.abs()).sum::<i64>();
            let shape = |first: i64| {
                counts[0] = first;
                *indices.entry((bounds.sizes(&counts), odd)).or_insert_with_key(|(sizes, _)| {
                    shapes.push(Shape { sizes: sizes.clone(), odd, reach: 0, next_key: u64::MAX });
                    shapes.len() - 1
                })
            };
            let shapes = (-room..=room).map(shape).collect();
            counts[0] = -room;
            Run { counts, odd, shapes }
        };
        let kinds = |tail: Vec<i64>| {
            [(tail.clone(), false), (tail, true)]
                .into_iter()
                .take(1 + usize::from(space.search.half))
        };
        let runs = tails.into_iter().flat_map(kinds).map(run).collect();
        Catalogue { bounds, shapes, runs }
    }

    /// Lengthens the reaches for a better incumbent. A relation bounds less as its last count grows.
    fn losers(&mut self, bar: u64) -> Losers {
        let most = (2 * self.bounds.radius).min(254) as u8;
        let all_hops: Vec<u8> = (1..=most).collect();
        for shape in &mut self.shapes {
            let key = |hops: u8| self.bounds.key(&shape.sizes, hops.into(), shape.odd);
            if shape.next_key == u64::MAX {
                shape.reach = all_hops.partition_point(|&hops| key(hops) > bar) as u8;
                shape.next_key = key(shape.reach + 1);
            }
            while shape.next_key > bar && shape.reach < most {
                shape.reach += 1;
                shape.next_key = key(shape.reach + 1);
            }
        }
        let mut stamps = Vec::new();
        for run in &self.runs {
            let reach =
                |index: usize| run.shapes.get(index).map_or(0, |&shape| self.shapes[shape].reach);
            let first = (0..run.shapes.len()).take_while(|&index| reach(index) == 0).count();
            for start in (first..).step_by(STAMP).take_while(|&start| reach(start) > 0) {
                let mut counts = std::array::from_fn(|step| {
                    run.counts.get(step).map_or(0, |&count| count as i32)
                });
                counts[0] += start as i32;
                stamps.push(Stamp {
                    counts,
                    odd: run.odd,
                    reaches: std::array::from_fn(|index| reach(start + index)),
                });
            }
        }
        let relations = stamps.iter().flat_map(|stamp| stamp.reaches).map(usize::from).sum();
        Losers { bar, stamps, relations }
    }
}
