//! Long work runs on another thread. Python's own thread waits without the GIL, and wakes to pass on
//! what the work has to tell and to look for an interrupt.

use std::fmt::Display;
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

/// Python's thread wakes this often: soon enough for Ctrl-C to feel immediate, and too seldom to
/// slow other Python threads.
const WAKE_EVERY: Duration = Duration::from_millis(20);

/// After an interrupt, work on a plain thread has this long to end. Some of it cannot be stopped,
/// and is then left to end by itself.
const GRACE: Duration = Duration::from_millis(130);

/// Locks a mutex, also after a panic on the other thread, which is raised in its own right.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What the two threads share.
#[derive(Default)]
pub struct Watch {
    is_stopped: AtomicBool,
    /// A label, and the share that is done if that is known.
    shown: Mutex<(String, Option<f64>)>,
    /// Python has not taken the latest progress yet, so a newer one need not be made into text.
    has_news: AtomicBool,
    notes: Mutex<Vec<String>>,
    /// Whole lines for standard output.
    printed: Mutex<Vec<u8>>,
}

impl Watch {
    /// Says what is being done, and what share of the work is over.
    pub fn show(&self, label: impl Display, share: f64) {
        if !self.has_news.load(Ordering::Relaxed) {
            *locked(&self.shown) = (label.to_string(), Some(share));
            self.has_news.store(true, Ordering::Relaxed);
        }
    }

    /// Passes a remark on to the logger.
    pub fn note(&self, note: impl Display) {
        locked(&self.notes).push(note.to_string());
    }

    /// Passes whole lines on to `sys.stdout`.
    pub fn print(&self, lines: &[u8]) {
        locked(&self.printed).extend_from_slice(lines);
    }

    /// Whether Python has been interrupted.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    /// An observer that shows the progress, and breaks after an interrupt.
    pub fn observer(&self) -> impl Fn(Progress) -> ControlFlow<()> + Sync {
        |progress| {
            self.show("", progress.share());
            if self.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }
    }

    fn pass_on_text(&self, py: Python<'_>) -> PyResult<()> {
        let printed = std::mem::take(&mut *locked(&self.printed));
        if !printed.is_empty() {
            let text = String::from_utf8_lossy(&printed);
            py.import("sys")?.getattr("stdout")?.call_method1("write", (text,))?;
        }
        let notes = std::mem::take(&mut *locked(&self.notes));
        for note in notes {
            py.import("ringstep._progress")?.call_method1("note", (note,))?;
        }
        Ok(())
    }
}

/// A pool of its own for one call, since a global one would hang in a forked process.
pub fn pool(threads: Option<Number>) -> Result<ThreadPool> {
    let mut builder = ThreadPoolBuilder::new();
    if let Some(count) = threads {
        builder = builder.num_threads(ringstep::runner::thread_count(count.into())?);
    }
    Ok(builder.build().map_err(std::io::Error::other)?)
}

/// Where work runs.
pub enum On<'a> {
    /// It is over in a moment, so a thread would cost more than it does.
    Caller,
    /// It runs on a new thread, and need not look for a stop.
    Thread,
    /// It runs on the pool, and must look for a stop. An interrupt is raised only once it has ended,
    /// so that its file is saved and free again.
    Pool(&'a ThreadPool),
}

impl On<'_> {
    pub fn thread_if(may_be_long: bool) -> Self {
        if may_be_long { On::Thread } else { On::Caller }
    }

    /// Runs the work without the GIL, and gives its result.
    pub fn run<T: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Watch) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let watch = Arc::new(Watch::default());
        if let On::Caller = self {
            return py.detach(|| work(&watch));
        }
        let (sender, receiver) = channel();
        let workers_watch = Arc::clone(&watch);
        let job = move || {
            let result = catch_unwind(AssertUnwindSafe(|| work(&workers_watch)));
            // Nobody listens any more if the work was left to end by itself.
            let _ = sender.send(result);
        };
        match self {
            On::Pool(pool) => pool.spawn(job),
            _ => drop(std::thread::Builder::new().spawn(job)?),
        }

        let mut waiter = Waiter { py, receiver: Mutex::new(receiver), watch: &watch, meter: None };
        let waited = waiter.wait();
        if waited.is_err() {
            watch.is_stopped.store(true, Ordering::Relaxed);
            match self {
                // A second interrupt ends this wait too.
                On::Pool(_) => drop(waiter.wait()),
                _ => drop(waiter.receive(GRACE)),
            }
        }
        if let Some(meter) = waiter.meter {
            meter.call_method0("close")?;
        }
        watch.pass_on_text(py)?;
        waited?.unwrap_or_else(|panic| resume_unwind(panic))
    }
}

/// Python's thread, while it waits for a result.
struct Waiter<'py, 'a, T> {
    py: Python<'py>,
    /// The mutex only lets the receiver cross into a call without the GIL.
    receiver: Mutex<Receiver<T>>,
    watch: &'a Watch,
    /// The progress bar, once the work has outlasted the first wait.
    meter: Option<Bound<'py, PyAny>>,
}

impl<T: Send> Waiter<'_, '_, T> {
    fn receive(&self, timeout: Duration) -> Option<T> {
        let receiver = &self.receiver;
        self.py.detach(|| locked(receiver).recv_timeout(timeout).ok())
    }

    /// Waits for the result. An interrupt is an error.
    fn wait(&mut self) -> PyResult<T> {
        loop {
            if let Some(result) = self.receive(WAKE_EVERY) {
                return Ok(result);
            }
            self.py.check_signals()?;
            self.watch.pass_on_text(self.py)?;
            let meter = match &self.meter {
                Some(meter) => meter,
                None => {
                    self.meter.insert(self.py.import("ringstep._progress")?.call_method0("Meter")?)
                }
            };
            let shown = locked(&self.watch.shown).clone();
            self.watch.has_news.store(false, Ordering::Relaxed);
            meter.call_method1("show", shown)?;
        }
    }
}
