//! What the usual choices of network are called, in tables and in explanations.

use crate::circulant::{Topology, UsualChoice};
use crate::wording::joined;

/// The kind of network alone, as `torus`.
pub(super) fn kind(usual: &UsualChoice) -> &'static str {
    match usual.topology {
        Topology::Mesh => "mesh",
        Topology::Torus => "torus",
        Topology::Hypercube => "hypercube",
    }
}

/// The kind with its sides, as `torus 16x16` or `hypercube 2^8`.
pub(super) fn with_sides(usual: &UsualChoice) -> String {
    match usual.topology {
        Topology::Hypercube => format!("hypercube 2^{}", usual.sides.len()),
        _ => format!("{} {}", kind(usual), joined(&usual.sides, "x")),
    }
}
