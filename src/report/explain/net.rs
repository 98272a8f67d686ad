//! The nodes at each distance against the ideal, and a route leg by leg.

use crate::arithmetic::place_after;
use crate::circulant::{Circulant, Hop, Route, Stats};
use crate::report::explanation::Explanation;
use crate::report::route_ends::Ends;
use crate::report::value::{record, row};
use crate::wording::{count, range};

/// The most rows of the histogram. More would show more detail, and no longer fit a screen.
const BANDS: usize = 32;

/// Explains a network's distances, or why it is disconnected if it has no `stats`.
pub fn stats(network: &Circulant, stats: Option<&Stats>) -> Explanation {
    let mut text = Explanation::default();
    let n = network.n();
    text.facts(record!["components" => network.components()]);
    let Some(stats) = stats else {
        let parts = network.components();
        text.say(format!(
            "Every step is a multiple of {parts}, and so is {n}. No hop changes a node's remainder modulo \
             {parts}, so the network falls into {parts} separate parts of {} each.",
            count(n / parts, "node")
        ));
        return text;
    };
    text.say(
        "Every node sees the same network, so count from node 0. In the ideal network no two ways \
         of choosing hops would reach the same node until all are reached.",
    );
    let bands = stats.histogram(BANDS);
    let rows: Vec<_> = bands
        .iter()
        .map(|band| row![range(band.first, band.last), band.nodes, band.ideal])
        .collect();
    text.grid(["distance", "nodes", "ideal"], &rows);
    let rows =
        bands.iter().map(|band| row![band.first, band.last, band.nodes, band.ideal]).collect();
    text.list("histogram", &[("first", ""), ("last", ""), ("nodes", ""), ("ideal", "")], rows);

    let shortfall = match bands.iter().find(|band| band.nodes < band.ideal) {
        Some(band) => {
            format!("The network first falls short at distance {}.", range(band.first, band.last))
        }
        None => "The network matches the ideal in every row.".into(),
    };
    text.say(format!("{shortfall} {}", against_bound(network, stats)));
    text
}

/// How the diameter stands to the lower bound.
fn against_bound(network: &Circulant, stats: &Stats) -> String {
    let diameter = stats.diameter();
    let bound = network.lower_bound();
    if diameter == bound {
        return format!(
            "Its diameter of {diameter} meets the lower bound, so no choice of as many steps has a smaller one."
        );
    }
    let least = stats.ideal_diameter();
    if least <= bound {
        let excess = diameter - bound;
        return format!(
            "Its diameter of {diameter} is {excess} above the lower bound of {bound}, which is not always attainable."
        );
    }
    let verdict = match diameter - least {
        0 => "so this one's is the least possible".into(),
        excess => format!("and this one's is {excess} above that"),
    };
    let half_step = network.n() / 2;
    let degree = network.degree();
    format!(
        "The lower bound of {bound} is for steps of two links each, but the step {half_step} adds only one. \
         No circulant of degree {degree} has a diameter below {least}, {verdict}."
    )
}

/// Explains a route leg by leg, with its classes of channel if the `balanced` hops are given.
pub fn route(
    network: &Circulant,
    ends: Ends,
    route: &Route,
    balanced: Option<&[Hop]>,
) -> Explanation {
    let mut text = Explanation::default();
    let n = network.n();
    let Ends { from, to } = ends;
    text.say(format!(
        "Node {to} is {} ahead of node {from} on the ring of {n}. No route has fewer than {}, and {}.",
        place_after(n, to, from, -1),
        count(route.hops, "hop"),
        if balanced.is_some() { "this is the one that spreads the load" } else { "the hops may be taken in any order" }
    ));
    let mut node = from;
    let mut rows = Vec::new();
    for (&step, &hops) in network.steps().iter().zip(&route.counts) {
        if hops != 0 {
            node = place_after(n, node, step, hops);
            rows.push(row![step, hops, node]);
        }
    }
    text.table(
        "legs",
        &[("step", "step"), ("count", "hops (back if negative)"), ("node", "arriving at")],
        rows,
    );
    if let Some(hops) = balanced.filter(|hops| !hops.is_empty()) {
        let offset = place_after(n, to, from, -1);
        text.say(format!(
            "To rule out deadlock, the steps are taken in this order. Each step's links form rings, and the hops of one \
             step are a leg. A leg that passes through its ring's least node changes there from class 0 of virtual \
             channel to class 1. Any other leg, even one that starts or ends at that node, keeps one class: the parity \
             of the ones in the route's offset in binary, which spreads such legs over the buffers. \
             Here {offset} is {offset:b} in binary, so that class is {}.",
            offset.count_ones() % 2
        ));
        let runs = hops.chunk_by(|a, b| a.channel == b.channel);
        let rows: Vec<_> = runs
            .map(|run| {
                row![run[0].from, run[run.len() - 1].to, run.len(), u64::from(run[0].channel)]
            })
            .collect();
        text.grid(["from", "to", "hops", "class"], &rows);
    }
    text
}
