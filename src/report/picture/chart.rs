//! A plot area with two labelled axes that start at 0.

use super::canvas::{CAPTION, Canvas, FAINT, GREY, HEAD, LABEL, MARGIN, Point};

/// The most gaps between ticks along an axis. More would crowd their labels.
const MAX_GAPS: f64 = 6.5;

/// The place and the scale of a plot on its canvas.
pub struct Chart {
    origin: Point,
    size: Point,
    reach: Point,
}

/// Round whole numbers from 0 to `reach`, which is below 10^36.
fn ticks(reach: f64) -> impl Iterator<Item = u128> {
    let steps = (0..37).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u128.pow(power)));
    let step = steps
        .into_iter()
        .find(|&step| reach / step as f64 <= MAX_GAPS)
        .expect("scores and distances are below 10^36");
    (0..).map(move |index| index * step).take_while(move |&tick| tick as f64 <= reach)
}

/// A round number, with an exponent if it is long.
fn tick_label(tick: u128) -> String {
    if tick < 1_000_000 { tick.to_string() } else { format!("{tick:e}") }
}

impl Chart {
    /// Fills the canvas between its head and two lines of footnotes. `reach` is where the axes end.
    pub fn new(canvas: &mut Canvas, reach: Point, (across, up): (&str, &str)) -> Self {
        let origin = (MARGIN + 52.0, canvas.height - 96.0);
        let size = (canvas.width - origin.0 - MARGIN - 12.0, origin.1 - HEAD - 24.0);
        let chart = Chart { origin, size, reach: (reach.0.max(1.0), reach.1.max(1.0)) };
        for tick in ticks(chart.reach.1) {
            let (x, y) = chart.at(0.0, tick as f64);
            canvas.line(&[(x, y), (x + size.0, y)], if tick == 0 { GREY } else { FAINT }, 1.0);
            canvas.text((x - 8.0, y), tick_label(tick), CAPTION.ending());
        }
        canvas.text((MARGIN, HEAD + 4.0), up, LABEL);
        canvas.text((origin.0 + size.0 / 2.0, origin.1 + 40.0), across, LABEL.centred());
        chart
    }

    /// Marks the values along the foot, each `shift` to the right of its place.
    pub fn mark_across(&self, canvas: &mut Canvas, greatest: u64, shift: f64) {
        for tick in ticks(greatest as f64) {
            let (x, y) = self.at(tick as f64 + shift, 0.0);
            canvas.line(&[(x, y), (x, y + 5.0)], GREY, 1.0);
            canvas.text((x, y + 17.0), tick_label(tick), CAPTION.centred());
        }
    }

    /// The place on the canvas of a pair of values.
    pub fn at(&self, x: f64, y: f64) -> Point {
        (
            self.origin.0 + self.size.0 * x / self.reach.0,
            self.origin.1 - self.size.1 * y / self.reach.1,
        )
    }
}
