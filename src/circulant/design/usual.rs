//! The networks that a designer would otherwise choose, by their formulas.

use crate::arithmetic::divisors;
use crate::circulant::{Circulant, Mean};
use crate::error::{Error, Parameter, within_limit};

/// A kind of network that is a product of lines or rings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// A grid of two dimensions.
    Mesh,
    /// A grid whose lines close into rings. It is directed if the circulant is.
    Torus,
    /// A grid with every side 2.
    Hypercube,
}

/// One of the [usual choices](Circulant::usual_choices), with its figures.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct UsualChoice {
    /// What it is.
    pub topology: Topology,
    /// Its nodes along each dimension, the most first.
    pub sides: Vec<u64>,
    /// The most other nodes one hop on from a node.
    pub degree: u64,
    /// The greatest distance.
    pub diameter: u64,
    /// The mean over all pairs of nodes.
    pub mean_distance: Mean,
    /// As [`Assessment::link_load`](super::Assessment::link_load), for routes that take one dimension
    /// after another and share ties evenly.
    pub link_load: u64,
    /// The links of a cut across the longest side, or if directed its arcs in one direction.
    pub bisection_at_most: u64,
}

impl Circulant {
    /// The squarest 2-D mesh, the most even torus of this degree, and the hypercube, as far as they
    /// exist with `n` nodes. A two-way ring of two nodes has one link, so that side makes a degree odd.
    ///
    /// **Limits.** `n ≤ 10^6`, else [`Error::TooLarge`]. **Cost.** A search over the divisors of `n`.
    ///
    /// ```
    /// let network: ringstep::circulant::Circulant = "C(256; 1, 92)".parse()?;
    /// let torus = &network.usual_choices()?[1];
    /// assert_eq!((&torus.sides[..], torus.diameter, torus.link_load), (&[16, 16][..], 16, 512));
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn usual_choices(&self) -> Result<Vec<UsualChoice>, Error> {
        let (n, degree, directed) = (self.n(), self.degree(), self.is_directed());
        within_limit(Parameter::N.as_in("n for an assessment"), n, super::MAX_NODES)?;
        let torus = match (directed, degree % 2) {
            (true, _) => most_even(n, degree, 2),
            (false, 0) => most_even(n, degree / 2, 3),
            _ => most_even(n / 2, degree / 2, 3).map(|sides| [sides, vec![2]].concat()),
        };
        let hypercube = n.is_power_of_two().then(|| vec![2; n.ilog2() as usize]);
        let choices = [
            (Topology::Mesh, most_even(n, 2, 2)),
            (Topology::Torus, torus),
            (Topology::Hypercube, hypercube),
        ];
        let usual = |(topology, sides): (Topology, Option<Vec<u64>>)| {
            Some(UsualChoice::new(topology, sides?, directed))
        };
        Ok(choices.into_iter().filter(|_| n > 1).filter_map(usual).collect())
    }
}

/// So many factors of at least `least` with the least sum, the greatest first.
fn most_even(n: u64, count: usize, least: u64) -> Option<Vec<u64>> {
    let Some(rest) = count.checked_sub(1) else { return (n == 1).then(Vec::new) };
    let may_be_least = |&side: &u64| side >= least && side.saturating_pow(count as u32) <= n;
    let with =
        |side: u64| most_even(n / side, rest, side).map(|sides| [sides, vec![side]].concat());
    divisors(n)
        .into_iter()
        .filter(may_be_least)
        .filter_map(with)
        .min_by_key(|sides| (sides.iter().sum::<u64>(), sides[0]))
}

/// The figures of one line or ring.
struct Side {
    degree: u64,
    diameter: u64,
    /// Over all ordered pairs.
    distance_sum: u128,
    /// Twice the routes over its busiest link.
    double_load: u64,
    cut: u64,
}

impl Side {
    fn new(nodes: u64, is_ring: bool, directed: bool) -> Self {
        let (crossing, wide) = (nodes * nodes / 4, u128::from(nodes));
        match (is_ring && nodes > 2, directed) {
            (false, _) => Side {
                degree: (nodes - 1).min(2),
                diameter: nodes - 1,
                distance_sum: (wide.pow(3) - wide) / 3,
                double_load: 2 * crossing,
                cut: 1,
            },
            (true, false) => Side {
                degree: 2,
                diameter: nodes / 2,
                distance_sum: wide * u128::from(crossing),
                double_load: crossing,
                cut: 2,
            },
            (true, true) => Side {
                degree: 1,
                diameter: nodes - 1,
                distance_sum: wide * wide * (wide - 1) / 2,
                double_load: nodes * (nodes - 1),
                cut: 1,
            },
        }
    }
}

impl UsualChoice {
    fn new(topology: Topology, sides: Vec<u64>, directed: bool) -> Self {
        let n: u64 = sides.iter().product();
        let each = || {
            sides
                .iter()
                .map(|&nodes| (n / nodes, Side::new(nodes, topology == Topology::Torus, directed)))
        };
        let distance_sum =
            each().map(|(lines, side)| u128::from(lines).pow(2) * side.distance_sum).sum();
        // An odd side leaves a layer in the middle, which is cut in the same way.
        let (mut layer, mut bisection_at_most) = (n, 0);
        for (&nodes, (_, side)) in sides.iter().zip(each()) {
            bisection_at_most += layer / nodes * side.cut;
            layer = layer / nodes * (nodes % 2);
        }
        UsualChoice {
            topology,
            degree: each().map(|(_, side)| side.degree).sum(),
            diameter: each().map(|(_, side)| side.diameter).sum(),
            mean_distance: Mean::new(distance_sum, n * (n - 1) + 1),
            link_load: each()
                .map(|(lines, side)| (lines * side.double_load).div_ceil(2))
                .fold(0, u64::max),
            bisection_at_most,
            sides,
        }
    }
}
