//! The lines of an input, in bounded memory, and what can be told from the looks of one.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use super::error::{Error, Fault, Reach};
use super::json;
use super::names::is_among;
use super::plain::is_separator;
use super::text::{Text, normalize};

/// The most bytes of a line, of a quoted cell over several lines, and of a JSON object.
pub const LONGEST_LINE: usize = 1 << 20;

/// Each read flushes the answers so far, so a large one saves system calls on both sides.
const READ_SIZE: usize = 1 << 16;

/// What programs write in place of a number.
const MISSING_MARKS: &str = "nan na n/a null none inf";

/// One line of the input, or several that belong together.
#[derive(Clone)]
pub struct Line {
    /// The number of its first line, from 1.
    pub number: u64,
    /// The text as it was written.
    pub raw: String,
    /// The text with plain characters in place of their lookalikes.
    pub text: String,
    /// The keys and the values, if it is a JSON object. Its text is then the values.
    pub object: Option<json::Object>,
}

/// Hands out the lines of a source. It reads only when no whole line is left.
pub struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    /// How many line ends have been passed.
    count: u64,
    /// A JSON object has been met, so what stands between two objects is skipped.
    is_json: bool,
    /// Lines that were read ahead, and come before the source.
    pub unread: VecDeque<Line>,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        let source =
            BufReader::with_capacity(READ_SIZE, Box::new(Text::new(source)) as Box<dyn Read>);
        Lines { source, count: 0, is_json: false, unread: VecDeque::new() }
    }

    /// The next line or JSON object, or `None` at the end.
    pub fn next(&mut self) -> Result<Option<Line>, Error> {
        if let Some(line) = self.unread.pop_front() {
            return Ok(Some(line));
        }
        if self.is_json && json::skip_to_object(&mut self.source, &mut self.count)? {
            return json::read_object(&mut self.source, &mut self.count).map(Some);
        }
        let mut bytes = Vec::new();
        if self.source.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        if !self.is_json && json::starts_object(&bytes) {
            self.is_json = true;
            let rest = std::mem::replace(&mut self.source, BufReader::new(Box::new(io::empty())));
            self.source =
                BufReader::with_capacity(READ_SIZE, Box::new(Cursor::new(bytes).chain(rest)));
            return self.next();
        }
        self.count += 1;
        bytes.pop_if(|byte| *byte == b'\n');
        let fault = if bytes.contains(&0) || bytes.starts_with(b"PK\x03\x04") {
            "this is not text, but a spreadsheet, an archive, or UTF-16 without a byte-order mark; save it as CSV in UTF-8"
        } else if bytes.len() > LONGEST_LINE {
            "the line is longer than the limit of 1 MiB"
        } else {
            return Ok(Some(Line::new(self.count, String::from_utf8_lossy(&bytes).into_owned())));
        };
        Err(Fault::new(fault).reaching(Reach::RestOfFile).at(self.count))
    }

    /// Takes a whole line straight from the buffer, if `parse` finds one at its start. `parse` gives
    /// the line's value, and its length with its line end.
    #[inline]
    pub fn take_parsed<T>(
        &mut self,
        parse: impl Fn(&[u8]) -> Option<(T, usize)>,
    ) -> Option<(u64, T)> {
        let (value, length) = parse(self.source.buffer())?;
        self.source.consume(length);
        self.count += 1;
        Some((self.count, value))
    }
}

/// How many fields of a line are mostly digits, and how many are not.
#[derive(Clone, Copy)]
pub struct Shape {
    pub numbers: usize,
    pub words: usize,
}

impl Line {
    pub fn new(number: u64, raw: String) -> Self {
        Line { number, text: normalize(&raw), raw, object: None }
    }

    /// The line as a message quotes it.
    pub fn quoted(&self) -> String {
        crate::wording::quoted(self.raw.trim())
    }

    /// The text from the first cell that is not empty.
    pub fn content(&self) -> &str {
        self.text.trim_start_matches(is_between_fields)
    }

    fn fields(&self) -> impl Iterator<Item = &str> {
        self.text.split(is_between_fields).filter(|field| !field.is_empty())
    }

    /// Whether the first field, in lower case, is in a list of words that are parted by spaces.
    pub fn starts_with_word(&self, list: &str) -> bool {
        let first = self.fields().next().unwrap_or_default().trim_matches(['*', ':']);
        list.split(' ').any(|word| word.eq_ignore_ascii_case(first))
    }

    /// Whether it starts with a number, or with a mark for a missing one such as `NaN` or `#N/A`.
    pub fn starts_like_number(&self) -> bool {
        let unsigned = self.content().trim_start_matches(['+', '-', '.', '\'', '(', '[', '=', '$']);
        // A superscript starts a footnote. It is also what a Russian `№` is in Windows-1252.
        (unsigned.starts_with(char::is_numeric) && !unsigned.starts_with(['¹', '²', '³']))
            || (unsigned.starts_with('#')
                && !unsigned.starts_with("# ")
                && !self.heads_row_numbers())
            || (self.starts_with_word(MISSING_MARKS) && !self.goes_on_with_word())
    }

    /// Whether a space and a word follow its first field, as in `3 colourings` or `None has`.
    pub fn goes_on_with_word(&self) -> bool {
        let word = self.content().split(' ').nth(1).unwrap_or_default();
        !word.is_empty()
            && word.chars().all(char::is_alphabetic)
            && !is_among(&word.to_lowercase(), MISSING_MARKS)
    }

    /// Whether it is a header whose first name is `#`.
    pub fn heads_row_numbers(&self) -> bool {
        let Some(after_hash) = self.content().strip_prefix('#') else { return false };
        after_hash.trim_start_matches([' ', '"']).starts_with([',', ';', '|', '\t'])
            && !self.fields().any(|field| field.parse::<u64>().is_ok())
    }

    /// Whether it counts the rows above, as `(2 rows)` does.
    pub fn is_tally(&self) -> bool {
        let noun = self.fields().nth(1).unwrap_or_default().trim_end_matches([')', ']', '.']);
        is_among(noun, "row rows records lines networks graphs results")
    }

    pub fn shape(&self) -> Shape {
        let numbers = self
            .fields()
            .filter(|field| is_mostly_digits(field) && !is_numbered_name(field))
            .count();
        Shape { numbers, words: self.fields().count() - numbers }
    }
}

fn is_between_fields(letter: char) -> bool {
    is_separator(letter) || letter == '"'
}

/// `V1` is such a name, but `l1` and `O1` are mistyped numbers.
fn is_numbered_name(field: &str) -> bool {
    let number = field.strip_prefix(|first: char| first.is_alphabetic() && !"lIoO".contains(first));
    number.is_some_and(|number| number.parse::<u8>().is_ok())
}

/// Whether it is a number, or a mistyped one.
pub fn is_mostly_digits(field: &str) -> bool {
    let digits = field.chars().filter(char::is_ascii_digit).count();
    digits > 0 && digits >= field.chars().filter(|letter| letter.is_alphabetic()).count()
}
