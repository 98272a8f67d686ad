//! Circulant networks: their figures, their routes, and the [`search`] for optimal ones.
//!
//! The network `C(n; s₁, …, sₖ)` has the nodes `0..n`. Node `v` links to `v + s` and `v − s` modulo
//! `n` for each step `s`, or to `v + s` alone if the network is directed. Every node sees the same
//! network, so the distances from node 0 tell everything.

mod bits;
pub(crate) mod bounds;
pub(crate) mod canonical;
mod design;
mod distances;
pub mod export;
mod graph;
mod lattice;
mod mean;
mod placement;
pub(crate) mod progress;
mod routing;
pub mod search;
mod signature;
mod stats;
pub(crate) mod traversal;
pub(crate) mod two_step;

#[cfg(feature = "report")]
pub(crate) use design::MooreBound;
pub use design::{Assessment, Topology, UsualChoice};
pub use graph::{Circulant, Direction};
pub use mean::Mean;
pub use placement::{Grid, Placement};
pub use progress::Progress;
#[cfg(feature = "report")]
pub(crate) use progress::unobserved;
pub(crate) use routing::offset_between;
pub use routing::{Hop, NextHops, Route, Routes, StepLoad};
pub use stats::{Band, Stats};
pub use two_step::Tile;
