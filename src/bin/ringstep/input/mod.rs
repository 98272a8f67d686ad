//! The one reader of queries and lists, from bytes up: `lines`, `text`, `fields`, `rows`, and on top
//! `operands` and `graphs`. A file gives the clean file's answers or a message that names the cause.

mod fields;
mod graphs;
mod lines;
pub mod number;
mod operands;
mod rows;
mod signature;
mod text;

use std::io::IsTerminal;
use std::path::Path;

pub use graphs::{GraphOptions, Graphs};
pub use operands::Operands;

use crate::failure::{Failure, Outcome, note, quoted};
use lines::Lines;

/// Opens a file, or standard input. Someone at a terminal is told `what_to_type`.
pub fn open(path: Option<&Path>, what_to_type: &str) -> Outcome<Lines> {
    if let Some(path) = path.filter(|path| path.as_os_str() != "-") {
        let file = std::fs::File::open(path).map_err(Failure::file("read", path))?;
        return Ok(Lines::new(file, path));
    }
    if std::io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note(format_args!("type {what_to_type}, one query a line; {end} ends"));
    }
    Ok(Lines::new(std::io::stdin(), Path::new("standard input")))
}

/// The items of a list in an argument, such as `4,2,1` or `(4, 2, 1)`.
pub fn list_items(argument: &str) -> Result<Vec<String>, String> {
    let text = text::normalize(argument);
    fields::bare(text.trim().trim_start_matches(['(', '[', '{']).trim_end_matches([')', ']', '}']))
}

/// The sizes that a search covers.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub first: u64,
    pub last: u64,
    pub is_range: bool,
}

/// Reads `N` or `A..B`.
pub fn parse_sizes(argument: &str) -> Result<Sizes, String> {
    let text = text::normalize(argument);
    let Some((first, last)) = text.split_once("..") else {
        let n = number::parse(&text).map_err(|why| format!("{why}; a range is written A..B"))?;
        return Ok(Sizes { first: n, last: n, is_range: false });
    };
    let (first, last) = (number::parse(first)?, number::parse(last.trim_start_matches('='))?);
    if first > last {
        return Err(format!("{} is empty: its first end is above its last", quoted(argument)));
    }
    Ok(Sizes { first, last, is_range: true })
}

#[cfg(test)]
mod tests;
