//! The geometry of networks with two steps `a` and `b`, where everything costs `O(log n)`.
//!
//! The point `(i, j)` stands for `i` hops of `a` and `j` of `b`. Points that reach node 0 form a
//! lattice, and one shortest route per node forms a shape that tiles the plane along it.

mod cell;
mod lattice;
mod tile;

pub(crate) use cell::{Cell, bound_from_vector, sum_of_quadratic};
pub(crate) use lattice::Lattice;
pub use tile::Tile;

/// The shape of the shortest routes in either kind of network.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Shape {
    Directed(Tile),
    Undirected(Cell),
}

impl Shape {
    pub(crate) fn new(lattice: &Lattice, directed: bool) -> Self {
        if directed {
            Shape::Directed(Tile::new(lattice))
        } else {
            Shape::Undirected(Cell::new(lattice))
        }
    }

    pub(crate) fn diameter(&self) -> u64 {
        match self {
            Shape::Directed(tile) => tile.diameter(),
            Shape::Undirected(cell) => cell.diameter(),
        }
    }

    pub(crate) fn distance_sum(&self) -> u128 {
        match self {
            Shape::Directed(tile) => tile.distance_sum(),
            Shape::Undirected(cell) => cell.distance_sum(),
        }
    }

    /// The number of nodes within `radius` hops of a node.
    pub(crate) fn ball_size(&self, radius: u64) -> u64 {
        match self {
            Shape::Directed(tile) => tile.ball_size(radius),
            Shape::Undirected(cell) => cell.ball_size(radius),
        }
    }
}
