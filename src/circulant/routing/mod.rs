//! Routes: any [`shortest`] one, or the balanced [`Routes`] that a real network can follow.

mod balance;
mod balanced;
mod legs;
mod shortest;

pub(super) use balanced::check_size;
pub use balanced::{Hop, Routes, StepLoad};
pub(super) use legs::Rings;
pub(crate) use shortest::offset_between;
pub use shortest::{NextHops, Route};
