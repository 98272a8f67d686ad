//! Score against stride, and for a small game who empties each box.

use super::GOLDEN_RATIO;
use super::canvas::{
    BLUE, CAPTION, Canvas, FAINT, GREY, INK, LABEL, MARGIN, NARROW, PALE_ORANGE, PAPER, Point,
    VERMILION,
};
use super::chart::Chart;
use crate::Error;
use crate::balling;
use crate::wording::count;

/// The most strides that are plotted. More would enlarge the file, and only overlap.
const MAX_POINTS: u64 = 2000;
/// With more points than this below half the highest, a footnote says what they are.
const MANY_LOW_POINTS: usize = 10;
/// Up to this many points stand on stems.
const STEMS: u64 = 60;

/// Up to this many boxes are drawn, so many in a row of this height.
const MAX_BOXES: u64 = 100;
const ROW: u64 = 20;
const ROW_HEIGHT: f64 = 58.0;

const CHART_HEIGHT: f64 = 480.0;

/// Plots the scores up to `max_stride`. `role` says in the subtitle what the `marked` stride is.
pub fn scores(n: u64, max_stride: u64, marked: u64, role: &str) -> Result<String, Error> {
    let last = max_stride.min(n);
    let balls = balling::score(n, marked)?;
    let scores = sampled_scores(n, last)?;
    let points = scores.len() as u64;

    let title = format!("Balling with {}", count(n, "box"));
    let below = if n <= MAX_BOXES { 40.0 + ROW_HEIGHT * n.div_ceil(ROW) as f64 } else { 0.0 };
    let mut canvas = Canvas::new(
        760.0,
        CHART_HEIGHT + below,
        &title,
        &format!("{role} {marked} wins {}", count(balls, "ball")),
    );
    if n <= MAX_BOXES {
        boxes(&mut canvas, n, marked)?;
    }
    // The chart and its footnotes keep to the upper part.
    canvas.height = CHART_HEIGHT;
    plot(&mut canvas, &scores, last, marked, balls);

    if points < last {
        let note =
            format!("A sample of {points} of the {last} strides. The marked stride is exact.");
        canvas.footnote(1, &note);
    } else {
        canvas.footnote(1, &format!("Every stride from 1 to {last}."));
    }
    let highest = highest(&scores, balls);
    let low_points = scores.iter().filter(|&&(_, score)| score < 0.5 * highest).count();
    if max_stride > n {
        canvas.footnote(0, &format!("Strides above {n} repeat these."));
    } else if low_points > MANY_LOW_POINTS {
        canvas.footnote(
            0,
            "The low points are mostly strides that share a factor with the number of boxes.",
        );
    }
    Ok(canvas.finish())
}

/// The chart alone, with the `best` stride marked.
pub fn narrow_scores(n: u64, max_stride: u64, best: u64) -> Result<String, Error> {
    let last = max_stride.min(n);
    let balls = balling::score(n, best)?;
    let scores = sampled_scores(n, last)?;
    let subtitle = format!("Stride {best} wins {}", count(balls, "ball"));
    let mut canvas = Canvas::new(NARROW, NARROW, "What each stride wins", &subtitle);
    plot(&mut canvas, &scores, last, best, balls);
    if last > MAX_POINTS {
        canvas.footnote(0, &format!("A sample of {MAX_POINTS} strides."));
    }
    Ok(canvas.finish())
}

/// Each stride up to `last` with its score, or a sample if they are too many.
fn sampled_scores(n: u64, last: u64) -> Result<Vec<Point>, Error> {
    let points = last.min(MAX_POINTS);
    // One stride from each of so many equal stretches, at a scattered place in it: a regular
    // sample could meet only the strides that share a factor with n.
    let sample = |index: u64| {
        let edge = |index: u64| (u128::from(last) * u128::from(index) / u128::from(points)) as u64;
        let scatter = (index + 1).pow(2).wrapping_mul(GOLDEN_RATIO) >> 7;
        let stride = 1 + edge(index) + scatter % (edge(index + 1) - edge(index));
        Ok((stride as f64, balling::score(n, stride)? as f64))
    };
    (0..points).map(sample).collect()
}

/// The highest score, which may be the marked stride's `balls`, since a sample may miss that.
fn highest(scores: &[Point], balls: u128) -> f64 {
    scores.iter().fold(balls as f64, |highest, point| highest.max(point.1))
}

fn plot(canvas: &mut Canvas, scores: &[Point], last: u64, marked: u64, balls: u128) {
    let highest = highest(scores, balls);
    let points = scores.len() as u64;
    let chart =
        Chart::new(canvas, (1.03 * last as f64 + 0.3, 1.15 * highest), ("stride K", "balls won"));
    chart.mark_across(canvas, last, 0.0);
    for &(stride, score) in scores {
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
    let label = format!("K = {marked}");
    let font = LABEL.bold().colour(VERMILION).centred();
    let top = chart.at(0.0, 1.1 * highest.max(0.9)).1;
    let half = font.width(&label) / 2.0;
    canvas.line(&[(x, y - 9.0), (x, top + 9.0)], VERMILION, 1.0);
    let centre = x.clamp(80.0 + half, canvas.width - 16.0 - half);
    canvas.rectangle((centre - half, top - 8.0), (2.0 * half, 16.0), PAPER, "none");
    canvas.text((centre, top), label, font);
}

fn boxes(canvas: &mut Canvas, n: u64, stride: u64) -> Result<(), Error> {
    let top = CHART_HEIGHT + 30.0;
    let width = (canvas.width - 2.0 * MARGIN) / ROW as f64;
    canvas.text((MARGIN, top - 18.0), format!("The boxes with stride {stride}"), LABEL.bold());
    canvas.legend(
        (canvas.width - 420.0, top - 18.0),
        &[(PALE_ORANGE, "yours, with your turn below"), (FAINT, "the opponent's")],
    );
    let won: Vec<_> = balling::turns(n, stride)?.filter(|turn| turn.player_balls > 0).collect();
    for number in 1..=n {
        let x = MARGIN + width * ((number - 1) % ROW) as f64;
        let y = top + ROW_HEIGHT * ((number - 1) / ROW) as f64;
        let turn = won.iter().find(|turn| turn.player_box == number);
        let fill = if turn.is_some() { PALE_ORANGE } else { FAINT };
        let edge = if turn.is_some() { VERMILION } else { GREY };
        canvas.rectangle((x + 2.0, y), (width - 4.0, 32.0), fill, edge);
        canvas.text((x + width / 2.0, y + 16.0), number, LABEL.centred());
        if let Some(turn) = turn {
            canvas.text((x + width / 2.0, y + 43.0), turn.number, CAPTION.centred());
        }
    }
    Ok(())
}
