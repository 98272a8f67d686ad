//! The library's facts in words and small tables.

pub mod balling;
pub mod cards;
pub mod design;
pub mod net;
pub mod watch;
