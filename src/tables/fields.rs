//! A line into fields: by one delimiter under a header, or by any separator without one.

use super::error::Fault;
use super::number::is_grouping;
use super::text::NO_BREAK_SPACE;

/// In the order they are tried: a comma may also be a decimal mark, and a space part of a name.
pub const DELIMITERS: [char; 5] = [';', '\t', '|', ',', ' '];

/// Brackets that nest deeper count as not closed, which keeps the reading of a line linear.
const MAX_DEPTH: u32 = 8;

/// Whether a character can part two fields: a space or a delimiter.
pub fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || DELIMITERS.contains(&letter)
}

/// Whether `text` starts a comment. A spreadsheet's error values look like one, but are bad cells.
pub fn starts_comment(text: &str) -> bool {
    const ERROR_VALUES: [&str; 7] =
        ["#N/A", "#VALUE!", "#DIV/0!", "#REF!", "#NUM!", "#NAME?", "#NULL!"];
    let narrow_column =
        text.starts_with("##") && text.trim_start_matches('#').starts_with([',', ';']);
    text.starts_with('#')
        && !narrow_column
        && !ERROR_VALUES.iter().any(|value| text.starts_with(value))
}

/// Takes a field in double quotes off the front. `None` if the quote does not close.
fn take_quoted(text: &str) -> Option<(String, &str)> {
    let (mut field, mut rest) = (String::new(), &text[1..]);
    loop {
        let (part, after) = rest.split_once('"')?;
        field += part;
        match after.strip_prefix('"') {
            Some(after) => rest = after,
            None => return Some((field, after)),
        }
        field.push('"');
    }
}

/// The length of the bracket that opens the text, with those inside it. `None` if it does not close.
pub fn bracket_length(text: &str) -> Option<usize> {
    let mut depth = 0u32;
    for (index, letter) in text.char_indices() {
        match letter {
            '(' | '[' | '{' | '（' => depth += 1,
            _ if depth == 0 => return None,
            ')' | ']' | '}' | '）' => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return Some(index + letter.len_utf8());
        }
        if depth > MAX_DEPTH {
            break;
        }
    }
    None
}

/// Takes one field off the front, up to where it `ends` outside brackets. `None` if its quote does
/// not close.
fn take_field(text: &str, ends: impl Fn(&str) -> bool) -> Option<(String, &str)> {
    let (mut field, rest) =
        if text.starts_with('"') { take_quoted(text)? } else { (String::new(), text) };
    let mut length = 0;
    while let Some(letter) = rest[length..].chars().next().filter(|_| !ends(&rest[length..])) {
        length += bracket_length(&rest[length..]).unwrap_or(letter.len_utf8());
    }
    let (tail, rest) = rest.split_at(length);
    let tail = tail.trim();
    field += tail.strip_prefix('\'').and_then(|tail| tail.strip_suffix('\'')).unwrap_or(tail);
    Some((field.trim().to_owned(), rest))
}

/// The cells between delimiters, where a space stands for any run of white space. A `#` in one of
/// the first `literal_cells` is text. `None` if a quote does not close.
pub fn cells(mut text: &str, delimiter: char, literal_cells: usize) -> Option<Vec<String>> {
    let delimits =
        |letter: char| if delimiter == ' ' { letter.is_whitespace() } else { letter == delimiter };
    let mut cells = Vec::new();
    loop {
        text = text.trim_start_matches(|letter: char| {
            letter.is_whitespace() && (delimiter == ' ' || letter != delimiter)
        });
        let may_comment = cells.len() >= literal_cells;
        let ends =
            |rest: &str| rest.starts_with(delimits) || (may_comment && comment_at(text, rest));
        let (cell, rest) = take_field(text, ends)?;
        if delimiter != ' ' || rest.len() < text.len() {
            cells.push(cell);
        }
        match rest.strip_prefix(delimits) {
            Some(rest) => text = rest,
            None => return Some(cells),
        }
    }
}

/// Whether a comment starts at `rest`, the tail of `text`. A run of `#` is judged at its start.
fn comment_at(text: &str, rest: &str) -> bool {
    !text[..text.len() - rest.len()].ends_with('#') && starts_comment(rest)
}

/// A field without a header, and the separators between it and the one before.
struct Token<'a> {
    before: &'a str,
    text: String,
}

/// The fields of a line that has no header to tell its delimiter.
pub fn bare(mut text: &str) -> Result<Vec<String>, Fault> {
    let mut tokens: Vec<Token> = Vec::new();
    loop {
        let (before, start) =
            text.split_at(text.len() - text.trim_start_matches(is_separator).len());
        if start.is_empty() || starts_comment(start) {
            break;
        }
        if !tokens.is_empty() && before.matches([',', ';']).count() > 1 {
            return Err(Fault::EmptyField);
        }
        let ends = |rest: &str| rest.starts_with(is_separator) || comment_at(start, rest);
        let (field, rest) = take_field(start, ends).ok_or(Fault::OpenQuote)?;
        tokens.push(Token { before: if tokens.is_empty() { "" } else { before }, text: field });
        text = rest;
    }
    // Between semicolons or tabs, a tight comma is part of a number, as European spreadsheets write.
    if tokens.iter().any(|token| token.before.contains([';', '\t'])) {
        tokens.dedup_by(|token, previous| {
            let joins = token.before == ",";
            if joins {
                previous.text.extend([",", &token.text]);
            }
            joins
        });
    }
    check_grouping(&tokens)?;
    Ok(tokens.into_iter().map(|token| token.text).collect())
}

/// Refuses fields that could as well be the groups of one number. `100,317` alone is two numbers,
/// but not beside another kind of separator, and nobody writes a number as `000`.
fn check_grouping(tokens: &[Token]) -> Result<(), Fault> {
    let mixed = |mark: &str| {
        let differs = |token: &Token| match mark {
            " " => token.before.contains([',', ';', '\t']),
            _ => token.before != mark,
        };
        tokens.iter().skip(1).any(differs)
    };
    for mark in [",", " ", &NO_BREAK_SPACE.to_string()] {
        let mixed = mixed(mark);
        for run in tokens.chunk_by(|_, next| next.before == mark) {
            let groups = || run.iter().map(|token| token.text.as_str());
            let zero_led = |pair: &[Token]| {
                pair[1].text.starts_with('0') && is_grouping([&*pair[0].text, &*pair[1].text])
            };
            if (mixed && is_grouping(groups())) || run.windows(2).any(zero_led) {
                return Err(Fault::Grouping(groups().collect::<Vec<_>>().join(mark)));
            }
        }
    }
    Ok(())
}
