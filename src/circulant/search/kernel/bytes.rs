//! Distances as bytes, and the kernels that add a step to them.
//!
//! With a new step `s`, the distance to `x` is the least of `|j|` plus the old distance to `x + j·s`.
//! The table is small enough for the nearest cache, and one vector takes that minimum for a
//! *window* of consecutive nodes.

use super::Kernel;

pub(super) const WINDOW: usize = 32;

/// So many windows are worked on at once, of one step or of as many steps.
const GROUP: usize = 4;

/// The distances of a window. As for a [`Vector`](super::generic::Vector), a value proves that the
/// processor has its instructions.
pub(super) trait Window: Copy {
    /// # Safety
    /// `WINDOW` bytes are readable there, and the processor has this type's instructions.
    unsafe fn load(from: *const u8) -> Self;
    fn bytes(self) -> [u8; WINDOW];
    /// A window with this distance throughout.
    fn like(self, distance: u8) -> Self;
    fn min(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn is_within(self, radius: Self) -> bool;
}

/// The distance to each node, twice over and a little more, so that a window may start at the sum of
/// two nodes. An entry above the radius only says that the distance is too. In a directed network it
/// is the distance to the node's mirror image, which changes no figure.
pub struct Distances(Vec<u8>);

/// One implementation of the two operations, `unsafe` to call on a processor that lacks it.
#[derive(Clone, Copy)]
pub(super) struct ByteRoutines {
    pub extend: unsafe fn(Bytes, &Distances, &mut Distances, u32),
    pub keep_reaching: unsafe fn(Bytes, &Distances, &mut Vec<u32>),
}

/// The ring, the radius and the instructions.
#[derive(Clone, Copy)]
pub struct Bytes {
    n: usize,
    radius: u8,
    directed: bool,
    routines: ByteRoutines,
}

impl Bytes {
    /// For a radius below 255.
    pub fn new(n: usize, directed: bool, radius: u8, kernel: Kernel) -> Self {
        Bytes { n, radius, directed, routines: kernel.byte_routines() }
    }

    /// The distances with no step, or with the step n/2 alone.
    pub fn origin(self, half: bool) -> Distances {
        let mut distances = vec![u8::MAX; 2 * self.n + GROUP * WINDOW];
        distances
            .iter_mut()
            .step_by(if half { self.n / 2 } else { self.n })
            .for_each(|distance| *distance = 1);
        distances.iter_mut().step_by(self.n).for_each(|distance| *distance = 0);
        Distances(distances)
    }

    /// Writes the distances of `parent` with one more step.
    #[inline]
    pub fn extend(self, parent: &Distances, child: &mut Distances, step: u32) {
        // SAFETY: the routines were chosen for this processor.
        unsafe { (self.routines.extend)(self, parent, child, step) }
    }

    /// Keeps the steps with which every node is within the radius.
    #[inline]
    pub fn keep_reaching(self, table: &Distances, steps: &mut Vec<u32>) {
        // SAFETY: the routines were chosen for this processor.
        unsafe { (self.routines.keep_reaching)(self, table, steps) }
    }

    /// The diameter and the distance sum, if every node is within the radius.
    pub fn figures(self, table: &Distances) -> (u64, u64) {
        let distances = || table.0[..self.n].iter().copied();
        (distances().fold(0, u8::max).into(), distances().map(u32::from).sum::<u32>().into())
    }

