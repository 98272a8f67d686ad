//! A guess of a code page from a few words is often wrong. A note names it where that may matter.

use encoding_rs::WINDOWS_1251;

use super::Records;
use crate::tables::error::{Doubt, Error};
use crate::tables::lines::Line;

impl Records<'_> {
    /// A wrong guess leaves ASCII as it is, so it can only cause an error that quotes other text, or
    /// turn all the rows into a title.
    pub(super) fn note_garbled_error(&mut self, error: &Error) {
        match error {
            Error::Line { line, fault } if !fault.to_string().is_ascii() => {
                self.note_code_page(*line)
            }
            Error::NoQuery { .. } => self.note_code_page(1),
            _ => {}
        }
    }

    /// A garbled word may have named a column, a direction or a total. Of the code pages that the guess
    /// expects, only the Cyrillic one has whole words without ASCII.
    pub(super) fn note_garbled_words(&mut self, line: &Line) {
        let Some(code_page) = self.lines.code_page.get() else { return };
        if code_page != WINDOWS_1251 && line.has_word_without_ascii() {
            self.note_code_page(line.number);
        }
    }

    fn note_code_page(&mut self, line: u64) {
        let Some(code_page) = self.lines.code_page.get() else { return };
        let name = code_page.name();
        let note = format!(
            "the input is not UTF-8, and was taken for {name}; if that is wrong, save it as UTF-8"
        );
        self.notes.add(Doubt::CodePage, line, note);
    }
}
