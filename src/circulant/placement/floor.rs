//! The tiles that a placement works on, and the wires between its nodes.

/// A tile, as its row and its column.
pub type Tile = (u32, u32);

/// The rows between two tiles, plus the columns.
pub fn wire_length(first: Tile, second: Tile) -> u32 {
    first.0.abs_diff(second.0) + first.1.abs_diff(second.1)
}

/// How good a placement is. The lesser is the better, by its longest wire first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wiring {
    pub longest: u32,
    pub total: u64,
}

/// A tile for each node, and the wires that this gives.
#[derive(Clone)]
pub struct Candidate {
    pub tiles: Vec<Tile>,
    pub wiring: Wiring,
}

/// A network, and the rectangle in the grid's top left corner that its nodes may use.
pub struct Floor {
    pub n: u32,
    /// Node v has a wire to v plus each of these. Two opposite one-way links are two wires.
    pub offsets: Vec<u32>,
    pub rows: u32,
    pub columns: u32,
}

impl Floor {
    /// The other ends of a node's wires.
    #[inline]
    pub fn peers(&self, node: u32) -> impl Iterator<Item = u32> {
        self.offsets.iter().map(move |&offset| {
            let peer = node + offset;
            if peer >= self.n { peer - self.n } else { peer }
        })
    }

    pub fn wiring(&self, tiles: &[Tile]) -> Wiring {
        let mut longest = 0;
        let mut both_ends = 0;
        for (node, &tile) in (0..).zip(tiles) {
            for peer in self.peers(node) {
                let length = wire_length(tile, tiles[peer as usize]);
                longest = longest.max(length);
                both_ends += u64::from(length);
            }
        }
        Wiring { longest, total: both_ends / 2 }
    }

    pub fn candidate(&self, tiles: Vec<Tile>) -> Candidate {
        Candidate { wiring: self.wiring(&tiles), tiles }
    }
}
