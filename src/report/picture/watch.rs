//! The dial with a route on it, beside the tile of all shortest routes.

use super::canvas::{BLUE, Canvas, HEAD, MARGIN, NARROW, VERMILION};
use super::ring::{Leg, Ring};
use super::tile;
use crate::Error;
use crate::arithmetic::place_after;
use crate::report::route_ends::Ends;
use crate::watch;
use crate::wording::count;

/// Draws the route from minute 0 to a minute that takes the most presses.
pub fn hardest(n: u64, k: u64) -> Result<String, Error> {
    route(n, k, Ends { from: 0, to: watch::hardest_minute(n, k)? }, "Hardest route")
}

/// Draws the tile alone, with a shortest route from minute 0 on it.
pub fn narrow_tile(n: u64, k: u64, to: u64) -> Result<String, Error> {
    /// The side of the tile's square, and the room for its captions above and below.
    const SIDE: f64 = 300.0;
    const CAPTIONS: f64 = 40.0;

    let route = watch::route(n, k, 0, to)?;
    let subtitle = format!("Minute {to} takes {}", count(route.presses, "press"));
    let height = HEAD + CAPTIONS + SIDE + CAPTIONS + 40.0;
    let mut canvas = Canvas::new(NARROW, height, "The tile of shortest ways", &subtitle);
    let corner = ((NARROW - SIDE) / 2.0, HEAD + CAPTIONS);
    let minute_at = |column: u64, row: u64| place_after(n, column, k, row);
    tile::draw(&mut canvas, corner, SIDE, watch::tile(n, k)?, route, k, minute_at);
    canvas.footnote(0, "Each minute stands once, at its fewest presses.");
    Ok(canvas.finish())
}

/// Draws a shortest route. `role` says in the subtitle which route it is.
pub fn route(n: u64, k: u64, Ends { from, to }: Ends, role: &str) -> Result<String, Error> {
    let route = watch::route(n, k, from, to)?;
    let title = format!("A watch of {} with the buttons +1 and +{k}", count(n, "minute"));
    let subtitle =
        format!("{role}: from minute {from} to minute {to} in {}", count(route.presses, "press"));
    let mut canvas = Canvas::new(920.0, 600.0, &title, &subtitle);

    let legs = [
        Leg { step: k, hops: route.plus_k as i64, colour: VERMILION },
        Leg { step: 1, hops: route.plus_one as i64, colour: BLUE },
    ];
    let remark = Ring { n, centre: (255.0, 305.0), radius: 170.0 }.route(&mut canvas, from, &legs);
    let minute_at = |column: u64, row: u64| place_after(n, from + column, k, row);
    tile::draw(&mut canvas, (535.0, 130.0), 340.0, watch::tile(n, k)?, route, k, minute_at);

    let meanings = [
        format!("{} of +{k}", count(route.plus_k, "press")),
        format!("then {} of +1", route.plus_one),
    ];
    canvas.legend((MARGIN, 542.0), &[(VERMILION, &meanings[0]), (BLUE, &meanings[1])]);
    if let Some(remark) = remark {
        canvas.footnote(1, &remark);
    }
    canvas.footnote(
        0,
        "The tile on the right holds each minute once, at the fewest presses that reach it.",
    );
    Ok(canvas.finish())
}
