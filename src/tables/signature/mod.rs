//! Signatures as papers and programs spell them: `C(64;1,14)`, `Cay(64, ±1, ±14)`, `Ci_64(1,14)`,
//! `CirculantGraph[64,{1,14}]`, `nx.circulant_graph(n=64, offsets=[1, 14])`.

use std::ops::Range;

use super::error::{Fault, fault};
use super::looks::is_mostly_digits;
use super::names::{self, Role, is_among};
use super::number::{self, ambiguous_grouping, is_grouping};
use super::plain::{bracket_length, inside_bracket, is_separator};
use super::steps::{Spelled, Step};
use crate::circulant::Direction;
use crate::wording::quoted;

/// Names that are a circulant's even with a space before the bracket, or with n right after them.
/// The second is a Cyrillic letter.
const PLAIN_NAMES: &str = "c с ci cay circ circulant circulantgraph";

/// Only so many brackets of a line are tried. Each try may scan the whole line, and no row has that
/// many before its signature.
const MOST_BRACKETS: usize = 32;

/// How surely a name means a circulant. Of several signatures in a line, only the surest count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameKind {
    /// Such as `Petersen` or `K`, which is most likely another graph.
    Unusual,
    /// Such as `Cay`, `DL` or `circulant_graph`.
    Usual,
    /// `C` before a round bracket. The published data sets write this, while a `G(8,8)` in the same
    /// row may be any graph.
    C,
}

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
pub fn find_all(mut text: &str) -> Vec<Signature<'_>> {
    let mut found = Vec::new();
    if !text.bytes().any(|byte| b"([{=".contains(&byte)) {
        return found;
    }
    if let Some((before, after)) = text.split_once('#')
        && after.starts_with([' ', '#'])
    {
        text = before;
    }
    let mut end = 0;
    for (open, _) in text.match_indices(['(', '[', '{']).take(MOST_BRACKETS) {
        if open >= end
            && let Some((signature, place)) = opening_at(text, open)
        {
            // Only a lone signature has its setting looked at, which keeps a long line linear.
            let setting = if found.is_empty() {
                setting(&text[..place.start], &text[place.end..])
            } else {
                Setting::AmongWords
            };
            found.push(Signature { setting, ..signature });
            end = place.end;
        }
    }
    if found.is_empty() && stated_n(text).is_some() {
        // The keywords may also stand bare, as in `n=21, offsets=[1, 6]`.
        let Call { positional, keywords } = Call::new(text);
        // One number will not do: `steps=2` may be their count, and `s=14` may imply the step 1.
        let is_steps = |&(key, value): &(&str, &str)| {
            let role = names::role(key);
            let is_list = role.holds_steps() && value.parse::<u64>().is_err();
            starts_with_digit(value) && (is_list || role == Role::Step(1))
        };
        if positional.is_empty() && keywords.iter().any(is_steps) {
            let kind = NameKind::Usual;
            return vec![Signature {
                kind,
                setting: Setting::Whole,
                name: "",
                subscript: "",
                inside: Some(text),
            }];
        }
    }
    let surest = found.iter().map(|signature| signature.kind).max();
    found.retain(|signature| Some(signature.kind) == surest);
    found
}

