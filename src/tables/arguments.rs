//! Networks, lists, ranges and times in arguments.

use std::time::Duration;

use super::error::{Fault, fault};
use super::steps::{GraphOptions, Spelled};
use super::{latex, number, plain, signature, text};
use crate::circulant::Circulant;
use crate::circulant::Grid;
use crate::search::Part;
use crate::wording::quoted;

impl GraphOptions {
    /// The network that command-line arguments spell.
    pub fn parse(self, arguments: &[String]) -> Result<Circulant, Fault> {
        let mut text = text::normalize(&arguments.join(" ")).into_owned();
        if text.contains(['\\', '$', '^'])
            && !text.starts_with(|first: char| first.is_ascii_digit())
        {
            text = latex::without_markup(&text);
        }
        let spelled = if let Some(signature) = signature::whole(&text) {
            signature.parse()?
        } else if !signature::find_all(&text).is_empty() {
            return Err(fault!("{} holds more than a signature", quoted(&text)));
        } else if arguments.len() == 1 {
            Spelled::from_fields(&plain::fields(&text)?, number::parse)?
        } else {
            let field = |argument: &String| {
                text::normalize(argument.trim_end_matches([',', ';'])).into_owned()
            };
            Spelled::from_fields(&arguments.iter().map(field).collect::<Vec<_>>(), number::parse)?
        };
        spelled.network(self)
    }
}

/// The items of a list in an argument, such as `4,2,1` or `(4, 2, 1)`.
fn list_items(argument: &str) -> Result<Vec<String>, Fault> {
    let text = text::normalize(argument);
    plain::fields(text.trim().trim_start_matches(['(', '[', '{']).trim_end_matches([')', ']', '}']))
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
        "middle" => Err(fault!("{piles} piles have no middle; give a slot from 1 to {piles}")),
        _ => match number::parse(item) {
            Ok(slot) if (1..=piles).contains(&slot) => Ok(slot),
            _ => {
                Err(fault!("{} is no slot; give 1 to {piles}, top, middle or bottom", quoted(item)))
            }
        },
    };
    list_items(list)?.iter().map(slot).collect()
}

/// The sizes that a search covers.
#[derive(Clone, Copy)]
pub struct Sizes {
    /// The least size.
    pub first: u64,
    /// The greatest size.
    pub last: u64,
    /// Whether they were written as a range, even of one size.
    pub is_range: bool,
}

/// Reads `N` or `A..B`.
pub fn parse_sizes(argument: &str) -> Result<Sizes, Fault> {
    let text = text::normalize(argument);
    let Some((first, last)) = text.split_once("..") else {
        let n = number::parse(&text).map_err(|why| fault!("{why}; a range is written A..B"))?;
        return Ok(Sizes { first: n, last: n, is_range: false });
    };
    let first = number::parse(first)?;
    let last = number::parse(last.trim_start_matches('='))?;
    if first > last {
        return Err(fault!("{} is empty: its first end is above its last", quoted(argument)));
    }
    Ok(Sizes { first, last, is_range: true })
}

/// Reads `ROWSxCOLUMNS`.
pub fn parse_grid(argument: &str) -> Result<Grid, Fault> {
    if let Some((rows, columns)) = text::normalize(argument).split_once(['x', 'X', '*'])
        && let (Ok(rows), Ok(columns)) = (number::parse(rows.trim()), number::parse(columns.trim()))
        && let Ok(grid) = Grid::new(rows, columns)
    {
        return Ok(grid);
    }
    Err(fault!(
        "{} is no grid; give its rows and columns, each from 1 to 16384, such as 16x16",
        quoted(argument)
    ))
}

/// Reads `I/N`.
pub fn parse_part(argument: &str) -> Result<Part, Fault> {
    if let Some((index, count)) = text::normalize(argument).split_once('/')
        && let (Ok(index), Ok(count)) = (number::parse(index), number::parse(count))
        && let Ok(part) = Part::new(index, count)
    {
        return Ok(part);
    }
    Err(fault!(
        "{} is no part; give I/N with I from 1 to N and N up to 10^6, such as 3/16",
        quoted(argument)
    ))
}

/// Reads a time to the nearest millisecond: seconds, or a number with `ms`, `s`, `m` or `h`.
pub fn parse_seconds(argument: &str) -> Result<Duration, Fault> {
    const MILLIS_OF_UNITS: [(&str, f64); 5] =
        [("ms", 1.0), ("s", 1e3), ("m", 6e4), ("h", 3.6e6), ("", 1e3)];
    let text = text::normalize(argument);
    let with_unit = |(name, millis)| Some((text.trim().strip_suffix(name)?.trim(), millis));
    let (amount, unit) =
        MILLIS_OF_UNITS.into_iter().find_map(with_unit).expect("every text ends in nothing");
    let value = match number::parse(amount) {
        Ok(whole) => Some(whole as f64),
        // 1,500 may be one and a half, or a thousand times as much.
        Err(_) if number::is_grouping(amount.split(',')) => None,
        Err(_) => amount.replace(',', ".").parse().ok(),
    };
    match value.map(|value| (value * unit).round()) {
        Some(millis @ 1.0..=1e12) => Ok(Duration::from_millis(millis as u64)),
        _ => Err(fault!(
            "{} is no time; give seconds from 0.001 to 10^9, such as 10 or 0.5, or minutes or hours as 5m or 2h",
            quoted(argument)
        )),
    }
}
