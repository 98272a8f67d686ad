//! Which lines are comments, and which comment is a header, as NumPy writes one.

use super::{MAX_TEXT, Records};
use crate::tables::dialect::DELIMITERS;
use crate::tables::error::Doubt;
use crate::tables::header::{self, Header};
use crate::tables::lines::Line;
use crate::tables::names::{self, Role};
use crate::tables::plain::starts_comment;
use crate::tables::signature::Presence;

/// What a comment means for the columns of the row below it.
enum Meaning {
    Nothing,
    Header(Header),
    /// It names columns, but stays a comment for this reason.
    Doubt(&'static str),
}

impl Records<'_> {
    pub(super) fn keep_comment(&mut self, comment: Line) {
        self.comments.truncate(MAX_TEXT - 1);
        self.comments.push(comment);
    }

    /// A `#` starts a comment, unless it is the text of a cell: the name of a column, a cell after
    /// an empty one, or a label such as `#1` in a column of labels.
    pub(super) fn is_comment(&self, line: &Line) -> bool {
        let content = line.content();
        // The comments of LaTeX, MATLAB and C count too, but `% error,n,s1` is a header.
        if ["% ", "%%", "//"].iter().any(|mark| content.starts_with(mark)) {
            return !line.text.contains(DELIMITERS);
        }
        if !starts_comment(content) || line.heads_row_numbers() {
            return false;
        }
        if content.len() < line.text.trim_start().len() {
            let first_cell = content.split([',', ';', '\t', '|', '"']).next().unwrap_or_default();
            return self.near_headers().all(|header| header.width() == 1)
                && !names::role(first_cell).is_known();
        }
        let takes_label = |header: &Header| {
            let role = header.roles[0];
            let holds_numbers = role.holds_steps() || matches!(role, Role::Nodes | Role::Figure(_));
            let is_letter = header.names[0].len() < 2 && header.names[0] != "#";
            let has_cells = header.known_names() > 0 && header.dialect.marks(&line.text);
            (header.is_convincing() || has_cells) && !holds_numbers && !is_letter
        };
        // Among plain numbers, `#2` is a row that is commented out.
        self.model.as_ref().is_some_and(|model| model.starts_with_digit)
            || !content[1..].starts_with(char::is_numeric)
            || !self.near_headers().any(takes_label)
    }

    /// The header in the comments above a row, unless the text there has a better one.
    pub(super) fn commented_header(&mut self, row: &Line) -> Option<Header> {
        if self.readings.iter().any(Header::is_convincing) {
            return None;
        }
        for comment in self.comments.iter().rev() {
            match self.meaning(comment, row) {
                Meaning::Nothing => {}
                Meaning::Header(header) => return Some(header),
                Meaning::Doubt(reason) => {
                    let cure = "remove its # if it is the header";
                    let note = format!("took this for a comment, since {reason}; {cure}");
                    self.notes.add(Doubt::CommentedHeader, comment.number, note);
                    break;
                }
            }
        }
        None
    }

    fn meaning(&self, comment: &Line, row: &Line) -> Meaning {
        let names = comment.content().trim_start_matches(['#', '%', '/']);
        // The names keep their places above an aligned row.
        let names = " ".repeat(comment.text.len() - names.len()) + names;
        let mut readings = self.readings_of(&Line::new(comment.number, names));
        readings.retain(|header| header.is_sure);
        let table_header = self.header.as_ref().filter(|header| !header.is_comment);
        let Some(header) = readings.iter().find_map(|header| header::fitted(header, row)) else {
            if table_header.is_none()
                && readings.iter().any(Header::contradicts_plain_line)
                && self.presence(row) == Presence::Absent
            {
                return Meaning::Doubt("the row below does not fit its names");
            }
            return Meaning::Nothing;
        };
        match table_header {
            Some(present) if present.roles == header.roles => Meaning::Nothing,
            Some(_) => Meaning::Doubt("the table has a header"),
            None if header.has_unknown_name() && self.options.columns.is_none() => {
                Meaning::Doubt("it has unknown names")
            }
            None => Meaning::Header(Header { is_comment: true, ..header }),
        }
    }
}
