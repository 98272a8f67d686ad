//! The search for two steps, over lattices instead of step sets.
//!
//! A class of step sets is a lattice, and one of its vectors bounds its figures: the shortest if
//! it is undirected, else the inner corner of its tile. Few lattices hold a given vector, and only
//! about `√n` vectors have a bound that can still win. Beside the step n/2, the lattices are those of
//! the [quotient](half_step).

use std::ops::ControlFlow;

use crate::arithmetic::{bezout, gcd};
use crate::circulant::progress::{Observer, Progress};
use crate::circulant::two_step::{Lattice, Shape, bound_from_vector};
use crate::search::half_step;
use crate::search::incumbent::Incumbent;
use crate::search::space::{Figures, Space};

struct Finder<'a> {
    space: &'a Space,
    /// The determinant of the lattices.
    size: u64,
    observer: Observer<'a>,
    incumbent: &'a Incumbent,
    /// The rank of the incumbent.
    bar: (u128, u128),
    vectors_tried: u64,
}

/// Breaks if the observer does.
pub(in crate::search) fn search(
    space: &Space,
    incumbent: &Incumbent,
    observer: Observer<'_>,
) -> ControlFlow<()> {
    let (size, bar) = (space.n >> u32::from(space.search.half), space.rank(incumbent.figures()));
    let mut finder = Finder { space, size, observer, incumbent, bar, vectors_tried: 0 };
    if space.is_directed() { finder.by_inner_corner() } else { finder.by_shortest_vector() }
}

