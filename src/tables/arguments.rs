//! Lists and ranges in arguments.

use std::time::Duration;

use super::error::Fault;
use super::{fields, number, text};
use crate::search::Part;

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
    /// The least number of nodes.
    pub first: u64,
    /// The greatest number of nodes.
    pub last: u64,
    /// Whether the sizes were written as a range, even one of a single size.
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

/// Reads `I/N`.
pub fn parse_part(argument: &str) -> Result<Part, Fault> {
    let read =
        |(index, count)| Part::new(number::parse(index).ok()?, number::parse(count).ok()?).ok();
    text::normalize(argument)
        .split_once('/')
        .and_then(read)
        .ok_or_else(|| Fault::Part(argument.into()))
}

/// Reads a time to the nearest millisecond: seconds, or a number with `ms`, `s`, `m` or `h`.
pub fn parse_seconds(argument: &str) -> Result<Duration, Fault> {
    let text = text::normalize(argument);
    let units = [("ms", 1.0), ("s", 1e3), ("m", 6e4), ("h", 3.6e6), ("", 1e3)];
    let (amount, unit) = units
        .into_iter()
        .find_map(|(name, unit)| Some((text.trim().strip_suffix(name)?, unit)))
        .expect("every text ends in nothing");
    let value = match number::parse(amount) {
        Ok(whole) => Some(whole as f64),
        Err(Fault::Grouping(_)) if amount.contains(',') => None,
        Err(_) => amount.trim().replace(',', ".").parse().ok(),
    };
    let millis =
        value.map(|value| (value * unit).round()).filter(|millis| (1.0..=1e12).contains(millis));
    millis
        .map(|millis| Duration::from_millis(millis as u64))
        .ok_or_else(|| Fault::Seconds(argument.into()))
}
