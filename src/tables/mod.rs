//! The one reader of queries and tables, over any `Read`. A file gives the clean file's answers, or
//! a note or an error that names the cause.
//!
//! Bytes become `lines`. `rows` sorts those into data and text, and takes a `header` from the text.
//! `names` says what its names mean. On top, [`Operands`] reads the contest problems' queries and
//! [`Graphs`] reads networks, and [`check`] compares the figures beside those.

mod arguments;
pub mod check;
mod columns;
mod error;
mod fields;
mod graphs;
mod header;
mod json;
mod layout;
mod lines;
mod markup;
mod names;
pub mod number;
mod operands;
mod row;
mod rows;
mod signature;
mod steps;
#[cfg(test)]
mod tests;
mod text;

pub use arguments::{Sizes, parse_list, parse_part, parse_seconds, parse_sizes, parse_slots};
pub use columns::Columns;
pub use error::{Error, Fault, Note};
pub use graphs::{Entry, Graphs};
pub use names::Figure;
pub use operands::Operands;
pub use rows::Options;
pub use steps::GraphOptions;
