//! JSON objects as rows: one on each line, or an array of them in any layout.

use std::fmt;
use std::io::{self, BufRead, Read};

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use super::error::{Error, fault};
use super::lines::{LONGEST_LINE, Line};
use super::text::normalize;

/// An object as a row with its own header. A key that comes twice is two columns.
#[derive(Clone, Default)]
pub struct Object {
    pub keys: Vec<String>,
    pub cells: Vec<String>,
}

impl<'de> Visitor<'de> for Object {
    type Value = Object;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Object, A::Error> {
        while let Some((key, value)) = entries.next_entry::<String, Box<RawValue>>()? {
            self.keys.push(key);
            self.cells.push(normalize(&cell(value.get())).into_owned());
        }
        Ok(self)
    }
}

/// A value as a cell. A number keeps its digits, since a double would round them.
fn cell(value: &str) -> String {
    if value.starts_with('"')
        && let Ok(text) = serde_json::from_str(value)
    {
        return text;
    }
    if value == "null" { String::new() } else { value.replace('"', "") }
}

/// Whether a line starts an object, perhaps inside an array.
pub fn starts_object(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    let inside = line.strip_prefix(b"[").unwrap_or(line).trim_ascii_start();
    matches!(inside.strip_prefix(b"{").map(<[u8]>::trim_ascii_start), Some([] | [b'"', ..]))
}

/// Reads the object that comes next, if one does, and nothing after its closing brace.
pub fn read_object(source: &mut impl BufRead, line_ends: &mut u64) -> Result<Option<Line>, Error> {
    loop {
        match source.fill_buf()?.first() {
            Some(b'\n') => *line_ends += 1,
            Some(b' ' | b'\t' | b'[' | b',' | b']') => {}
            Some(b'{') => break,
            _ => return Ok(None),
        }
        source.consume(1);
    }
    let number = *line_ends + 1;
    let counted = CountLineEnds { source: source.by_ref().take(LONGEST_LINE as u64), line_ends };
    let parsed = serde_json::Deserializer::from_reader(counted).deserialize_map(Object::default());
    match parsed {
        Ok(object) => {
            let line = Line::new(number, object.cells.join("\t"));
            Ok(Some(Line { object: Some(object), ..line }))
        }
        Err(error) if error.is_io() => Err(io::Error::from(error).into()),
        Err(error) => {
            source.skip_until(b'\n')?;
            *line_ends += 1;
            // The parser counts lines from the start of the object, which would only mislead.
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            let what = if *line_ends == number {
                "this".to_owned()
            } else {
                format!("the text up to line {line_ends}")
            };
            Err(fault!("{what} is not a JSON object of at most 1 MiB: {cause}").at(number))
        }
    }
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