fn setting(before: &str, after: &str) -> Setting {
    let variable = before.trim().trim_end_matches(['=', ':', '<', '-']).trim();
    let is_assigned = before.contains(['=', '<']) && variable.chars().all(is_in_name);
    let before = if is_assigned { "" } else { before };
    let mut fields = before.split(is_separator).chain(after.split(is_separator));
    let is_word = |field: &str| field.contains(char::is_alphabetic) && !is_mostly_digits(field);
    // `C(13;1,5)^2` and `C(13;1,5)*K2` are other graphs.
    let is_operand =
        after.strip_prefix(['^', '*']).is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    if before.trim().is_empty() && after.trim().is_empty() {
        Setting::Whole
    } else if is_operand || fields.any(is_word) {
        Setting::AmongWords
    } else {
        Setting::AmongNumbers
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn starts_with_digit(text: &str) -> bool {
    text.trim_start_matches(['±', '+', '-', '{', '[', '(', 'c', ' '])
        .starts_with(|letter: char| letter.is_ascii_digit())
}

/// The name before a bracket. In `nx.C_{64}(1,14)` it is `nx.C`, with the subscript `64`.
struct Name<'a> {
    place: Range<usize>,
    kind: NameKind,
    /// Its last word is one of the `PLAIN_NAMES`.
    is_plain: bool,
    subscript: &'a str,
}

/// The name of the bracket that opens at this byte, if it has one.
fn name_before(text: &str, open: usize) -> Option<Name<'_>> {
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
    let has_subscript = is_plain || tail.starts_with('_');
    // The 13 of `G13(5,2)` is a part of the name, which is then no usual one.
    let is_numbered = !has_subscript && tail.parse::<u64>().is_ok();
    let place =
        start_of_name(text, word_start)..if is_numbered { before.len() } else { stem.len() };
    let kind = if is_plain && word.chars().count() == 1 && text[open..].starts_with('(') {
        NameKind::C
    } else if is_plain
        || (is_among(&word, "g dl") && !is_numbered)
        || text[place.clone()].to_lowercase().contains("circulant")
    {
        NameKind::Usual
    } else {
        NameKind::Unusual
    };
    let subscript =
        if has_subscript { tail.trim_matches(|letter: char| !letter.is_ascii_digit()) } else { "" };
    Some(Name { place, kind, is_plain, subscript })
}

/// The signature whose bracket opens at this byte, if it is one, and the bytes that it takes.
fn opening_at(text: &str, open: usize) -> Option<(Signature<'_>, Range<usize>)> {
    let Name { place, kind, is_plain, subscript } = name_before(text, open)?;
    let length = bracket_length(&text[open..]);
    let end = length.map_or(text.len(), |length| open + length);
    let is_closed = length.is_some();
    let inside =
        if is_closed { inside_bracket(&text[open..end]).trim() } else { &text[open + 1..] };
    // The group of a Cayley graph stands for its order.
    let inside =
        inside.strip_prefix(['Z', 'ℤ']).map_or(inside, |order| order.trim_start_matches('_'));
    // C(N; 1, s) in a title is no signature, and nor is a citation such as Table (1, 2).
    let has_n = starts_with_digit(inside) || stated_n(inside).is_some();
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
    let word_before =
        before.trim_end_matches(|last: char| last.is_alphabetic() || last == '-').len();
    if direction_in(&before[word_before..]).is_some() { word_before } else { start }
}

/// The direction that a name or a keyword's value speaks of.
pub fn direction_in(text: &str) -> Option<Direction> {
    // Most names are as short as `C`, and no word for a direction is.
    if text.len() < "digraph".len() {
        return None;
    }
    let text = text.to_lowercase();
    let words = ["directed", "oriented", "digraph", "dicirculant"];
    let start = words.iter().find_map(|word| text.find(word))?;
    let before = text[..start].trim_end_matches(['-', '_', ' ']);
    let is_denied = ["un", "non", "not", "bi"].iter().any(|prefix| before.ends_with(prefix));
    Some(if is_denied { Direction::Undirected } else { Direction::Directed })
}

/// The value of a keyword for n, as in `Sets for n = 50`.
fn stated_n(text: &str) -> Option<&str> {
    let is_n =
        |&(key, value): &(&str, &str)| starts_with_digit(value) && names::role(key) == Role::Nodes;
    let (_, value) = Call::new(text).keywords.into_iter().find(is_n)?;
    value.split(is_separator).next()
}

