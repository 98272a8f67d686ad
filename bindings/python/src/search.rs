//! Searches, from Python's arguments to the runner. Each row comes with its stored form, so that
//! results merge as their files do.

use std::fmt::Arguments;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::ThreadPool;
use ringstep::choice::Choice;
use ringstep::circulant::search::{Kernel, Largest, Part, Ranking, Search};
use ringstep::report::value::Record;
use ringstep::runner::{self, Count, Found, Listed, Settings, Sink, Source, TableRanges, Ties};
use ringstep::tables::Sizes;

use crate::convert::{self, Number, dict, direction};
use crate::error::Result;
use crate::work::{On, Watch, locked, pool};

/// A sweep hands Python at most this many rows at a time, so that millions of ties take little memory.
const MOST_ROWS: usize = 4096;

/// Sizes that together take less than this are handed over together, since handing one over costs
/// as much as searching it.
const QUICK: Duration = Duration::from_millis(20);

/// A row as Python gets it: its keys and values, and its stored form.
type PyRow<'py> = (Bound<'py, PyDict>, String);

/// The rows of one call, and the way to Python for all else that a search tells.
struct Batch<'a> {
    watch: &'a Watch,
    rows: Vec<(Record, String)>,
    started: Instant,
}

impl<'a> Batch<'a> {
    fn new(watch: &'a Watch) -> Self {
        Batch { watch, rows: Vec::new(), started: Instant::now() }
    }
}

impl Sink for Batch<'_> {
    fn progress(&self, label: Arguments<'_>, share: f64) {
        self.watch.show(label, share);
    }

    fn note(&self, note: Arguments<'_>) {
        self.watch.note(note);
    }

    fn row(&mut self, found: Found<'_>) -> io::Result<()> {
        self.rows.push((found.record(), found.stored_form()));
        Ok(())
    }

    fn is_stopped(&self) -> bool {
        self.watch.is_stopped()
    }

    fn wants_more(&self, wait: Duration) -> bool {
        let is_quick = wait.is_zero() || self.started.elapsed().saturating_add(wait) < QUICK;
        self.rows.is_empty() || (self.rows.len() < MOST_ROWS && is_quick)
    }

    fn print(&mut self, lines: &[u8]) -> io::Result<()> {
        self.watch.print(lines);
        Ok(())
    }
}

/// Runs `work` with a sink, and gives the rows that it was handed.
fn collect_rows<'py>(
    py: Python<'py>,
    place: On<'_>,
    work: impl FnOnce(&mut dyn Sink) -> Result<()> + Send + 'static,
) -> Result<Vec<PyRow<'py>>> {
    let rows = place.run(py, |watch| {
        let mut batch = Batch::new(watch);
        work(&mut batch)?;
        Ok(batch.rows)
    })?;
    rows.into_iter().map(|(record, stored)| Ok((dict(py, &record)?, stored))).collect()
}

/// The keywords that say what a sweep asks.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Question {
    step_count: Option<Number>,
    degree: Option<Number>,
    max_step: Option<Number>,
    directed: bool,
    ring: bool,
    by: String,
    all: bool,
    classes: bool,
}

impl Question {
    fn search(&self) -> Result<Search> {
        let count = Count {
            step_count: self.step_count.map(u64::from),
            degree: self.degree.map(u64::from),
        };
        let ties = Ties { all: self.all, classes: self.classes };
        let search = runner::search_for(count, direction(self.directed), ties)?;
        Ok(search
            .ring(self.ring)
            .max_step(self.max_step.map(u64::from))
            .ranking(Ranking::from_name(&self.by)?))
    }
}

/// The keywords that say how a search is run.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct RunOptions {
    time_limit: Option<f64>,
    part: Option<[Number; 2]>,
    out: Option<PathBuf>,
    threads: Option<Number>,
    kernel: String,
    force: bool,
}

impl RunOptions {
    fn settings(&self) -> Result<Settings> {
        let mut settings = Settings {
            kernel: Kernel::from_name(&self.kernel)?,
            out: self.out.clone(),
            force: self.force,
            listed: Listed::NewAndStored,
            ..Settings::default()
        };
        if let Some(seconds) = self.time_limit {
            settings.time_limit = Some(convert::time_limit(seconds)?);
        }
        if let Some([index, count]) = self.part {
            settings.part = Some(Part::new(index.into(), count.into())?);
        }
        Ok(settings)
    }
}

