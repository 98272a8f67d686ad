//! A length that the longest wire of every placement has at least.
//!
//! If no wire is longer than L, the nodes within t hops of a node lie within tL tiles of it, and every
//! node has equally many of them. For the first node in reading order they fit in half a diamond of
//! that radius. And as the spare tiles cannot fill more than their number, some node lies near a corner
//! of the grid, where there may be less room still.

use super::Grid;
use crate::arithmetic::least_passing;
use crate::circulant::Circulant;
use crate::error::Error;

/// `network` is undirected, and has at most as many nodes as the grid has tiles.
pub fn least_longest_wire(network: &Circulant, grid: Grid) -> Result<u64, Error> {
    let mut distances: Vec<u64> =
        network.distances()?.into_iter().flatten().map(u64::from).collect();
    distances.sort_unstable();
    let spare_tiles = grid.tile_count() - network.n();
    let from_corner = least_passing(|distance| grid.tiles_near_corner(distance) > spare_tiles);

    let mut length = 0;
    let mut nodes = 0;
    for layer in distances.chunk_by(|first, second| first == second) {
        let hops = layer[0];
        nodes += layer.len() as u64;
        let room = |radius: u64| {
            let half_diamond = radius * (radius + 1) + 1;
            half_diamond.min(grid.tiles_near_corner(from_corner + radius))
        };
        while room(hops * length) < nodes {
            length += 1;
        }
    }
    Ok(length)
}
