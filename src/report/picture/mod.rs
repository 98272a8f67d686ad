//! The library's facts as SVG text. Floats here place ink and decide nothing.

pub mod balling;
mod canvas;
pub mod cards;
mod chart;
pub mod design;
pub mod net;
mod ring;
mod tile;
pub mod watch;
