//! A line's bytes into text, and text into the plain characters that the other layers know.

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::error::Fault;

/// Stands for every kind of space that may be meant to group digits.
pub const NO_BREAK_SPACE: char = '\u{a0}';

/// UTF-8, or else a legacy code page, of which only digits and separators need to come out right.
pub fn decode(bytes: &[u8]) -> Result<String, Fault> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Fault::Archive);
    }
    if bytes.contains(&0) {
        return Err(Fault::Binary);
    }
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(text.to_owned());
    }
    // Full-width digits and commas in a Chinese or Japanese code page.
    let east_asian =
        [GBK, SHIFT_JIS].into_iter().map(|page| page.decode_without_bom_handling(bytes).0);
    let mut plain = east_asian.filter(|text| normalize(text).is_ascii());
    // Western words have few accented letters in a row, and Cyrillic ones have nothing else.
    let is_cyrillic = bytes.windows(3).any(|run| run.iter().all(|&byte| byte >= 0xc0));
    let page = if is_cyrillic { WINDOWS_1251 } else { WINDOWS_1252 };
    Ok(plain.next().unwrap_or_else(|| page.decode_without_bom_handling(bytes).0).into_owned())
}

/// Maps full-width and typographic forms to ASCII, and drops what is invisible.
pub fn normalize(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii() && byte != 0x1a) {
        return text.to_owned();
    }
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
        '│' | '┃' | '┆' => Some('|'),
        '⟨' => Some('('),
        '⟩' => Some(')'),
        '₀'..='₉' => char::from_digit(u32::from(letter) - u32::from('₀'), 10),
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        _ => Some(letter),
    };
    let (mut normal, mut last) = (String::new(), ' ');
    for letter in text.chars() {
        let is_subscript = |letter: char| ('₀'..='₉').contains(&letter);
        normal.extend((is_subscript(letter) && !is_subscript(last)).then_some('_'));
        normal.extend(plain(letter));
        last = letter;
    }
    normal
}
