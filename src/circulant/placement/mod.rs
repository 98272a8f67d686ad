//! A tile of a grid for each node, with short wires.
//!
//! `fold` makes first placements from the symmetry of the ring, `improve` anneals them, and `bound`
//! says how far from the best the result can be.

mod anneal;
mod bound;
mod floor;
mod fold;
mod grid;
mod improve;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

pub use grid::Grid;

use super::progress::{Observer, unobserved};
use super::{Circulant, Direction, Mean, Progress};
use crate::arithmetic::Random;
use crate::error::{Error, Parameter, invalid, within_limit};
use crate::wording::count;
use floor::{Floor, wire_length};
use improve::{Improver, STARTS};

/// The most nodes and the greatest degree of a placement. Beyond them the swaps that fit in some
/// seconds would hardly move each node.
const MAX_NODES: u64 = 16_384;
const MAX_DEGREE: u64 = 64;

/// The swaps that are tried for each node and in all, at degree 4. They keep 256 nodes under a second
/// and any network under ten. A greater degree gets fewer, since each swap takes longer.
const SWAPS_PER_NODE: u64 = 60_000;
const MAX_SWAPS: u64 = 100_000_000;

/// A timed placement starts with this share of the usual swaps, and doubles them for each new round.
const FIRST_ROUND_DIVISOR: u64 = 64;

/// The nodes may spread this many rows and columns past the squarest part of a large grid.
const ELBOW_ROOM: u64 = 2;

/// A tile for each node of a network. A wire's length is the rows between its ends plus the columns.
///
/// It is a good placement, not a proven one. Only a longest wire that meets
/// [`longest_wire_at_least`](Self::longest_wire_at_least) is known to be the shortest possible.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Placement {
    grid: Grid,
    tiles: Vec<(u32, u32)>,
    links: u64,
    longest_wire: u64,
    total_wire: u64,
    longest_wire_at_least: u64,
}

impl Placement {
    /// The grid that it is on.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The row and the column of each node, from 0.
    pub fn tiles(&self) -> &[(u32, u32)] {
        &self.tiles
    }

    /// The length of the longest wire.
    pub fn longest_wire(&self) -> u64 {
        self.longest_wire
    }

    /// The lengths of all wires, added. Each link counts once.
    pub fn total_wire(&self) -> u64 {
        self.total_wire
    }

    /// The mean length of a wire, or 0 if there is none.
    pub fn mean_wire(&self) -> Mean {
        // A mean divides by one less than the count that it is given.
        Mean::new(self.total_wire.into(), self.links + 1)
    }

    /// No placement on this grid has a shorter longest wire.
    pub fn longest_wire_at_least(&self) -> u64 {
        self.longest_wire_at_least
    }

    /// The length of a wire between two of the nodes.
    #[cfg_attr(not(feature = "report"), allow(dead_code))]
    pub(crate) fn wire(&self, from: u64, to: u64) -> u64 {
        wire_length(self.tiles[from as usize], self.tiles[to as usize]).into()
    }
}

impl Circulant {
    /// Puts each node on its own tile, with the longest wire as short as it can, and then the total.
    /// The result depends on the `seed` alone.
    ///
    /// **Limits.** 16,384 nodes and degree 64, else [`Error::TooLarge`]. Too few tiles are
    /// [`Error::Invalid`]. **Cost.** Under a second for 256 nodes, and some seconds at most.
    ///
    /// ```
    /// use ringstep::circulant::{Circulant, Grid};
    ///
    /// let network: Circulant = "C(16; 1, 4)".parse()?;
    /// assert_eq!(network.place(Grid::new(4, 4)?, 0)?.longest_wire(), 2);
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn place(&self, grid: Grid, seed: u64) -> Result<Placement, Error> {
        self.place_with(grid, seed, unobserved)
    }

