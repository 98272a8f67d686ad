//! First placements, from the symmetry of the ring.
//!
//! A *character* `u` sends node `v` to the point `uv/n` of a circle, so a step `s` moves every node
//! by the same `us/n`. If all steps move little, the circle folded flat is an axis along which all
//! wires are short. Two such axes give the rows and the columns.

use super::floor::{Candidate, Floor, Tile};

/// So many of the smoothest characters are paired. More find rarer good pairs, and the time grows with
/// the square.
const CHARACTERS: usize = 16;

/// The placements by each pair of smooth characters on `rows` × `columns` tiles, the most promising first.
/// Of those with the same longest wire and total, which as a rule are mirror images, one is kept.
pub fn foldings(floor: &Floor, rows: u32, columns: u32, most: usize) -> Vec<Candidate> {
    let axes: Vec<Vec<u32>> =
        smoothest(floor).into_iter().map(|character| axis(floor.n, character)).collect();
    let mut best = Vec::new();
    for down in &axes {
        let mut nodes: Vec<u32> = (0..floor.n).collect();
        nodes.sort_by_key(|&node| down[node as usize]);
        best.push(floor.candidate(snake(&nodes, columns)));
        for across in &axes {
            // Nodes that tie for a row are parted by the other axis, as their neighbours are.
            nodes.sort_by_key(|&node| (down[node as usize], across[node as usize]));
            best.push(floor.candidate(in_rows(&nodes, across, rows)));
        }
        best.sort_by_key(|candidate| (promise(floor, candidate), candidate.wiring));
        best.dedup_by_key(|candidate| candidate.wiring);
        best.truncate(most);
    }
    best
}

/// The longest wire and twice the mean one, added, and scaled to a whole number. Annealing can shorten
/// a few long wires, so a low mean promises more than a short longest wire.
fn promise(floor: &Floor, candidate: &Candidate) -> u64 {
    let wire_ends = u64::from(floor.n) * floor.offsets.len() as u64;
    u64::from(candidate.wiring.longest) * wire_ends + 4 * candidate.wiring.total
}

/// The characters under which the steps move least. Opposite ones give the same axis.
fn smoothest(floor: &Floor) -> Vec<u64> {
    let n = u64::from(floor.n);
    let roughness = |&character: &u64| {
        let mut squares = 0;
        for &offset in &floor.offsets {
            let moved = character * u64::from(offset) % n;
            squares += moved.min(n - moved).pow(2);
        }
        squares
    };
    let mut characters: Vec<u64> = (1..=(n / 2).max(1)).collect();
    characters.sort_by_cached_key(roughness);
    characters.truncate(CHARACTERS);
    characters
}

/// The place of each node on the folded circle. The fold lies a quarter of a place off a node, so
/// that the two halves of the circle interleave.
fn axis(n: u32, character: u64) -> Vec<u32> {
    let place = |node: u32| {
        let quarters = 4 * (character * u64::from(node) % u64::from(n)) as u32 + 1;
        quarters.min(4 * n - quarters)
    };
    (0..n).map(place).collect()
}

/// Shares the nodes among the rows in their order, and sorts each row by the other axis.
fn in_rows(nodes: &[u32], across: &[u32], rows: u32) -> Vec<Tile> {
    let mut tiles = vec![(0, 0); nodes.len()];
    let start_of = |row: u32| nodes.len() * row as usize / rows as usize;
    for row in 0..rows {
        let mut in_row = nodes[start_of(row)..start_of(row + 1)].to_vec();
        in_row.sort_by_key(|&node| across[node as usize]);
        for (column, node) in (0..).zip(in_row) {
            tiles[node as usize] = (row, column);
        }
    }
    tiles
}

/// The nodes in their order, to and fro along the rows. It suits a network that is nearly a bare ring.
fn snake(nodes: &[u32], columns: u32) -> Vec<Tile> {
    let mut tiles = vec![(0, 0); nodes.len()];
    for (place, &node) in (0..).zip(nodes) {
        let row = place / columns;
        let column =
            if row.is_multiple_of(2) { place % columns } else { columns - 1 - place % columns };
        tiles[node as usize] = (row, column);
    }
    tiles
}
