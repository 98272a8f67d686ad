//! The nodes at each distance against the ideal, and a route leg by leg.

use crate::arithmetic::place_after;
use crate::circulant::{Circulant, Hop, Route, Stats};
use crate::report::explanation::Explanation;
use crate::report::route_ends::Ends;
use crate::report::value::{record, row};
use crate::wording::{count, range};

const BANDS: usize = 32;

pub fn stats(network: &Circulant, stats: Option<&Stats>) -> Explanation {
    let (mut text, n) = (Explanation::default(), network.n());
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
    let (diameter, bound) = (stats.diameter(), network.lower_bound());
    text.say(match diameter - bound {
        0 => format!("{shortfall} Its diameter of {diameter} meets the lower bound, so no choice of as many steps has a smaller one."),
        _ if stats.ideal_diameter() > bound => {
            let (degree, least) = (network.degree(), stats.ideal_diameter());
            let verdict = match diameter - least {
                0 => "so this one's is the least possible".into(),
                excess => format!("and this one's is {excess} above that"),
            };
            format!("{shortfall} The lower bound of {bound} is for steps of two links each, but the step {} adds only one. No circulant of degree {degree} has a diameter below {least}, {verdict}.", n / 2)
        }
        excess => format!("{shortfall} Its diameter of {diameter} is {excess} above the lower bound of {bound}, which is not always attainable."),
    });
    text
}

pub fn route(
    network: &Circulant,
    ends: Ends,
    route: &Route,
    balanced: Option<&[Hop]>,
) -> Explanation {
    let (mut text, n, Ends { from, to }) = (Explanation::default(), network.n(), ends);
    text.say(format!(
        "Node {to} is {} ahead of node {from} on the ring of {n}. No route has fewer than {}, and {}.",
        place_after(n, to, from, -1),
        count(route.hops, "hop"),
        if balanced.is_some() { "this is the one that spreads the load" } else { "the hops may be taken in any order" }
    ));
    let mut node = from;
    let leg = |(&step, &hops): (&u64, &i64)| {
        node = place_after(n, node, step, hops);
        row![step, hops, node]
    };
    let rows = network
        .steps()
        .iter()
        .zip(&route.counts)
        .filter(|&(_, &hops)| hops != 0)
        .map(leg)
        .collect();
    text.table(
        "legs",
        &[("step", "step"), ("count", "hops (back if negative)"), ("node", "arriving at")],
        rows,
    );
    if let Some(hops) = balanced.filter(|hops| !hops.is_empty()) {
        text.say(
            "To rule out deadlock, the steps are taken in this order. Each step's links form rings, and a route that \
             passes through a ring's least node changes there from class 0 of virtual channel to class 1.",
        );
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
