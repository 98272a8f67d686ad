//! An explanation: paragraphs and tables, with the same facts for JSON. Lines are broken and
//! columns aligned only when it is shown.

use std::fmt::{self, Display};

use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

use super::value::{Record, Value};

/// The columns of a paragraph, which leaves a margin in a terminal of 80.
const LINE_WIDTH: usize = 78;

/// A table's columns: the key in JSON, and the heading in text.
type Columns<'a> = &'a [(&'static str, &'a str)];

/// One part of an [`Explanation`]. Its text is plain, so a page must escape it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Block {
    /// Sentences, with no line break.
    Paragraph(String),
    /// A small table.
    #[non_exhaustive]
    Table {
        /// The heading of each column.
        headings: Vec<String>,
        /// The cells of each row. The last row may be short.
        rows: Vec<Vec<String>>,
    },
}

/// The reasons for an answer. It displays as text of 78 columns. The wording may change.
#[derive(Default)]
pub struct Explanation {
    blocks: Vec<Block>,
    facts: Record,
}

impl Explanation {
    /// The paragraphs and tables, in order.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub(super) fn say(&mut self, paragraph: impl Into<String>) {
        self.blocks.push(Block::Paragraph(paragraph.into()));
    }

    /// Adds to the JSON what the words say.
    pub(super) fn facts(&mut self, facts: Record) {
        self.facts.extend(facts);
    }

    /// A table that text and JSON show alike.
    pub(super) fn table(&mut self, key: &'static str, columns: Columns<'_>, rows: Vec<Vec<Value>>) {
        self.grid(columns.iter().map(|&(_, heading)| heading), &rows);
        self.list(key, columns, rows);
    }

    /// A table for JSON only.
    pub(super) fn list(&mut self, key: &'static str, columns: Columns<'_>, rows: Vec<Vec<Value>>) {
        let object =
            |row: Vec<Value>| Value::Object(columns.iter().map(|&(key, _)| key).zip(row).collect());
        self.facts.push((key, rows.into_iter().map(object).collect()));
    }

    /// A table for text only.
    pub(super) fn grid(
        &mut self,
        headings: impl IntoIterator<Item = impl Display>,
        rows: &[Vec<Value>],
    ) {
        self.blocks.push(Block::Table {
            headings: headings.into_iter().map(|heading| heading.to_string()).collect(),
            rows: rows.iter().map(|row| row.iter().map(Value::to_string).collect()).collect(),
        });
    }

    /// The explanation for JSON: its facts, and its paragraphs under the key `explanation`.
    #[doc(hidden)]
    pub fn into_record(mut self) -> Record {
        let paragraphs = self.blocks.into_iter().filter_map(|block| match block {
            Block::Paragraph(paragraph) => Some(paragraph),
            Block::Table { .. } => None,
        });
        self.facts.push(("explanation", paragraphs.collect()));
        self.facts
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, block) in self.blocks.iter().enumerate() {
            if index > 0 {
                writeln!(f)?;
            }
            match block {
                Block::Paragraph(paragraph) => write_wrapped(f, paragraph)?,
                Block::Table { headings, rows } => write_aligned(f, headings, rows)?,
            }
        }
        Ok(())
    }
}

/// Fills each line in turn and breaks only at spaces, whichever features of `textwrap` a build has.
fn write_wrapped(f: &mut fmt::Formatter<'_>, paragraph: &str) -> fmt::Result {
    let options = Options::new(LINE_WIDTH)
        .wrap_algorithm(WrapAlgorithm::FirstFit)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false);
    writeln!(f, "{}", textwrap::fill(paragraph, options))
}

/// Writes a table with its columns aligned on the right.
fn write_aligned(
    f: &mut fmt::Formatter<'_>,
    headings: &[String],
    rows: &[Vec<String>],
) -> fmt::Result {
    let lines = || std::iter::once(headings).chain(rows.iter().map(Vec::as_slice));
    let width = |column: usize| {
        lines().filter_map(|line| line.get(column)).map(|cell| cell.chars().count()).max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    for cells in lines() {
        let padded = cells.iter().zip(&widths).map(|(cell, &width)| format!("  {cell:>width$}"));
        writeln!(f, "{}", padded.collect::<String>().trim_end())?;
    }
    Ok(())
}
