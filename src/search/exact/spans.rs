//! The work that is left, and how threads share it.
//!
//! Step sets are ordered lexicographically. A [`Span`] is a stretch of that order, so what is left
//! of a search means the same for any number of threads, any kernel and any set of rules.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use crate::circulant::progress::{Observer, Progress};
use crate::search::space::Space;

/// The unit of progress reports.
const TOTAL_WORK: u64 = 1 << 48;

/// The sets that start with these steps, or with a later step in place of the last.
pub(in crate::search) type Span = Vec<u32>;

/// Hands out tasks. A *task* is a prefix, and stands for all sets that start with it.
pub(in crate::search) struct Schedule<'a> {
    space: &'a Space,
    state: Mutex<State>,
    changed: Condvar,
    /// The threads that wait for a task.
    idle: AtomicUsize,
    stopped: AtomicBool,
    observer: Observer<'a>,
    work_done: AtomicU64,
}

struct State {
    spans: BTreeSet<Span>,
    /// The threads that have a task, and so may give a part of it back.
    busy: usize,
}

/// Ends a task, also in a panic, so that no thread waits for ever.
struct Claim<'a>(&'a Schedule<'a>);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.stopped.fetch_or(std::thread::panicking(), Ordering::Relaxed);
        self.0.state().busy -= 1;
        if self.0.idle.load(Ordering::Relaxed) > 0 {
            self.0.changed.notify_all();
        }
    }
}

impl<'a> Schedule<'a> {
    /// `done` is the share of the search that lies outside the spans.
    pub fn new(space: &'a Space, spans: BTreeSet<Span>, done: f64, observer: Observer<'a>) -> Self {
        Schedule {
            space,
            state: Mutex::new(State { spans, busy: 0 }),
            changed: Condvar::new(),
            idle: AtomicUsize::new(0),
            stopped: AtomicBool::new(false),
            observer,
            work_done: AtomicU64::new((done * TOTAL_WORK as f64) as u64),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs a worker on each thread, until no task is left or the observer stops them. Tasks come in
    /// order: the largest are first, and so is the least winner, after which rule 3 skips ties.
    pub fn run<Worker: FnMut(&[u32])>(&self, worker: impl Fn() -> Worker + Sync) {
        (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).for_each(|_| {
            let mut own = None;
            while let Some((task, _claim)) = self.take() {
                own.get_or_insert_with(&worker)(&task);
            }
        });
    }

    fn take(&self) -> Option<(Vec<u32>, Claim<'_>)> {
        let mut state = self.state();
        while state.spans.is_empty() && state.busy > 0 && !self.stopped.load(Ordering::Relaxed) {
            self.idle.fetch_add(1, Ordering::Relaxed);
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            self.idle.fetch_sub(1, Ordering::Relaxed);
        }
        if self.stopped.load(Ordering::Relaxed) {
            return None;
        }
        let task = state.spans.pop_first()?;
        let (&last, parent) = task.split_last().expect("a span has a step");
        if let Some(next) = self.space.step_after(last.into()) {
            state.spans.insert([parent, &[next as u32]].concat());
        }
        state.busy += 1;
        Some((task, Claim(self)))
    }

    /// Takes back what a thread has not done.
    pub fn give_back(&self, parent: &[u32], from: u32) {
        self.state().spans.insert([parent, &[from]].concat());
    }

    /// Adds a share of the whole search to the work done, and reports it. Tells whether the thread
    /// should give back the rest of its task, to stop or to share it.
    pub fn advance(&self, share: f64) -> bool {
        let work = (share * TOTAL_WORK as f64) as u64;
        let done = self.work_done.fetch_add(work, Ordering::Relaxed) + work;
        let progress = Progress { done: done.min(TOTAL_WORK), total: TOTAL_WORK };
        if self.stopped.load(Ordering::Relaxed) || (self.observer)(progress).is_break() {
            self.stopped.store(true, Ordering::Relaxed);
            return true;
        }
        self.idle.load(Ordering::Relaxed) > 0
    }

    pub fn into_spans(self) -> BTreeSet<Span> {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).spans
    }
}
