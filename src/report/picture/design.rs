//! A network with its shortest steps, the cut behind its bisection, and the load on each step.

use super::GOLDEN_RATIO;
use super::canvas::{CAPTION, Canvas, FAINT, GREY, HEAD, INK, LABEL, MARGIN, PAPER, STEP_COLOURS};
use super::net::title;
use super::ring::{MAX_PLACES, Ring};
use crate::circulant::{Assessment, Circulant};
use crate::wording::{count, joined};

/// The colour of the step n/2.
const HALF_STEP: &str = "#aab3bd";

const WIDTH: f64 = 860.0;
const RADIUS: f64 = 165.0;
const RING_HEIGHT: f64 = HEAD + 250.0;
/// Where the bars begin, and the height of one.
const BARS: f64 = RING_HEIGHT + RADIUS + 84.0;
const BAR: f64 = 18.0;

/// More links than this are a blot, and more bars a wall.
const MAX_LINKS: u64 = 520;
const MAX_BARS: usize = 32;

/// A network with more links is drawn by about this many, from at most so many nodes.
const SAMPLED_LINKS: u64 = 120;
const MAX_SAMPLED_NODES: u64 = 24;
/// The links of a cut bunch together, so fewer of them make a blot.
const MAX_CUT_LINKS: u64 = MAX_LINKS / 3;
/// Up to this many nodes leave room for arrowheads, and for a number at each node.
const MAX_DETAILED_NODES: u64 = 48;
/// The most steps that fit a panel's heading.
const MAX_LISTED_STEPS: usize = 8;

/// Draws the wiring and the cut side by side, above the loads.
pub fn assessment(network: &Circulant, figures: &Assessment) -> String {
    let subtitle = match &figures.stats {
        Some(stats) => format!(
            "Degree {}, diameter {}, mean distance {}",
            network.degree(),
            stats.diameter(),
            stats.mean_distance()
        ),
        None => format!("Disconnected: {} parts", network.components()),
    };
    let height = BARS + BAR * figures.loads.len().min(MAX_BARS) as f64 + 60.0;
    let mut canvas = Canvas::new(WIDTH, height, &title(network), &subtitle);
    wiring(&mut canvas, network, figures);
    cut(&mut canvas, network, figures);
    loads(&mut canvas, network, figures);
    canvas.finish()
}

/// The heading of the left or right panel, and its ring.
fn panel(canvas: &mut Canvas, n: u64, side: f64, heading: &str, caption: &str) -> Ring {
    let x = WIDTH * (0.25 + 0.5 * side);
    let room = WIDTH / 2.0 - 2.0 * MARGIN;
    canvas.text((x, HEAD + 14.0), heading, LABEL.bold().centred().fitting(heading, room));
    canvas.text((x, HEAD + 34.0), caption, CAPTION.centred().fitting(caption, room));
    Ring { n, centre: (x, RING_HEIGHT), radius: RADIUS }
}

/// A step has one colour, whichever way the nodes are numbered.
fn colour(network: &Circulant, figures: &Assessment, relabelled: u64) -> &'static str {
    let is_same = |&step: &u64| {
        step == relabelled || (!network.is_directed() && step + relabelled == network.n())
    };
    figures
        .shortest_steps
        .iter()
        .position(is_same)
        .map_or(HALF_STEP, |index| STEP_COLOURS[index % STEP_COLOURS.len()])
}

fn link(canvas: &mut Canvas, ring: &Ring, (from, to): (u64, u64), colour: &str, directed: bool) {
    // Short links would hide in the ring itself, so each bows inwards, and each colour by another depth.
    let n = ring.n as f64;
    let ahead = ((to + ring.n - from) % ring.n) as f64;
    let signed_length = if 2.0 * ahead > n { ahead - n } else { ahead };
    let turn = signed_length / n;
    let colour_index = STEP_COLOURS.iter().position(|&known| known == colour).unwrap_or(1);
    let depth = 1.1 + 0.7 * (colour_index % 3) as f64;
    let control = ring
        .at_turn(from as f64 / n + turn / 2.0, RADIUS * (1.0 - depth * turn.abs().sqrt()).max(0.0));
    let curve = ring.curve(from, control, to);
    if directed && ring.n <= MAX_DETAILED_NODES {
        canvas.arrow(&curve, colour, 1.0)
    } else {
        canvas.line(&curve, colour, 0.8)
    }
}

fn wiring(canvas: &mut Canvas, network: &Circulant, figures: &Assessment) {
    let n = network.n();
    let directed = network.direction().is_directed();
    let half = network.has_half_step().then_some(n / 2);
    let steps: Vec<u64> = half.into_iter().chain(figures.shortest_steps.iter().copied()).collect();
    let starts = if n * steps.len() as u64 <= MAX_LINKS {
        n
    } else {
        (SAMPLED_LINKS / steps.len() as u64).clamp(1, MAX_SAMPLED_NODES)
    };
    let shown = joined(figures.shortest_steps.iter().take(MAX_LISTED_STEPS), ", ");
    let heading = match figures.shortest_steps.len() {
        0 => "Shortest steps: none".to_owned(),
        1..=MAX_LISTED_STEPS => format!("Shortest steps: {shown}"),
        _ => format!("Shortest steps: {shown}, …"),
    };
    let sample = if starts < n {
        format!("; the links from {} are drawn", count(starts, "node"))
    } else {
        String::new()
    };
    let numbering = if figures.multiplier == 1 {
        "As numbered".into()
    } else {
        format!("Node v is at {}v", figures.multiplier)
    };
    let ring = panel(canvas, n, 0.0, &heading, &format!("{numbering}{sample}"));
    canvas.circle(ring.centre, RADIUS, "none", GREY);
    for &step in &steps {
        let shade = colour(network, figures, step);
        for index in 0..starts {
            let from = index * n / starts;
            // A link of the step n/2 is drawn from its lesser end only.
            if Some(step) != half || from < step {
                link(canvas, &ring, (from, (from + step) % n), shade, directed);
            }
        }
    }
    if n <= MAX_PLACES {
        for place in 0..n {
            ring.dot(canvas, place, PAPER);
        }
        ring.number(canvas);
    }
}

