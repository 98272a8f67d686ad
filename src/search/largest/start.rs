//! The two ends of the bracket before anything is searched.

use super::candidate::Candidate;
use crate::MAX_OPERAND;
use crate::error::{Error, Parameter, in_range, invalid};
use crate::search::Search;
use crate::search::figures::Figures;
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
    // One hop is kept for the step n/2, if there is one.
    let hops = if search.half { diameter - 1 } else { diameter };
    if hops < search.free_steps as u64 {
        shortest_steps(search, diameter)
    } else {
        number_system(search, hops)
    }
}

/// The ways in which a step can be taken.
fn directions(search: Search) -> u64 {
    if search.direction.is_directed() { 1 } else { 2 }
}

/// The network of the steps from 1 up, which reach an arc of the ring. The diameter must be at most
/// the number of steps, so the ring has some hundreds of nodes at most.
fn shortest_steps(search: Search, diameter: u64) -> Candidate {
    let step_count = search.free_steps as u64;
    let mut n = 1 + directions(search) * step_count * diameter;
    // The step n/2 reaches one more node.
    if search.half {
        n += 1;
    }
    let space = Space { n, search };
    let set: Vec<u64> = (1..=step_count).collect();
    let figures = space.measure_small(&set).expect("the step 1 connects the ring");
    Candidate { space, figures, set: space.least_of_class(&set) }
}

/// The network whose steps are the places of a number system, with these hops shared out among its
/// digits. An undirected digit runs from −h to h, a directed one from 0 to h, and the step n/2 is a
/// last digit of 0 or 1.
///
/// It can have tens of millions of nodes, so it is not traversed. A route with a digit out of range
/// saves at least one hop there by a carry, which costs at most one in the next place. So a node's
/// distance is the sum of the sizes of its digits.
fn number_system(search: Search, hops: u64) -> Candidate {
    let step_count = search.free_steps as u64;
    let mut set = Vec::new();
    let mut n = 1;
    let mut figures = Figures { diameter: hops, distance_sum: 0 };
    for place in 0..step_count {
        set.push(n);
        let greatest_digit = (hops + place) / step_count;
        let base = directions(search) * greatest_digit + 1;
        let sum_up_to_greatest = u128::from(greatest_digit) * u128::from(greatest_digit + 1) / 2;
        let sum_of_digits = u128::from(directions(search)) * sum_up_to_greatest;
        // Each of the `n` numbers so far is joined with each value of the new digit.
        figures.distance_sum =
            u128::from(base) * figures.distance_sum + u128::from(n) * sum_of_digits;
        n *= base;
    }
    if search.half {
        figures.diameter += 1;
        figures.distance_sum = 2 * figures.distance_sum + u128::from(n);
        n *= 2;
    }
    let space = Space { n, search };
    Candidate { space, figures, set: space.least_of_class(&set) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circulant::Direction::{Directed, Undirected};
    use crate::circulant::progress::unobserved;

    #[test]
    fn the_first_network_has_the_figures_that_measuring_gives() {
        let mut compared = 0;
        for direction in [Undirected, Directed] {
            for degree in 1..=32 {
                let Ok(search) = Search::with_degree(degree, direction) else { continue };
                for diameter in (1..=40).chain([MAX_DIAMETER, 99_999, 10u64.pow(17)]) {
                    if ceiling(search, diameter).is_err() {
                        continue;
                    }
                    let first = first_network(search, diameter);
                    if search.free_steps > 2 && first.space.n > 200_000 {
                        continue;
                    }
                    let measured =
                        Candidate::measure(first.space, &first.set, diameter, &unobserved);
                    let measured = measured.unwrap().expect("it takes part and meets the diameter");
                    assert_eq!(first.figures, measured.figures, "{search:?} {diameter}");
                    assert_eq!(first.set, measured.set, "{search:?} {diameter}");
                    compared += 1;
                }
            }
        }
        assert!(compared > 700, "{compared}");
    }
}
