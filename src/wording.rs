//! Small pieces of the sentences that messages, explanations and pictures are made of.

use std::fmt::Display;
use std::time::Duration;

/// A number with its noun, in the singular or the plural: "1 box", "2 boxes".
pub fn count(number: impl Into<u128>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number if noun.ends_with(['s', 'x']) => format!("{number} {noun}es"),
        number => format!("{number} {noun}s"),
    }
}

/// A range by its ends, or by its one number: "4 to 7", "4".
pub fn range(first: u64, last: u64) -> String {
    if first == last { first.to_string() } else { format!("{first} to {last}") }
}

/// The items as text, with the separator between each two.
pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// A user's text for a message: in quotes, short, and with no control characters.
pub fn quoted(text: &str) -> String {
    /// More characters would show more of the text, and bury the rest of the message.
    const LONGEST: usize = 60;
    let printable = |letter: char| match letter {
        '\t' => ' ',
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    let shown: String = text.chars().take(LONGEST).map(printable).collect();
    let ellipsis = if text.chars().nth(LONGEST).is_some() { "..." } else { "" };
    format!("'{shown}{ellipsis}'")
}

/// A long time in its largest unit, rounded: "40 seconds", "3 days".
pub fn rough_time(time: Duration) -> String {
    const MINUTE: u64 = 60;
    const HOUR: u64 = 60 * MINUTE;
    const DAY: u64 = 24 * HOUR;
    const YEAR: u64 = 365 * DAY;

    let seconds = time.as_secs();
    if seconds >= 1_000_000 * YEAR {
        return "a million years or more".to_owned();
    }
    for (unit, name) in [(YEAR, "year"), (DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")] {
        // Below two of a unit, rounding would be off by up to a third.
        if seconds >= 2 * unit {
            return count((seconds + unit / 2) / unit, name);
        }
    }
    count(seconds, "second")
}
