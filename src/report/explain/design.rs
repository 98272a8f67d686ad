//! What a designer's figures mean for throughput and cost.

use crate::circulant::{Assessment, Circulant, MooreBound, Topology, UsualChoice};
use crate::report::explanation::Explanation;
use crate::report::usual_names;
use crate::report::value::{Value, record, row};
use crate::wording::{count, joined, range};

/// A cut of more runs of nodes than this is not listed.
const MAX_RUNS: usize = 12;

/// Explains each figure in turn.
pub fn assessment(network: &Circulant, figures: &Assessment) -> Explanation {
    let mut text = Explanation::default();
    if network.n() == 1 {
        text.say("One node has nothing to send, and no links to cut or to lose.");
        return text;
    }
    load(&mut text, network, figures);
    bisection(&mut text, network, figures);
    failures(&mut text, figures);
    wiring(&mut text, network, figures);
    averaging(&mut text, figures);
    text
}

/// Compares a connected network with the torus, if one is among the `usual`.
pub fn against_torus(
    text: &mut Explanation,
    network: &Circulant,
    figures: &Assessment,
    usual: &[UsualChoice],
) {
    let torus = usual.iter().find(|usual| usual.topology == Topology::Torus);
    let (Some(torus), Some(stats), Some(load)) = (torus, &figures.stats, figures.link_load) else {
        return;
    };
    text.say(format!(
        "The {} has as many links. Its diameter is {} against {} here, and its load is {} against {load}, \
         which bounds it to {} flits per node and cycle.",
        usual_names::with_sides(torus),
        torus.diameter,
        stats.diameter(),
        torus.link_load,
        throughput(network.n(), torus.link_load)
    ));
}

/// Says where the Moore bound comes from, and why a connected network falls short of it, if it does.
pub fn against_moore_bound(
    text: &mut Explanation,
    network: &Circulant,
    figures: &Assessment,
    bound: &MooreBound,
) {
    let Some(stats) = &figures.stats else { return };
    let verdict = if meets(figures, bound) {
        "This network does as well.".into()
    } else {
        format!(
            "This network has {} and {}. A circulant's hops commute, so many of its paths meet. \
             That costs distance, but it leaves other ways round a failure, and ties with which to balance the load.",
            stats.diameter(),
            stats.mean_distance()
        )
    };
    text.say(format!(
        "The Moore bound. If no two paths from a node met before they had to, {} nodes of degree {} \
         would have a diameter of {} and a mean distance of {}. {verdict}",
        network.n(),
        bound.degree,
        bound.diameter,
        bound.mean_distance
    ));
}

/// What a circulant gets in return for its distance from the Moore bound.
pub fn price_of_symmetry(figures: &Assessment, bound: &MooreBound) -> Explanation {
    let mut text = Explanation::default();
    if meets(figures, bound) {
        text.say("This network meets the Moore bound: none of its size and degree has shorter distances.");
    } else {
        text.say(
            "No network of this size and degree beats the Moore bound, and with many nodes and few links a \
             random one comes far closer than a circulant. For that price, symmetry buys one routing table for all nodes, equal \
             loads on the links of a step, and shortest routes that two virtual channels keep from deadlock.",
        );
    }
    text
}

/// The least distance sum needs every layer but the last to be full, so it implies the least diameter.
fn meets(figures: &Assessment, bound: &MooreBound) -> bool {
    figures
        .stats
        .as_ref()
        .is_some_and(|stats| stats.distance_sum() == u128::from(bound.distance_sum))
}

fn averaging(text: &mut Explanation, figures: &Assessment) {
    if figures.stats.is_none() {
        text.say("Averaging. Separate parts never agree on a mean, so the spectral gap is 0.");
        return;
    }
    text.say(format!(
        "Averaging. Let each node replace its value, round after round, by the mean of its own and those that \
         its links bring. The spectral gap, {}, is the least share by which a round shrinks the root mean \
         square of their differences from the mean of all.",
        Value::Approximate(figures.spectral_gap)
    ));
}

/// `(n − 1)/load`, rounded up so that it stays a bound.
fn throughput(n: u64, load: u64) -> String {
    let scaled = |decimals: u32| ((n - 1) * 10u64.pow(decimals)).div_ceil(load);
    // Three decimals, or as many as two significant digits take.
    let mut decimals = 3;
    while scaled(decimals) < 10 {
        decimals += 1;
    }
    let value = scaled(decimals);
    let unit = 10u64.pow(decimals);
    format!("{}.{:02$}", value / unit, value % unit, decimals as usize)
}

