//! Signatures as papers and programs spell them: `C(64;1,14)`, `Cay(64, ±1, ±14)`, `Ci_64(1,14)`,
//! `CirculantGraph[64,{1,14}]`, `nx.circulant_graph(n=64, offsets=[1, 14])`.
//!
//! This file finds them in a text. `name` judges what stands before the bracket, and `call` reads
//! what stands inside it.

mod call;
mod name;

use std::ops::Range;

use super::looks::is_mostly_digits;
use super::plain::{bracket_length, inside_bracket, is_separator, uncommented};
use name::{Name, is_in_name, name_before};
pub use name::{NameKind, direction_in, hints_at_direction};

/// Only so many brackets of a line are tried. Each try may scan the whole line, and no row has that
/// many before its signature.
const MOST_BRACKETS: usize = 32;

/// What stands beside a signature.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    /// Nothing, or a variable that it is assigned to.
    Whole,
    AmongNumbers,
    AmongWords,
}

/// Something in a text that looks like a signature, before its numbers are read.
pub struct Signature<'a> {
    pub kind: NameKind,
    pub setting: Setting,
    /// The name, with a module such as `nx.` before it.
    pub name: &'a str,
    /// The n in the name, if it is there.
    subscript: &'a str,
    /// What the bracket holds, if it closes.
    inside: Option<&'a str>,
}

/// What a line says of networks.
#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Absent,
    /// A signature with no words beside it, which has a usual name or sets its steps apart.
    Alone,
    /// Such a signature among words, or a bare `K(3,3)`, which may be a title.
    Mention,
    /// Any other signature among words, such as the `K(3,3)` of a sentence. It is never read.
    Aside,
}

pub fn presence(text: &str) -> Presence {
    let Some(first) = find_all(text).into_iter().next() else { return Presence::Absent };
    // `MC(64; 1, 8)` and `ring(64, [1, 8])` set their steps apart.
    let sets_steps_apart =
        || first.inside.unwrap_or_default().contains([';', '[', '{']) && first.parse().is_ok();
    match (first.setting, first.kind) {
        (Setting::AmongWords, NameKind::Unusual) if !sets_steps_apart() => Presence::Aside,
        (Setting::AmongWords, _) => Presence::Mention,
        (_, NameKind::Unusual) if !sets_steps_apart() => Presence::Mention,
        _ => Presence::Alone,
    }
}

/// The signature that is the whole of the text, if one is.
pub fn whole(text: &str) -> Option<Signature<'_>> {
    find_all(text).into_iter().find(|signature| signature.setting == Setting::Whole)
}

/// The surest signatures of a line, up to its comment.
pub fn find_all(text: &str) -> Vec<Signature<'_>> {
    let mut found = Vec::new();
    if !text.bytes().any(|byte| matches!(byte, b'(' | b'[' | b'{' | b'=')) {
        return found;
    }
    let text = uncommented(text);
    let mut end = 0;
    for open in memchr::memchr3_iter(b'(', b'[', b'{', text.as_bytes()).take(MOST_BRACKETS) {
        if open >= end
            && let Some((signature, place)) = opening_at(text, open)
        {
            // Only the first signature has its setting looked at, which keeps a long line linear.
            let setting = if found.is_empty() {
                setting(&text[..place.start], &text[place.end..])
            } else {
                Setting::AmongWords
            };
            found.push(Signature { setting, ..signature });
            end = place.end;
        }
    }
    if found.is_empty() && call::is_bare(text) {
        let kind = NameKind::Usual;
        found.push(Signature {
            kind,
            setting: Setting::Whole,
            name: "",
            subscript: "",
            inside: Some(text),
        });
    }
    let surest = found.iter().map(|signature| signature.kind).max();
    found.retain(|signature| Some(signature.kind) == surest);
    found
}

fn setting(before: &str, after: &str) -> Setting {
    let variable = before.trim().trim_end_matches(['=', ':', '<', '-']).trim();
    let is_assigned = before.contains(['=', '<']) && variable.chars().all(is_in_name);
    let before = if is_assigned { "" } else { before };
    let mut fields = [before, after]
        .into_iter()
        .flat_map(str::split_ascii_whitespace)
        .flat_map(|word| word.split(is_separator));
    let is_word = |field: &str| field.contains(char::is_alphabetic) && !is_mostly_digits(field);
    let is_operand = is_operation(after.chars()) || is_operation(before.chars().rev());
    if before.trim().is_empty() && after.trim().is_empty() {
        Setting::Whole
    } else if is_operand || fields.any(is_word) {
        Setting::AmongWords
    } else {
        Setting::AmongNumbers
    }
}

/// Whether an operator and an operand stand beside a signature, which make another graph of it, as in
/// `C(13;1,5)^2` and `K2 □ C(13;1,5)`. The letters lead away from the signature.
fn is_operation(letters: impl Iterator<Item = char>) -> bool {
    let mut letters = letters.filter(|&letter| letter != ' ');
    letters.next().is_some_and(|first| "^*+□⊗∪".contains(first))
        && letters.next().is_some_and(char::is_alphanumeric)
}

/// Whether a digit comes first, after any sign, bracket, R's `c(` or the `Z_` of a group.
fn starts_with_digit(text: &str) -> bool {
    text.trim_start_matches(['±', '+', '-', '{', '[', '(', 'c', 'Z', 'ℤ', '_', ' '])
        .starts_with(|letter: char| letter.is_ascii_digit())
}

/// The signature whose bracket opens at this byte, if it is one, and the bytes that it takes.
fn opening_at(text: &str, open: usize) -> Option<(Signature<'_>, Range<usize>)> {
    let Name { place, kind, is_plain, subscript } = name_before(text, open)?;
    let length = bracket_length(&text[open..]);
    let end = length.map_or(text.len(), |length| open + length);
    let is_closed = length.is_some();
    let inside =
        if is_closed { inside_bracket(&text[open..end]).trim() } else { &text[open + 1..] };
    // C(N; 1, s) in a title is no signature, and nor is a citation such as Table (1, 2).
    let has_n = starts_with_digit(inside) || call::has_keyword_for_n(inside);
    // A bracket that starts with 1 is a list of steps, as in gens(1, 5).
    let has_step =
        !subscript.is_empty() || (inside.contains(is_separator) && !inside.starts_with("1,"));
    let is_attached = !text[place.end..open].contains(' ') || is_plain || inside.contains(';');
    if !has_n || !(kind == NameKind::C || (has_step && is_attached)) {
        return None;
    }
    let inside = if is_closed { Some(inside) } else { None };
    let name = &text[place.clone()];
    Some((Signature { kind, setting: Setting::Whole, name, subscript, inside }, place.start..end))
}
