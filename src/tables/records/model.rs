//! The first row of a table shows what a row looks like. Later lines are compared with it.

use crate::tables::dialect::DELIMITERS;
use crate::tables::header::Header;
use crate::tables::lines::Line;
use crate::tables::looks::Shape;
use crate::tables::names::Role;
use crate::tables::number;
use crate::tables::plain::OPENERS;
use crate::tables::signature::{self, Presence};

/// The first row, with the facts that later lines are compared with.
pub struct Model {
    pub line: Line,
    pub presence: Presence,
    pub starts_with_digit: bool,
    shape: Shape,
    has_bracket: bool,
    has_colon: bool,
    has_wide_gap: bool,
    leading_delimiters: usize,
    /// For each cell, whether it is a number or a signature.
    is_value_column: Vec<bool>,
    whole_values: usize,
}

impl Model {
    pub fn new(line: &Line, presence: Presence, header: Option<&Header>) -> Self {
        let cells = header.and_then(|header| header.split(line).ok()).unwrap_or_default();
        Model {
            line: line.clone(),
            presence,
            starts_with_digit: line.content().starts_with(char::is_numeric),
            shape: Shape::of(&line.text),
            has_bracket: line.text.contains(OPENERS),
            has_colon: line.text.contains(": "),
            has_wide_gap: line.text.contains("  "),
            leading_delimiters: line.leading_delimiters(),
            is_value_column: cells.iter().map(|cell| is_value(cell)).collect(),
            whole_values: header.map_or(0, |header| count_whole_values(&cells, header)),
        }
    }

    /// Whether the row has more empty cells at its start than the first row has, and fewer numbers.
    pub fn lacks_first_cell(&self, row: &Line) -> bool {
        row.leading_delimiters() > self.leading_delimiters
            && row.content().contains(DELIMITERS)
            && Shape::of(&row.text).numbers < self.shape.numbers
    }

    /// Whether it has more whole numbers and signatures than the line, figures aside.
    pub fn is_fuller_than(&self, line: &Line, header: &Header) -> bool {
        let cells = header.split(line).unwrap_or_default();
        self.whole_values > count_whole_values(&cells, header)
    }

    /// Whether the line reads like a sentence in a way that the first row does not: `Best: C(13;1,5)`,
    /// `No K(3,3) here`, `Done in 3 s` below an aligned row, or `Try C(13;1,5) too` below a figure.
    pub fn is_unlike(&self, line: &Line, presence: Presence, header: &Header) -> bool {
        (line.text.contains(": ") && !self.has_colon)
            || (self.has_wide_gap && !line.text.contains("  ") && line.goes_on_with_word())
            || (self.presence != Presence::Aside && presence == Presence::Aside)
            || (presence == Presence::Mention && self.has_word_for_value(line, header))
    }

    /// Whether the line has a word in a column where the first row has a value.
    fn has_word_for_value(&self, line: &Line, header: &Header) -> bool {
        let cells = header.split(line).unwrap_or_default();
        let is_word = |cell: &str| cell.starts_with(char::is_alphabetic) && !is_value(cell);
        cells
            .iter()
            .zip(&self.is_value_column)
            .any(|(cell, &needs_value)| needs_value && is_word(cell))
    }

    /// Whether the line may be such a row with a slip, which turns one number into a word: `x 1 18`.
    pub fn is_like_but_for_a_slip(&self, line: &Line) -> bool {
        let Shape { mut numbers, words } = Shape::of(&line.text);
        // The numbers of `See [14, 3]` are no cells.
        if !self.has_bracket
            && let Some((before_bracket, _)) = line.text.split_once(OPENERS)
        {
            numbers = Shape::of(before_bracket).numbers;
        }
        // Two numbers must remain, or one if the first row has only two.
        let is_wide = self.shape.numbers > 2 || self.presence != Presence::Absent;
        let least_numbers = if is_wide { 2 } else { 1 };
        numbers >= least_numbers && words <= self.shape.words + 1
    }
}

fn count_whole_values(cells: &[String], header: &Header) -> usize {
    let mut count = 0;
    for (cell, role) in cells.iter().zip(&header.roles) {
        // A mean distance may be whole in one row and not in the next, and any figure may be missing.
        let is_figure = matches!(role, Role::Figure(_));
        let is_whole = number::parse(cell).is_ok() || signature::presence(cell) != Presence::Absent;
        if is_whole && !is_figure {
            count += 1;
        }
    }
    count
}

fn is_value(cell: &str) -> bool {
    cell.starts_with(char::is_numeric) || signature::presence(cell) != Presence::Absent
}
