//! Searches. Each result comes with its stored form, so that results merge as their files do.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::ThreadPool;
use ringstep::Error;
use ringstep::circulant::search::{self, Bracket, Largest, Part, Search};
use ringstep::report::answers;
use ringstep::report::value::Record;
use ringstep::store::largest::{self as stored, LargestFile};
use ringstep::store::{
    self as sweep, HOPELESS, Joined, SizeSet, Source, SweepFile, SweepFormat, SweepRow,
};
use ringstep::tables::{Sizes, parse_seconds};

use crate::convert::{Number, dict, direction, write_file};
use crate::error::Result;
use crate::work::{On, Watch, locked, pool};
use ringstep::choice::Choice;

/// So many rows go to Python at a time.
const BATCH: usize = 4096;
const QUICK_SECONDS: f64 = 0.02;

/// A result's values, its stored form, and whether that ends a size.
type Found = (Record, String, bool);
type Converted<'py> = Vec<(Bound<'py, PyDict>, String, bool)>;

fn converted(py: Python<'_>, found: Vec<Found>) -> Result<Converted<'_>> {
    found.into_iter().map(|(record, text, last)| Ok((dict(py, &record)?, text, last))).collect()
}

fn of_row(row: &SweepRow, format: SweepFormat) -> Found {
    let mut text = format!("{}\n", format.header()).into_bytes();
    row.write(&mut text).expect("a list takes any bytes");
    (row.record(), String::from_utf8(text).expect("a row is ASCII"), row.last)
}

fn of_largest(largest: &Largest) -> Found {
    (answers::largest::record(largest), stored::text(largest), true)
}

/// What kind of search it is.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Kind {
    step_count: Option<Number>,
    degree: Option<Number>,
    max_step: Option<Number>,
    directed: bool,
    ring: bool,
    by: String,
    all: bool,
    classes: bool,
}

/// How it is run.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Work {
    time_limit: Option<f64>,
    part: Option<[Number; 2]>,
    out: Option<PathBuf>,
    threads: Option<Number>,
    kernel: String,
    force: bool,
}

impl Work {
    fn read(&self) -> Result<(Option<Duration>, Option<Part>, search::Kernel)> {
        Ok((
            self.time_limit.map(|seconds| parse_seconds(&format!("{seconds:.4}"))).transpose()?,
            self.part.map(|[index, count]| Part::new(index.0, count.0)).transpose()?,
            search::Kernel::from_name(&self.kernel)?,
        ))
    }
}

struct State {
    sweep: sweep::Sweep,
    file: Option<SweepFile>,
    format: SweepFormat,
    /// The sizes that have not been given yet, and the rows that the file had for them.
    sizes: SizeSet,
    stored: BTreeMap<u64, Vec<SweepRow>>,
    rows: Box<dyn Iterator<Item = SweepRow> + Send>,
}

impl State {
    fn open(search: Search, sizes: &[Sizes], work: &Work, watch: &Watch) -> Result<Self> {
        let (time_limit, part, kernel) = work.read()?;
        let mut sweep =
            sweep::Sweep::new(search.kernel(kernel), part, time_limit, sizes, |note| {
                watch.note(note)
            })?;
        let (sizes, mut format) = (sweep.sizes.clone(), sweep.format());
        let mut file = work
            .out
            .as_ref()
            .map(|path| SweepFile::open(path, sweep.kind, format, |note| watch.note(note)))
            .transpose()?;
        file.iter().for_each(|file| sweep.resume(file));
        if !work.force
            && let Some(time) =
                sweep.time_if_above(HOPELESS, |progress| _ = watch.observer()(progress))?
        {
            file.into_iter().for_each(SweepFile::abandon);
            return Err(sweep::too_long(time).into());
        }
        let mut stored = BTreeMap::<u64, Vec<SweepRow>>::new();
        if let Some(file) = &mut file {
            if sweep.sizes.count() > 0 {
                file.upgrade(format)?;
            }
            format = file.format();
            file.each_row(|row| {
                if sizes.contains(row.n()) && !sweep.sizes.contains(row.n()) {
                    stored.entry(row.n()).or_default().push(row);
                }
            })?;
        }
        Ok(State { sweep, file, format, sizes, stored, rows: Box::new(std::iter::empty()) })
    }

    fn next_rows(&mut self, watch: &Watch) -> Result<Vec<Found>> {
        let mut rows: Vec<SweepRow> = self.rows.by_ref().take(BATCH).collect();
        let started = Instant::now();
        loop {
            // Quick sizes go together, since handing one over costs as much as searching it.
            let is_quick = |&n: &u64| {
                started.elapsed().as_secs_f64() + self.sweep.rough_seconds(n) < QUICK_SECONDS
            };
            let next = self
                .sizes
                .iter()
                .next()
                .filter(|n| rows.is_empty() || (rows.len() < BATCH && is_quick(n)));
            let Some(n) = next else { break };
            self.rows = match self.stored.remove(&n) {
                Some(rows) => Box::new(rows.into_iter()),
                None => self.solve(n, watch)?,
            };
            self.sizes.remove_least();
            rows.extend(self.rows.by_ref().take(BATCH));
        }
        if self.sizes.is_empty() {
            self.file.take().map_or(Ok(()), |mut file| file.sync())?;
        }
        Ok(rows.iter().map(|row| of_row(row, self.format)).collect())
    }