/// A run that gives rows until its sink wants no more, and can then be called again.
type Run = Box<dyn FnMut(&mut dyn Sink) -> Result<()> + Send>;

/// A sweep, or a table of largest networks, that goes on as its rows are asked for.
#[pyclass(frozen, module = "ringstep._core")]
pub struct Running {
    pool: ThreadPool,
    /// `None` once it is closed, which releases its file.
    run: Arc<Mutex<Option<Run>>>,
}

impl Running {
    /// Makes the run on the pool that it will have.
    fn open(
        py: Python<'_>,
        threads: Option<Number>,
        open: impl FnOnce(&mut dyn Sink) -> Result<Run> + Send + 'static,
    ) -> Result<Self> {
        let pool = pool(threads)?;
        let run = On::Pool(&pool).run(py, move |watch| open(&mut Batch::new(watch)))?;
        Ok(Running { pool, run: Arc::new(Mutex::new(Some(run))) })
    }
}

#[pymethods]
impl Running {
    /// Some more rows, and none at the end. After an error or an interrupt it is closed.
    fn next_rows<'py>(&self, py: Python<'py>) -> Result<Vec<PyRow<'py>>> {
        let shared = Arc::clone(&self.run);
        collect_rows(py, On::Pool(&self.pool), move |sink| {
            let Some(mut run) = locked(&shared).take() else { return Ok(()) };
            run(sink)?;
            *locked(&shared) = Some(run);
            Ok(())
        })
    }

    /// Closing syncs the file and may write it again, so other threads run meanwhile.
    fn close(&self, py: Python<'_>) {
        let run = locked(&self.run).take();
        py.detach(|| drop(run));
    }
}

/// Python gives each range by both its ends.
fn ranges(ends: Vec<[Number; 2]>) -> Vec<Sizes> {
    let mut ranges = Vec::new();
    for [Number(first), Number(last)] in ends {
        ranges.push(Sizes { first, last, is_range: first < last });
    }
    ranges
}

/// The winners for some sizes.
#[pyfunction]
pub fn sweep(
    py: Python<'_>,
    sizes: Vec<[Number; 2]>,
    question: Question,
    work: RunOptions,
) -> Result<Running> {
    let search = question.search()?;
    let settings = work.settings()?;
    Running::open(py, work.threads, move |sink| {
        let mut sweep = runner::Sweep::open(search, &ranges(sizes), settings, sink)?;
        Ok(Box::new(move |sink| Ok(sweep.run(sink)?)))
    })
}

/// The largest networks for some degrees and diameters.
#[pyfunction]
pub fn largest_table(
    py: Python<'_>,
    degrees: Vec<[Number; 2]>,
    diameters: Vec<[Number; 2]>,
    directed: bool,
    work: RunOptions,
) -> Result<Running> {
    let settings = work.settings()?;
    Running::open(py, work.threads, move |sink| {
        let ranges = TableRanges {
            degrees: &ranges(degrees),
            diameters: &ranges(diameters),
            direction: direction(directed),
        };
        let mut table = runner::LargestTable::open(&ranges, settings, sink)?;
        Ok(Box::new(move |sink| Ok(table.run(sink)?)))
    })
}

/// The one row of a search for the largest network.
#[pyfunction]
pub fn largest(
    py: Python<'_>,
    degree: Number,
    diameter: Number,
    directed: bool,
    work: RunOptions,
) -> Result<Vec<PyRow<'_>>> {
    let settings = work.settings()?;
    collect_rows(py, On::Pool(&pool(work.threads)?), move |sink| {
        let largest = Largest::new(degree.count(), diameter.into(), direction(directed))?;
        Ok(runner::largest(largest, &settings, sink)?)
    })
}

/// Joins files, and the stored forms of results, which come as one text.
#[pyfunction]
pub fn merge(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    results: String,
    out: Option<PathBuf>,
    force: bool,
) -> Result<Vec<PyRow<'_>>> {
    let settings = Settings { out, force, ..Settings::default() };
    collect_rows(py, On::Thread, move |sink| {
        let mut sources: Vec<Source<'_>> = paths.iter().map(|path| Source::File(path)).collect();
        if !results.is_empty() {
            sources.push(Source::Results(&results));
        }
        Ok(runner::merge(&sources, &settings, sink)?)
    })
}
