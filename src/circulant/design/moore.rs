//! The Moore bound: the distances if no two paths from a node ever met.

use crate::circulant::{Circulant, Mean};

/// Figures that no network of one size, degree and direction can beat, circulant or not.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct MooreBound {
    pub degree: u64,
    pub diameter: u64,
    /// The sum of the distances from one node.
    pub distance_sum: u64,
    pub mean_distance: Mean,
    /// The hops of all routes, spread evenly over all links.
    pub link_load: u64,
}

impl MooreBound {
    /// The bound for networks like this one, whose size an assessment allows. It is `None` for one
    /// node, and if the degree is too small to connect the nodes.
    pub(crate) fn of(network: &Circulant) -> Option<Self> {
        let n = network.n();
        let degree = network.degree() as u64;
        if degree == 0 {
            return None;
        }
        // One of a node's two-way links leads back to where the path came from.
        let onward_links = if network.is_directed() { degree } else { degree - 1 };
        let mut unreached = n - 1;
        let mut layer = degree;
        let mut diameter = 0;
        let mut distance_sum = 0;
        while unreached > 0 {
            if layer == 0 {
                return None;
            }
            let reached = layer.min(unreached);
            diameter += 1;
            distance_sum += diameter * reached;
            unreached -= reached;
            layer = reached * onward_links;
        }
        Some(MooreBound {
            degree,
            diameter,
            distance_sum,
            mean_distance: Mean::new(distance_sum.into(), n),
            link_load: distance_sum.div_ceil(degree),
        })
    }
}
