//! The search for two steps, over lattices instead of step sets.
//!
//! A class of step sets is a lattice, and one of its vectors bounds its figures: the shortest if
//! it is undirected, else the inner corner of its tile. Few lattices hold a given vector, and only
//! about `√n` vectors have a bound that can still win. Beside the step n/2, the lattices are those of
//! the [quotient](half_step).
//!
//! The vectors `(i, j)` with the same `i + j` form a *row*. The search goes through each row in
//! the order in which the bound worsens, and leaves it at the first vector that cannot win.

use std::cell::Cell;
use std::ops::ControlFlow;

use crate::arithmetic::{bezout, gcd};
use crate::circulant::progress::{Observer, Progress};
use crate::circulant::two_step::{Lattice, Shape, bound_from_vector};
use crate::search::figures::Figures;
use crate::search::half_step;
use crate::search::incumbent::Incumbent;
use crate::search::space::Space;

/// The work between two calls of the observer. A unit is `O(log n)` operations: the bound of a
/// vector, a lattice, or one radius of a network of degree 5. A larger batch spends less time in
/// the observer, and a smaller one stops sooner.
const WORK_IN_A_BATCH: u64 = 1 << 12;

/// A search over lattices, which keeps its place when it is stopped.
#[derive(Debug, Default)]
pub(in crate::search) struct LatticeSearch {
    place: Place,
    /// The vectors whose lattices have all been measured, which is the progress that is reported.
    vectors_tried: u64,
}

/// Where a search goes on.
#[derive(Debug, Clone, Copy, Default)]
enum Place {
    /// Before the first vector.
    #[default]
    Start,
    /// At a vector whose bound has not been looked at.
    Before(Vector),
    /// Among the lattices that hold a vector, of which there can be `√n`. Those for smaller
    /// residues have been measured.
    Within { vector: Vector, residue: u64 },
    /// After the last vector.
    End,
}

/// A route of `i` first steps and `j` second steps, with `i ≥ j`.
#[derive(Debug, Clone, Copy)]
struct Vector {
    i: u64,
    j: u64,
}

impl Vector {
    /// The length of the route, which names the vector's row.
    fn hops(self) -> u64 {
        self.i + self.j
    }
}

impl LatticeSearch {
    /// Offers `incumbent` every network that can win, and breaks if the observer does.
    ///
    /// The next call, which must be for the same space and incumbent, goes on from there. The
    /// observer is asked after each batch of work, so every call makes progress.
    pub fn run(
        &mut self,
        space: &Space,
        incumbent: &Incumbent,
        observer: Observer<'_>,
    ) -> ControlFlow<()> {
        let mut finder = Finder::new(space, incumbent);
        loop {
            self.place = match self.place {
                Place::Start => finder.first_place(),
                Place::Before(vector) => finder.test_bound(vector),
                Place::Within { vector, residue } => match finder.try_lattices(vector, residue) {
                    Some(residue) => Place::Within { vector, residue },
                    None => {
                        self.vectors_tried += 1;
                        finder.next_in_row(vector)
                    }
                },
                Place::End => return ControlFlow::Continue(()),
            };
            if finder.is_batch_done() {
                finder.work.set(0);
                // How many vectors are left is not known, but it is of the order of √n.
                let total = self.vectors_tried + finder.determinant.isqrt();
                observer(Progress { done: self.vectors_tried, total })?;
            }
        }
    }
}

/// What one call of [`LatticeSearch::run`] works with.
struct Finder<'a> {
    space: &'a Space,
    incumbent: &'a Incumbent,
    /// The determinant of the lattices: `n`, or beside the step n/2 the size of the quotient.
    determinant: u64,
    /// The rank of the incumbent.
    bar: (u128, u128),
    /// The units of work since the observer was last asked.
    work: Cell<u64>,
}

