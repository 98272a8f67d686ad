//! The fields of a plain line, which has no header to tell its delimiter.

use std::ops::Range;

use super::error::{Fault, fault};
use super::number::{ambiguous_grouping, is_grouping};
use super::text::{NO_BREAK_SPACE, normalize};

/// Brackets that nest deeper count as not closed, which keeps the reading of a line linear.
const MAX_DEPTH: u32 = 8;

/// The full-width bracket is here since delimited cells are split before they are normalized.
pub const OPENERS: [char; 4] = ['(', '[', '{', '（'];
pub const CLOSERS: [char; 4] = [')', ']', '}', '）'];

/// A field, and the separators between it and the one before.
struct Field<'a> {
    before: &'a str,
    text: String,
}

/// Whether a character can part two fields.
pub fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | ';' | '|')
}

/// Whether `text` starts a comment. A spreadsheet's error values look like one, but are bad cells.
pub fn starts_comment(text: &str) -> bool {
    let Some(after_hash) = text.strip_prefix('#') else { return false };
    // A spreadsheet fills a cell with # if its column is too narrow for the number.
    let is_filled = after_hash.starts_with('#')
        && after_hash.trim_start_matches('#').starts_with([',', ';', '\t']);
    // In any language an error value is in capitals, as `#REF!`, `#NAME?`, `#N/A` and `#NV` are.
    let mut words = after_hash.split(|letter| is_separator(letter) || "\"#".contains(letter));
    let word = words.next().unwrap_or_default();
    let is_error_value = word.contains(char::is_uppercase)
        && !word.contains(char::is_lowercase)
        && (word.ends_with(['!', '?']) || word.contains('/') || word == "NV");
    !is_filled && !is_error_value
}

/// A line up to the comment at its end.
pub fn uncommented(line: &str) -> &str {
    if !line.contains('#') {
        return line;
    }
    let indent = line.len() - line.trim_start().len();
    let mut is_quoted = false;
    for (at, mark) in line.match_indices(['"', '#']) {
        let before = &line[indent..at];
        if mark == "\"" {
            is_quoted = !is_quoted;
        } else if !is_quoted
            // A run of # is judged at its start.
            && !before.ends_with('#')
            && starts_comment(&line[at..])
            && !is_in_label(before, &line[at + 1..])
        {
            return &line[..at];
        }
    }
    line
}

/// Whether the `#` between these texts belongs to a label such as `#1` or `run #1`.
fn is_in_label(before: &str, after: &str) -> bool {
    // A line that is all comment does not get here.
    let Some(last) = before.chars().rfind(|&letter| letter != ' ') else { return true };
    after.starts_with(char::is_numeric) && !last.is_numeric() && !CLOSERS.contains(&last)
}

/// The length of the bracket that opens the text, with those inside it. `None` if it does not close.
pub fn bracket_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (index, letter) in text.char_indices() {
        match letter {
            _ if OPENERS.contains(&letter) => depth += 1,
            _ if depth == 0 => return None,
            _ if CLOSERS.contains(&letter) => depth -= 1,
            _ => {}
        }
        if depth > MAX_DEPTH {
            return None;
        }
        if depth == 0 {
            return Some(index + letter.len_utf8());
        }
    }
    None
}

/// What a bracket holds, given the bracket with both its ends.
pub fn inside_bracket(bracket: &str) -> &str {
    let mut letters = bracket.chars();
    letters.next();
    letters.next_back();
    letters.as_str()
}

/// A cell without spaces, quotes, and Markdown's marks of bold, italics or code.
pub fn undecorated(cell: String) -> String {
    let is_bare = cell.starts_with(char::is_alphanumeric)
        && cell.ends_with(|last: char| last.is_ascii_graphic());
    if is_bare && cell.is_ascii() {
        return cell;
    }
    let normal = normalize(&cell);
    let mut cell = normal.trim();
    for mark in ["\"", "'", "**", "__", "*", "_", "`"] {
        cell =
            cell.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark)).unwrap_or(cell).trim();
    }
    cell.to_owned()
}

pub fn open_quote() -> Fault {
    fault!("a quote is not closed")
}

