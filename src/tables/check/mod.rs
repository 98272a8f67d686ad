//! Compares the figures in published tables with computed ones.
//!
//! Rows are read in batches that run across files. While all threads measure one batch, the next is
//! read, so memory does not grow with the input. [`Event`]s come out in the order of the input.

pub(crate) mod agreement;
mod finding;
mod sources;
mod tally;

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::error::Reach;
use super::{Entry, Error, GraphOptions, Graphs, Options};
use crate::circulant::{Mean, Progress};
pub use finding::{Column, Finding, Summary, Verdict};
use tally::Tally;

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
    /// The end of the file, with its columns in the order of [`Figure::ALL`](super::Figure::ALL).
    End(&'a [Column]),
}

enum Item {
    Start(PathBuf),
    /// A row, and its distances once they are measured. They stay `None` if no figure needs them, or
    /// if the network is disconnected.
    Row(Entry, Option<Distances>),
    Note(String),
    Unreadable(String),
    End,
}

/// What is kept of a measurement. It owns no memory, since threads that free each other's memory
/// spend their time waiting for the allocator.
struct Distances {
    diameter: u64,
    sum: u128,
    mean: Mean,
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
        let mut measure_batch = || batch.par_iter_mut().for_each(|item| measure(item, within_row));
        let next = if rayon::current_num_threads() == 1 {
            measure_batch();
            next_batch(&mut items)
        } else {
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| measure_batch());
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
                Ok(Some(entry)) => waiting.push_back(Item::Row(entry, None)),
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

    let mut batch = Vec::with_capacity(BATCH_ROWS);
    let mut work = 0;
    let enough = BATCH_WORK * rayon::current_num_threads() as u64;
    while batch.len() < BATCH_ROWS
        && work < enough
        && let Some(item) = items.next()
    {
        if let Item::Row(Entry { network, figures, .. }, _) = &item {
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

/// Gives a row its distances, if one of its figures needs them.
fn measure(item: &mut Item, observer: impl Fn(Progress) -> ControlFlow<()> + Sync) {
    let Item::Row(entry, distances) = item else { return };
    if !entry.figures.iter().any(|(figure, _)| figure.needs_distances()) {
        return;
    }
    match entry.network.stats_with(observer) {
        Ok(None) => {}
        Ok(Some(stats)) => {
            let mean = stats.mean_distance();
            *distances =
                Some(Distances { diameter: stats.diameter(), sum: stats.distance_sum(), mean });
        }
        Err(why) => *item = Item::Unreadable(format!("line {}: {why}", entry.line)),
    }
}
