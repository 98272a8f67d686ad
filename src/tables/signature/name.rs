//! The name of a signature: where it starts, how surely it means a circulant, and its direction.

use std::ops::Range;

use crate::circulant::Direction;
use crate::tables::dialect::DELIMITERS;
use crate::tables::names::is_among;

/// Names that are a circulant's even with a space before the bracket, or with n right after them.
/// The second is a Cyrillic letter.
const PLAIN_NAMES: &str = "c с ci cay circ circulant circulantgraph";

/// Words that make a network directed.
const DIRECTED: [&str; 4] = ["directed", "oriented", "digraph", "dicirculant"];

/// Words that only earn a note. Other languages deny a word in too many ways to be sure of it.
const PERHAPS_DIRECTED: [&str; 8] = [
    "tournament",
    "gerichtet",
    "orienté",
    r"orient\'e",
    "dirigid",
    "ориентированн",
    "орграф",
    "有向",
];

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

/// The name before a bracket. In `nx.C_{64}(1,14)` it is `nx.C`, with the subscript `64`.
pub struct Name<'a> {
    pub place: Range<usize>,
    pub kind: NameKind,
    /// Its last word is one of the `PLAIN_NAMES`.
    pub is_plain: bool,
    pub subscript: &'a str,
}

/// The name of the bracket that opens at this byte, if it has one.
pub fn name_before(text: &str, open: usize) -> Option<Name<'_>> {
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
    direction_by(&searchable(text)?, &DIRECTED)
}

/// Whether a text may be about directed networks.
pub fn hints_at_direction(text: &str) -> bool {
    let Some(text) = searchable(text) else { return false };
    let parts_words = |letter| DELIMITERS.contains(&letter) || matches!(letter, ' ' | '"');
    direction_by(&text, &DIRECTED) == Some(Direction::Directed)
        || direction_by(&text, &PERHAPS_DIRECTED) == Some(Direction::Directed)
        || text.split(parts_words).any(|word| word == "dir")
}

/// The text in lower case, unless it cannot hold a word for a direction.
fn searchable(text: &str) -> Option<String> {
    // Every row is asked. Each of the words in ASCII has an r, and few rows do.
    if text.is_ascii() && !text.bytes().any(|byte| byte.eq_ignore_ascii_case(&b'r')) {
        return None;
    }
    Some(text.to_lowercase())
}

/// Directed if a text in lower case has one of the words, and undirected if it denies that word.
fn direction_by(text: &str, words: &[&str]) -> Option<Direction> {
    let start = words.iter().find_map(|word| text.find(word))?;
    let before = text[..start].trim_end_matches(['-', '_', ' ']);
    let last_word =
        before.rsplit(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    // A prefix may follow other letters, as in `isUndirected`, but `run directed` denies nothing.
    let has_prefix =
        ["un", "non", "not", "bi"].iter().any(|prefix| text[..start].ends_with(prefix));
    let is_denied = has_prefix || is_among(last_word, "un non not bi no nicht не");
    Some(if is_denied { Direction::Undirected } else { Direction::Directed })
}

pub fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}
