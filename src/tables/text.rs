//! A line's bytes into text, and text into the plain characters that the other layers know.

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1252};

/// Stands for every kind of space that may be meant to group digits.
pub const NO_BREAK_SPACE: char = '\u{a0}';

/// UTF-8, or else a legacy code page, of which only digits and separators need to come out right.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err("this is a spreadsheet or an archive, not text; save it as CSV".into());
    }
    if bytes.contains(&0) {
        return Err("it holds NUL bytes: the input is binary, UTF-32, or UTF-16 without a \
                    byte-order mark; save it as UTF-8"
            .into());
    }
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(text.to_owned());
    }
    // Full-width digits and commas in a Chinese or Japanese code page.
    let east_asian =
        [GBK, SHIFT_JIS].into_iter().map(|page| page.decode_without_bom_handling(bytes).0);
    let mut plain = east_asian.filter(|text| normalize(text).is_ascii());
    Ok(plain
        .next()
        .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
        .into_owned())
}

/// Maps full-width and typographic forms to ASCII, and drops what is invisible.
pub fn normalize(text: &str) -> String {
    let plain = |letter: char| match letter {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(letter) - 0xfee0),
        '\u{3000}' => Some(' '),
        '\u{2007}' | '\u{2009}' | '\u{202f}' => Some(NO_BREAK_SPACE),
        '、' | '､' => Some(','),
        '。' => Some('.'),
        '“' | '”' | '„' => Some('"'),
        '‘' | '’' => Some('\''),
        '−' | '–' => Some('-'),
        '×' => Some('*'),
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        _ => Some(letter),
    };
    text.chars().filter_map(plain).collect()
}
