//! A type for each question, which holds its inputs and its result.

pub mod balling;
pub mod brief;
pub mod cards;
pub mod design;
pub mod largest;
pub mod net;
pub mod place;
pub mod route;
pub mod watch;

use std::io::{self, Write};

use super::explanation::Explanation;
use super::value::Record;
use crate::Error;

/// A computed answer. Text, JSON, an explanation and a picture are views of it.
pub trait Answer {
    /// The plain answer, in whole lines.
    fn write_text(&self, out: &mut impl Write) -> io::Result<()>
    where
        Self: Sized;
    /// The inputs and the results, for JSON.
    fn record(&self) -> Record;
    /// The reasons for the answer, in words and tables.
    fn explain(&self) -> Result<Explanation, Error>;
    /// A picture of the answer, as an SVG document.
    fn draw(&self) -> Result<String, Error>;
}
