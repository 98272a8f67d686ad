//! The two ends of the bracket before anything is searched.

use super::candidate::Candidate;
use crate::MAX_OPERAND;
use crate::circulant::progress::unobserved;
use crate::error::{Error, Parameter, in_range, invalid};
use crate::search::Search;
use crate::search::space::Space;

/// The limits with three or more steps to choose. The hunt tests a network in a pass over its nodes
/// for each hop, and that must take no more than some seconds.
const MAX_DIAMETER: u64 = 100;
const MAX_IDEAL_NODES: u64 = 1_000_000_000;

/// The greatest size that the diameter may allow, if that is within the limits.
pub(super) fn ceiling(search: Search, diameter: u64) -> Result<u64, Error> {
    let max_diameter = if search.free_steps > 2 { MAX_DIAMETER } else { MAX_OPERAND };
    in_range(Parameter::Diameter, diameter, 1, max_diameter)?;
    // No network has more nodes than it has routes, which is the size of the ideal ball.
    let any_size = Space { n: search.min_nodes(), search };
    let mut ceiling = any_size.ideal_ball(diameter, 2 * MAX_OPERAND);
    if search.free_steps == 2 && search.direction.is_directed() {
        // An L-shaped tile holds fewer nodes than the ideal triangle does.
        ceiling = ceiling.min((diameter + 2).saturating_pow(2) / 3);
    }
    let limit = search.max_nodes().max(MAX_IDEAL_NODES);
    if ceiling > limit {
        let reason = format!(
            "is {diameter}, which at this degree may allow more than the limit of {limit} nodes"
        );
        return Err(invalid(Parameter::Diameter, reason));
    }
    Ok(ceiling)
}

/// A network that plainly meets the diameter.
pub(super) fn first_network(search: Search, diameter: u64) -> Candidate {
    let step_count = search.free_steps as u64;
    let directions = if search.direction.is_directed() { 1 } else { 2 };
    // One hop is kept for the step n/2, if there is one.
    let hops = if search.half { diameter - 1 } else { diameter };
    let mut set = Vec::new();
    let mut n = 1;
    if hops < step_count {
        // The shortest steps reach an arc of the ring, and the step n/2 one more node.
        set.extend(1..=step_count);
        n += directions * step_count * diameter;
        if search.half {
            n += 1;
        }
    } else {
        // The steps are the places of a number system, and the hops are shared out among its digits.
        for place in 0..step_count {
            set.push(n);
            let hops_of_digit = (hops + place) / step_count;
            n *= directions * hops_of_digit + 1;
        }
        if search.half {
            n *= 2;
        }
    }
    let measured = Candidate::measure(Space { n, search }, &set, diameter, &unobserved);
    measured.ok().flatten().expect("the network is small, and meets the diameter by its making")
}