/// The fields of a text. Quotes and brackets hold one together.
fn split(
    mut text: &str,
    parts_fields: impl Fn(char) -> bool + Copy,
) -> Result<Vec<Field<'_>>, Fault> {
    let mut fields = Vec::new();
    loop {
        let start = text.trim_start_matches(parts_fields);
        if start.is_empty() {
            return Ok(fields);
        }
        let mut length = 0;
        if let Some(inside) = start.strip_prefix('"') {
            length = inside.find('"').ok_or_else(open_quote)? + 2;
        }
        while let Some(letter) = start[length..].chars().next()
            && !parts_fields(letter)
        {
            let bracket =
                if OPENERS.contains(&letter) { bracket_length(&start[length..]) } else { None };
            length += bracket.unwrap_or(letter.len_utf8());
        }
        let before = if fields.is_empty() { "" } else { &text[..text.len() - start.len()] };
        fields.push(Field { before, text: undecorated(start[..length].to_owned()) });
        text = &start[length..];
    }
}

/// The cells between white space, without a comma or a semicolon at their end.
pub fn words(text: &str) -> Result<Vec<String>, Fault> {
    fn word(Field { mut text, .. }: Field<'_>) -> String {
        text.truncate(text.trim_end_matches([',', ';']).len());
        undecorated(text)
    }
    // Papers set a space in `C (64; 1, 14)`. Without the semicolon, it may be a label and a list.
    let text = if text.contains(';') { &text.replace("C (", "C(") } else { text };
    Ok(split(text, char::is_whitespace)?.into_iter().map(word).collect())
}

/// The phrases between runs of at least so many spaces, each with the characters of the line that it takes.
pub fn phrases(line: &str, least_gap: usize) -> impl Iterator<Item = (String, Range<usize>)> {
    let mut found: Vec<(Range<usize>, Range<usize>)> = Vec::new();
    for (index, (at, letter)) in line.char_indices().enumerate() {
        match found.last_mut() {
            _ if letter == ' ' => {}
            Some((bytes, place)) if index - place.end < least_gap => {
                bytes.end = at + letter.len_utf8();
                place.end = index + 1;
            }
            _ => found.push((at..at + letter.len_utf8(), index..index + 1)),
        }
    }
    found.into_iter().map(|(bytes, place)| (undecorated(line[bytes].to_owned()), place))
}

/// The fields between any separators and up to a comment, unless the separators leave a doubt.
pub fn fields(text: &str) -> Result<Vec<String>, Fault> {
    let all = split(uncommented(text), is_separator)?;
    // Between semicolons or tabs, a tight comma is part of a number, as European spreadsheets write.
    let has_decimal_commas = all.iter().any(|field| field.before.contains([';', '\t']));
    let mut fields: Vec<Field<'_>> = Vec::new();
    for field in all {
        if field.before.matches([',', ';']).count() > 1 {
            return Err(fault!("a field between two others is empty"));
        }
        match fields.last_mut() {
            Some(previous) if has_decimal_commas && field.before == "," => {
                previous.text.extend([",", &field.text]);
            }
            _ => fields.push(field),
        }
    }
    for mark in [",", " ", NO_BREAK_SPACE.encode_utf8(&mut [0; 4])] {
        refuse_grouping(&fields, mark)?;
    }
    Ok(fields.into_iter().map(|field| field.text).collect())
}

/// Refuses fields that could as well be the groups of one number. `100,317` alone is two numbers,
/// but not beside another kind of separator, and nobody writes a number as `000`.
fn refuse_grouping(fields: &[Field<'_>], mark: &str) -> Result<(), Fault> {
    let is_other_kind = |field: &Field<'_>| match mark {
        " " => field.before.contains([',', ';', '\t']),
        _ => field.before != mark,
    };
    let has_other_kind = fields.iter().skip(1).any(is_other_kind);
    for run in fields.chunk_by(|_, next| next.before == mark) {
        let groups: Vec<&str> = run.iter().map(|field| field.text.as_str()).collect();
        if (has_other_kind && is_grouping(groups.iter().copied())) || has_zero_led_group(&groups) {
            return Err(ambiguous_grouping(&groups.join(mark)));
        }
    }
    Ok(())
}

/// Whether one of the fields, such as the `024` of `1,024`, can only be a group of the one before.
pub fn has_zero_led_group(fields: &[&str]) -> bool {
    fields.windows(2).any(|pair| pair[1].starts_with('0') && is_grouping([pair[0], pair[1]]))
}
