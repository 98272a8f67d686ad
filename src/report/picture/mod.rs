//! The library's facts as SVG text. Floats here place ink and decide nothing.

pub mod balling;
mod canvas;
pub mod cards;
mod chart;
pub mod design;
pub mod net;
pub mod place;
pub mod records;
mod ring;
mod tile;
pub mod watch;

/// The fraction of the golden ratio, in units of 2^−64. Its multiples pick samples with no pattern.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
