//! One line of a table, and what can be told from its looks.

use super::error::{Error, Fault};
use super::fields::is_separator;
use super::names::is_among;
use super::text::{decode, normalize};

/// One line of the input as text, or several that were joined.
#[derive(Clone)]
pub struct Row {
    /// The number of its first line, from 1.
    pub line: u64,
    /// The text as it was decoded.
    pub raw: String,
    /// The text with plain characters in place of their lookalikes.
    pub text: String,
    /// The cells, if the line's own format tells them.
    pub cells: Option<Vec<String>>,
}

/// How many fields of a line are mostly digits, and how many are not.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    /// The fields that are mostly digits.
    pub numbers: usize,
    /// The other fields.
    pub words: usize,
}

impl Row {
    /// Makes a row of a line's bytes, or fails if they are not text.
    pub fn decode(line: u64, bytes: &[u8]) -> Result<Row, Error> {
        let raw = decode(bytes).map_err(|fault| fault.at(line))?;
        Ok(Row { line, text: normalize(&raw), raw, cells: None })
    }

    /// Replaces both forms of the text.
    pub fn rewrite(&mut self, text: String) {
        self.raw.clone_from(&text);
        self.text = text;
    }

    /// Adds the next line to this row, after a line break.
    pub fn append(&mut self, next: &Row) {
        self.raw.extend(["\n", &next.raw]);
        self.text.extend(["\n", &next.text]);
    }

    /// The error for a fault on this row's line.
    pub fn error(&self, fault: Fault) -> Error {
        fault.at(self.line)
    }

    /// The row as a message quotes it.
    pub fn shown(&self) -> String {
        self.raw.trim().to_owned()
    }

    /// From the first cell that is not empty.
    pub fn content(&self) -> &str {
        self.text.trim_start_matches(|letter| is_separator(letter) || letter == '"')
    }

    fn fields(&self) -> impl Iterator<Item = &str> {
        self.text
            .split(|letter| is_separator(letter) || letter == '"')
            .filter(|field| !field.is_empty())
    }

    /// Whether the first field, in lower case, is in a list of words that are parted by spaces.
    pub fn starts_with_word(&self, list: &str) -> bool {
        self.fields().next().is_some_and(|word| {
            is_among(word.trim_matches(['*', ':']).to_lowercase().as_str(), list)
        })
    }

    /// Whether the row starts with a number, or with a mark for a missing one.
    pub fn starts_like_number(&self) -> bool {
        let unsigned = self.content().trim_start_matches(['+', '-', '.', '\'', '(', '[', '=', '$']);
        unsigned.starts_with(|letter: char| {
            letter.is_numeric() || (letter == '#' && !self.heads_row_numbers())
        }) || self.starts_with_word("nan na n/a null none inf")
    }

    /// Whether it is a header whose first name is `#`.
    pub fn heads_row_numbers(&self) -> bool {
        let after_hash =
            self.content().strip_prefix('#').map(|rest| rest.trim_start_matches([' ', '"']));
        after_hash.is_some_and(|rest| rest.starts_with([',', ';', '|', '\t']))
            && !self.fields().any(|field| field.parse::<u64>().is_ok())
    }

    /// Whether it counts the rows above, as `(2 rows)` does.
    pub fn is_tally(&self) -> bool {
        let noun = self.fields().nth(1).map(|word| word.trim_end_matches([')', ']', '.']));
        noun.is_some_and(|noun| is_among(noun, "row rows records lines networks graphs results"))
    }

    /// Counts the row's numbers and words.
    pub fn shape(&self) -> Shape {
        let numbers = self.fields().filter(|field| is_mostly_digits(field)).count();
        Shape { numbers, words: self.fields().count() - numbers }
    }
}

impl Shape {
    /// Whether a line of this shape could be a row like `model` with one field mistyped.
    pub fn resembles(self, model: Shape) -> bool {
        self.numbers >= model.numbers.saturating_sub(1).clamp(1, 2) && self.words <= model.words + 1
    }
}

/// Whether it is a number, or a mistyped one.
pub fn is_mostly_digits(field: &str) -> bool {
    let count = |test: fn(&char) -> bool| field.chars().filter(test).count();
    let digits = count(char::is_ascii_digit);
    digits > 0 && digits >= count(|letter| letter.is_alphabetic())
}