fn load(text: &mut Explanation, network: &Circulant, figures: &Assessment) {
    let (Some(load), Some(bound)) = (figures.link_load, figures.link_load_bound) else {
        let parts = network.components();
        text.say(format!(
            "The network falls into {parts} separate parts of {} each, so not every node can send to every other.",
            count(network.n() / parts, "node")
        ));
        return;
    };
    let verdict = match load - bound {
        0 => "That meets the bound, so no routing does better.".into(),
        _ => {
            format!("The bound for any routing is {bound}; it would need every link equally busy.")
        }
    };
    text.say(format!(
        "Load. If each node sends to every other by the balanced routes, the busiest link carries {}. {verdict} \
         With links of one flit a cycle, this bounds uniform traffic to {} flits per node and cycle; real routers reach less. \
         The load is also the time of an all-to-all exchange: as long as one link takes to carry {}.",
        count(load, "route"),
        throughput(network.n(), load),
        count(load, "message")
    ));
    let rows = figures.loads.iter().map(|load| row![load.step, load.routes]).collect();
    text.table("loads", &[("step", "step"), ("routes", "routes over each link")], rows);
}

fn bisection(text: &mut Explanation, network: &Circulant, figures: &Assessment) {
    let n = network.n();
    let least = figures.bisection_at_least;
    let most = figures.bisection_at_most;
    let multiplier = figures.cut_multiplier;
    let links =
        count(most, if network.direction().is_directed() { "outgoing arc" } else { "link" });
    let verdict = match most - least {
        0 => "That meets the lower bound, so it is the bisection.".into(),
        _ => format!("That is an upper bound on the bisection, and {least} is a lower bound."),
    };
    let mut places: Vec<u64> = figures.cut.iter().map(|node| node * multiplier % n).collect();
    places.sort_unstable();
    let runs: Vec<_> =
        places.chunk_by(|a, b| a + 1 == *b).map(|run| range(run[0], run[run.len() - 1])).collect();
    let product = if multiplier == 1 { "v".into() } else { format!("{multiplier}v mod {n}") };
    let nodes = if crate::arithmetic::gcd(multiplier, n) == 1 && runs.len() <= MAX_RUNS {
        format!("Take the nodes v for which {product} is {}", joined(runs, ", "))
    } else {
        let moved = places.iter().filter(|&&place| place >= n / 2).count();
        let swaps = if moved > 0 {
            format!(", and swap {} with the other half", count(moved as u64, "node"))
        } else {
            String::new()
        };
        format!("Take the {} v for which {product} is least{swaps}", count(n / 2, "node"))
    };
    text.say(format!(
        "Bisection. All traffic between two halves shares the links between them, and a layout must find room for those. \
         {nodes}. That half has {links} to the other. {verdict}"
    ));
    text.facts(record!["cut" => Value::Numbers(figures.cut.clone())]);
}

fn failures(text: &mut Explanation, figures: &Assessment) {
    let Some(stats) = &figures.stats else { return };
    let effect = |diameter: Option<u64>| match diameter {
        None => "can disconnect the network".into(),
        Some(after) if after <= stats.diameter() => format!("leaves a diameter of {after}"),
        Some(after) => format!("can raise the diameter from {} to {after}", stats.diameter()),
    };
    text.say(format!(
        "Failures. One failed link {}. One failed node {}. This assumes that routes are chosen anew.",
        effect(figures.diameter_after_link_failure),
        effect(figures.diameter_after_node_failure)
    ));
}

fn wiring(text: &mut Explanation, network: &Circulant, figures: &Assessment) {
    let n = network.n();
    let longest = figures.longest_step;
    let numbering = match figures.multiplier {
        1 => "No renumbering that multiplies the nodes by one number shortens the longest step."
            .into(),
        unit => format!(
            "Give node v the number {unit}v mod {n}, and the same network has the steps {}. No other renumbering of that kind makes the longest step shorter.",
            joined(&figures.shortest_steps, ", ")
        ),
    };
    let half = if network.has_half_step() {
        format!(" The step {} spans half the ring in any numbering, and is not counted.", n / 2)
    } else {
        String::new()
    };
    text.say(format!(
        "Wiring. Long wires cost delay and energy, and the network has {} in all. {numbering} On a ring its wires span at most {}.{half}",
        count(network.link_count(), "link"),
        count(longest, "place")
    ));
}
