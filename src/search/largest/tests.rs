//! What a search keeps and drops when it is split, joined or given another kernel.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Largest;
use crate::circulant::Direction::Undirected;
use crate::search::exact::spans::Span;
use crate::search::signal::Signal;
use crate::search::{Kernel, Part};

/// A search that has not begun. Its first size takes many reports.
fn fresh() -> Largest {
    Largest::new(10, 4, Undirected).unwrap()
}

/// The search after so many reports from its first size, on one thread so that they come in order.
fn scanned(mut largest: Largest, most_reports: u64) -> Largest {
    let reports = AtomicU64::new(0);
    let monitor = |_, _| {
        if reports.fetch_add(1, Ordering::Relaxed) < most_reports {
            Signal::GoOn
        } else {
            Signal::Pause
        }
    };
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    one_thread.install(|| largest.scan_one_size(&monitor));
    assert!(first_span(&largest).is_some(), "the size must be begun and not ended");
    largest
}

/// Where the search of the present size stands.
fn first_span(largest: &Largest) -> Option<Span> {
    largest.scan.job.as_ref()?.first_span().cloned()
}

/// A search whose hunters have each had a turn.
fn hunted() -> Largest {
    let mut largest = fresh();
    largest.hunt(1, &|_, _| Signal::GoOn);
    assert!(!largest.hunters.is_empty());
    largest
}

#[test]
fn a_merge_keeps_the_furthest_work_on_the_present_size() {
    let furthest = first_span(&scanned(fresh(), 2));
    assert!(furthest > first_span(&scanned(fresh(), 1)));
    for reports in [[1, 2], [2, 1]] {
        let inputs = [fresh(), scanned(fresh(), reports[0]), scanned(fresh(), reports[1])];
        assert_eq!(first_span(&Largest::merge(inputs).unwrap()), furthest);
    }
}

#[test]
fn merged_parts_go_on_from_their_spans_to_the_same_result() {
    let cell = || Largest::new(8, 4, Undirected).unwrap();
    let parts = [1, 2].map(|index| scanned(cell().part(Part::new(index, 2).unwrap()), 1));
    let slowest = parts.iter().max_by_key(|part| part.scan.size).unwrap();
    let span = first_span(slowest);
    let mut merged = Largest::merge(parts).unwrap();
    assert_eq!(first_span(&merged), span);

    let mut unbroken = cell();
    unbroken.run(|_| ControlFlow::Continue(())).unwrap();
    merged.run(|_| ControlFlow::Continue(())).unwrap();
    assert_eq!(merged.network(), unbroken.network());
}

#[test]
fn a_part_starts_with_new_hunters() {
    assert!(hunted().part(Part::new(2, 3).unwrap()).hunters.is_empty());
}

#[test]
fn another_kernel_reaches_work_that_has_begun() {
    assert!(!hunted().kernel(Kernel::Auto).hunters.is_empty());
    assert!(hunted().kernel(Kernel::Portable).hunters.is_empty());

    let begun = scanned(fresh(), 1);
    let span = first_span(&begun);
    let changed = begun.kernel(Kernel::Portable);
    assert_eq!(first_span(&changed), span);
    assert_eq!(changed.scan.job.unwrap().space().search.kernel, Kernel::Portable);
}

/// The search after a hunt on one thread, with the help of another search if there is one.
fn hunted_after(helper: Option<&Largest>, degree: usize, diameter: u64, effort: u64) -> Largest {
    let mut largest = Largest::new(degree, diameter, Undirected).unwrap();
    if let Some(helper) = helper {
        largest.learn_from(helper);
    }
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    one_thread.install(|| largest.hunt(effort, &|_, _| Signal::GoOn));
    largest
}

#[test]
fn a_cell_starts_from_the_matrices_of_the_one_before() {
    let before = hunted_after(None, 18, 7, 100_000_000);
    // Before any move, the best start is already far above the matrix that a lone cell starts from.
    for (degree, diameter) in [(18, 8), (19, 7)] {
        let helped = hunted_after(Some(&before), degree, diameter, 1);
        let size = helped.starts[0].n;
        let alone =
            super::skew::SkewMatrix::of_pairs(helped.search, diameter).unwrap().size().unwrap();
        assert!(2 * size > 3 * alone, "{size} and {alone} at {degree} and {diameter}");
    }
    assert!(!hunted_after(Some(&before), 20, 7, 1).starts.is_empty());
    // These have fewer steps, and too small a trace for a positive diagonal.
    assert!(hunted_after(Some(&before), 16, 7, 1).starts.is_empty());
    let small = hunted_after(Some(&before), 20, 2, 1);
    assert!(small.starts.is_empty());
    // The matrices get past such a cell to the next that they fit.
    assert!(!hunted_after(Some(&small), 20, 7, 1).starts.is_empty());
}
