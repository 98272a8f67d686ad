//! `--svg`: the library's facts as pictures. Floats here place ink and decide nothing.

pub mod balling;
mod canvas;
pub mod cards;
mod chart;
pub mod net;
mod ring;
mod tile;
pub mod watch;

pub use canvas::Canvas;
