//! The networks that a designer would otherwise choose, by their formulas.

use super::spectrum::{Laplacian, one_way_torus_gap};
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
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct UsualChoice {
    /// The kind of network.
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
    /// As [`Assessment::spectral_gap`](super::Assessment::spectral_gap). A node on the border of a
    /// mesh keeps the share of each neighbour that it lacks, so that a round is still an average.
    pub spectral_gap: f64,
}

// The gap is never NaN, so each choice equals itself.
impl Eq for UsualChoice {}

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
        let n = self.n();
        let degree = self.degree();
        let directed = self.is_directed();
        within_limit(Parameter::N.as_in("n for an assessment"), n, super::MAX_NODES)?;
        let mut choices = Vec::new();
        if n == 1 {
            return Ok(choices);
        }
        if let Some(sides) = most_even(n, 2, 2) {
            choices.push(UsualChoice::new(Topology::Mesh, sides, directed));
        }
        // A side of two nodes adds one link, so an undirected torus needs three for a ring.
        let torus = if directed {
            most_even(n, degree, 2)
        } else if self.has_half_step() {
            most_even(n / 2, degree / 2, 3).map(|sides| [sides, vec![2]].concat())
        } else {
            most_even(n, degree / 2, 3)
        };
        if let Some(sides) = torus {
            choices.push(UsualChoice::new(Topology::Torus, sides, directed));
        }
        if n.is_power_of_two() {
            let sides = vec![2; n.ilog2() as usize];
            choices.push(UsualChoice::new(Topology::Hypercube, sides, directed));
        }
        Ok(choices)
    }
}

/// So many factors of at least `least` with the least sum, the greatest first.
fn most_even(n: u64, count: usize, least: u64) -> Option<Vec<u64>> {
    if count == 0 {
        return (n == 1).then(Vec::new);
    }
    let mut factorings = Vec::new();
    for smallest in divisors(n) {
        if smallest >= least
            && smallest.saturating_pow(count as u32) <= n
            && let Some(mut sides) = most_even(n / smallest, count - 1, smallest)
        {
            sides.push(smallest);
            factorings.push(sides);
        }
    }
    factorings.into_iter().min_by_key(|sides| (sides.iter().sum::<u64>(), sides[0]))
}

/// The figures of one line or ring.
struct Side {
    degree: u64,
    diameter: u64,
    /// The sum of the distances over all ordered pairs.
    distance_sum: u128,
    /// Twice the routes over its busiest link.
    double_load: u64,
    cut: u64,
}

impl Side {
    fn line(nodes: u64) -> Self {
        let wide = u128::from(nodes);
        let crossing = nodes * nodes / 4;
        Side {
            degree: (nodes - 1).min(2),
            diameter: nodes - 1,
            distance_sum: (wide.pow(3) - wide) / 3,
            double_load: 2 * crossing,
            cut: 1,
        }
    }

    fn two_way_ring(nodes: u64) -> Self {
        let sum_from_one = nodes * nodes / 4;
        Side {
            degree: 2,
            diameter: nodes / 2,
            distance_sum: u128::from(nodes) * u128::from(sum_from_one),
            double_load: sum_from_one,
            cut: 2,
        }
    }

    fn one_way_ring(nodes: u64) -> Self {
        let wide = u128::from(nodes);
        Side {
            degree: 1,
            diameter: nodes - 1,
            distance_sum: wide * wide * (wide - 1) / 2,
            double_load: nodes * (nodes - 1),
            cut: 1,
        }
    }
}

impl UsualChoice {
    fn new(topology: Topology, sides: Vec<u64>, directed: bool) -> Self {
        let n: u64 = sides.iter().product();
        let mut degree = 0;
        let mut diameter = 0;
        let mut distance_sum = 0;
        let mut link_load = 0;
        let mut bisection_at_most = 0;
        // The nodes that are still to be cut in half.
        let mut layer = n;
        for &nodes in &sides {
            let side = if topology != Topology::Torus || nodes <= 2 {
                Side::line(nodes)
            } else if directed {
                Side::one_way_ring(nodes)
            } else {
                Side::two_way_ring(nodes)
            };
            let lines = n / nodes;
            degree += side.degree;
            diameter += side.diameter;
            distance_sum += u128::from(lines).pow(2) * side.distance_sum;
            link_load = link_load.max((lines * side.double_load).div_ceil(2));
            bisection_at_most += layer / nodes * side.cut;
            // An odd side leaves a layer in the middle, which is cut in the same way.
            layer = if nodes % 2 == 1 { layer / nodes } else { 0 };
        }
        let ordered_pairs = n * (n - 1);
        UsualChoice {
            topology,
            degree,
            diameter,
            // A mean divides by one less than the count that it is given.
            mean_distance: Mean::new(distance_sum, ordered_pairs + 1),
            link_load,
            bisection_at_most,
            spectral_gap: spectral_gap(topology, &sides, degree, directed),
            sides,
        }
    }
}

/// The gap of the grid with these sides, of which the first is the longest.
fn spectral_gap(topology: Topology, sides: &[u64], degree: u64, directed: bool) -> f64 {
    let is_torus = topology == Topology::Torus;
    if is_torus && directed {
        return one_way_torus_gap(degree, sides[0]);
    }
    let of_side = |&nodes: &u64| {
        if is_torus && nodes > 2 { Laplacian::of_ring(nodes) } else { Laplacian::of_line(nodes) }
    };
    let grid = sides.iter().map(of_side).reduce(Laplacian::product);
    grid.expect("a grid of two or more nodes has a side").gap(degree)
}