impl<'a> Finder<'a> {
    /// A finder at the start of a batch.
    fn new(space: &'a Space, incumbent: &'a Incumbent) -> Self {
        Finder {
            space,
            incumbent,
            determinant: if space.search.half { space.n / 2 } else { space.n },
            bar: space.rank(incumbent.bar()),
            work: Cell::new(0),
        }
    }

    /// Counts one unit of work.
    fn count_work(&self) {
        self.work.set(self.work.get() + 1);
    }

    /// Whether it is time to ask the observer.
    fn is_batch_done(&self) -> bool {
        self.work.get() >= WORK_IN_A_BATCH
    }

    /// Whether these figures beat or tie with those of the incumbent.
    fn may_win(&self, figures: Figures) -> bool {
        self.space.rank(figures) <= self.bar
    }

    /// The first vector of the search.
    fn first_place(&self) -> Place {
        if self.space.is_directed() {
            // The row of the ideal tile comes first, to find a good incumbent early.
            self.corners_outwards(self.ideal_corner_hops())
        } else {
            // By Minkowski's theorem, every lattice has a vector with (i + j)² ≤ 2n.
            Self::shortest_vectors((2 * self.determinant).isqrt())
        }
    }

    /// Goes to the lattices of a vector if its bound can win, and otherwise leaves its row.
    fn test_bound(&self, vector: Vector) -> Place {
        self.count_work();
        if self.may_win(self.bound(vector)) {
            return Place::Within { vector, residue: 0 };
        }
        if !self.space.is_directed() && vector.j == 0 {
            // This is the best vector of its row, and shorter rows are worse.
            return Place::End;
        }
        self.next_row(vector.hops())
    }

    /// Figures that no lattice beats which has this shortest vector, or if directed this inner corner.
    fn bound(&self, Vector { i, j }: Vector) -> Figures {
        if self.space.is_directed() {
            bound_from_corner(self.space.n, (i, j))
        } else if self.space.search.half {
            half_step::bound_from_vector(self.space.n, (i, j))
        } else {
            let (diameter, distance_sum) = bound_from_vector(self.space.n, (i, j));
            Figures { diameter, distance_sum }
        }
    }

    /// The vector after this one. The bound of a corner worsens as it leaves the diagonal, and that
    /// of a shortest vector as it nears the diagonal.
    fn next_in_row(&self, vector: Vector) -> Place {
        let Vector { i, j } = vector;
        if self.space.is_directed() {
            if j > 1 {
                return Place::Before(Vector { i: i + 1, j: j - 1 });
            }
        } else if i >= j + 2 {
            return Place::Before(Vector { i: i - 1, j: j + 1 });
        }
        self.next_row(vector.hops())
    }

    /// The first vector of the row after that of `hops`.
    fn next_row(&self, hops: u64) -> Place {
        if !self.space.is_directed() {
            Self::shortest_vectors(hops - 1)
        } else if hops >= self.ideal_corner_hops() {
            self.corners_outwards(hops + 1)
        } else {
            Self::corners(hops - 1)
        }
    }

    /// Rule 11: the start of a row of shortest vectors. Up to reflections they have `i ≥ j ≥ 0`.
    fn shortest_vectors(hops: u64) -> Place {
        if hops == 0 { Place::End } else { Place::Before(Vector { i: hops, j: 0 }) }
    }

    /// Rule 12: the start of a row of inner corners. Up to swapping the steps they have `i ≥ j ≥ 1`.
    fn corners(hops: u64) -> Place {
        let j = hops / 2;
        if j == 0 { Place::End } else { Place::Before(Vector { i: hops - j, j }) }
    }

    /// The start of a row of corners at or beyond the ideal one. If neither it nor a longer one can
    /// win, the search turns to the rows that are shorter than the ideal one.
    fn corners_outwards(&self, hops: u64) -> Place {
        let n = self.determinant;
        // Every term of the bound that this leaves out is positive for a real tile.
        let bound =
            Figures { diameter: hops - 2, distance_sum: u128::from(n) * u128::from(hops - 2) / 2 };
        if hops <= n + 1 && self.may_win(bound) {
            Self::corners(hops)
        } else {
            Self::corners(self.ideal_corner_hops() - 1)
        }
    }

