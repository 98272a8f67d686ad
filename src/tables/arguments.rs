//! Lists and ranges in arguments.

use super::error::Fault;
use super::{fields, number, text};

/// The items of a list in an argument, such as `4,2,1` or `(4, 2, 1)`.
fn list_items(argument: &str) -> Result<Vec<String>, Fault> {
    let text = text::normalize(argument);
    fields::bare(text.trim().trim_start_matches(['(', '[', '{']).trim_end_matches([')', ']', '}']))
}

/// A list of numbers.
pub fn parse_list(list: &str) -> Result<Vec<u64>, Fault> {
    list_items(list)?.iter().map(|item| number::parse(item)).collect()
}

/// A list of slots for so many piles, by number or by name.
pub fn parse_slots(list: &str, piles: u64) -> Result<Vec<u64>, Fault> {
    let slot = |item: &String| match item.to_lowercase().as_str() {
        "top" => Ok(1),
        "bottom" => Ok(piles),
        "middle" if piles % 2 == 1 => Ok(piles.div_ceil(2)),
        "middle" => Err(Fault::NoMiddle(piles)),
        _ => number::parse(item)
            .ok()
            .filter(|slot| (1..=piles).contains(slot))
            .ok_or_else(|| Fault::Slot { text: item.clone(), piles }),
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
pub fn parse_sizes(argument: &str) -> Result<Sizes, Fault> {
    let text = text::normalize(argument);
    let Some((first, last)) = text.split_once("..") else {
        let n = number::parse(&text).map_err(|why| Fault::Size(why.into()))?;
        return Ok(Sizes { first: n, last: n, is_range: false });
    };
    let (first, last) = (number::parse(first)?, number::parse(last.trim_start_matches('='))?);
    if first > last {
        return Err(Fault::EmptyRange(argument.into()));
    }
    Ok(Sizes { first, last, is_range: true })
}
