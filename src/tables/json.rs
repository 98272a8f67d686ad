//! JSON objects as rows: one on each line, or an array of them in any layout.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Read};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::error::{Error, Fault};
use super::lines::{LONGEST_LINE, Line};
use super::text::normalize;

/// An object's keys, and its values as cells.
pub type Object = BTreeMap<String, String>;

/// Whether a line starts an object, perhaps inside an array.
pub fn starts_object(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    let inside = line.strip_prefix(b"[").unwrap_or(line).trim_ascii_start();
    matches!(inside.strip_prefix(b"{").map(<[u8]>::trim_ascii_start), Some([] | [b'"', ..]))
}

/// Skips white space and an array's own marks, and tells whether an object follows.
pub fn skip_to_object(source: &mut impl BufRead, line_ends: &mut u64) -> io::Result<bool> {
    loop {
        match source.fill_buf()?.first() {
            Some(b'\n') => *line_ends += 1,
            Some(b' ' | b'\t' | b'[' | b',' | b']') => {}
            next => return Ok(next == Some(&b'{')),
        }
        source.consume(1);
    }
}

/// Reads one object, and nothing after its closing brace.
pub fn read_object(source: &mut impl BufRead, line_ends: &mut u64) -> Result<Line, Error> {
    let number = *line_ends + 1;
    let counted = CountLineEnds { source: source.by_ref().take(LONGEST_LINE as u64), line_ends };
    let parsed = BTreeMap::<String, Box<RawValue>>::deserialize(
        &mut serde_json::Deserializer::from_reader(counted),
    );
    let entries = match parsed {
        Ok(entries) => entries,
        Err(error) if error.is_io() => return Err(io::Error::from(error).into()),
        Err(error) => {
            source.skip_until(b'\n')?;
            *line_ends += 1;
            // The parser counts lines from the start of the object, which would only mislead.
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            let what = if *line_ends == number {
                "this is".to_owned()
            } else {
                format!("the text up to line {line_ends} is")
            };
            return Err(Fault::new(format!("{what} not a JSON object of at most 1 MiB: {cause}"))
                .at(number));
        }
    };
    let object: Object = entries.into_iter().map(|(key, value)| (key, cell(value.get()))).collect();
    let line = Line::new(number, crate::wording::joined(object.values(), "\t"));
    Ok(Line { object: Some(object), ..line })
}

/// A value as a cell. A number keeps its digits, since a double would round them.
fn cell(value: &str) -> String {
    if let Ok(text) = serde_json::from_str::<String>(value) {
        return normalize(&text);
    }
    // Nested objects and lists of sentences hold no query.
    let holds_words = value.contains('"') && value.contains(char::is_alphabetic);
    if value == "null" || holds_words { String::new() } else { normalize(&value.replace('"', "")) }
}

struct CountLineEnds<'a, R> {
    source: R,
    line_ends: &'a mut u64,
}

impl<R: Read> Read for CountLineEnds<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        *self.line_ends += buffer[..count].iter().filter(|&&byte| byte == b'\n').count() as u64;
        Ok(count)
    }
}
