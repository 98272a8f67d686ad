//! The network itself, and what needs no distances.

use super::bounds;
use crate::arithmetic::{add_mod, gcd};
use crate::error::{Error, Parameter, operand};

/// Whether the links of a network go one way or both.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Node `v` links to `v + s` and to `v − s`.
    Undirected,
    /// Node `v` links to `v + s` only.
    Directed,
}

impl Direction {
    /// Whether this is [`Direction::Directed`].
    pub fn is_directed(self) -> bool {
        self == Direction::Directed
    }
}

/// A circulant network. It displays as its signature and parses from it: `C(64; 1, 14)`.
///
/// Steps count modulo `n`. A zero step, a repeated one, or the opposite of another in an undirected
/// network adds no link; the rest are the *distinct* steps, on which limits and costs depend.
///
/// ```
/// use ringstep::circulant::{Circulant, Direction};
///
/// let network = Circulant::new(12, &[1, 6, 11], Direction::Undirected)?;
/// assert_eq!(network.to_string(), "C(12; 1, 6, 11)");
/// assert_eq!(network.offsets(), [1, 6, 11]);
/// assert_eq!((network.degree(), network.components(), network.lower_bound()), (3, 1, 2));
/// # Ok::<(), ringstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Circulant {
    n: u64,
    steps: Vec<u64>,
    direction: Direction,
    offsets: Vec<u64>,
}

impl Circulant {
    /// The network with `n` nodes and these steps.
    ///
    /// **Limits.** `n` is from 1 to 10^18 and each step from 0 to 10^18, else
    /// [`Error::OutOfRange`]. **Cost.** `O(k log k)` for `k` steps.
    pub fn new(n: u64, steps: &[u64], direction: Direction) -> Result<Self, Error> {
        operand(Parameter::N, n, 1)?;
        for &step in steps {
            operand(Parameter::Step, step, 0)?;
        }
        Ok(Self::from_valid(n, steps.to_vec(), direction))
    }

    pub(crate) fn from_valid(n: u64, steps: Vec<u64>, direction: Direction) -> Self {
        let mut offsets = Vec::with_capacity(2 * steps.len());
        for step in steps.iter().map(|step| step % n).filter(|&step| step != 0) {
            offsets.push(step);
            if !direction.is_directed() {
                offsets.push(n - step);
            }
        }
        offsets.sort_unstable();
        offsets.dedup();
        Circulant { n, steps, direction, offsets }
    }

    /// The network with the same steps, and links that go this way.
    #[must_use]
    pub fn with_direction(self, direction: Direction) -> Self {
        Self::from_valid(self.n, self.steps, direction)
    }

    /// The number of nodes.
    pub fn n(&self) -> u64 {
        self.n
    }

    /// The steps, as they were given.
    pub fn steps(&self) -> &[u64] {
        &self.steps
    }

    /// Whether the links go one way or both.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// The other nodes that node 0 links to, in increasing order. Node `v` links to `v` plus each.
    pub fn offsets(&self) -> &[u64] {
        &self.offsets
    }

    /// The number of other nodes one hop on from any node.
    pub fn degree(&self) -> usize {
        self.offsets.len()
    }

    /// The number of links; a two-way link counts once.
    pub fn link_count(&self) -> u128 {
        let arcs = u128::from(self.n) * self.degree() as u128;
        if self.is_directed() { arcs } else { arcs / 2 }
    }

    /// Every link once, as the nodes that it goes from and to, in the order of the first. A two-way
    /// link starts at its lesser node. **Cost.** `O(1)` a link, in constant memory.
    ///
    /// ```
    /// let network: ringstep::circulant::Circulant = "C(4; 2)".parse()?;
    /// assert_eq!(network.links().collect::<Vec<_>>(), [(0, 2), (1, 3)]);
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn links(&self) -> impl Iterator<Item = (u64, u64)> {
        // Nodes without a link of their own are not visited: there may be 10^18 of them.
        let starts = match self.offsets.first() {
            Some(_) if self.is_directed() => self.n,
            Some(least) => self.n - least,
            None => 0,
        };
        (0..starts).flat_map(move |from| {
            let starts_here = move |&&offset: &&u64| self.is_directed() || from + offset < self.n;
            let offsets = self.offsets.iter().take_while(starts_here);
            offsets.map(move |&offset| (from, add_mod(from, offset, self.n)))
        })
    }

    /// The number of separate parts, `gcd(n, s₁, …, sₖ)`. A connected network has 1.
    pub fn components(&self) -> u64 {
        self.distinct_steps().iter().fold(self.n, |common, &step| gcd(common, step))
    }

    /// A diameter that no network of this size, direction and number of distinct steps beats.
    ///
    /// **Formula.** `⌈√(3n)⌉ − 2` for two directed steps. Otherwise the least radius at which there
    /// are `n` different ways to count hops. **Cost.** `O(k log n)` at most.
    pub fn lower_bound(&self) -> u64 {
        bounds::least_diameter(self.n, self.distinct_steps().len(), self.is_directed())
    }

    pub(crate) fn is_directed(&self) -> bool {
        self.direction.is_directed()
    }

    /// One residue for each distinct step: of two opposite offsets, the lesser.
    pub(crate) fn distinct_steps(&self) -> &[u64] {
        let degree = self.degree();
        let count = if self.is_directed() { degree } else { degree.div_ceil(2) };
        &self.offsets[..count]
    }

    /// Whether one of the steps is n/2 in an undirected network, where it adds one link and not two.
    pub(crate) fn has_half_step(&self) -> bool {
        !self.is_directed() && self.degree() % 2 == 1
    }

    /// The distinct steps if there are at most two, filled up with zero steps.
    pub(super) fn two_steps(&self) -> Option<(u64, u64)> {
        match *self.distinct_steps() {
            [] => Some((0, 0)),
            [a] => Some((a, 0)),
            [a, b] => Some((a, b)),
            _ => None,
        }
    }
}
