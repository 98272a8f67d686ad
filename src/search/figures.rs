//! The two numbers that networks are ranked by.

/// The diameter and the distance sum of a network, or bounds on them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Figures {
    /// The most hops from node 0 to any node.
    pub diameter: u64,
    /// The sum of the distances from node 0 to all nodes.
    pub distance_sum: u128,
}

impl Figures {
    /// Figures that every connected network beats.
    pub const WORST: Figures = Figures { diameter: u64::MAX, distance_sum: u128::MAX };
}
