//! Simulated annealing, which swaps the contents of nearby tiles. A wire costs its length, and much
//! more above the length that is aimed at. All of it is in integers, so that a seed gives the same
//! placement on every machine.

use super::floor::{Candidate, Floor, Tile, wire_length};
use crate::arithmetic::Random;

/// A tile of wire costs this much, which leaves room for fractions of it as temperatures.
const UNIT: i64 = 256;

/// The temperature falls in so many equal steps, and the best placement is looked for after each.
pub const STAGES: u64 = 64;

// These three were chosen on seven networks of 64 to 256 nodes. A steeper penalty reaches the aim more
// often but leaves a longer total, and a cooler start misses the aim more often.
/// The first temperature, for each wire of a node.
const HOTTEST_PER_WIRE: i64 = 7 * UNIT / 4;
/// What the first tile above the aim costs at the start, and how much more at the end.
const FIRST_PENALTY: i64 = 2 * UNIT;
const PENALTY_RISE: i64 = 12 * UNIT;

/// A swap goes up to half the aim in rows and in columns, since further ones are nearly always refused.
/// It never goes further than this.
const MAX_REACH: u32 = 8;

/// The occupant of a tile that has none.
const VACANT: u32 = u32::MAX;

/// A placement while it is annealed.
pub struct Annealer<'a> {
    floor: &'a Floor,
    tiles: Vec<Tile>,
    /// The node on each tile, row by row.
    occupants: Vec<u32>,
    /// The cost of a wire, by its length.
    costs: Vec<i64>,
    aim: u32,
    reach: u32,
}

impl<'a> Annealer<'a> {
    /// Starts from a placement, and aims at wires no longer than `aim`.
    pub fn new(floor: &'a Floor, start: &Candidate, aim: u32) -> Self {
        let mut occupants = vec![VACANT; (floor.rows * floor.columns) as usize];
        for (node, &(row, column)) in (0..).zip(&start.tiles) {
            occupants[(row * floor.columns + column) as usize] = node;
        }
        let reach = (aim / 2).clamp(1, MAX_REACH);
        Annealer { floor, tiles: start.tiles.clone(), occupants, aim, reach, costs: Vec::new() }
    }

    fn cost(&self, length: u32, stage: u64) -> i64 {
        let excess = i64::from(length.saturating_sub(self.aim));
        let penalty = FIRST_PENALTY + PENALTY_RISE * stage as i64 / STAGES as i64;
        UNIT * i64::from(length) + penalty * excess * (excess + 1) / 2
    }

    /// Tries so many swaps at the temperature of a stage, and gives the placement that they leave.
    pub fn run_stage(&mut self, stage: u64, swaps: u64, random: &mut Random) -> Candidate {
        let longest = self.floor.rows + self.floor.columns;
        self.costs = (0..longest).map(|length| self.cost(length, stage)).collect();
        let hottest = HOTTEST_PER_WIRE * self.floor.offsets.len() as i64;
        let temperature = hottest * (STAGES - 1 - stage) as i64 / STAGES as i64;
        for _ in 0..swaps {
            self.try_swap(temperature, random.bits());
        }
        self.floor.candidate(self.tiles.clone())
    }

    /// Each quarter of the random `bits` makes one choice: the node, the row, the column, and luck.
    fn try_swap(&mut self, temperature: i64, bits: u64) {
        let choose = |quarter: u32, count: u32| {
            ((u64::from((bits >> (16 * quarter)) as u16) * u64::from(count)) >> 16) as u32
        };
        let node = choose(0, self.floor.n);
        let from = self.tiles[node as usize];
        // A tile before the first wraps round, and is then past the last.
        let row = (from.0 + choose(1, 2 * self.reach + 1)).wrapping_sub(self.reach);
        let column = (from.1 + choose(2, 2 * self.reach + 1)).wrapping_sub(self.reach);
        let to = (row, column);
        if row >= self.floor.rows || column >= self.floor.columns || to == from {
            return;
        }
        let other = self.occupants[self.index(to)];
        let mut rise = self.rise(node, from, to, other);
        if other != VACANT {
            rise += self.rise(other, to, from, node);
        }
        // The rise is scaled as luck is.
        if rise * UNIT > temperature * luck(choose(3, 1 << 16)) {
            return;
        }
        self.tiles[node as usize] = to;
        if other != VACANT {
            self.tiles[other as usize] = from;
        }
        let left = self.index(from);
        let entered = self.index(to);
        self.occupants.swap(left, entered);
    }

    /// How much dearer a node's wires get if it moves. One to its `partner` in the swap keeps its length.
    #[inline]
    fn rise(&self, node: u32, from: Tile, to: Tile, partner: u32) -> i64 {
        let mut rise = 0;
        for peer in self.floor.peers(node) {
            if peer != partner {
                let tile = self.tiles[peer as usize];
                rise += self.costs[wire_length(to, tile) as usize];
                rise -= self.costs[wire_length(from, tile) as usize];
            }
        }
        rise
    }

    fn index(&self, (row, column): Tile) -> usize {
        (row * self.floor.columns + column) as usize
    }
}

/// About `−log₂(draw / 2¹⁶)` in units of `1 / UNIT`, straight between the powers of two. So a swap that
/// costs one more temperature is taken half as often.
fn luck(draw: u32) -> i64 {
    let draw = draw + 1;
    let whole = draw.ilog2();
    let fraction = ((i64::from(draw) * UNIT) >> whole) - UNIT;
    UNIT * i64::from(16 - whole) - fraction
}