fn cut(canvas: &mut Canvas, network: &Circulant, figures: &Assessment) {
    let n = network.n();
    let directed = network.direction().is_directed();
    let links = figures.bisection_at_most;
    let is_first = |node: u64| figures.cut.binary_search(&node).is_ok();
    let mut nodes: Vec<u64> = (0..n).collect();
    nodes.sort_by_cached_key(|&node| (!is_first(node), node * figures.cut_multiplier % n));
    let mut places = vec![0; n as usize];
    for (place, &node) in (0..).zip(&nodes) {
        places[node as usize] = place;
    }
    let heading = match figures.bisection_at_least {
        least if least == links => format!("Bisection: {links}"),
        least => format!("Bisection: at least {least}, at most {links}"),
    };
    let every = links.div_ceil(MAX_CUT_LINKS).max(1);
    let sample = if every > 1 { format!("; one in {every} is drawn") } else { String::new() };
    let kind = if directed { "arc" } else { "link" };
    let ways = if directed { " each way" } else { "" };
    let caption = format!("A cut of {}{ways}{sample}", count(links, kind));
    let ring = panel(canvas, n, 1.0, &heading, &caption);
    let out_of = |&node: &u64| network.offsets().iter().map(move |&offset| (node, offset));
    let crossing =
        figures.cut.iter().flat_map(out_of).filter(|(node, offset)| !is_first((node + offset) % n));
    for (index, (node, offset)) in (0u64..).zip(crossing) {
        // The link is drawn if this fraction of 2^64 is below 1/every.
        let fraction = index.wrapping_mul(GOLDEN_RATIO);
        if fraction.checked_mul(every).is_none() {
            continue;
        }
        let ends = (places[node as usize], places[((node + offset) % n) as usize]);
        link(
            canvas,
            &ring,
            ends,
            colour(network, figures, offset * figures.multiplier % n),
            directed,
        );
    }
    let border = |place: u64| (place as f64 - 0.5) / n as f64;
    for (first, end, shade) in [(0, n / 2, INK), (n / 2, n, FAINT)] {
        if n <= MAX_PLACES {
            for place in first..end {
                ring.dot(canvas, place, shade);
            }
        } else {
            let turn = |index: i32| {
                border(first) + (border(end) - border(first)) * f64::from(index) / 60.0
            };
            canvas.line(
                &(0..=60).map(|index| ring.at_turn(turn(index), RADIUS + 3.0)).collect::<Vec<_>>(),
                shade,
                6.0,
            );
        }
        canvas.line(
            &[
                ring.at_turn(border(first), RADIUS + 10.0),
                ring.at_turn(border(first), RADIUS + 26.0),
            ],
            GREY,
            2.0,
        );
    }
    if n <= MAX_DETAILED_NODES {
        for (place, &node) in nodes.iter().enumerate() {
            let point = ring.at_turn(place as f64 / n as f64, RADIUS + 22.0);
            canvas.text(point, node, CAPTION.size(11.0).centred());
        }
    }
}

fn loads(canvas: &mut Canvas, network: &Circulant, figures: &Assessment) {
    let left = MARGIN + 76.0;
    let room = WIDTH - 2.0 * MARGIN - 190.0;
    let n = network.n();
    let most = figures.loads.iter().map(|load| load.routes).fold(1, u64::max) as f64;
    let heading = match figures.loads.len() {
        0 => "No links",
        1..=MAX_BARS => "Routes over each link, when each node sends to all that it can reach",
        _ => {
            "Routes over each link of the first steps, when each node sends to all that it can reach"
        }
    };
    canvas.text((MARGIN, BARS - 30.0), heading, LABEL.bold());
    let mut y = BARS;
    for load in figures.loads.iter().take(MAX_BARS) {
        let length = room * load.routes as f64 / most;
        let step = load.step.unsigned_abs();
        let shade = colour(network, figures, step * figures.multiplier % n);
        canvas.text(
            (left - 8.0, y),
            format!("{}{step}", if load.step < 0 { '−' } else { '+' }),
            LABEL.ending(),
        );
        canvas.rectangle((left, y - 6.0), (length, 12.0), shade, "none");
        canvas.text((left + room + 10.0, y), load.routes, LABEL);
        y += BAR;
    }
    if let Some(bound) = figures.link_load_bound.filter(|&bound| bound > 0) {
        let x = left + room * bound as f64 / most;
        canvas.line(&[(x, BARS - 12.0), (x, y - 2.0)], INK, 1.5);
        canvas.text((x, y + 8.0), format!("bound for any routing: {bound}"), CAPTION.centred());
    }
    canvas.footnote(
        0,
        "The bars name the steps as given. A step has the same colour in all three parts.",
    );
}
