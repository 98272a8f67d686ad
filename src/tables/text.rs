//! Bytes into text, for every reader of a file, and text into the plain characters that the other
//! layers know.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::rc::Rc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Stands for every kind of space that may be meant to group digits.
pub(super) const NO_BREAK_SPACE: char = '\u{a0}';

/// The encoding is guessed from at most this many bytes. More would be slow, and seldom surer.
const SAMPLE_BYTES: usize = 1024;

/// The detector takes a country's domain as a hint, and Bosnia's means "Cyrillic or Latin letters".
/// With no hint it takes a lone `диаметр` for Hebrew, and `±` for Latvian. The price is Chinese GBK.
const HINT: &[u8] = b"ba";

/// The text of a source in UTF-8, marked UTF-16 or a legacy code page, as UTF-8 with LF for each line
/// end. It never waits for more than the end of the present line.
pub(crate) struct Text<'a> {
    source: Box<dyn Read + 'a>,
    /// The source is a decoder by now. Before that, all was ASCII, which needs none.
    is_decoded: bool,
    follows_return: bool,
    /// The legacy code page, once one has been guessed. A reader that has given this text
    /// away to a buffer keeps a share of it.
    pub(super) code_page: Rc<Cell<Option<&'static Encoding>>>,
}

impl<'a> Text<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        Text {
            source: Box::new(source),
            is_decoded: false,
            follows_return: false,
            code_page: Rc::default(),
        }
    }

    fn read_decoded(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        if self.is_decoded || buffer[..count].is_ascii() {
            return Ok(count);
        }
        let mut start = buffer[..count].to_vec();
        let first = start.iter().position(|byte| !byte.is_ascii()).expect("a byte is not ASCII");
        let mut rest = BufReader::new(std::mem::replace(&mut self.source, Box::new(io::empty())));
        if !start[first..].contains(&b'\n') {
            rest.by_ref().take(SAMPLE_BYTES as u64).read_until(b'\n', &mut start)?;
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&start[..start.len().min(first + SAMPLE_BYTES)], false);
        let guess = detector.guess(Some(HINT), Utf8Detection::Allow);
        if guess != UTF_8 && Encoding::for_bom(&start).is_none() {
            self.code_page.set(Some(guess));
        }

        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(guess)).bom_override(true);
        self.source = Box::new(decoder.build(Cursor::new(start).chain(rest)));
        self.is_decoded = true;
        self.source.read(buffer)
    }
}

impl Read for Text<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.read_decoded(buffer)?;
            let mut kept = 0;
            let mut start = 0;
            while start < count {
                if std::mem::take(&mut self.follows_return) && buffer[start] == b'\n' {
                    start += 1;
                }
                let next_return = memchr::memchr(b'\r', &buffer[start..count]);
                let end = next_return.map_or(count, |at| start + at + 1);
                buffer.copy_within(start..end, kept);
                kept += end - start;
                start = end;
                if next_return.is_some() {
                    buffer[kept - 1] = b'\n';
                    self.follows_return = true;
                }
            }
            // If all that came was the LF of a CRLF, 0 would mean the end.
            if kept > 0 || count == 0 {
                return Ok(kept);
            }
        }
    }
}

/// Maps full-width and typographic forms to ASCII, and drops what is invisible.
pub(super) fn normalize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\u{1a}') {
        return text.into();
    }
    let mut normal = String::new();
    let mut in_subscript = false;
    for letter in text.chars() {
        // C₆₄ becomes C_64. After a digit, as in 101₂, a subscript stays what it is: no part of a number.
        if ('₀'..='₉').contains(&letter) && (in_subscript || !normal.ends_with(char::is_numeric))
        {
            if !in_subscript {
                normal.push('_');
            }
            normal.extend(char::from_digit(u32::from(letter) - u32::from('₀'), 10));
            in_subscript = true;
        } else {
            normal.extend(plain_form(letter));
            in_subscript = false;
        }
    }
    normal.into()
}

/// `None` for a character that shows nothing.
fn plain_form(letter: char) -> Option<char> {
    Some(match letter {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(letter) - 0xfee0)?,
        '\u{3000}' => ' ',
        '\u{2007}' | '\u{2009}' | '\u{202f}' => NO_BREAK_SPACE,
        '、' | '､' => ',',
        '。' => '.',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '−' | '–' => '-',
        '×' => '*',
        '│' | '┃' | '┆' | '║' => '|',
        '⟨' => '(',
        '⟩' => ')',
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => return None,
        _ => letter,
    })
}
