//! The watch's L-shaped tile: square by square if there is room, else as an outline.

use crate::circulant::Tile;
use crate::watch::Route;

use super::canvas::{
    BLUE, CAPTION, Canvas, GREY, INK, LABEL, PALE_BLUE, PALE_ORANGE, PAPER, Point, VERMILION,
};

/// The least side of a square that holds a number, and the greatest that does not look empty.
const SMALLEST_SQUARE: f64 = 20.0;
const LARGEST_SQUARE: f64 = 56.0;

/// Draws the tile and a route in a square of that `side`. `minute_at` labels a column and row.
pub fn draw(
    canvas: &mut Canvas,
    corner: Point,
    side: f64,
    tile: Tile,
    route: Route,
    k: u64,
    minute_at: impl Fn(u64, u64) -> u64,
) {
    let width = tile.width() as f64;
    let height = tile.height() as f64;
    let square = (side / width.max(height)).min(LARGEST_SQUARE);
    let has_squares = square >= SMALLEST_SQUARE;
    // A thin tile is stretched, or it would be a line.
    let stretch = |length: f64| if has_squares { square } else { square.max(side / 4.0 / length) };
    let unit = (stretch(width), stretch(height));
    let origin =
        (corner.0 + (side - unit.0 * width) / 2.0, corner.1 + (side + unit.1 * height) / 2.0);
    let at = |column: f64, row: f64| (origin.0 + unit.0 * column, origin.1 - unit.1 * row);
    let notch_column = tile.width() - tile.notch_width();
    let notch_row = tile.height() - tile.notch_height();

    if has_squares {
        let squares =
            (0..tile.width()).flat_map(|column| (0..tile.height()).map(move |row| (column, row)));
        for (column, row) in
            squares.filter(|&(column, row)| column < notch_column || row < notch_row)
        {
            let on_route = (column == 0 && row <= route.plus_k)
                || (row == route.plus_k && column <= route.plus_one);
            let is_end = on_route && column + row == route.presses;
            let fill = if is_end {
                INK
            } else if on_route {
                PALE_ORANGE
            } else {
                PALE_BLUE
            };
            let ink = if is_end { PAPER } else { INK };
            let x = column as f64;
            let y = row as f64;
            let label = minute_at(column, row).to_string();
            canvas.rectangle(at(x, y + 1.0), unit, fill, PAPER);
            canvas.text(
                at(x + 0.5, y + 0.5),
                &label,
                LABEL.colour(ink).centred().fitting(&label, square - 3.0),
            );
        }
    }
    let x = notch_column as f64;
    let y = notch_row as f64;
    let outline = match tile.notch_width().min(tile.notch_height()) {
        0 => vec![at(0.0, 0.0), at(width, 0.0), at(width, height), at(0.0, height)],
        _ => vec![
            at(0.0, 0.0),
            at(width, 0.0),
            at(width, y),
            at(x, y),
            at(x, height),
            at(0.0, height),
        ],
    };
    canvas.polygon(&outline, if has_squares { "none" } else { PALE_BLUE }, GREY);
    if !has_squares {
        let across = route.plus_one as f64 + 0.5;
        let up = route.plus_k as f64 + 0.5;
        canvas.line(&[at(0.5, 0.5), at(0.5, up)], VERMILION, 3.0);
        canvas.line(&[at(0.5, up), at(across, up)], BLUE, 3.0);
        canvas.circle(at(0.5, 0.5), 5.0, GREY, PAPER);
        canvas.circle(at(across, up), 5.0, INK, PAPER);
    }

    let centre = corner.0 + side / 2.0;
    let mut caption = |y: f64, text: String| {
        canvas.text((centre, y), &text, CAPTION.centred().fitting(&text, side + 50.0))
    };
    caption(at(0.0, height).1 - 16.0, format!("↑ presses of +{k}: 0 to {}", tile.height() - 1));
    caption(origin.1 + 18.0, format!("presses of +1: 0 to {} →", tile.width() - 1));
    if !has_squares && outline.len() > 4 {
        caption(
            origin.1 + 36.0,
            format!("the notch is {} × {}", tile.notch_width(), tile.notch_height()),
        );
    }
    if unit != (square, square) {
        caption(at(0.0, height).1 - 34.0, "not to scale".into());
    }
}
