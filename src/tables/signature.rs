//! Signatures as papers and programs spell them: `C(64;1,14)`, `Cay(64, ±1, ±14)`, `Ci_64(1,14)`,
//! `CirculantGraph[64,{1,14}]`.

use std::ops::Range;

use super::error::Fault;
use super::fields::{bracket_length, is_separator, starts_comment};
use super::names::is_among;
use super::number::{self, is_grouping};
use super::steps::{Spelled, Step};

/// Names that are a circulant's even with a space before the bracket, or with n right after them.
const OWN_NAMES: &str = "c с ci cay circ circulant circulantgraph";

/// Something in a text that looks like a signature, before its numbers are read.
pub struct Signature<'a> {
    /// The bytes of the text that it takes.
    pub place: Range<usize>,
    /// Its name is C, or the Cyrillic letter that looks the same.
    pub is_c: bool,
    /// The n in the name, if it is there.
    subscript: &'a str,
    /// What the bracket holds, if it closes.
    inside: Option<&'a str>,
}

/// The signatures of a line, up to its comment. If there is a `C(…)`, no others.
pub fn find_all(text: &str) -> Vec<Signature<'_>> {
    let is_comment =
        |&at: &usize| starts_comment(&text[at..]) && text[at + 1..].starts_with([' ', '#']);
    let text = &text[..text.find('#').filter(is_comment).unwrap_or(text.len())];
    let mut found: Vec<Signature> = Vec::new();
    for (open, _) in text.match_indices(['(', '[', '{']) {
        if found.last().is_none_or(|last| last.place.end <= open) {
            found.extend(opening_at(text, open));
        }
    }
    if found.iter().any(|signature| signature.is_c) {
        found.retain(|signature| signature.is_c);
    }
    found
}

fn opening_at(text: &str, open: usize) -> Option<Signature<'_>> {
    let before = text[..open].trim_end_matches(' ');
    let stem =
        before.trim_end_matches(|letter: char| letter.is_ascii_digit() || "_{} ".contains(letter));
    let start = stem.trim_end_matches(|letter: char| letter.is_alphabetic() || letter == '_').len();
    let (name, tail) = (stem[start..].to_lowercase(), &before[stem.len()..]);
    let is_own = is_among(&name, OWN_NAMES) && !text[..start].ends_with(char::is_numeric);
    let is_c = is_own && name.chars().count() == 1 && text[open..].starts_with('(');
    // The brace of C_{64} opens no list, and C_n(1, 5) is a family.
    if name.is_empty()
        || before.ends_with('_')
        || name.ends_with("_n")
        || (tail.contains('{') != tail.contains('}'))
    {
        return None;
    }
    let has_subscript = is_own || tail.starts_with('_');
    let subscript =
        if has_subscript { tail.trim_matches(|letter: char| !letter.is_ascii_digit()) } else { "" };
    let length = bracket_length(&text[open..]);
    let end = length.map_or(text.len(), |length| open + length);
    let held = text[open + 1..end - usize::from(length.is_some())].trim();
    // The group of a Cayley graph stands for its order.
    let held = held.strip_prefix(['Z', 'ℤ']).map_or(held, |order| order.trim_start_matches('_'));
    // C(N; 1, s) in a title is no signature.
    let first = held.trim_start_matches(['±', '+', '-', '{', '[', ' ']);
    let has_step =
        !subscript.is_empty() || (first.contains(is_separator) && !first.starts_with("1,"));
    let is_attached = !text[stem.len()..open].contains(' ') || is_own || held.contains(';');
    let is_signature = first.starts_with(|letter: char| letter.is_ascii_digit())
        && (is_c || (has_step && is_attached));
    is_signature.then(|| Signature {
        place: start..end,
        is_c,
        subscript,
        inside: length.map(|_| held),
    })
}

impl Signature<'_> {
    /// Reads the number of nodes and the steps.
    pub fn parse(&self) -> Result<Spelled, Fault> {
        let inside = self.inside.ok_or(Fault::OpenSignature)?;
        let (n, steps) = match inside.split_once(';') {
            _ if !self.subscript.is_empty() => (self.subscript, inside),
            Some(parts) => parts,
            None => {
                let (n, steps) = inside.split_at(inside.find(is_separator).unwrap_or(inside.len()));
                check_n_is_whole(n, steps)?;
                (n, steps)
            }
        };
        let n = number::parse(n.trim_matches(['{', '}', ' ']))?;
        Ok(Spelled { n, steps: Step::list(steps.trim_start_matches(is_separator))? })
    }
}

/// Refuses `C(12,345, 1, 14)` and `C(1,024,1,14)`, whose n may go on after the first separator.
fn check_n_is_whole(n: &str, rest: &str) -> Result<(), Fault> {
    let Some(mark) = rest.chars().next() else { return Ok(()) };
    let rest = &rest[mark.len_utf8()..];
    let (next, later) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
    let changes_separator =
        later.starts_with(", ") || (!later.is_empty() && !later.starts_with(mark));
    if is_grouping([n, next]) && (next.starts_with('0') || changes_separator) {
        return Err(Fault::Grouping(format!("{n}{mark}{next}")));
    }
    Ok(())
}