    /// For each of the steps, `SPAN` windows from `start` on once that step is added.
    ///
    /// # Safety
    /// The processor has the instructions of `W`.
    #[inline(always)]
    unsafe fn windows<W: Window, const STEPS: usize, const SPAN: usize>(
        self,
        table: &Distances,
        start: usize,
        steps: [u32; STEPS],
    ) -> [[W; SPAN]; STEPS] {
        let (n, table) = (self.n, &table.0[start..]);
        assert!(
            table.len() >= n + SPAN * WINDOW
                && steps.iter().fold(0, |most, &step| step.max(most)) < n as u32
        );
        // SAFETY: every place is at most n, and the table has that many windows after n.
        let load = |place: usize, index: usize| unsafe {
            W::load(table.as_ptr().add(place + index * WINDOW))
        };
        let (mut unmoved, mut places) = ([load(0, 0); SPAN], [0; STEPS]);
        for (index, window) in unmoved.iter_mut().enumerate() {
            *window = load(0, index);
        }
        let (mut least, one, mut hops) = ([unmoved; STEPS], unmoved[0].like(1), unmoved[0].like(0));
        macro_rules! take_hops {
            (|$place:ident, $index:ident| $nearest:expr) => {
                for _ in 0..self.radius {
                    hops = hops.saturating_add(one);
                    for own in 0..STEPS {
                        let ahead = places[own] + steps[own] as usize;
                        let $place = std::hint::select_unpredictable(
                            ahead < n,
                            ahead,
                            ahead.wrapping_sub(n),
                        );
                        places[own] = $place;
                        for $index in 0..SPAN {
                            least[own][$index] =
                                least[own][$index].min($nearest.saturating_add(hops));
                        }
                    }
                }
            };
        }
        if self.directed {
            take_hops!(|place, index| load(place, index));
        } else {
            take_hops!(|place, index| load(place, index).min(load(n - place, index)));
        }
        least
    }
}

/// See [`Bytes::extend`].
///
/// # Safety
/// The processor has the instructions of `W`.
#[inline(always)]
pub(super) unsafe fn extend<W: Window>(
    own: Bytes,
    parent: &Distances,
    child: &mut Distances,
    step: u32,
) {
    for start in (0..own.n).step_by(GROUP * WINDOW) {
        // SAFETY: the caller's promise.
        let [windows] = unsafe { own.windows::<W, 1, GROUP>(parent, start, [step]) };
        for (target, window) in
            child.0[start..][..GROUP * WINDOW].as_chunks_mut().0.iter_mut().zip(windows)
        {
            *target = window.bytes();
        }
    }
    let mut filled = own.n;
    while filled < child.0.len() {
        let count = filled.min(child.0.len() - filled);
        child.0.copy_within(..count, filled);
        filled += count;
    }
}

/// See [`Bytes::keep_reaching`].
///
/// # Safety
/// The processor has the instructions of `W`.
#[inline(always)]
pub(super) unsafe fn keep_reaching<W: Window>(own: Bytes, table: &Distances, steps: &mut Vec<u32>) {
    // Routes to node n/2 come in mirror pairs, so it is the likeliest to be missed, and comes first.
    // The windows show every node, or its mirror image.
    let (mut start, mut unseen) = (own.n / 2, if own.directed { own.n } else { own.n / 2 + 1 });
    while let Some(&last) = steps.last().filter(|_| unseen > 0) {
        let (count, mut kept) = (steps.len(), 0);
        // SAFETY: the caller's promise.
        let span = unsafe {
            if count > 2 {
                steps.extend([last; GROUP]);
                for first in (0..count).step_by(GROUP) {
                    let group: [u32; GROUP] =
                        *steps[first..].first_chunk().expect("the list is padded");
                    let windows = own.windows::<W, GROUP, 1>(table, start, group);
                    for (index, [window]) in windows.into_iter().enumerate() {
                        steps[kept] = group[index];
                        kept += usize::from(
                            window.is_within(window.like(own.radius)) & (first + index < count),
                        );
                    }
                }
                WINDOW
            } else {
                for index in 0..count {
                    let [[a, b, c, d]] = own.windows::<W, 1, GROUP>(table, start, [steps[index]]);
                    let radius = a.like(own.radius);
                    steps[kept] = steps[index];
                    kept += usize::from(
                        a.is_within(radius)
                            & b.is_within(radius)
                            & c.is_within(radius)
                            & d.is_within(radius),
                    );
                }
                GROUP * WINDOW
            }
        };
        steps.truncate(kept);
        (start, unseen) = ((start + span) % own.n, unseen.saturating_sub(span));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle;

    #[test]
    fn every_kernel_matches_a_queue() {
        let (mut random, mut kept) = (fastrand::Rng::with_seed(16), 0);
        for (n, directed) in
            (7..330).chain([1023, 1024, 2500]).flat_map(|n| [(n, false), (n, true)])
        {
            let (half, prefix) = (!directed && n % 4 == 0, [random.u32(1..n), random.u32(1..n), 1]);
            let lasts: Vec<u32> = (0..n % 23).map(|_| random.u32(1..n)).collect();
            let figures = |last: u32| {
                let steps = prefix.into_iter().chain([last]).chain(half.then_some(n / 2));
                oracle::figures(n.into(), &steps.map(u64::from).collect::<Vec<_>>(), directed)
                    .unwrap()
            };
            let radius = figures(lasts.first().copied().unwrap_or(1)).0.min(254);
            for kernel in [Kernel::Portable, Kernel::Avx2] {
                let bytes = Bytes::new(n as usize, directed, radius as u8, kernel);
                let extended = |parent: &Distances, step| {
                    let mut child = bytes.origin(half);
                    bytes.extend(parent, &mut child, step);
                    child
                };
                let table = prefix
                    .into_iter()
                    .fold(bytes.origin(half), |table, step| extended(&table, step));
                let mut found = lasts.clone();
                bytes.keep_reaching(&table, &mut found);
                assert!(
                    found.iter().eq(lasts.iter().filter(|&&last| figures(last).0 <= radius)),
                    "{n} {prefix:?}"
                );
                for &last in &found {
                    let (diameter, sum) = bytes.figures(&extended(&table, last));
                    assert_eq!((diameter, sum.into()), figures(last));
                }
                kept += found.len();
            }
        }
        assert!(kept > 3000);
    }
}
