//! `--explain`: the library's facts in words and small tables. Text and JSON show the same ones.

pub mod balling;
pub mod cards;
pub mod net;
pub mod watch;

use std::fmt::Display;
use std::io::{self, Write};

use crate::output::value::{Record, Value};

const LINE_WIDTH: usize = 78;

/// A table's columns: the key in JSON, and the heading in text.
type Columns<'a> = &'a [(&'static str, &'a str)];

#[derive(Default)]
pub struct Explanation {
    /// The paragraphs and tables as text, each of whole lines.
    blocks: Vec<String>,
    paragraphs: Vec<String>,
    facts: Record,
}

impl Explanation {
    fn say(&mut self, paragraph: impl Into<String>) {
        let paragraph = paragraph.into();
        let (mut wrapped, mut column) = (String::new(), 0);
        for word in paragraph.split(' ') {
            let length = word.chars().count();
            if column > 0 {
                let fits = column + 1 + length <= LINE_WIDTH;
                wrapped.push(if fits { ' ' } else { '\n' });
                column = if fits { column + 1 } else { 0 };
            }
            wrapped += word;
            column += length;
        }
        self.blocks.push(wrapped + "\n");
        self.paragraphs.push(paragraph);
    }

    /// Adds to the JSON what the words say.
    fn facts(&mut self, facts: Record) {
        self.facts.extend(facts);
    }

    /// A table that text and JSON show alike.
    fn table(&mut self, key: &'static str, columns: Columns<'_>, rows: Vec<Vec<Value>>) {
        self.grid(columns.iter().map(|&(_, heading)| heading), &rows);
        self.list(key, columns, rows);
    }

    /// A table for JSON only.
    fn list(&mut self, key: &'static str, columns: Columns<'_>, rows: Vec<Vec<Value>>) {
        let object =
            |row: Vec<Value>| Value::Object(columns.iter().map(|&(key, _)| key).zip(row).collect());
        self.facts.push((key, rows.into_iter().map(object).collect()));
    }

    /// A table for text only, with its columns aligned on the right.
    fn grid(&mut self, headings: impl IntoIterator<Item = impl Display>, rows: &[Vec<Value>]) {
        let mut lines: Vec<Vec<String>> =
            vec![headings.into_iter().map(|heading| heading.to_string()).collect()];
        lines.extend(rows.iter().map(|row| row.iter().map(Value::to_string).collect()));
        let width = |column: usize| {
            lines.iter().filter_map(|line| line.get(column)).map(|cell| cell.chars().count()).max()
        };
        let widths: Vec<usize> = (0..).map_while(width).collect();
        let line = |cells: &Vec<String>| {
            let padded: String = cells
                .iter()
                .zip(&widths)
                .map(|(cell, &width)| format!("  {cell:>width$}"))
                .collect();
            padded.trim_end().to_owned() + "\n"
        };
        self.blocks.push(lines.iter().map(line).collect());
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        self.blocks.iter().try_for_each(|block| write!(out, "\n{block}"))
    }

    pub fn into_record(mut self) -> Record {
        self.facts.push(("explanation", self.paragraphs.into_iter().collect()));
        self.facts
    }
}

/// Makes one row of a table.
macro_rules! row {
    ($($value:expr),* $(,)?) => {
        vec![$($crate::output::value::Value::from($value)),*]
    };
}
use row;

/// "1 box", "2 boxes".
pub fn count(number: impl Into<u128>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number if noun.ends_with(['s', 'x']) => format!("{number} {noun}es"),
        number => format!("{number} {noun}s"),
    }
}

/// "4", or "4 to 7".
pub fn range(first: u64, last: u64) -> String {
    if first == last { first.to_string() } else { format!("{first} to {last}") }
}

/// The place on a ring of `n` after so many hops of `step`.
pub fn place_after(n: u64, start: u64, step: u64, hops: impl Into<i128>) -> u64 {
    (i128::from(start) + i128::from(step) * hops.into()).rem_euclid(n.into()) as u64
}
