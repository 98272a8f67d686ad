//! A *mention* is a line that may be a network or may be a sentence about one, such as
//! `Best: C(13;1,5)` or `K(3,3)`. It waits like text. The waiting mentions are read again, as rows, if
//! they stand between two rows or right above a signature, if they are many, or if nothing else is a row.

use super::Records;
use crate::tables::header::Header;
use crate::tables::lines::Line;
use crate::tables::number;
use crate::tables::signature::{self, Presence};

/// So many mentions with no header after them are a list of networks, and need wait no longer.
/// More would delay the first answers, and fewer would make networks of a title of two lines.
pub const MENTIONS_OF_A_LIST: usize = 3;

impl Records<'_> {
    /// Whether a mention is a row without waiting. Without a header, it is if earlier mentions were,
    /// or if the first row has a signature. Under a header, it must also show a sign of a row.
    pub(super) fn is_row_without_waiting(&self, line: &Line) -> bool {
        if self.last_taken == Some(line.number) {
            return true;
        }
        let Some(model) = &self.model else { return false };
        let follows_mentions = self.last_taken.is_some();
        let first_has_signature = model.presence != Presence::Absent;
        let Some(header) = &self.header else { return follows_mentions || first_has_signature };
        let is_like_first_row = || !model.is_unlike(line, Presence::Mention, header);
        // The signature has its label in a column beside it: `best so far   C(13;1,5)`.
        if first_has_signature && is_aligned_row(line, header) {
            return true;
        }
        // The rows above have words in the signature's cell too: `ring C(13;1,5)`.
        if follows_mentions && is_like_first_row() {
            return true;
        }
        // One cell is the signature, and one may be spare: `C(13;1,5),2,new`. A whole number is sign
        // enough, and a line without one must be like the first row.
        let cells = header.dialect.split(&line.text).unwrap_or_default();
        first_has_signature
            && cells.len() <= header.width() + 1
            && cells.iter().any(|cell| signature::presence(cell) == Presence::Alone)
            && (cells.iter().any(|cell| number::is_whole(cell)) || is_like_first_row())
    }

    /// The index from which every waiting line is a mention.
    pub(super) fn start_of_last_mentions(&self) -> usize {
        self.waiting.iter().rposition(|text| !self.is_mention(text)).map_or(0, |last| last + 1)
    }

    /// The index of the first waiting mention that is no title of a sure header, if there was no row.
    pub(super) fn mention_for_lack_of_rows(&self) -> Option<usize> {
        if self.has_rows() {
            return None;
        }
        let header_line =
            self.readings.iter().rfind(|header| header.is_sure).map(|header| header.line.number);
        self.waiting
            .iter()
            .position(|text| self.is_mention(text) && Some(text.number) > header_line)
    }

    /// Sorts the waiting lines again from this index, with the mention there as a row.
    pub(super) fn take_mentions(&mut self, first: usize) {
        let number = self.waiting[first].number;
        self.last_taken = Some(number);
        // Words that mean nothing are no header of a sentence.
        self.readings.retain(|header| header.line.number < number && header.known_names() > 0);
        for text in self.waiting.drain(first..).rev() {
            self.again.push_front(text);
        }
    }

    /// Whether a waiting line is a mention, and cannot be a header.
    fn is_mention(&self, line: &Line) -> bool {
        self.presence(line) == Presence::Mention
            && self.readings.iter().all(|header| header.line.number != line.number)
    }
}

/// Whether the line has a wide gap below an aligned header. A sentence has one only after a stop.
fn is_aligned_row(line: &Line, header: &Header) -> bool {
    let text = line.text.trim();
    !header.places.is_empty()
        && text.contains("  ")
        && !text.contains(": ")
        && !text.contains(".  ")
}
