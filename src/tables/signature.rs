//! Signatures as papers and data sets spell them: `C(64;1,14)`, `C(64, ±1, ±14)`, `C_64(1,14)`.

use std::ops::Range;

use super::fields::{self, starts_comment};
use super::number;

/// Where the signatures of a line stand, up to its comment. One that is not closed takes the rest.
pub fn find_all(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_comment = |&index: &usize| {
        starts_comment(&text[index..]) && text[index + 1..].starts_with([' ', '#'])
    };
    let end = text
        .match_indices('#')
        .map(|(index, _)| index)
        .next()
        .filter(is_comment)
        .unwrap_or(text.len());
    // The Cyrillic letter looks the same, and Russian tables use it.
    text[..end].match_indices(['C', 'c', 'С']).filter_map(move |(start, letter)| {
        if text[..start].ends_with(char::is_alphanumeric) {
            return None;
        }
        let is_subscript = |letter: char| letter.is_ascii_digit() || "_{} ".contains(letter);
        let inside =
            text[start + letter.len()..end].trim_start_matches(is_subscript).strip_prefix('(')?;
        // C(N; 1, s) in a title is no signature.
        let first = inside.trim_start().trim_start_matches(['±', '+', '-']);
        first
            .starts_with(|letter: char| letter.is_ascii_digit())
            .then(|| start..inside.find(')').map_or(end, |close| end - inside.len() + close + 1))
    })
}

/// The number of nodes, then the steps.
pub fn parse(signature: &str) -> Result<Vec<u64>, String> {
    let (name, inside) = signature.split_once('(').unwrap_or_default();
    let inside = inside.strip_suffix(')').ok_or("the signature has no closing bracket")?;
    let inside = inside.replace(['±', '{', '}', '[', ']'], "");
    let subscript = name.trim_matches(|letter: char| !letter.is_ascii_digit());
    let (n, steps) = match inside.split_once(';') {
        _ if !subscript.is_empty() => (subscript, &*inside),
        Some(parts) => parts,
        None => return numbers(&inside),
    };
    Ok([vec![number::parse(n)?], numbers(&steps.replace(';', ", "))?].concat())
}

/// A list with no header.
pub fn numbers(text: &str) -> Result<Vec<u64>, String> {
    fields::bare(text)?.iter().map(|field| number::parse(field)).collect()
}
