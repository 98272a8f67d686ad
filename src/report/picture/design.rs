//! A network with its shortest steps, the cut behind its bisection, and the load on each step.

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
    let (x, room) = (WIDTH * (0.25 + 0.5 * side), WIDTH / 2.0 - 2.0 * MARGIN);
    canvas.text((x, HEAD + 14.0), heading, LABEL.bold().centred().fitting(heading, room));
    canvas.text((x, HEAD + 34.0), caption, CAPTION.centred().fitting(caption, room));
    Ring { n, centre: (x, RING_HEIGHT), radius: RADIUS }
}

/// A step has one colour, whichever way the nodes are numbered.
fn colour(network: &Circulant, figures: &Assessment, relabelled: u64) -> &'static str {
    let is_own = |&step: &u64| {
        step == relabelled
            || (!network.direction().is_directed() && step + relabelled == network.n())
    };
    figures
        .shortest_steps
        .iter()
        .position(is_own)
        .map_or(HALF_STEP, |index| STEP_COLOURS[index % STEP_COLOURS.len()])
}

fn link(canvas: &mut Canvas, ring: &Ring, (from, to): (u64, u64), colour: &str, directed: bool) {
    // Short links would hide in the ring itself, so each bows inwards, and each colour by another depth.
    let (n, ahead) = (ring.n as f64, ((to + ring.n - from) % ring.n) as f64);
    let turn = if 2.0 * ahead > n { ahead - n } else { ahead } / n;
    let depth =
        1.1 + 0.7 * (STEP_COLOURS.iter().position(|&own| own == colour).unwrap_or(1) % 3) as f64;
    let control = ring
        .at_turn(from as f64 / n + turn / 2.0, RADIUS * (1.0 - depth * turn.abs().sqrt()).max(0.0));
    let curve = ring.curve(from, control, to);
    if directed && ring.n <= 48 {
        canvas.arrow(&curve, colour, 1.0)
    } else {
        canvas.line(&curve, colour, 0.8)
    }
}

fn wiring(canvas: &mut Canvas, network: &Circulant, figures: &Assessment) {
    let (n, directed) = (network.n(), network.direction().is_directed());
    let half = (!directed && network.degree() % 2 == 1).then_some(n / 2);
    let steps: Vec<u64> = half.into_iter().chain(figures.shortest_steps.iter().copied()).collect();
    let starts = if n * steps.len() as u64 <= MAX_LINKS {
        n
    } else {
        (120 / steps.len() as u64).clamp(1, 24)
    };
    let shown = figures
        .shortest_steps
        .iter()
        .take(8)
        .map(u64::to_string)
        .chain((figures.shortest_steps.len() > 8).then(|| "…".into()));
    let heading = format!(
        "Shortest steps: {}",
        if figures.shortest_steps.is_empty() { "none".into() } else { joined(shown, ", ") }
    );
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
        for from in (0..starts)
            .map(|index| index * n / starts)
            .filter(|&from| Some(step) != half || from < step)
        {
            link(
                canvas,
                &ring,
                (from, (from + step) % n),
                colour(network, figures, step),
                directed,
            );
        }
    }
    if n <= MAX_PLACES {
        (0..n).for_each(|place| ring.dot(canvas, place, PAPER));
        ring.number(canvas);
    }
}

fn cut(canvas: &mut Canvas, network: &Circulant, figures: &Assessment) {
    let (n, directed, links) =
        (network.n(), network.direction().is_directed(), figures.bisection_at_most);
    let is_first = |node: u64| figures.cut.binary_search(&node).is_ok();
    let mut nodes: Vec<u64> = (0..n).collect();
    nodes.sort_by_cached_key(|&node| (!is_first(node), node * figures.cut_multiplier % n));
    let mut places = vec![0; n as usize];
    (0..).zip(&nodes).for_each(|(place, &node)| places[node as usize] = place);
    let heading = match figures.bisection_at_least {
        least if least == links => format!("Bisection: {links}"),
        least => format!("Bisection: at least {least}, at most {links}"),
    };
    let every = links.div_ceil(MAX_LINKS / 3).max(1);
    let sample = if every > 1 { format!("; one in {every} is drawn") } else { String::new() };
    let kind = if directed { "arc" } else { "link" };
    let ring = panel(
        canvas,
        n,
        1.0,
        &heading,
        &format!(
            "A cut of {}{}{sample}",
            count(links, kind),
            if directed { " each way" } else { "" }
        ),
    );
    let out_of = |&node: &u64| network.offsets().iter().map(move |&offset| (node, offset));
    let crossing =
        figures.cut.iter().flat_map(out_of).filter(|(node, offset)| !is_first((node + offset) % n));
    // The golden ratio picks links with no pattern of its own.
    let is_drawn = |(index, _): &(u64, _)| {
        (index.wrapping_mul(0x9e37_79b9_7f4a_7c15) as u128 * u128::from(every)) >> 64 == 0
    };
    for (_, (node, offset)) in (0..).zip(crossing).filter(is_drawn) {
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
            (first..end).for_each(|place| ring.dot(canvas, place, shade));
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
    for (place, &node) in (0..).zip(&nodes).filter(|_| n <= 48) {
        canvas.text(
            ring.at_turn(place as f64 / n as f64, RADIUS + 22.0),
            node,
            CAPTION.size(11.0).centred(),
        );
    }
}

fn loads(canvas: &mut Canvas, network: &Circulant, figures: &Assessment) {
    let (left, room, n) = (MARGIN + 76.0, WIDTH - 2.0 * MARGIN - 190.0, network.n());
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
        let (length, step) = (room * load.routes as f64 / most, load.step.unsigned_abs());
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
