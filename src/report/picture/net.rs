//! A network as a ring with its chords; for a large one, the histogram of distances.

use super::canvas::{
    BLUE, CAPTION, Canvas, FAINT, HEAD, INK, LABEL, MARGIN, PALE_BLUE, PAPER, STEP_COLOURS,
    VERMILION,
};
use super::chart::Chart;
use super::ring::{Leg, MAX_PLACES, Ring};
use crate::Error;
use crate::circulant::{Circulant, Route, Stats};
use crate::report::route_ends::Ends;
use crate::wording::{count, joined};

/// Past this many link ends, chords are a blot.
const MAX_LINK_ENDS: u64 = 1600;
/// The most keys in the legend of distances, after that for 0. More would not fit its line.
const MAX_KEYS: u64 = 12;
/// The most bars of a histogram. More would be too thin to tell apart.
const MAX_BARS: usize = 128;
/// The chart is at most so many times as high as the tallest bar, since a poor network's ideal would
/// flatten its own bars to nothing.
const MAX_IDEAL_RATIO: f64 = 3.0;
/// Stops of the viridis scale, whose lightness alone carries the order.
const SCALE: [[f64; 3]; 5] =
    [[68., 1., 84.], [59., 82., 139.], [33., 145., 140.], [94., 201., 98.], [220., 200., 20.]];

/// The network's signature, with no more steps than fit a title.
pub(super) fn title(network: &Circulant) -> String {
    const SHOWN_STEPS: usize = 8;
    let more = if network.steps().len() > SHOWN_STEPS { ", …" } else { "" };
    let kind = if network.direction().is_directed() { ", directed" } else { "" };
    format!(
        "C({}; {}{more}){kind}",
        network.n(),
        joined(network.steps().iter().take(SHOWN_STEPS), ", ")
    )
}

/// The colour of a distance, between the two nearest stops of the scale.
fn shade(distance: u64, greatest: u64) -> String {
    let place = 4.0 * distance as f64 / greatest.max(1) as f64;
    let stop = (place as usize).min(3);
    let mix = |channel: usize| {
        SCALE[stop][channel]
            + (place - stop as f64) * (SCALE[stop + 1][channel] - SCALE[stop][channel])
    };
    format!("#{:02x}{:02x}{:02x}", mix(0) as u8, mix(1) as u8, mix(2) as u8)
}

/// Draws a small network link by link, and a large one as its histogram.
pub fn distances(network: &Circulant, stats: Option<&Stats>) -> Result<String, Error> {
    let n = network.n();
    let parts = network.components();
    let subtitle = match stats {
        Some(stats) => format!(
            "Diameter {} (lower bound {}), mean distance {}",
            stats.diameter(),
            network.lower_bound(),
            stats.mean_distance()
        ),
        None => format!("Disconnected: {parts} parts of {} each", count(n / parts, "node")),
    };
    if n <= MAX_PLACES && n * network.degree() as u64 <= MAX_LINK_ENDS {
        return chords(network, &subtitle);
    }
    if let Some(stats) = stats {
        return Ok(histogram(network, stats, &subtitle));
    }
    // Each part is this smaller network.
    let steps: Vec<u64> = network.steps().iter().map(|step| step / parts).collect();
    let part = Circulant::new(n / parts, &steps, network.direction())?.stats()?;
    let subtitle = format!("{subtitle}; these are the distances within a part");
    Ok(histogram(network, &part.expect("one part is connected"), &subtitle))
}

fn chords(network: &Circulant, subtitle: &str) -> Result<String, Error> {
    let mut canvas = Canvas::new(680.0, 730.0, &title(network), subtitle);
    let ring = Ring { n: network.n(), centre: (340.0, 365.0), radius: 255.0 };
    let distances: Vec<Option<u64>> =
        network.distances()?.into_iter().map(|hops| hops.map(u64::from)).collect();
    let greatest = distances.iter().flatten().copied().max().unwrap_or(0);
    let colour = |distance: Option<u64>| {
        distance.map_or(FAINT.to_owned(), |distance| shade(distance, greatest))
    };

    // The links nearest to node 0 are drawn last, so that they lie on top.
    let reach = |&(from, to): &(u64, u64)| distances[from as usize].max(distances[to as usize]);
    let mut links: Vec<_> = network.links().collect();
    links.sort_by_key(|link| std::cmp::Reverse(reach(link).unwrap_or(u64::MAX)));
    for link in &links {
        let curve = ring.chord(link.0, link.1);
        let width = if link.0 == 0 || link.1 == 0 { 2.4 } else { 1.2 };
        if network.direction().is_directed() {
            canvas.arrow(&curve, &colour(reach(link)), width);
        } else {
            canvas.line(&curve, &colour(reach(link)), width);
        }
    }
    for (node, &distance) in (0..).zip(&distances) {
        ring.dot(&mut canvas, node, &colour(distance));
    }
    ring.number(&mut canvas);

    canvas.text((MARGIN, 678.0), "Hops from node 0", LABEL);
    let keys = greatest.min(MAX_KEYS);
    for index in 0..=keys {
        let distance = index * greatest / keys.max(1);
        let x = 160.0 + 36.0 * index as f64;
        canvas.rectangle((x, 668.0), (34.0, 20.0), &shade(distance, greatest), "none");
        // The last two fifths of the scale are light enough for dark digits.
        let ink = if 5 * distance > 3 * greatest { INK } else { PAPER };
        canvas.text((x + 17.0, 678.0), distance, CAPTION.colour(ink).bold().centred());
    }
    let unreached = if network.components() > 1 { " Grey is out of reach." } else { "" };
    canvas.footnote(0, &format!("A link has the colour of its farther end.{unreached}"));
    Ok(canvas.finish())
}

