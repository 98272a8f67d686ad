//! Signatures as papers and programs spell them: `C(64;1,14)`, `Cay(64, ±1, ±14)`, `Ci_64(1,14)`,
//! `CirculantGraph[64,{1,14}]`, `nx.circulant_graph(n=64, offsets=[1, 14])`.

use std::ops::Range;

use super::error::Fault;
use super::names::{self, Role, is_among};
use super::number::{self, ambiguous_grouping, is_grouping};
use super::plain::{bracket_length, is_separator, starts_comment};
use super::steps::{Spelled, Step};
use crate::circulant::Direction;
use crate::wording::quoted;

/// Names that are a circulant's even with a space before the bracket, or with n right after them.
/// The second is a Cyrillic letter.
const PLAIN_NAMES: &str = "c с ci cay circ circulant circulantgraph";

/// How surely a name means a circulant. Of several signatures in a line, only the surest count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    /// Such as `Petersen` or `K`, which is most likely another graph.
    Unusual,
    /// Such as `Cay`, `DL` or `circulant_graph`.
    Usual,
    /// `C` before a round bracket.
    C,
}

/// Something in a text that looks like a signature, before its numbers are read.
pub struct Signature<'a> {
    /// The bytes of the text that it takes.
    place: Range<usize>,
    pub kind: Name,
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
    /// A usual signature with no words beside it.
    Alone,
    /// A usual signature among words, or an unusual one with none.
    Mention,
    /// An unusual signature among words, such as the `K(3,3)` of a sentence. It is never read.
    Aside,
}

pub fn presence(text: &str) -> Presence {
    let found = find_all(text);
    let Some(first) = found.first() else { return Presence::Absent };
    match (first.kind, first.has_words_beside(text)) {
        (Name::Unusual, true) => Presence::Aside,
        (Name::Unusual, false) | (_, true) => Presence::Mention,
        (_, false) => Presence::Alone,
    }
}

/// The signature that is the whole of the text, if one is.
pub fn whole(text: &str) -> Option<Signature<'_>> {
    let signature = find_all(text).into_iter().next()?;
    let is_whole = is_assignment(&text[..signature.place.start])
        && text[signature.place.end..].trim().is_empty();
    if is_whole { Some(signature) } else { None }
}

/// Whether the text before a signature is nothing, or a variable's name and `=`.
fn is_assignment(before: &str) -> bool {
    let variable = before.trim().trim_end_matches(['=', ':', '<', '-']);
    before.trim().is_empty()
        || (before.contains(['=', '<']) && variable.trim().chars().all(is_in_name))
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn without_comment(text: &str) -> &str {
    match text.find('#') {
        Some(at) if starts_comment(&text[at..]) && text[at + 1..].starts_with([' ', '#']) => {
            &text[..at]
        }
        _ => text,
    }
}

/// The surest signatures of a line, up to its comment.
pub fn find_all(text: &str) -> Vec<Signature<'_>> {
    let text = without_comment(text);
    let mut found: Vec<Signature<'_>> = Vec::new();
    for (open, _) in text.match_indices(['(', '[', '{']) {
        if found.last().is_none_or(|last| last.place.end <= open) {
            found.extend(opening_at(text, open));
        }
    }
    if found.is_empty() && text.contains('=') {
        // The keywords may also stand bare, as in `n=21, offsets=[1, 6]`.
        let (positional, keywords) = arguments(text);
        let has = |is_wanted: fn(Role) -> bool| {
            keywords
                .iter()
                .any(|(key, value)| is_wanted(names::role(key)) && starts_with_digit(value))
        };
        if positional.is_empty() && has(|role| role == Role::Nodes) && has(Role::holds_steps) {
            found.push(Signature {
                place: 0..text.len(),
                kind: Name::Usual,
                name: "",
                subscript: "",
                inside: Some(text),
            });
        }
    }
    let surest = found.iter().map(|signature| signature.kind).max();
    found.retain(|signature| Some(signature.kind) == surest);
    found
}

fn starts_with_digit(text: &str) -> bool {
    text.trim_start_matches(['±', '+', '-', '{', '[', '(', 'c', ' '])
        .starts_with(|letter: char| letter.is_ascii_digit())
}

/// The signature whose bracket opens at this byte, if it is one.
fn opening_at(text: &str, open: usize) -> Option<Signature<'_>> {
    // The name is a word, then a tail that may hold a subscript, then the bracket.
    let before = text[..open].trim_end_matches(' ');
    let stem =
        before.trim_end_matches(|letter: char| letter.is_ascii_digit() || "_{} ".contains(letter));
    let word_start =
        stem.trim_end_matches(|letter: char| letter.is_alphabetic() || letter == '_').len();
    let word = stem[word_start..].to_lowercase();
    let tail = &before[stem.len()..];
    // The brace of C_{64} opens no list, and C_n(1, 5) is a family.
    if word.is_empty()
        || before.ends_with('_')
        || word.ends_with("_n")
        || tail.contains('{') != tail.contains('}')
    {
        return None;
    }
    let is_plain = is_among(&word, PLAIN_NAMES) && !text[..word_start].ends_with(char::is_numeric);
    let start = start_of_name(text, word_start);
    let name = &text[start..stem.len()];
    let kind = if is_plain && word.chars().count() == 1 && text[open..].starts_with('(') {
        Name::C
    } else if is_plain || is_among(&word, "g dl") || name.to_lowercase().contains("circulant") {
        Name::Usual
    } else {
        Name::Unusual
    };
    let has_subscript = is_plain || tail.starts_with('_');
    let subscript =
        if has_subscript { tail.trim_matches(|letter: char| !letter.is_ascii_digit()) } else { "" };

    let length = bracket_length(&text[open..]);
    let end = length.map_or(text.len(), |length| open + length);
    let held = text[open + 1..end].trim_end_matches([')', ']', '}']);
    let inside = if length.is_some() { text[open + 1..end - 1].trim() } else { held };
    // The group of a Cayley graph stands for its order.
    let inside =
        inside.strip_prefix(['Z', 'ℤ']).map_or(inside, |order| order.trim_start_matches('_'));
    // C(N; 1, s) in a title is no signature, and nor is a citation such as Table (1, 2).
    let is_n =
        |(key, value): &(&str, &str)| names::role(key) == Role::Nodes && starts_with_digit(value);
    let has_n = starts_with_digit(inside) || arguments(inside).1.iter().any(is_n);
    let has_step =
        !subscript.is_empty() || (inside.contains(is_separator) && !inside.starts_with("1,"));
    let is_attached = !text[stem.len()..open].contains(' ') || is_plain || inside.contains(';');
    if !has_n || !(kind == Name::C || (has_step && is_attached)) {
        return None;
    }
    Some(Signature { place: start..end, kind, name, subscript, inside: length.map(|_| inside) })
}

