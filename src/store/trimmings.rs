//! What a stored file holds besides its rows.

use std::path::Path;

use super::Notes;
use super::user_cells::UserColumns;
use crate::wording::quoted;

/// All that was found around the rows of one file.
#[derive(Default)]
pub(super) struct Trimmings {
    /// The lines above the first header, other than Excel's `sep=`.
    pub titles: Vec<String>,
    pub user_columns: UserColumns,
    /// A first column without a name holds whole numbers.
    pub has_row_numbers: bool,
    /// The file ends in a part of a line.
    pub is_torn: bool,
}

impl Trimmings {
    /// Tells the user what the file loses when it is written again.
    pub fn note_dropped(&self, path: &Path, note: Notes<'_>) {
        let name = path.display();
        for title in &self.titles {
            note(format_args!("{name}: dropped the line {} above the header", quoted(title)));
        }
        if self.has_row_numbers {
            note(format_args!(
                "{name}: dropped the row numbers in its first column, which has no name"
            ));
        }
    }
}
