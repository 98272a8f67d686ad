//! The spectral gap: 1 less the second greatest modulus among the eigenvalues of (I + A)/(degree + 1).
//!
//! For each multiplier `m` one eigenvalue is the mean of `degree + 1` points on the unit circle: 1,
//! and the point at the angle `2π·m·offset/n` for each offset. A gap can be as small as 10^−11, where
//! subtracting a modulus from 1 would leave five digits. So an eigenvalue is held as its
//! displacement from 1, which keeps all its digits however small it is.

use std::f64::consts::PI;

use crate::arithmetic::add_mod;
use crate::circulant::progress::{Observer, report};
use crate::circulant::{Circulant, Progress};
use crate::error::Error;

/// The eigenvalues between two looks for a stop. Fewer would stop sooner, and call the observer more.
const EIGENVALUES_PER_REPORT: u64 = 4096;

/// The complex number `(1 − inward) + i·upward`.
#[derive(Clone, Copy)]
struct NearOne {
    inward: f64,
    upward: f64,
}

impl NearOne {
    /// The point of the unit circle at `place/n` of a turn.
    fn on_circle(place: u64, n: u64) -> Self {
        let half_angle = PI * place as f64 / n as f64;
        let (sine, cosine) = half_angle.sin_cos();
        NearOne { inward: 2.0 * sine * sine, upward: 2.0 * sine * cosine }
    }

    /// `1 − |z|²`. If `z` is a mean of points on the circle, and 1 is among them, the subtraction
    /// magnifies the rounding by no more than about their number.
    fn square_deficit(self) -> f64 {
        self.inward * (2.0 - self.inward) - self.upward * self.upward
    }

    /// `1 − |z|`, as `(1 − |z|²)/(1 + |z|)`.
    fn gap(self) -> f64 {
        let modulus = (1.0 - self.inward).hypot(self.upward);
        self.square_deficit() / (1.0 + modulus)
    }
}

/// The gap of a connected circulant. One node has no second eigenvalue, and gets 1.
pub(super) fn gap(network: &Circulant, observer: Observer<'_>) -> Result<f64, Error> {
    let n = network.n();
    let offsets = network.offsets();
    let point_count = (offsets.len() + 1) as f64;
    let upper_half: Vec<NearOne> = (0..=n / 2).map(|place| NearOne::on_circle(place, n)).collect();
    // Each offset times the multiplier, modulo n.
    let mut places = vec![0; offsets.len()];
    // The search starts from the number 0, which no eigenvalue is below in modulus.
    let mut greatest = NearOne { inward: 1.0, upward: 0.0 };
    // The multipliers m and n − m give conjugates.
    for multiplier in 1..=n / 2 {
        if multiplier % EIGENVALUES_PER_REPORT == 1 {
            report(observer, Progress { done: multiplier, total: n / 2 })?;
        }
        let mut inward = 0.0;
        let mut upward = 0.0;
        for (place, &offset) in places.iter_mut().zip(offsets) {
            *place = add_mod(*place, offset, n);
            let point = upper_half[super::span(*place, n) as usize];
            inward += point.inward;
            upward += if *place <= n / 2 { point.upward } else { -point.upward };
        }
        let eigenvalue = NearOne { inward: inward / point_count, upward: upward / point_count };
        if eigenvalue.square_deficit() < greatest.square_deficit() {
            greatest = eigenvalue;
        }
    }
    Ok(greatest.gap())
}

/// The gap of a torus of one-way rings, whose longest has `longest_side` nodes.
///
/// An eigenvalue is the mean of 1 and a root of unity for each ring. Its `1 − |z|²` is the sum of
/// the squared distances between those points, over the square of their number. Unless all are 1,
/// at least `degree` pairs are a step of the longest ring apart or more. Turning that ring alone by
/// one step attains this.
pub(super) fn one_way_torus_gap(degree: u64, longest_side: u64) -> f64 {
    let point_count = (degree + 1) as f64;
    let turned = NearOne::on_circle(1, longest_side);
    NearOne { inward: turned.inward / point_count, upward: turned.upward / point_count }.gap()
}

/// The ends of the spectrum of the Laplacian `L` of a connected network with two-way links.
#[derive(Clone, Copy)]
pub(super) struct Laplacian {
    least_above_zero: f64,
    greatest: f64,
}

impl Laplacian {
    /// A line of two or more nodes, whose eigenvalues are `2 − 2·cos(π·k/nodes)` for `k < nodes`.
    pub(super) fn of_line(nodes: u64) -> Self {
        let eigenvalue = |k| 2.0 * NearOne::on_circle(k, 2 * nodes).inward;
        Laplacian { least_above_zero: eigenvalue(1), greatest: eigenvalue(nodes - 1) }
    }

    /// A ring of three or more nodes, whose eigenvalues are `2 − 2·cos(2π·k/nodes)`.
    pub(super) fn of_ring(nodes: u64) -> Self {
        let eigenvalue = |k| 2.0 * NearOne::on_circle(k, nodes).inward;
        Laplacian { least_above_zero: eigenvalue(1), greatest: eigenvalue(nodes / 2) }
    }

    /// The Cartesian product, whose eigenvalues are the sums of one from each factor.
    pub(super) fn product(self, other: Self) -> Self {
        Laplacian {
            least_above_zero: self.least_above_zero.min(other.least_above_zero),
            greatest: self.greatest + other.greatest,
        }
    }

    /// The gap of `I − L/(degree + 1)`. That is (I + A)/(degree + 1) if all nodes have this degree,
    /// and otherwise a node keeps the share of each neighbour that it lacks.
    pub(super) fn gap(self, degree: u64) -> f64 {
        let shares = (degree + 1) as f64;
        let below_one = self.least_above_zero / shares;
        let above_minus_one = 2.0 - self.greatest / shares;
        below_one.min(above_minus_one)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::circulant::Direction;
    use crate::circulant::progress::unobserved;

    /// The gaps of rings, from the first term of their series. The next is 10^−11 of it.
    #[test]
    fn a_tiny_gap_keeps_its_digits() {
        let squared_angle = (2.0 * PI / 1e6).powi(2);
        let assert_near = |found: f64, expected: f64| {
            assert!((found / expected - 1.0).abs() < 1e-9, "{found} against {expected}");
        };
        // The step 7 puts the greatest eigenvalue at a large multiplier.
        for step in [1, 7, 999_999] {
            let ring = |direction| Circulant::new(1_000_000, &[step], direction).unwrap();
            let two_way = ring(Direction::Undirected);
            let one_way = ring(Direction::Directed);
            assert_near(gap(&two_way, &unobserved).unwrap(), squared_angle / 3.0);
            assert_near(gap(&one_way, &unobserved).unwrap(), squared_angle / 8.0);
        }
        assert_near(Laplacian::of_ring(1_000_000).gap(2), squared_angle / 3.0);
        assert_near(one_way_torus_gap(1, 1_000_000), squared_angle / 8.0);
    }

    #[test]
    fn the_work_can_be_stopped_half_way() {
        let network: Circulant = "C(100000; 1, 447)".parse().unwrap();
        let observer = |progress: Progress| {
            if 2 * progress.done > progress.total {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        assert_eq!(gap(&network, &observer), Err(Error::Cancelled));
    }
}