/// The arguments of a call, such as `21, offsets=[1, 6]`.
struct Call<'a> {
    /// All that comes before the first keyword.
    positional: &'a str,
    /// Each key with its value.
    keywords: Vec<(&'a str, &'a str)>,
}

impl<'a> Call<'a> {
    /// Takes the keywords off from the end. A key is the word before an `=` or Mathematica's `->`.
    fn new(arguments: &'a str) -> Self {
        if !arguments.contains(['=', '>']) {
            return Call { positional: arguments, keywords: Vec::new() };
        }
        let mut pieces = arguments.rsplit('=').flat_map(|piece| piece.rsplit("->"));
        let mut value = pieces.next().unwrap_or_default();
        let mut keywords = Vec::new();
        for piece in pieces.map(str::trim_end) {
            let (earlier_value, key) = piece.split_at(piece.trim_end_matches(is_in_name).len());
            keywords.push((key, value.trim_matches(is_separator)));
            value = earlier_value;
        }
        keywords.reverse();
        Call { positional: value.trim_matches(is_separator), keywords }
    }
}

impl Signature<'_> {
    /// Reads the number of nodes, the steps, and the direction if the call states it.
    pub fn parse(&self) -> Result<Spelled, Fault> {
        let inside = self.inside.ok_or_else(|| fault!("the signature has no closing bracket"))?;
        let (inside, last_word) = without_direction(inside);
        let Call { positional, keywords } = Call::new(inside);
        let step_roles = keywords.iter().map(|(key, _)| names::role(key));
        let step_roles: Vec<Role> = step_roles.filter(|role| role.holds_steps()).collect();
        if step_roles.len() > 1 && step_roles.iter().any(|role| !matches!(role, Role::Step(_))) {
            return Err(fault!("it is not clear which keyword gives the steps"));
        }
        // In C2_64(1,14) and C_2(64;1,14), the 2 is no part of n.
        let has_two_subscripts =
            self.subscript.contains('_') && !is_grouping(self.subscript.split('_'));
        let has_n_twice =
            !self.subscript.is_empty() && positional.contains(';') && positional.contains(',');
        if has_two_subscripts || has_n_twice {
            return Err(fault!("it is not clear which number of the signature is n"));
        }
        let (mut n, steps) = if self.subscript.is_empty() {
            n_and_steps(positional)?
        } else {
            (self.subscript, positional)
        };
        let mut steps = Step::list(steps)?;
        let mut direction = last_word.or(direction_in(self.name));
        let mut figures = Vec::new();
        for (key, value) in keywords {
            let role = names::role(key);
            if let Some(meaning) = direction_in(key) {
                let role = if meaning.is_directed() { Role::Directed } else { Role::Undirected };
                direction = Some(role.direction(value)?);
            } else if let Some(stated) = direction_in(value)
                && !starts_with_digit(value)
            {
                direction = Some(stated);
            } else if role == Role::Nodes && n.is_empty() {
                n = value;
            } else if role.holds_steps() || (steps.is_empty() && value.starts_with(['[', '{'])) {
                steps.extend(Step::list(value)?);
            } else if let Role::Figure(figure) = role {
                figures.push((figure, value.to_owned()));
            } else if matches!(role, Role::Unknown | Role::Nodes) && starts_with_digit(value) {
                return Err(fault!("it is not clear what the keyword {} means here", quoted(key)));
            }
        }
        let n = number::parse(n.trim_matches(['{', '}', ' ']))?;
        Ok(Spelled { n, steps, direction, figures })
    }
}

/// Takes off a last argument that only gives the direction, as in `13, [1, 5], nx.DiGraph`.
fn without_direction(arguments: &str) -> (&str, Option<Direction>) {
    if let Some((earlier, last)) = arguments.rsplit_once(is_separator)
        && let Some(direction) = direction_in(last)
        && !last.contains(['=', '>'])
        && !earlier.trim_end().ends_with(['=', '>'])
    {
        return (earlier, Some(direction));
    }
    (arguments, None)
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