    /// As [`place`](Self::place), with an observer of its [`Progress`].
    pub fn place_with(
        &self,
        grid: Grid,
        seed: u64,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Placement, Error> {
        self.place_within(grid, seed, None, &observer)
    }

    /// With a `time_limit`, it goes on in ever longer rounds until that is over.
    pub(crate) fn place_within(
        &self,
        grid: Grid,
        seed: u64,
        time_limit: Option<Duration>,
        observer: Observer<'_>,
    ) -> Result<Placement, Error> {
        self.check_placement(grid)?;
        // The page has no clock, and sets no limit.
        let timer = time_limit.map(|limit| (Instant::now(), limit));
        // The first placements cut the nodes into rows, which works best if those are short.
        let upright = grid.upright();
        let part = upright.squarest_part(self.n());
        let floor = self.floor(upright, part);
        let lower_bound =
            bound::least_longest_wire(&self.clone().with_direction(Direction::Undirected), grid)?;
        let starts = fold::foldings(&floor, part.rows() as u32, part.columns() as u32, STARTS);
        let best = starts.iter().min_by_key(|start| start.wiring).expect("there is a character");

        let for_this_degree = |swaps: u64| swaps * 4 / floor.offsets.len().max(4) as u64;
        let swaps = for_this_degree((self.n() * SWAPS_PER_NODE).min(MAX_SWAPS));
        let mut tried = 0;
        let mut is_cancelled = false;
        let mut after_swaps = |more: u64| {
            tried += more;
            let (done, total) = match timer {
                Some((start, limit)) => {
                    (start.elapsed().as_millis() as u64, limit.as_millis() as u64)
                }
                None => (tried, swaps),
            };
            is_cancelled = observer(Progress { done: done.min(total), total }).is_break();
            let is_over = is_cancelled || (timer.is_some() && done >= total);
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let mut improver = Improver {
            floor: &floor,
            best: best.clone(),
            lower_bound: lower_bound as u32,
            random: Random(seed),
            after_swaps: &mut after_swaps,
        };
        let mut round = if timer.is_some() { swaps / FIRST_ROUND_DIVISOR } else { swaps };
        while improver.improve(&starts, round).is_continue() && timer.is_some() {
            // The rounds stop growing where they would look for a stop too seldom.
            round = (2 * round).min(for_this_degree(2 * MAX_SWAPS));
        }
        let mut best = improver.best;
        if upright != grid {
            best.tiles = best.tiles.iter().map(|&(row, column)| (column, row)).collect();
        }
        if is_cancelled {
            return Err(Error::Cancelled);
        }
        Ok(Placement {
            grid,
            tiles: best.tiles,
            links: self.link_count() as u64,
            longest_wire: best.wiring.longest.into(),
            total_wire: best.wiring.total,
            longest_wire_at_least: lower_bound,
        })
    }

    fn check_placement(&self, grid: Grid) -> Result<(), Error> {
        within_limit(Parameter::N.as_in("n for a placement"), self.n(), MAX_NODES)?;
        within_limit("the degree for a placement", self.degree() as u64, MAX_DEGREE)?;
        if grid.tile_count() < self.n() {
            let tiles = count(grid.tile_count(), "tile");
            let why = format!("{grid} has {tiles}, too few for {} nodes", self.n());
            return Err(invalid(Parameter::Grid, why));
        }
        Ok(())
    }

    fn floor(&self, grid: Grid, part: Grid) -> Floor {
        let mut offsets: Vec<u32> = self.offsets().iter().map(|&offset| offset as u32).collect();
        if self.is_directed() {
            // The links that come in are wires of a node too.
            offsets.extend(self.offsets().iter().map(|&offset| (self.n() - offset) as u32));
        }
        Floor {
            n: self.n() as u32,
            offsets,
            rows: grid.rows().min(part.rows() + ELBOW_ROOM) as u32,
            columns: grid.columns().min(part.columns() + ELBOW_ROOM) as u32,
        }
    }
}
