//! Compares the figures in published tables with computed ones.
//!
//! Rows are read in batches that run across files. While all threads measure one batch, the next is
//! read, so memory does not grow with the input. [`Event`]s come out in the order of the input.

pub(crate) mod agreement;
mod finding;
mod sources;

use std::cell::Cell;
use std::mem::take;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Entry, Error, Figure, GraphOptions, Graphs, Note, Options};
use crate::circulant::{Progress, Stats};
use crate::report::value::Value;
pub use finding::{Column, Finding, Summary, Verdict};

/// A batch ends at this many rows, or at this much work: nodes to traverse, and bytes to hold.
const BATCH_ROWS: usize = 4096;
const BATCH_WORK: u64 = 1 << 24;

/// What a check has to tell about a file.
pub enum Event<'a> {
    /// A published figure is wrong.
    Wrong(&'a Finding),
    /// The reader skipped or assumed something.
    Note(Note),
    /// A line, or the file, could not be read or measured.
    Unreadable(String),
    /// The end of the file, with its columns in the order of [`Figure::ALL`].
    End(&'a [Column]),
}

enum Item {
    Start(PathBuf),
    Row(Entry),
    /// For each figure of a row: whether it would be right by n, and the finding if it is wrong.
    Compared(Vec<(Figure, bool, Option<Box<Finding>>)>),
    Note(Note),
    Unreadable(String),
    End,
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
    let (bytes, mut tally) = (Cell::new(0), Tally::default());
    let mut items = sources::files(paths).flat_map(|(path, listed)| {
        let source = listed.and_then(|_| sources::open(&path, &bytes));
        let rows = file_items(source.map(|source| Graphs::new(source, graph, options.clone())));
        [Item::Start(path)].into_iter().chain(rows).chain([Item::End])
    });
    let (mut batch, mut done) = (next_batch(&mut items), 0);
    while !batch.is_empty() {
        let (before, after, weight) = (done, bytes.get().min(total), batch.len() as u64);
        // A row that takes long shows its own progress, as a part of the batch's.
        let within_row = |row: Progress| {
            observer(Progress {
                done: before + (after - before) / weight * row.done / row.total,
                total,
            });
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
        std::mem::replace(&mut batch, next)
            .into_iter()
            .try_for_each(|item| tally.add(item, &mut tell))?;
        done = after;
        observer(Progress { done, total });
    }
    Ok(tally.summary)
}

fn file_items(reader: std::io::Result<Graphs<'_>>) -> impl Iterator<Item = Item> {
    let (mut reader, mut waiting) = match reader {
        Ok(reader) => (Some(reader), std::collections::VecDeque::new()),
        Err(error) => (None, [Item::Unreadable(error.to_string())].into()),
    };
    let mut lasting = None;
    std::iter::from_fn(move || {
        while waiting.is_empty() {
            match reader.as_mut()?.next(&mut |note| waiting.push_back(Item::Note(note))) {
                Ok(Some(entry)) => waiting.push_back(Item::Row(entry)),
                Ok(None) => reader = None,
                Err(Error::NoQuery { .. }) if lasting.is_some() => reader = None,
                Err(Error::Line { fault, .. }) if lasting.as_ref() == Some(&fault) => {}
                Err(error) => {
                    match &error {
                        Error::Line { fault, .. } if fault.is_lasting() => {
                            lasting = Some(fault.clone())
                        }
                        Error::Line { fault, .. } if !fault.is_final() => {}
                        _ => reader = None,
                    }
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
    let (mut batch, mut work) = (Vec::new(), 0);
    let enough = BATCH_WORK * rayon::current_num_threads() as u64;
    // Even the longest traversals go to all threads.
    while batch.len() < BATCH_ROWS
        && work < enough
        && let Some(item) = items.next()
    {
        if let Item::Row(Entry { network, figures, .. }) = &item {
            let text: usize = figures.iter().flatten().map(|(_, cell)| cell.len()).sum();
            let nodes = if network.steps().len() > 2 { network.n() } else { 0 };
            work += (nodes + (24 * network.steps().len() + text) as u64).min(BATCH_WORK);
        }
        batch.push(item);
    }
    batch
}

fn compare(item: &mut Item, observer: impl Fn(Progress) -> ControlFlow<()> + Sync) {
    let Item::Row(Entry { line, network, figures }) = item else { return };
    let measured = figures.as_mut().map_err(|fault| fault.to_string()).and_then(|figures| {
        let needs_distances = figures.iter().any(|&(figure, _)| figure != Figure::Links);
        let stats = if needs_distances { network.stats_with(observer) } else { Ok(None) };
        Ok((take(figures), stats.map_err(|error| error.to_string())?))
    });
    let (figures, stats) = match measured {
        Ok(measured) => measured,
        Err(why) => return *item = Item::Unreadable(format!("line {line}: {why}")),
    };
    let compared = |(figure, published): (Figure, String)| {
        let mean_over = |count| {
            let stats = stats.as_ref().filter(|_| figure == Figure::MeanDistance);
            stats.is_some_and(|stats| agreement::is_mean(&published, stats.distance_sum(), count))
        };
        let computed: Value = match figure {
            Figure::Diameter => stats.as_ref().map(Stats::diameter).into(),
            Figure::MeanDistance => stats.as_ref().map(Stats::mean_distance).into(),
            Figure::DistanceSum => stats.as_ref().map(Stats::distance_sum).into(),
            Figure::Links => network.link_count().into(),
        };
        let agrees = match computed {
            Value::Integer(value) => agreement::is_integer(&published, value as u128),
            Value::Null => agreement::is_none(&published),
            _ => mean_over(network.n() - 1),
        };
        let divides_by_n = mean_over(network.n());
        let finding = || Finding {
            line: *line,
            network: network.clone(),
            figure,
            published,
            computed,
            divides_by_n,
        };
        (figure, divides_by_n, (!agrees).then(finding).map(Box::new))
    };
    *item = Item::Compared(figures.into_iter().map(compared).collect());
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
            Item::Start(file) => (self.file, self.summary.files) = (file, self.summary.files + 1),
            Item::Row(_) => unreachable!("every row of a batch is compared"),
            Item::Compared(cells) => {
                self.summary.rows += 1;
                for (figure, by_n, finding) in cells {
                    let column = &mut self.columns[figure as usize];
                    column.cells += 1;
                    column.by_n += u64::from(by_n);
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
