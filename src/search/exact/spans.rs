//! The work that is left, and how threads share it.
//!
//! Step sets are ordered lexicographically. A [`Span`] is a stretch of that order, so what is left
//! of a search means the same for any number of threads, any kernel and any set of rules.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use crate::circulant::progress::Progress;
use crate::search::signal::{Monitor, Signal};

/// A whole search, in the units of progress reports. They are fine enough for a tiny task to count,
/// and few enough for a float to hold their number exactly.
const TOTAL_WORK: u64 = 1 << 48;

/// The sets that start with these steps, or with a later step in place of the last.
pub(in crate::search) type Span = Vec<u32>;

/// Gives the next step that may stand in place of a prefix's last, if there is one. It may pass over
/// steps that no wanted set has there.
pub(in crate::search) type NextSibling<'a> = &'a (dyn Fn(&[u32]) -> Option<u32> + Sync);

/// Whether every set of the span `inner` is in the span `outer`.
fn covers(outer: &[u32], inner: &[u32]) -> bool {
    let (_, parent) = outer.split_last().expect("a span has a step");
    inner.starts_with(parent) && inner >= outer
}

/// What a thread is to do with the rest of its task after a report.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) enum AfterReport {
    /// The thread keeps its task.
    CarryOn,
    /// The search is stopping, or another thread has nothing to do.
    GiveBack,
}

/// Hands out tasks. A *task* is a prefix, and stands for all sets that start with it.
pub(in crate::search) struct Schedule<'a> {
    next_sibling: NextSibling<'a>,
    state: Mutex<State>,
    /// Wakes the idle threads when a task ends, since a part of it may have been given back.
    task_ended: Condvar,
    /// The number of threads that wait for a task.
    idle: AtomicUsize,
    /// Whether the monitor has asked for a pause or a stop, or a thread has panicked.
    stopped: AtomicBool,
    monitor: Monitor<'a>,
    /// The work reported so far, out of [`TOTAL_WORK`].
    work_done: AtomicU64,
}

/// The part of a schedule that changes under its lock.
struct State {
    /// The work that no thread has taken.
    spans: BTreeSet<Span>,
    /// The number of threads that have a task, and so may give a part of it back.
    busy: usize,
}

/// A task that a thread has taken. Dropping the claim ends the task, also in a panic, so that no
/// thread waits for ever.
struct Claim<'a> {
    schedule: &'a Schedule<'a>,
    task: Vec<u32>,
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        let schedule = self.schedule;
        if std::thread::panicking() {
            schedule.stopped.store(true, Ordering::Relaxed);
        }
        schedule.state().busy -= 1;
        if schedule.has_idle_thread() {
            schedule.task_ended.notify_all();
        }
    }
}

impl<'a> Schedule<'a> {
    /// A schedule for these spans. `done` is the share of the search that lies outside them.
    pub fn new(
        next_sibling: NextSibling<'a>,
        spans: BTreeSet<Span>,
        done: f64,
        monitor: Monitor<'a>,
    ) -> Self {
        Schedule {
            next_sibling,
            state: Mutex::new(State { spans, busy: 0 }),
            task_ended: Condvar::new(),
            idle: AtomicUsize::new(0),
            stopped: AtomicBool::new(false),
            monitor,
            work_done: AtomicU64::new((done * TOTAL_WORK as f64) as u64),
        }
    }

    /// Runs a worker on each thread, until no task is left or the monitor ends their work. Tasks come in
    /// order: the largest are first, and so is the least winner, after which rule 3 skips ties.
    pub fn run<Worker: FnMut(&[u32])>(&self, new_worker: impl Fn() -> Worker + Sync) {
        let threads = 0..rayon::current_num_threads();
        threads.into_par_iter().with_max_len(1).for_each(|_| {
            // A worker holds large tables, so a thread that gets no task makes none.
            let mut worker = None;
            while let Some(claim) = self.claim_task() {
                let run_task = worker.get_or_insert_with(&new_worker);
                run_task(&claim.task);
            }
        });
    }

    /// Takes the first task, and waits for one while another thread may still give some back.
    /// There is none if the search is over or stopped.
    fn claim_task(&self) -> Option<Claim<'_>> {
        let mut state = self.state();
        while state.spans.is_empty() && state.busy > 0 && !self.is_stopped() {
            self.idle.fetch_add(1, Ordering::Relaxed);
            state = self.task_ended.wait(state).unwrap_or_else(PoisonError::into_inner);
            self.idle.fetch_sub(1, Ordering::Relaxed);
        }
        if self.is_stopped() {
            return None;
        }
        // A span is its first task, followed by the span that starts with its next sibling.
        let task = state.spans.pop_first()?;
        if let Some(next) = (self.next_sibling)(&task) {
            let parent = &task[..task.len() - 1];
            state.spans.insert([parent, &[next]].concat());
        }
        state.busy += 1;
        Some(Claim { schedule: self, task })
    }

    /// Takes back the sets that start with `parent` and go on with the step `from` or a later one.
    pub fn give_back(&self, parent: &[u32], from: u32) {
        self.state().spans.insert([parent, &[from]].concat());
    }

    /// Takes back a prefix that a stop has cut short. A span cannot end before its last sibling, so
    /// this one takes in the later siblings too. Any of those that other threads have searched in the
    /// meantime are searched again.
    pub fn give_back_prefix(&self, prefix: &[u32]) {
        self.state().spans.insert(prefix.to_vec());
    }

    /// Adds a share of the whole search to the work done, and reports that to the monitor.
    pub fn advance(&self, share: f64) -> AfterReport {
        let work = (share * TOTAL_WORK as f64) as u64;
        self.work_done.fetch_add(work, Ordering::Relaxed);
        if self.is_stopped() || self.ask_monitor() != Signal::GoOn {
            self.stopped.store(true, Ordering::Relaxed);
            return AfterReport::GiveBack;
        }
        if self.has_idle_thread() { AfterReport::GiveBack } else { AfterReport::CarryOn }
    }

    /// Whether a thread must leave even the prefix that it is working on. If so, no task follows.
    pub fn must_stop(&self) -> bool {
        let must_stop = self.ask_monitor() == Signal::Stop;
        if must_stop {
            self.stopped.store(true, Ordering::Relaxed);
        }
        must_stop
    }

    fn ask_monitor(&self) -> Signal {
        let done = self.work_done.load(Ordering::Relaxed).min(TOTAL_WORK);
        (self.monitor)(Progress { done, total: TOTAL_WORK })
    }

    /// The work that is left after a run, with no set in two spans.
    pub fn into_spans(self) -> BTreeSet<Span> {
        let state = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut spans = BTreeSet::<Span>::new();
        for span in state.spans {
            // The spans that one covers follow it directly in the order.
            let is_covered = spans.last().is_some_and(|earlier| covers(earlier, &span));
            if !is_covered {
                spans.insert(span);
            }
        }
        spans
    }

    /// Locks the state, also after a panic, when the claims must still be able to end.
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether no more tasks are to be handed out.
    fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    /// Whether some thread waits for a task.
    fn has_idle_thread(&self) -> bool {
        self.idle.load(Ordering::Relaxed) > 0
    }
}
