//! The columns that a user has added to a stored file. They are kept, after ringstep's own.

use csv::ByteRecord;

/// The user's cells in one row, in the order of the [`UserColumns`]. Empty ones at the end are left out.
pub(super) type UserCells = Vec<Vec<u8>>;

/// The names of the user's columns, in the order that they were first met.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct UserColumns {
    names: Vec<Vec<u8>>,
}

impl UserColumns {
    /// The index of the column at this place of a header. A new name is added.
    pub fn index_of(&mut self, header: &ByteRecord, place: usize) -> usize {
        let written = header.get(place).unwrap_or_default();
        let is_repeated = header.iter().take(place).any(|earlier| earlier == written);
        let name = if written.is_empty() {
            format!("column {}", place + 1).into_bytes()
        } else if is_repeated {
            [written, format!(" {}", place + 1).as_bytes()].concat()
        } else {
            written.to_vec()
        };
        if let Some(index) = self.names.iter().position(|known| *known == name) {
            return index;
        }
        self.names.push(name);
        self.names.len() - 1
    }

    /// Ends a header after ringstep's own columns.
    pub fn end_header(&self, line: &mut Vec<u8>) {
        self.end_row(line, &self.names);
    }

    /// Ends a row after ringstep's own cells, with a cell for each of these columns.
    pub fn end_row(&self, line: &mut Vec<u8>, cells: &[Vec<u8>]) {
        if cells.is_empty() {
            line.extend(std::iter::repeat_n(b',', self.names.len()));
            line.push(b'\n');
            return;
        }
        let mut record = ByteRecord::new();
        // The empty first field makes the comma that follows ringstep's last cell.
        record.push_field(b"");
        for index in 0..self.names.len() {
            record.push_field(cells.get(index).map_or(&[][..], Vec::as_slice));
        }
        let mut writer = csv::Writer::from_writer(line);
        writer.write_byte_record(&record).expect("a vector takes any bytes");
        writer.flush().expect("a vector takes any bytes");
    }
}
