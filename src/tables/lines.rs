//! The lines of an input, in bounded memory.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::rc::Rc;

use encoding_rs::Encoding;

use super::error::{Error, Reach, fault};
use super::json;
use super::text::{Text, normalize};

/// The most bytes of a line, of a quoted cell over several lines, and of a JSON object.
pub const LONGEST_LINE: usize = 1 << 20;

/// Each read flushes the answers so far, so a large one saves system calls on both sides.
const READ_SIZE: usize = 1 << 16;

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

impl Line {
    pub fn new(number: u64, raw: String) -> Self {
        Line { number, text: normalize(&raw).into_owned(), raw, object: None }
    }

    /// The line as a message quotes it.
    pub fn quoted(&self) -> String {
        crate::wording::quoted(self.raw.trim())
    }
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
    /// The source's legacy code page, once one has been guessed.
    pub code_page: Rc<Cell<Option<&'static Encoding>>>,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        let text = Text::new(source);
        let code_page = text.code_page.clone();
        let source = BufReader::with_capacity(READ_SIZE, Box::new(text) as Box<dyn Read>);
        Lines { source, count: 0, is_json: false, unread: VecDeque::new(), code_page }
    }

    /// The next line or JSON object, or `None` at the end.
    pub fn next(&mut self) -> Result<Option<Line>, Error> {
        if let Some(line) = self.unread.pop_front() {
            return Ok(Some(line));
        }
        if self.is_json
            && let Some(object) = json::read_object(&mut self.source, &mut self.count)?
        {
            return Ok(Some(object));
        }
        // Most lines are shorter than this, and so their buffer need not grow.
        let mut bytes = Vec::with_capacity(64);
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
            fault!(
                "this is not text, but a spreadsheet, an archive, or UTF-16 without a byte-order mark; save it as CSV in UTF-8"
            )
        } else if bytes.len() > LONGEST_LINE {
            fault!("the line is longer than the limit of 1 MiB")
        } else {
            let text = String::from_utf8(bytes).expect("the source has been decoded");
            return Ok(Some(Line::new(self.count, text)));
        };
        Err(fault.reaching(Reach::RestOfFile).at(self.count))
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