impl Finder<'_> {
    fn may_win(&self, (diameter, distance_sum): (u64, u128)) -> bool {
        self.space.rank(Figures { diameter, distance_sum }) <= self.bar
    }

    fn bound_from_vector(&self, vector: (u64, u64)) -> (u64, u128) {
        if !self.space.search.half {
            return bound_from_vector(self.size, vector);
        }
        let bound = half_step::bound_from_vector(self.space.n, vector);
        (bound.diameter, bound.distance_sum)
    }

    /// Rule 10. Up to reflections the shortest vector has `i ≥ j ≥ 0`, and `(i + j)² ≤ 2n` by
    /// Minkowski. Its bound worsens as it gets shorter, and as it turns from the axis to the diagonal.
    fn by_shortest_vector(&mut self) -> ControlFlow<()> {
        let n = self.size;
        for hops in (1..=(2 * n).isqrt()).rev() {
            for j in 0..=hops / 2 {
                if self.may_win(self.bound_from_vector((hops - j, j))) {
                    self.try_lattices_holding(hops - j, j)?;
                } else if j == 0 {
                    return ControlFlow::Continue(());
                } else {
                    break;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Rule 11. Up to swapping the steps the corner has `i ≥ j ≥ 1`. For a given `i + j` its bound
    /// worsens as it leaves the diagonal. The ideal tile's corner comes first, for an early incumbent.
    fn by_inner_corner(&mut self) -> ControlFlow<()> {
        let n = self.size;
        let ideal = (4 * n / 3).isqrt();
        for hops in ideal..=n + 1 {
            // Every term of the bound that this leaves out is positive for a real tile.
            if !self.may_win((hops - 2, u128::from(n) * u128::from(hops - 2) / 2)) {
                break;
            }
            self.try_corners(hops)?;
        }
        (2..ideal).rev().try_for_each(|hops| self.try_corners(hops))
    }

    fn try_corners(&mut self, hops: u64) -> ControlFlow<()> {
        for j in (1..=hops / 2).rev() {
            if !self.may_win(bound_from_corner(self.space.n, (hops - j, j))) {
                break;
            }
            self.try_lattices_holding(hops - j, j)?;
        }
        ControlFlow::Continue(())
    }

    /// Measures every network in which `i` first steps and `j` second steps come back to node 0.
    fn try_lattices_holding(&mut self, i: u64, j: u64) -> ControlFlow<()> {
        let n = self.size;
        if self.vectors_tried.is_multiple_of(1 << 12) {
            let total = self.vectors_tried + n.isqrt();
            (self.observer)(Progress { done: self.vectors_tried, total })?;
        }
        self.vectors_tried += 1;
        // The vector is `common` times a primitive one, which (−y, x) extends to a basis of all
        // points. The first goes to the node `n / common`, and the second to any node `e`.
        let (common, x, y) = bezout(i, j);
        if !n.is_multiple_of(common) {
            return ControlFlow::Continue(());
        }
        let cycle = n / common;
        // Only e modulo `common` changes the lattice, and e must be coprime to `cycle`.
        for residue in (0..common).filter(|&residue| gcd(gcd(residue, common), cycle) == 1) {
            let mut e = residue;
            while gcd(e, cycle) > 1 {
                e += common;
            }
            let step = |along: i64, across: i128| {
                (i128::from(along) * i128::from(cycle) + across * i128::from(e))
                    .rem_euclid(n.into()) as u64
            };
            self.measure(step(x, -i128::from(j / common)), step(y, i128::from(i / common)), i + j);
        }
        ControlFlow::Continue(())
    }

    /// `hops` is the length of the vector that the lattice was found by.
    fn measure(&mut self, a: u64, b: u64, hops: u64) {
        let (space, size) = (self.space, self.size);
        if !space.search.half {
            return self.offer([a, b], |_, [a, b]| {
                let shape = Shape::new(&Lattice::new(size, a, b), space.is_directed());
                Some(Figures { diameter: shape.diameter(), distance_sum: shape.distance_sum() })
            });
        }
        let quotient =
            half_step::quotient(space.n, [a, b]).expect("the steps generate the quotient");
        // A lattice with a shorter vector has its turn with that one, if it can win at all.
        let (i, j) = quotient.basis()[0];
        if (i.abs() + j.abs()) as u64 == hops
            && self.may_win((quotient.diameter(), 2 * quotient.distance_sum()))
        {
            for lift in [[a, b], [a + size, b], [a, b + size], [a + size, b + size]] {
                self.offer(lift, |finder, _| {
                    half_step::figures(space.n, lift, &quotient, |bound| {
                        space.rank(bound) <= finder.bar
                    })
                });
            }
        }
    }

    fn offer(
        &mut self,
        residues: [u64; 2],
        measure: impl FnOnce(&Self, [u64; 2]) -> Option<Figures>,
    ) {
        let (space, [a, b]) = (self.space, residues.map(|step| self.space.times(1, step)));
        let is_unit = |step: u64| gcd(step, space.n) == 1;
        let is_set = a.min(b) > 0 && a != b && a.max(b) <= space.max_step();
        if is_set
            && (!space.search.ring || is_unit(a) || is_unit(b))
            && let Some(figures) =
                measure(self, [a, b]).filter(|&figures| space.rank(figures) <= self.bar)
        {
            self.incumbent.offer(space, figures, &[a, b]);
            self.bar = space.rank(self.incumbent.figures());
        }
    }
}

/// A diameter and a distance sum that no tile of area `n` with this inner corner beats.
fn bound_from_corner(n: u64, (i, j): (u64, u64)) -> (u64, u128) {
    let (hops, core) = (i + j, i * j);
    let diameter = hops - 2 + n.saturating_sub(core).div_ceil(hops);
    let (n, hops, core) = (u128::from(n), u128::from(hops), u128::from(core));
    let twice_sum = (n * (hops - 2) + n * n / hops).saturating_sub((core * hops).div_ceil(4));
    (diameter, twice_sum / 2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circulant::two_step::Tile;

    #[test]
    fn no_network_beats_the_bound_from_one_of_its_vectors() {
        for (n, k) in (3..150u64).flat_map(|n| (2..n).map(move |k| (n, k))) {
            let lattice = Lattice::with_unit_step(n, k);
            let holds = |directed, (diameter, sum)| {
                let shape = Shape::new(&lattice, directed);
                diameter <= shape.diameter() && sum <= shape.distance_sum()
            };
            let tile = Tile::new(&lattice);
            let corner = (tile.width() - tile.notch_width(), tile.height() - tile.notch_height());
            assert!(holds(true, bound_from_corner(n, corner)), "{n} {k}");
            assert!((1..20).all(|j| holds(false, bound_from_vector(n, (j * k % n, j)))), "{n} {k}");
        }
    }
}
