//! Whether a line is a row, and whether a line of names is surely a header.

use super::{Records, Wanted};
use crate::tables::dialect::Dialect;
use crate::tables::header::Header;
use crate::tables::lines::{Line, Shape};
use crate::tables::names::Role;
use crate::tables::number;
use crate::tables::signature::{self, Presence};

/// A header is looked for among so many lines of text above a row that starts with a label.
/// More would let a distant title make rows of prose, and fewer would miss a header above its units.
const HEADER_LINES: usize = 3;

impl Records<'_> {
    /// Whether the line is a row. One that is mistyped is a row too, so that it becomes an error.
    pub(super) fn is_row(&self, line: &Line) -> bool {
        if line.starts_like_number() {
            let is_tally = self.has_rows() && line.is_tally();
            let is_sentence = line.goes_on_with_word()
                && matches!(self.presence(line), Presence::Mention | Presence::Aside);
            if !is_tally && !is_sentence {
                return true;
            }
        }
        let presence = self.presence(line);
        let waiting = self.waiting.iter().rev().take(HEADER_LINES);
        let mut waiting_headers = waiting.flat_map(|text| &text.readings);
        if presence == Presence::Alone
            || (presence == Presence::Mention && (self.takes_mentions || self.options.at_prompt))
            || self.options.columns.as_ref().is_some_and(|columns| columns.find_numbers(line))
            || self.header.as_ref().is_some_and(|header| self.continues_table(line, header))
            || waiting_headers.any(|header| self.starts_table(line, header))
        {
            return true;
        }
        // The numbers in the brackets of a sentence would give it the shape of a row.
        presence == Presence::Absent
            && self.has_shape_of_row(line)
            && !self.readings(line).iter().any(|reading| reading.is_sure)
    }

    /// Whether a line that starts with a word is the first row below a header.
    fn starts_table(&self, line: &Line, header: &Header) -> bool {
        let Ok(cells) = header.cells(line) else { return false };
        let values = self.count_values(&cells, header);
        if header.is_sure {
            return values > 0;
        }
        // Two lines of a title may have as many words, and one number may be a year.
        header.dialect != Dialect::Plain && values > 1
    }

    /// Whether a line that starts with a word is one more row below a header.
    fn continues_table(&self, line: &Line, header: &Header) -> bool {
        let Ok(cells) = header.cells(line) else { return false };
        let values = self.count_values(&cells, header);
        let has_labels = header.roles[0] == Role::Unknown;
        if header.dialect != Dialect::Plain {
            // A footer such as `Source: my run, 2020` has a value, but too few cells.
            let has_all_cells =
                || header.split(line).is_ok_and(|cells| cells.len() >= header.width());
            return values > 0 && header.dialect.marks(line) && (has_labels || has_all_cells());
        }
        let is_signature = |column: usize| signature::presence(&cells[column]) == Presence::Alone;
        if header.columns_with(Role::Signature).any(is_signature) {
            return true;
        }
        if header.width() == 1 {
            return values > 0;
        }
        // `large 64 14` is a row, but `Took 12 s` is not.
        values > 1 && (has_labels || line.starts_like_number())
    }

    /// How many of the cells hold a whole number or a network.
    fn count_values(&self, cells: &[String], header: &Header) -> usize {
        let has_other_cells = cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
        let lacks_n = header.columns_with(Role::Nodes).next().is_none();
        let is_value =
            |(cell, role): &(&String, &Role)| match (&self.wanted, signature::presence(cell)) {
                (Wanted::Operands(_), _) | (_, Presence::Absent) => number::is_whole(cell),
                (_, Presence::Alone) => true,
                _ if **role == Role::Signature => {
                    has_other_cells || signature::whole(cell).is_some()
                }
                _ => has_other_cells && lacks_n && header.dialect != Dialect::Plain,
            };
        cells.iter().zip(&header.roles).filter(is_value).count()
    }

    /// Whether a line of words is more likely a mistyped row than a title or a footer.
    fn has_shape_of_row(&self, line: &Line) -> bool {
        let Shape { numbers, words } = line.shape();
        if self.options.at_prompt || (words == 0 && numbers > 1) {
            return true;
        }
        let Some(last_row) = &self.last_row else { return false };
        if line.is_tally() {
            return false;
        }
        let model = last_row.shape();
        // A slip turns one number into a word, as in `x 1 18`. Two numbers will do in a wide row.
        let least_numbers = model.numbers.saturating_sub(1).clamp(1, 2);
        if numbers >= least_numbers && words <= model.words + 1 {
            return true;
        }
        let Some(header) = &self.header else { return false };
        let Ok(cells) = header.split(line) else { return false };
        // `x,y` right below a row of `n,k` is a bad row, unless it repeats the header.
        let fills_columns = cells.len() == header.width() && !cells.iter().any(String::is_empty);
        self.waiting.is_empty()
            && header.dialect.marks(line)
            && fills_columns
            && !header.is_named(0, &cells[0])
    }

    /// Each way to read the line as a header.
    pub(super) fn readings(&self, line: &Line) -> Vec<Header> {
        let mut readings = Header::readings(line);
        for reading in &mut readings {
            let names_the_query = match &self.wanted {
                Wanted::Operands(names) => names.iter().all(|name| reading.has_column(name)),
                Wanted::Networks { .. } => names_a_network(reading) && !self.is_mention(line),
            };
            reading.is_sure = (names_the_query && !reading.is_prose)
                || self
                    .options
                    .columns
                    .as_ref()
                    .is_some_and(|columns| columns.are_named_in(reading));
        }
        readings
    }
}

/// Whether the names say where a network is. A word or two of a title may be a column's name by
/// chance, so such a word counts only in a line that is otherwise like a header.
fn names_a_network(header: &Header) -> bool {
    if header.roles.iter().any(|role| matches!(role, Role::Step(_))) || header.has_column("s") {
        return true;
    }
    let is_delimited = header.dialect != Dialect::Plain;
    let has_plain_name = ["n", "steps", "graph", "network", "topology", "signature", "directed"]
        .iter()
        .any(|name| header.has_column(name));
    // As in `nodes edges`, `n a b`, `size,graph` and `order,D,x`, but not `Best directed networks`.
    let is_like_header = header.known_names() == header.width()
        || header.is_named(0, "n")
        || header.is_named(0, "name")
        || (is_delimited && has_plain_name)
        || (header.known_names() > 1 && (is_delimited || header.roles[0] == Role::Nodes));
    let is_of_network = |role: &Role| {
        matches!(role, Role::Nodes | Role::Steps | Role::Signature | Role::Directed | Role::LinkEnd)
    };
    is_like_header && header.roles.iter().any(is_of_network)
}
