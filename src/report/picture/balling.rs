//! Score against stride.

use super::canvas::{BLUE, Canvas, FAINT, INK, LABEL, PAPER, VERMILION};
use super::chart::Chart;
use crate::Error;
use crate::balling;
use crate::wording::count;

const MAX_POINTS: u64 = 2000;
/// Up to this many points stand on stems.
const STEMS: u64 = 60;

pub fn scores(n: u64, max_stride: u64, marked: u64, role: &str) -> Result<String, Error> {
    let (last, balls) = (max_stride.min(n), balling::score(n, marked)?);
    let points = last.min(MAX_POINTS);
    // One stride from each of so many equal stretches, at a scattered place in it: a regular
    // sample could meet only the strides that share a factor with n.
    let sample = |index: u64| {
        let edge = |index: u64| (u128::from(last) * u128::from(index) / u128::from(points)) as u64;
        let scatter = (index + 1).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 7;
        let stride = 1 + edge(index) + scatter % (edge(index + 1) - edge(index));
        Ok((stride as f64, balling::score(n, stride)? as f64))
    };
    let scores = (0..points).map(sample).collect::<Result<Vec<_>, Error>>()?;

    let title = format!("Balling with {}", count(n, "box"));
    let mut canvas = Canvas::new(
        760.0,
        480.0,
        &title,
        &format!("{role} {marked} wins {}", count(balls, "ball")),
    );
    let highest = scores.iter().fold(balls as f64, |highest, point| highest.max(point.1));
    let chart = Chart::new(
        &mut canvas,
        (1.03 * last as f64 + 0.3, 1.15 * highest),
        ("stride K", "balls won"),
    );
    chart.mark_across(&mut canvas, last, 0.0);
    for &(stride, score) in &scores {
        if points <= STEMS {
            canvas.line(&[chart.at(stride, 0.0), chart.at(stride, score)], FAINT, 2.0);
        }
        canvas.circle(
            chart.at(stride, score),
            if points <= STEMS { 4.0 } else { 1.8 },
            BLUE,
            "none",
        );
    }
    let (x, y) = chart.at(marked as f64, balls as f64);
    canvas.polygon(&[(x, y - 9.0), (x + 9.0, y), (x, y + 9.0), (x - 9.0, y)], VERMILION, INK);
    // The label stands above every point, with a line down to its own.
    let (label, font) = (format!("K = {marked}"), LABEL.bold().colour(VERMILION).centred());
    let (top, half) = (chart.at(0.0, 1.1 * highest.max(0.9)).1, font.width(&label) / 2.0);
    canvas.line(&[(x, y - 9.0), (x, top + 9.0)], VERMILION, 1.0);
    let centre = x.clamp(80.0 + half, canvas.width - 16.0 - half);
    canvas.rectangle((centre - half, top - 8.0), (2.0 * half, 16.0), PAPER, "none");
    canvas.text((centre, top), label, font);

    canvas.footnote(
        1,
        &match points < last {
            true => {
                format!("A sample of {points} of the {last} strides. The marked stride is exact.")
            }
            false => format!("Every stride from 1 to {last}."),
        },
    );
    if max_stride > n {
        canvas.footnote(0, &format!("Strides above {n} repeat these."));
    } else if scores.iter().filter(|point| point.1 < 0.5 * highest).count() > 10 {
        canvas.footnote(
            0,
            "The low points are mostly strides that share a factor with the number of boxes.",
        );
    }
    Ok(canvas.finish())
}
