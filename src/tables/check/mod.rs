//! Compares the figures in published tables with computed ones.
//!
//! Rows are read in batches that run across files. While all threads measure one batch, the next is
//! read, so memory does not grow with the input. [`Event`]s come out in the order of the input.

pub(crate) mod agreement;
mod finding;
mod sources;

use std::cell::Cell;
use std::collections::VecDeque;
use std::mem::take;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::error::Reach;
use super::{Entry, Error, Figure, GraphOptions, Graphs, Options};
use crate::circulant::{Progress, Stats};
use crate::report::value::Value;
pub use finding::{Column, Finding, Summary, Verdict};

/// A batch ends at this many rows, or at this much work: nodes to traverse, and bytes to hold.
/// Larger batches keep the threads busier, and smaller ones hold less memory and report sooner.
const BATCH_ROWS: usize = 4096;
const BATCH_WORK: u64 = 1 << 24;

/// What a check has to tell about a file.
pub enum Event<'a> {
    /// A published figure is wrong.
    Wrong(&'a Finding),
    /// The reader skipped or assumed something.
    Note(String),
    /// A line, or the file, could not be read or measured.
    Unreadable(String),
    /// The end of the file, with its columns in the order of [`Figure::ALL`].
    End(&'a [Column]),
}

enum Item {
    Start(PathBuf),
    Row(Entry),
    /// A row, once its figures are compared.
    Compared(Vec<Compared>),
    Note(String),
    Unreadable(String),
    End,
}

/// One published figure.
struct Compared {
    figure: Figure,
    /// It would be right if the mean divided by n.
    divides_by_n: bool,
    finding: Option<Box<Finding>>,
}

/// Checks files, and folders of `.csv`, `.tsv` and `.txt` files, on rayon's current thread pool.
/// An error from `tell` ends the check.
pub fn check<E>(
    paths: &[PathBuf],
    (graph, options): (GraphOptions, &Options),
    observer: impl Fn(Progress) + Sync,
    mut tell: impl FnMut(&Path, Event<'_>) -> Result<(), E>,
) -> Result<Summary, E> {
    let total = sources::files(paths).filter_map(|(_, size)| size.ok()).sum::<u64>().max(1);
    let bytes_read = Cell::new(0);
    let mut tally = Tally::default();
    let mut items = sources::files(paths).flat_map(|(path, listed)| {
        let source = listed.and_then(|_| sources::open(&path, &bytes_read));
        let reader = source.map(|source| Graphs::new(source, graph, options.clone()).for_a_check());
        [Item::Start(path)].into_iter().chain(file_items(reader)).chain([Item::End])
    });
    let mut batch = next_batch(&mut items);
    let mut done = 0;
    while !batch.is_empty() {
        let done_after = bytes_read.get().min(total);
        // A row that takes long shows its own progress, as a part of the batch's.
        let bytes_of_a_row = (done_after - done) / batch.len() as u64;
        let within_row = |row: Progress| {
            observer(Progress { done: done + bytes_of_a_row * row.done / row.total, total });
            ControlFlow::Continue(())
        };
        let mut measure = || batch.par_iter_mut().for_each(|item| compare(item, within_row));
        let next = if rayon::current_num_threads() == 1 {
            measure();
            next_batch(&mut items)
        } else {
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| measure());
                next_batch(&mut items)
            })
        };
        for item in std::mem::replace(&mut batch, next) {
            tally.add(item, &mut tell)?;
        }
        done = done_after;
        observer(Progress { done, total });
    }
    Ok(tally.summary)
}

/// The rows of one file with its notes and faults. A fault that every row repeats is told once.
fn file_items(reader: std::io::Result<Graphs<'_>>) -> impl Iterator<Item = Item> {
    let mut waiting = VecDeque::new();
    let mut reader = match reader {
        Ok(reader) => Some(reader),
        Err(error) => {
            waiting.push_back(Item::Unreadable(error.to_string()));
            None
        }
    };
    let mut last_fault = None;
    std::iter::from_fn(move || {
        while waiting.is_empty() {
            match reader.as_mut()?.next(&mut |note| waiting.push_back(Item::Note(note))) {
                Ok(Some(entry)) => waiting.push_back(Item::Row(entry)),
                Ok(None) => reader = None,
                Err(Error::Line { line, fault }) if fault.reach != Reach::RestOfFile => {
                    if fault.reach == Reach::Line || last_fault.as_ref() != Some(&fault) {
                        waiting.push_back(Item::Unreadable(format!("line {line}: {fault}")));
                    }
                    if fault.reach == Reach::EveryRow {
                        last_fault = Some(fault);
                    }
                }
                Err(error) => {
                    reader = None;
                    waiting.push_back(Item::Unreadable(match error {
                        Error::NoQuery { .. } => "it holds no network".into(),
                        other => other.to_string(),
                    }));
                }
            }
        }
        waiting.pop_front()
    })
}