    /// The `i + j` of the ideal tile's inner corner. That tile is three squares of side `i = j`.
    fn ideal_corner_hops(&self) -> u64 {
        (4 * self.determinant / 3).isqrt()
    }

    /// Measures the lattices that hold `vector`, from that of `first_residue` on. If the batch ends
    /// before they do, it returns the residue to go on with.
    fn try_lattices(&mut self, vector: Vector, first_residue: u64) -> Option<u64> {
        let Vector { i, j } = vector;
        let n = self.determinant;
        // The vector is `common` times a primitive one, which (−y, x) extends to a basis of all
        // points. The first goes to the node `n / common`, and the second to any `node`.
        let (common, x, y) = bezout(i, j);
        if !n.is_multiple_of(common) {
            return None;
        }
        let cycle = n / common;
        // Only that node's residue modulo `common` changes the lattice.
        for residue in first_residue..common {
            if self.is_batch_done() {
                return Some(residue);
            }
            self.count_work();
            // The node must be coprime to `cycle`, or the steps would not connect the ring.
            if gcd(gcd(residue, common), cycle) > 1 {
                continue;
            }
            let mut node = residue;
            while gcd(node, cycle) > 1 {
                node += common;
            }
            let step = |along: i64, across: i128| {
                let reached = i128::from(along) * i128::from(cycle) + across * i128::from(node);
                reached.rem_euclid(n.into()) as u64
            };
            let steps = [step(x, -i128::from(j / common)), step(y, i128::from(i / common))];
            if self.space.search.half {
                self.try_lifts(steps, vector);
            } else {
                self.try_pair(steps);
            }
        }
        None
    }

    /// Measures and offers the network of two steps.
    fn try_pair(&mut self, residues: [u64; 2]) {
        let Some([a, b]) = self.as_set(residues) else { return };
        let shape = Shape::new(&Lattice::new(self.space.n, a, b), self.space.is_directed());
        let figures = Figures { diameter: shape.diameter(), distance_sum: shape.distance_sum() };
        self.offer([a, b], figures);
    }

    /// Rule 13: measures and offers the four networks of degree 5 over the quotient with these
    /// steps, whose lattice was found by `vector`.
    fn try_lifts(&mut self, [a, b]: [u64; 2], vector: Vector) {
        let n = self.space.n;
        let quotient = half_step::quotient(n, [a, b]).expect("the steps generate the quotient");
        // A lattice with a shorter vector has its turn with that one, if it can win at all.
        let (i, j) = quotient.basis()[0];
        if (i.abs() + j.abs()) as u64 != vector.hops() {
            return;
        }
        let bound =
            Figures { diameter: quotient.diameter(), distance_sum: 2 * quotient.distance_sum() };
        if !self.may_win(bound) {
            return;
        }
        let half = n / 2;
        for lift in [[a, b], [a + half, b], [a, b + half], [a + half, b + half]] {
            let Some(set) = self.as_set(lift) else { continue };
            let after_a_radius = |bound| {
                self.count_work();
                self.may_win(bound)
            };
            if let Some(figures) = half_step::figures(n, lift, &quotient, after_a_radius) {
                self.offer(set, figures);
            }
        }
    }

    /// Two residues as steps of the space, unless they are not two distinct steps, or the search
    /// is for rings and no unit can turn either into the step 1.
    fn as_set(&self, residues: [u64; 2]) -> Option<[u64; 2]> {
        let space = self.space;
        let [a, b] = residues.map(|residue| space.times(1, residue));
        if a == b || a.min(b) == 0 || a.max(b) > space.max_step() {
            return None;
        }
        if space.search.ring && gcd(a, space.n) > 1 && gcd(b, space.n) > 1 {
            return None;
        }
        Some([a, b])
    }

