//! Placements against their definitions, and against every placement of tiny networks.

use std::collections::HashSet;

use super::*;

fn wires(network: &Circulant, tiles: &[(u32, u32)]) -> Vec<u64> {
    let length = |(from, to): (u64, u64)| {
        let first = tiles[from as usize];
        let second = tiles[to as usize];
        u64::from(first.0.abs_diff(second.0) + first.1.abs_diff(second.1))
    };
    network.links().map(length).collect()
}

/// The least longest wire of all ways to place the nodes after those of `tiles`.
fn shortest_longest_wire(network: &Circulant, grid: Grid, tiles: &mut Vec<(u32, u32)>) -> u64 {
    if tiles.len() as u64 == network.n() {
        return wires(network, tiles).into_iter().max().unwrap_or(0);
    }
    let mut least = u64::MAX;
    for row in 0..grid.rows() as u32 {
        for column in 0..grid.columns() as u32 {
            if !tiles.contains(&(row, column)) {
                tiles.push((row, column));
                least = least.min(shortest_longest_wire(network, grid, tiles));
                tiles.pop();
            }
        }
    }
    least
}

#[test]
fn tiny_networks_get_the_best_longest_wire_and_true_figures() {
    let cases: [(u64, &[u64], u64, u64); 8] = [
        (1, &[0], 1, 1),
        (2, &[1], 3, 1),
        (4, &[1, 3], 2, 2),
        (5, &[1], 2, 3),
        (5, &[1, 2], 3, 3),
        (6, &[2], 1, 7),
        (7, &[1, 3], 2, 4),
        (8, &[1, 4], 2, 4),
    ];
    for (n, steps, rows, columns) in cases {
        for direction in [Direction::Undirected, Direction::Directed] {
            let network = Circulant::new(n, steps, direction).unwrap();
            let grid = Grid::new(rows, columns).unwrap();
            let placement = network.place(grid, 0).unwrap();
            let tiles = placement.tiles();
            assert_eq!(tiles.iter().collect::<HashSet<_>>().len() as u64, n);
            assert!(
                tiles.iter().all(|tile| u64::from(tile.0) < rows && u64::from(tile.1) < columns)
            );
            assert_eq!(placement.total_wire(), wires(&network, tiles).iter().sum::<u64>());

            let least = shortest_longest_wire(&network, grid, &mut Vec::new());
            assert_eq!(wires(&network, tiles).into_iter().max().unwrap_or(0), least, "{network}");
            assert_eq!(placement.longest_wire(), least, "{network}");
            assert!(placement.longest_wire_at_least() <= least, "{network}");
        }
    }
}

#[test]
fn a_seed_gives_one_placement_with_short_wires() {
    let network: Circulant = "C(64; 1, 14)".parse().unwrap();
    let grid = Grid::new(8, 8).unwrap();
    let placement = network.place(grid, 0).unwrap();
    assert_eq!((placement.longest_wire(), placement.longest_wire_at_least()), (3, 3));
    assert!(placement.total_wire() <= 282);
    assert_eq!(placement, network.place(grid, 0).unwrap());
}

#[test]
fn too_few_tiles_and_a_stop_are_errors() {
    let network: Circulant = "C(64; 1, 14)".parse().unwrap();
    let too_few = network.place(Grid::new(7, 9).unwrap(), 0).unwrap_err();
    assert_eq!(too_few.to_string(), "grid 7x9 has 63 tiles, too few for 64 nodes");
    let stopped = network.place_with(Grid::new(8, 8).unwrap(), 0, |_| ControlFlow::Break(()));
    assert_eq!(stopped, Err(Error::Cancelled));
}

#[test]
fn a_turned_grid_gives_the_same_wires_and_a_vast_one_the_same_bound() {
    let network: Circulant = "C(12; 1, 2)".parse().unwrap();
    let place = |rows, columns| network.place(Grid::new(rows, columns).unwrap(), 0).unwrap();
    let wide = place(2, 6);
    assert_eq!(wires(&network, wide.tiles()), wires(&network, place(6, 2).tiles()));
    assert_eq!(wide.longest_wire(), 2);
    assert_eq!(place(MAX_NODES, MAX_NODES).longest_wire_at_least(), 2);
}