    fn solve(
        &mut self,
        n: u64,
        watch: &Watch,
    ) -> Result<Box<dyn Iterator<Item = SweepRow> + Send>> {
        watch.label(format!("n = {n}"));
        let sweep = &self.sweep;
        let outcome =
            match sweep.solve(n, self.file.as_mut(), watch.observer(), |note| watch.note(note))? {
                ControlFlow::Continue(outcome) => outcome,
                ControlFlow::Break(outcome) => {
                    if let search::Outcome::Unproven(best) = outcome {
                        watch.note(sweep::shortfall(&sweep.search, &best)?);
                    }
                    return Err(Error::Cancelled.into());
                }
            };
        let rows = || sweep::rows(sweep.kind, self.format, sweep.time_limit, &outcome);
        if let Some(file) = &mut self.file {
            file.store(n, rows()?.take_while(|_| !watch.is_stopped()))?;
            if !watch.is_stopped() {
                sweep.tidy(n, file, &outcome)?;
            }
        }
        Ok(Box::new(rows()?))
    }
}

#[pyclass(frozen, module = "ringstep._core")]
pub struct Sweep {
    pool: ThreadPool,
    /// `None` once it is closed, which releases its file.
    state: Arc<Mutex<Option<State>>>,
}

#[pymethods]
impl Sweep {
    /// `sizes` are ranges with both ends.
    #[new]
    fn new(py: Python<'_>, sizes: Vec<[Number; 2]>, kind: Kind, work: Work) -> Result<Self> {
        let count = |number: Option<Number>| number.map(Number::count);
        let search = sweep::search_of(
            count(kind.step_count),
            count(kind.degree),
            direction(kind.directed),
            kind.all,
            kind.classes,
        )?;
        let search = search
            .ring(kind.ring)
            .max_step(kind.max_step.map(|most| most.0))
            .ranking(search::Ranking::from_name(&kind.by)?);
        let sizes: Vec<Sizes> = sizes
            .into_iter()
            .map(|[first, last]| Sizes { first: first.0, last: last.0, is_range: first.0 < last.0 })
            .collect();
        let pool = pool(work.threads)?;
        let state =
            On::Pool(&pool).run(py, move |watch| State::open(search, &sizes, &work, watch))?;
        Ok(Sweep { pool, state: Arc::new(Mutex::new(Some(state))) })
    }

    /// Some more rows, and none at the end. After an error or an interrupt it is closed.
    fn next_rows<'py>(&self, py: Python<'py>) -> Result<Converted<'py>> {
        let shared = Arc::clone(&self.state);
        let found = On::Pool(&self.pool).run(py, move |watch| {
            let Some(mut state) = locked(&shared).take() else { return Ok(Vec::new()) };
            let found = state.next_rows(watch)?;
            *locked(&shared) = (!watch.is_stopped()).then_some(state);
            Ok(found)
        })?;
        converted(py, found)
    }

    fn close(&self) {
        locked(&self.state).take();
    }
}

#[pyfunction]
pub fn largest(
    py: Python<'_>,
    degree: Number,
    diameter: Number,
    directed: bool,
    work: Work,
) -> Result<Converted<'_>> {
    let (time_limit, part, kernel) = work.read()?;
    let found = On::Pool(&pool(work.threads)?).run(py, move |watch| {
        let mut largest = Largest::new(degree.count(), diameter.0, direction(directed))?;
        let mut file = None;
        if let Some(part) = part {
            largest = largest.part(part);
        }
        if let Some(path) = &work.out {
            let (own, resumed) = LargestFile::open(path, &largest)?;
            (file, largest) = (Some(own), resumed.unwrap_or(largest));
        }
        largest = largest.kernel(kernel);
        let time = if time_limit.is_some() {
            Ok(None)
        } else {
            stored::time_if_above(&mut largest, HOPELESS, |progress| _ = watch.observer()(progress))
        };
        if let Err(refusal) = time
            .and_then(|time| time.filter(|_| !work.force).map(sweep::too_long).map_or(Ok(()), Err))
        {
            file.into_iter().for_each(LargestFile::abandon);
            return Err(refusal.into());
        }
        let observer = |bracket: Bracket| {
            watch.label(answers::largest::ends(bracket));
            watch.observer()(bracket.progress)
        };
        if stored::run(&mut largest, time_limit, file.as_mut(), observer)?.is_break() {
            watch.note(answers::largest::standing(&largest));
        }
        Ok(of_largest(&largest))
    })?;
    converted(py, vec![found])
}

/// Joins files, and the stored forms of results.
#[pyfunction]
pub fn merge(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    texts: Vec<String>,
    out: Option<PathBuf>,
    force: bool,
) -> Result<Converted<'_>> {
    let found = On::Thread.run(py, move |watch| {
        let sources = paths
            .iter()
            .map(|path| Source::File(path))
            .chain(texts.iter().map(|text| Source::Text(text)));
        let joined = sweep::merge(sources, |note| watch.note(note))?;
        let (inputs, mut found): (Vec<&Path>, _) =
            (paths.iter().map(|path| &**path).collect(), Vec::new());
        match &joined {
            Joined::Largest(largest) => found.push(of_largest(largest)),
            Joined::Sweep(merged) => found.extend(
                merged
                    .rows()
                    .take_while(|_| !watch.is_stopped())
                    .map(|row| of_row(&row, merged.format())),
            ),
        }
        // Each stored form starts with the header, which a file has once.
        let write = |out: &mut dyn Write| {
            let mut lines =
                found.iter().enumerate().flat_map(|(index, own)| own.1.lines().skip(index.min(1)));
            lines.try_for_each(|line| writeln!(out, "{line}"))
        };
        out.filter(|_| !watch.is_stopped())
            .map(|path| write_file(&path, (force, &inputs), write))
            .transpose()?;
        Ok(found)
    })?;
    converted(py, found)
}