    /// Offers a measured set to the incumbent if it can win.
    fn offer(&mut self, set: [u64; 2], figures: Figures) {
        if self.may_win(figures) {
            self.incumbent.offer(self.space, figures, &set);
            self.bar = self.space.rank(self.incumbent.bar());
        }
    }
}

/// Rule 12: figures that no tile of area `n` with this inner corner beats.
fn bound_from_corner(n: u64, (i, j): (u64, u64)) -> Figures {
    let hops = i + j;
    // The area of the tile without its two arms.
    let core = i * j;
    let diameter = hops - 2 + n.saturating_sub(core).div_ceil(hops);

    let n = u128::from(n);
    let hops = u128::from(hops);
    let core = u128::from(core);
    let twice_sum = (n * (hops - 2) + n * n / hops).saturating_sub((core * hops).div_ceil(4));
    Figures { diameter, distance_sum: twice_sum / 2 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circulant::Direction;
    use crate::circulant::progress::unobserved;
    use crate::circulant::two_step::Tile;
    use crate::search::Search;
    use crate::search::incumbent::Leaders;

    #[test]
    fn no_network_beats_the_bound_from_one_of_its_vectors() {
        for n in 3..150 {
            for step in 2..n {
                let lattice = Lattice::with_unit_step(n, step);

                let tile = Tile::new(&lattice);
                let i = tile.width() - tile.notch_width();
                let j = tile.height() - tile.notch_height();
                let bound = bound_from_corner(n, (i, j));
                let directed = Shape::Directed(tile);
                assert!(bound.diameter <= directed.diameter(), "{n} {step}");
                assert!(bound.distance_sum <= directed.distance_sum(), "{n} {step}");

                let undirected = Shape::new(&lattice, false);
                for j in 1..20 {
                    let (diameter, distance_sum) = bound_from_vector(n, (j * step % n, j));
                    assert!(diameter <= undirected.diameter(), "{n} {step} {j}");
                    assert!(distance_sum <= undirected.distance_sum(), "{n} {step} {j}");
                }
            }
        }
    }

    /// An incumbent that holds the network which every job starts with.
    fn first_incumbent(space: &Space) -> Incumbent {
        let incumbent = Incumbent::new(Leaders::new(space));
        let set = space.plain_set();
        incumbent.offer(space, space.measure(&set).unwrap().unwrap(), &set);
        incumbent
    }

    #[test]
    fn a_search_that_is_always_stopped_ends_with_the_unbroken_result() {
        let directed = Search::new(2, Direction::Directed).unwrap();
        let undirected = Search::new(2, Direction::Undirected).unwrap();
        let degree_five = Search::with_degree(5, Direction::Undirected).unwrap();
        // In the last two, the first vector alone is held by more lattices than a batch takes.
        let cases = [
            (directed, 100_000_000),
            (undirected, 1_000_000_007),
            (degree_five, 1_000_000_006),
            (undirected, 2 * 5003 * 5003),
            (degree_five, 4 * 5003 * 5003),
        ];
        for (search, n) in cases {
            let space = search.classes(true).space(n).unwrap();
            let unbroken = first_incumbent(&space);
            let mut whole = LatticeSearch::default();
            assert!(whole.run(&space, &unbroken, &unobserved).is_continue());

            let broken = first_incumbent(&space);
            let mut pieces = LatticeSearch::default();
            let mut calls = 1;
            while pieces.run(&space, &broken, &|_| ControlFlow::Break(())).is_break() {
                calls += 1;
                assert!(calls < 10_000, "{space:?} makes no progress");
            }
            assert!(calls > 1, "{space:?} was never stopped");
            assert_eq!(pieces.vectors_tried, whole.vectors_tried, "{space:?}");
            assert_eq!(broken.bar(), unbroken.bar(), "{space:?}");
            // The classes are in the order of their offers, so a lattice measured twice would show.
            assert_eq!(broken.leaders().classes, unbroken.leaders().classes, "{space:?}");
        }
    }
}