fn histogram(network: &Circulant, stats: &Stats, subtitle: &str) -> String {
    let mut canvas = Canvas::new(760.0, 480.0, &title(network), subtitle);
    let bands = stats.histogram(MAX_BARS);
    // Heights are per distance, so that a narrower last band does not look emptier.
    let width = |index: usize| (bands[index].last - bands[index].first + 1) as f64;
    let heights: Vec<_> = (0..bands.len())
        .map(|index| {
            (bands[index].nodes as f64 / width(index), bands[index].ideal as f64 / width(index))
        })
        .collect();
    let tallest = heights.iter().fold(0.0, |tallest: f64, &(nodes, _)| tallest.max(nodes));
    let highest = heights.iter().fold(tallest, |highest, &(_, ideal)| highest.max(ideal));
    let top = 1.08 * highest.min(MAX_IDEAL_RATIO * tallest);
    let chart = Chart::new(
        &mut canvas,
        (stats.diameter() as f64 + 1.0, top),
        ("distance from any one node", "nodes at that distance"),
    );
    chart.mark_across(&mut canvas, stats.diameter(), 0.5);
    let mut ideal_line = Vec::new();
    for (band, &(nodes, ideal)) in bands.iter().zip(&heights) {
        let left = band.first as f64;
        let right = band.last as f64 + 1.0;
        let corner = chart.at(left, nodes);
        let foot = chart.at(right, 0.0);
        canvas.rectangle(corner, (foot.0 - corner.0, foot.1 - corner.1), PALE_BLUE, BLUE);
        ideal_line.extend([chart.at(left, ideal.min(top)), chart.at(right, ideal.min(top))]);
    }
    canvas.line(&ideal_line, VERMILION, 2.0);
    canvas.legend(
        (canvas.width - 240.0, HEAD + 4.0),
        &[(BLUE, "this network"), (VERMILION, "ideal")],
    );
    if width(0) > 1.0 {
        canvas
            .footnote(1, &format!("Each bar is the average over {} distances.", bands[0].last + 1));
    }
    let cut = if heights.iter().any(|&(_, ideal)| ideal > top) {
        " It rises past the top of the chart."
    } else {
        ""
    };
    canvas.footnote(
        0,
        &format!("The ideal has no two routes to one node until all are reached.{cut}"),
    );
    canvas.finish()
}

/// Draws a route on the ring, with a colour for each step that it takes.
pub fn route(network: &Circulant, Ends { from, to }: Ends, route: &Route) -> String {
    let subtitle = format!("From node {from} to node {to} in {}", count(route.hops, "hop"));
    let used = network.steps().iter().zip(&route.counts).filter(|&(_, &hops)| hops != 0);
    let legs: Vec<Leg> = used
        .zip(STEP_COLOURS.into_iter().cycle())
        .map(|((&step, &hops), colour)| Leg { step, hops, colour })
        .collect();
    let mut canvas =
        Canvas::new(680.0, 640.0 + 20.0 * legs.len() as f64, &title(network), &subtitle);
    let remark = Ring { n: network.n(), centre: (340.0, 335.0), radius: 205.0 }.route(
        &mut canvas,
        from,
        &legs,
    );
    for (index, leg) in legs.iter().enumerate() {
        let meaning = format!(
            "{} of {}{}",
            count(leg.hops.unsigned_abs(), "hop"),
            if leg.hops < 0 { '−' } else { '+' },
            leg.step
        );
        canvas.legend((MARGIN, 610.0 + 20.0 * index as f64), &[(leg.colour, &meaning)]);
    }
    if let Some(remark) = remark {
        canvas.footnote(0, &remark);
    }
    canvas.finish()
}
