//! Long work runs on another thread. Python's own waits without the GIL, and wakes to pass on
//! progress and notes and to look for an interrupt.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use ringstep::circulant::Progress;

use crate::convert::Number;
use crate::error::Result;

const WAKE_EVERY: Duration = Duration::from_millis(20);

/// After an interrupt the work has this long to save itself. Then it is left to end by itself.
const GRACE: Duration = Duration::from_millis(130);

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What the two threads share.
#[derive(Default)]
pub struct Watch {
    is_stopped: AtomicBool,
    /// A label, and the share that is done.
    shown: Mutex<(String, Option<f64>)>,
    notes: Mutex<Vec<String>>,
}

impl Watch {
    pub fn label(&self, label: String) {
        locked(&self.shown).0 = label;
    }

    pub fn note(&self, note: impl ToString) {
        locked(&self.notes).push(note.to_string());
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    pub fn show(&self, share: f64) -> ControlFlow<()> {
        if let Ok(mut shown) = self.shown.try_lock() {
            shown.1 = Some(share);
        }
        if self.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn observer(&self) -> impl Fn(Progress) -> ControlFlow<()> + Sync {
        |progress| self.show(progress.done as f64 / progress.total.max(1) as f64)
    }

    fn pass_on_notes(&self, py: Python<'_>) -> PyResult<()> {
        let notes = std::mem::take(&mut *locked(&self.notes));
        notes.into_iter().try_for_each(|note| {
            py.import("ringstep._progress")?.call_method1("note", (note,)).map(drop)
        })
    }
}

/// A pool of its own, since a global one would hang in a forked process.
pub fn pool(threads: Option<Number>) -> Result<ThreadPool> {
    let count = threads.map(|count| ringstep::store::thread_count(count.0)).transpose()?;
    Ok(ThreadPoolBuilder::new()
        .num_threads(count.unwrap_or(0))
        .build()
        .map_err(std::io::Error::other)?)
}

/// Where work runs.
pub enum On<'a> {
    /// It is over in a moment, so a thread would cost more than it does.
    Caller,
    Thread,
    Pool(&'a ThreadPool),
}

impl On<'_> {
    pub fn thread_if(may_be_long: bool) -> Self {
        if may_be_long { On::Thread } else { On::Caller }
    }

    pub fn run<T: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Watch) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let watch = Arc::new(Watch::default());
        if let On::Caller = self {
            return py.detach(|| work(&watch));
        }
        let (own, (sender, receiver)) = (Arc::clone(&watch), channel());
        let job = move || drop(sender.send(catch_unwind(AssertUnwindSafe(|| work(&own)))));
        match self {
            On::Pool(pool) => pool.spawn(job),
            _ => drop(std::thread::Builder::new().spawn(job)?),
        }
        let (receiver, mut meter) = (Mutex::new(receiver), None);
        let waited = wait(py, &receiver, &watch, &mut meter);
        if waited.is_err() {
            watch.is_stopped.store(true, Ordering::Relaxed);
            py.detach(|| drop(locked(&receiver).recv_timeout(GRACE)));
        }
        meter.map(|meter| meter.call_method0("close")).transpose()?;
        watch.pass_on_notes(py)?;
        waited?.unwrap_or_else(|panic| resume_unwind(panic))
    }
}

fn wait<'py, T: Send>(
    py: Python<'py>,
    receiver: &Mutex<Receiver<T>>,
    watch: &Watch,
    meter: &mut Option<Bound<'py, PyAny>>,
) -> PyResult<T> {
    loop {
        if let Ok(result) = py.detach(|| locked(receiver).recv_timeout(WAKE_EVERY)) {
            return Ok(result);
        }
        py.check_signals()?;
        watch.pass_on_notes(py)?;
        let own = match meter {
            Some(own) => own,
            None => meter.insert(py.import("ringstep._progress")?.call_method0("Meter")?),
        };
        let shown = locked(&watch.shown).clone();
        own.call_method1("show", shown)?;
    }
}
