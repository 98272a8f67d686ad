//! The tiles of a placement, with its wires.

use super::canvas::{BLUE, Canvas, GREY, HEAD, LABEL, MARGIN, PAPER, Point, VERMILION};
use crate::circulant::{Circulant, Placement};

/// The longer side of the grid in pixels, and the greatest pitch that does not look empty.
const SIDE: f64 = 640.0;
const MAX_PITCH: f64 = 64.0;
/// The least pitch at which a tile holds its node's number.
const NUMBERED_PITCH: f64 = 26.0;
/// The room for the legend and the footnote.
const FOOT: f64 = 64.0;

/// The most wires that are drawn. More would be a blur, and would pass 1 MB.
const MAX_WIRES: usize = 2500;
/// A wire bows sideways by this share of its length, so that it clears the tiles that it passes.
const BOW: f64 = 0.2;
/// A wire is drawn as so many straight pieces.
const PIECES: u32 = 6;

/// Draws the whole placement, or the top left corner of one with too many wires.
pub fn floorplan(network: &Circulant, placement: &Placement) -> String {
    let tiles = placement.tiles();
    let most_nodes = MAX_WIRES / (network.link_count() as usize).div_ceil(tiles.len()).max(1);
    let is_whole = tiles.len() <= most_nodes;
    let shown_side = if is_whole { u32::MAX } else { most_nodes.isqrt() as u32 };
    let is_shown = |&(row, column): &(u32, u32)| row < shown_side && column < shown_side;
    let shown = || tiles.iter().copied().filter(is_shown);
    let rows = f64::from(shown().map(|tile| tile.0 + 1).max().unwrap_or(1));
    let columns = f64::from(shown().map(|tile| tile.1 + 1).max().unwrap_or(1));
    let pitch = (SIDE / rows.max(columns)).min(MAX_PITCH);

    let longest = placement.longest_wire();
    let title = format!("{} nodes on {} tiles", network.n(), placement.grid());
    let subtitle =
        format!("The longest wire is {longest}, and the total {}", placement.total_wire());
    let mut canvas =
        Canvas::new(SIDE + 2.0 * MARGIN, HEAD + pitch * rows + FOOT, &title, &subtitle);
    let left = MARGIN + (SIDE - pitch * columns) / 2.0;
    let centre = |(row, column): (u32, u32)| {
        (left + pitch * (f64::from(column) + 0.5), HEAD + pitch * (f64::from(row) + 0.5))
    };
    for (from, to) in network.links() {
        let start = tiles[from as usize];
        let end = tiles[to as usize];
        if is_shown(&start) && is_shown(&end) {
            let colour = if placement.wire(from, to) == longest { VERMILION } else { BLUE };
            canvas.line(&bowed(centre(start), centre(end)), colour, 1.0);
        }
    }
    let widest_number = (tiles.len() - 1).to_string();
    for (node, tile) in tiles.iter().enumerate().filter(|(_, tile)| is_shown(tile)) {
        let (x, y) = centre(*tile);
        if pitch >= NUMBERED_PITCH {
            let side = 0.5 * pitch;
            canvas.rectangle((x - side / 2.0, y - side / 2.0), (side, side), PAPER, GREY);
            canvas.text((x, y), node, LABEL.centred().fitting(&widest_number, side - 2.0));
        } else {
            canvas.circle((x, y), pitch / 6.0, GREY, "none");
        }
    }
    let meanings = [(VERMILION, "the longest wires"), (BLUE, "the others")];
    canvas.legend((MARGIN, canvas.height - 42.0), &meanings);
    if !is_whole {
        canvas.footnote(0, "Only the top left corner is drawn.");
    }
    canvas.finish()
}

fn bowed(start: Point, end: Point) -> Vec<Point> {
    let across = end.0 - start.0;
    let down = end.1 - start.1;
    let point = |piece: u32| {
        let share = f64::from(piece) / f64::from(PIECES);
        let bow = 4.0 * BOW * share * (1.0 - share);
        (start.0 + share * across - bow * down, start.1 + share * down + bow * across)
    };
    (0..=PIECES).map(point).collect()
}