/// Where a name starts, with its modules, and with a word before it that gives the direction.
fn start_of_name(text: &str, word_start: usize) -> usize {
    let mut start = word_start;
    while let Some(module) =
        text[..start].strip_suffix('.').or_else(|| text[..start].strip_suffix("::"))
        && module.ends_with(char::is_alphabetic)
    {
        start = module.trim_end_matches(is_in_name).len();
    }
    let before = text[..start].trim_end();
    let word_before = before.trim_end_matches(char::is_alphabetic).len();
    if direction_in(&before[word_before..]).is_some() { word_before } else { start }
}

/// The direction that a name or a keyword's value speaks of.
fn direction_in(text: &str) -> Option<Direction> {
    let text = text.to_lowercase();
    if text.contains("undirected") {
        Some(Direction::Undirected)
    } else if ["directed", "digraph", "dicirculant"].iter().any(|word| text.contains(word)) {
        Some(Direction::Directed)
    } else {
        None
    }
}

/// The arguments of a call that have no keyword, and then each keyword with its value.
fn arguments(inside: &str) -> (&str, Vec<(&str, &str)>) {
    let mut pieces: Vec<&str> = inside.split('=').flat_map(|piece| piece.split("->")).collect();
    // Each piece but the last is a value, and then the next keyword.
    let mut keys = Vec::new();
    for index in 1..pieces.len() {
        let piece = pieces[index - 1].trim_end();
        let (value, key) = piece.split_at(piece.trim_end_matches(is_in_name).len());
        pieces[index - 1] = value;
        keys.push(key);
    }
    let mut values = pieces.into_iter().map(|piece| piece.trim_matches(is_separator));
    (values.next().unwrap_or_default(), keys.into_iter().zip(values).collect())
}

impl Signature<'_> {
    /// Whether the line that it is from has any word besides it.
    pub fn has_words_beside(&self, text: &str) -> bool {
        let has_words = |text: &str| {
            text.split(is_separator).any(|field| {
                field.contains(char::is_alphabetic) && !super::lines::is_mostly_digits(field)
            })
        };
        let before = &text[..self.place.start];
        (has_words(before) && !is_assignment(before))
            || has_words(&without_comment(text)[self.place.end..])
    }

    /// Reads the number of nodes, the steps, and the direction if the call states it.
    pub fn parse(&self) -> Result<Spelled, Fault> {
        let inside =
            self.inside.ok_or_else(|| Fault::new("the signature has no closing bracket"))?;
        let (positional, keywords) =
            if inside.contains(['=', '>']) { arguments(inside) } else { (inside, Vec::new()) };
        let (mut n, steps) = if self.subscript.is_empty() {
            n_and_steps(positional)?
        } else {
            (self.subscript, positional)
        };
        let mut steps = Step::list(steps)?;
        let mut direction = direction_in(self.name);
        for (key, value) in keywords {
            let role = names::role(key);
            if let Some(meaning) = direction_in(key) {
                let role = if meaning.is_directed() { Role::Directed } else { Role::Undirected };
                direction = Some(role.direction(value)?);
            } else if let Some(stated) = direction_in(value) {
                direction = Some(stated);
            } else if role == Role::Nodes && n.is_empty() {
                n = value;
            } else if role.holds_steps() || (steps.is_empty() && value.starts_with(['[', '{'])) {
                steps.extend(Step::list(value)?);
            } else if matches!(role, Role::Unknown | Role::Nodes) && starts_with_digit(value) {
                return Err(Fault::new(format!(
                    "it is not clear what the keyword {} means here",
                    quoted(key)
                )));
            }
        }
        Ok(Spelled { n: number::parse(n.trim_matches(['{', '}', ' ']))?, steps, direction })
    }
}

/// Parts n from the steps. It refuses `C(12,345, 1, 14)` and `C(1,024,1,14)`, whose n may go on
/// after the first separator.
fn n_and_steps(inside: &str) -> Result<(&str, &str), Fault> {
    if let Some(parts) = inside.split_once(';') {
        return Ok(parts);
    }
    let Some((n, steps)) = inside.split_once(is_separator) else { return Ok((inside, "")) };
    let mark = &inside[n.len()..inside.len() - steps.len()];
    let (next, later) = steps.split_at(steps.find(is_separator).unwrap_or(steps.len()));
    let changes_separator =
        later.starts_with(", ") || !(later.is_empty() || later.starts_with(mark));
    if is_grouping([n, next]) && (next.starts_with('0') || changes_separator) {
        return Err(ambiguous_grouping(&format!("{n}{mark}{next}")));
    }
    Ok((n, steps))
}