fn next_batch(items: &mut impl Iterator<Item = Item>) -> Vec<Item> {
    /// A step is held as itself and as two offsets.
    const BYTES_FOR_A_STEP: usize = 24;

    let mut batch = Vec::new();
    let mut work = 0;
    let enough = BATCH_WORK * rayon::current_num_threads() as u64;
    while batch.len() < BATCH_ROWS
        && work < enough
        && let Some(item) = items.next()
    {
        if let Item::Row(Entry { network, figures, .. }) = &item {
            let text: usize = figures.iter().map(|(_, cell)| cell.len()).sum();
            // Up to two steps have a formula, and need no traversal.
            let nodes = if network.steps().len() > 2 { network.n() } else { 0 };
            // No row counts for more than one thread's work, so the longest traversals go to all threads.
            work +=
                (nodes + (BYTES_FOR_A_STEP * network.steps().len() + text) as u64).min(BATCH_WORK);
        }
        batch.push(item);
    }
    batch
}

/// Replaces a row by what its figures come to.
fn compare(item: &mut Item, observer: impl Fn(Progress) -> ControlFlow<()> + Sync) {
    if let Item::Row(entry) = item {
        *item = match compare_figures(entry, observer) {
            Ok(cells) => Item::Compared(cells),
            Err(why) => Item::Unreadable(format!("line {}: {why}", entry.line)),
        };
    }
}

fn compare_figures(
    entry: &mut Entry,
    observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
) -> Result<Vec<Compared>, String> {
    let Entry { line, network, figures } = entry;
    let figures = take(figures);
    let mut stats = None;
    if figures.iter().any(|(figure, _)| figure.needs_distances()) {
        stats = network.stats_with(observer).map_err(|error| error.to_string())?;
    }
    let mut cells = Vec::new();
    for (figure, published) in figures {
        let is_mean_over = |count| match &stats {
            Some(stats) if figure == Figure::MeanDistance => {
                agreement::is_mean(&published, stats.distance_sum(), count)
            }
            _ => false,
        };
        let computed: Value = match figure {
            Figure::Nodes => network.n().into(),
            Figure::Degree => network.degree().into(),
            Figure::Diameter => stats.as_ref().map(Stats::diameter).into(),
            Figure::MeanDistance => stats.as_ref().map(Stats::mean_distance).into(),
            Figure::DistanceSum => stats.as_ref().map(Stats::distance_sum).into(),
            Figure::Links => network.link_count().into(),
        };
        let agrees = match computed {
            Value::Integer(value) => agreement::is_integer(&published, value as u128),
            Value::Null => agreement::is_none(&published),
            _ => is_mean_over(network.n() - 1),
        };
        let divides_by_n = is_mean_over(network.n());
        let mut finding = None;
        if !agrees {
            finding = Some(Box::new(Finding {
                line: *line,
                network: network.clone(),
                figure,
                published,
                computed,
                divides_by_n,
            }));
        }
        cells.push(Compared { figure, divides_by_n, finding });
    }
    Ok(cells)
}

#[derive(Default)]
struct Tally {
    file: PathBuf,
    columns: [Column; Figure::ALL.len()],
    summary: Summary,
}

impl Tally {
    fn add<E>(
        &mut self,
        item: Item,
        tell: &mut impl FnMut(&Path, Event<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        match item {
            Item::Start(file) => {
                self.file = file;
                self.summary.files += 1;
            }
            Item::Row(_) => unreachable!("every row of a batch is compared"),
            Item::Compared(cells) => {
                self.summary.rows += 1;
                for Compared { figure, divides_by_n, finding } in cells {
                    let column = &mut self.columns[figure as usize];
                    column.cells += 1;
                    if divides_by_n {
                        column.by_n += 1;
                    }
                    if let Some(finding) = finding {
                        column.wrong += 1;
                        tell(&self.file, Event::Wrong(&finding))?;
                        column.first_wrong.get_or_insert(*finding);
                    }
                }
            }
            Item::Note(note) => tell(&self.file, Event::Note(note))?,
            Item::Unreadable(why) => {
                self.summary.unreadable += 1;
                tell(&self.file, Event::Unreadable(why))?;
            }
            Item::End => {
                let columns = take(&mut self.columns);
                for ((cells, wrong), column) in self.summary.figures.iter_mut().zip(&columns) {
                    *cells += column.cells;
                    *wrong += column.wrong;
                }
                tell(&self.file, Event::End(&columns))?;
            }
        }
        Ok(())
    }
}
