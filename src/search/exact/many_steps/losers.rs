//! The relations that lose to the incumbent, in the form that the sieve marks. All threads share them.
//!
//! A relation has a vector of hop counts for the prefix, and a count for the last step. The *reach*
//! of such a vector is the greatest count of the last step with which it still makes a set lose.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::catalogue::Catalogue;
use super::intervals::LosingRun;
use crate::search::space::Space;

/// The most steps before the last in a set that is sieved. More have too many short vectors.
pub(super) const MAX_PREFIX: usize = 3;

/// The vectors in a [`Block`]: as many reaches as one vector instruction marks on any processor.
pub(super) const BLOCK_LEN: usize = 16;

/// No vector of prefix counts has more hops, so that the sieve's sums fit 32 bits.
pub(super) const MAX_HOPS: usize = 1000;

/// Vectors of prefix counts that differ only in the first count, which rises by 1 from each to the next.
pub(super) struct Block {
    /// The first of the vectors.
    pub counts: [i32; MAX_PREFIX],
    /// Whether the relations also have one hop of n/2.
    pub has_half_hop: bool,
    /// The reach of each vector.
    pub reaches: [u8; BLOCK_LEN],
}

impl Block {
    /// The reach of the vector of no hops, if the block has that vector.
    pub fn reach_of_no_hops(&mut self) -> Option<&mut u8> {
        let [first, later @ ..] = self.counts;
        if self.has_half_hop || later != [0; MAX_PREFIX - 1] {
            return None;
        }
        self.reaches.get_mut(usize::try_from(-first).ok()?)
    }
}

/// The relations that lose to one incumbent, and so to every later one.
pub(super) struct Losers {
    /// That incumbent's key.
    pub bar: u64,
    pub blocks: Vec<Block>,
    /// The reach of the vector of no hops, which is in no block. No vector reaches further.
    pub greatest_reach: u8,
    /// The number of relations, which is the sum of all reaches.
    pub relations: usize,
    /// For three steps, the relations with up to `struck_hops` of the last step again, as runs.
    pub runs: Vec<LosingRun>,
    pub struck_hops: u32,
}

/// The latest losers, and the means to work out the next.
pub(super) struct SharedLosers {
    latest: Mutex<Arc<Losers>>,
    /// The catalogue is made on first use, since many searches never sieve.
    catalogue: Mutex<Option<Catalogue>>,
}

impl SharedLosers {
    /// No relation loses while there is no incumbent.
    pub fn new() -> Self {
        let none = Losers {
            bar: u64::MAX,
            blocks: Vec::new(),
            greatest_reach: 0,
            relations: 0,
            runs: Vec::new(),
            struck_hops: 0,
        };
        SharedLosers { latest: Mutex::new(Arc::new(none)), catalogue: Mutex::new(None) }
    }

    /// The losers to `bar` or to a better incumbent. While another thread is working some out, this
    /// does not wait, and may give those to an older one.
    pub fn get(&self, space: &Space, bar: u64) -> Arc<Losers> {
        if let Ok(mut catalogue) = self.catalogue.try_lock() {
            let is_behind = bar < self.latest().bar;
            if is_behind {
                let catalogue = catalogue.get_or_insert_with(|| Catalogue::new(space));
                let losers = catalogue.losers(bar);
                *self.latest() = Arc::new(losers);
            }
        }
        Arc::clone(&self.latest())
    }

    /// Locks the latest losers, which is only ever for a moment.
    fn latest(&self) -> MutexGuard<'_, Arc<Losers>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
