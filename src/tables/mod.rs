//! The one reader of queries and lists, from bytes up: `lines`, `text`, `fields`, `rows`, and on top
//! `operands` and `graphs`. A file gives the clean file's answers or a message that names the cause.

mod error;
mod fields;
mod graphs;
mod lines;
pub mod number;
mod operands;
mod rows;
mod signature;
mod text;

pub use error::{Error, Note};
pub use graphs::{GraphOptions, Graphs};
pub use operands::Operands;

use crate::wording::quoted;

/// The items of a list in an argument, such as `4,2,1` or `(4, 2, 1)`.
pub fn list_items(argument: &str) -> Result<Vec<String>, String> {
    let text = text::normalize(argument);
    fields::bare(text.trim().trim_start_matches(['(', '[', '{']).trim_end_matches([')', ']', '}']))
}

/// A list of numbers.
pub fn parse_list(list: &str) -> Result<Vec<u64>, String> {
    list_items(list)?.iter().map(|item| number::parse(item)).collect()
}

/// A list of slots for so many piles, by number or by name.
pub fn parse_slots(list: &str, piles: u64) -> Result<Vec<u64>, String> {
    let slot = |item: &String| match item.to_lowercase().as_str() {
        "top" => Ok(1),
        "bottom" => Ok(piles),
        "middle" if piles % 2 == 1 => Ok(piles.div_ceil(2)),
        "middle" => Err(format!("{piles} piles have no middle; give a slot from 1 to {piles}")),
        _ => number::parse(item).ok().filter(|slot| (1..=piles).contains(slot)).ok_or_else(|| {
            format!("{} is no slot; give 1 to {piles}, top, middle or bottom", quoted(item))
        }),
    };
    list_items(list)?.iter().map(slot).collect()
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
