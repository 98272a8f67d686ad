//! A wrong figure, and what can be said of a whole column or a whole run.

use std::fmt;
use std::path::Path;

use crate::circulant::Circulant;
use crate::report::value::{Record, Value, record};
use crate::tables::Figure;
use crate::wording::{count, joined, quoted};

/// A published figure that is wrong.
#[derive(Clone)]
pub struct Finding {
    /// The line of the file that holds the figure, from 1.
    pub line: u64,
    /// The network that the figure is about.
    pub network: Circulant,
    /// Which figure is wrong.
    pub figure: Figure,
    /// The cell as the table has it.
    pub published: String,
    /// The right value, or null for a distance in a disconnected network.
    pub computed: Value,
    /// Whether the published figure is the mean over all n nodes.
    pub divides_by_n: bool,
}

/// The cells of one figure in one file.
#[derive(Default, Clone)]
pub struct Column {
    /// The number of cells compared.
    pub cells: u64,
    /// The number of wrong cells.
    pub wrong: u64,
    /// The cells that would be right if the mean divided by n. It is exact only while all would be.
    pub(super) by_n: u64,
    /// The finding for the first wrong cell.
    pub first_wrong: Option<Finding>,
}

/// What is wrong with a column as a whole.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    /// Every mean divides by n instead of n − 1.
    DividesByN,
    /// Every cell is wrong.
    WrongThroughout,
}

/// The totals of a run.
#[derive(Default)]
pub struct Summary {
    /// The number of files checked.
    pub files: u64,
    /// The number of rows checked.
    pub rows: u64,
    /// For each figure, the cells compared and the wrong ones.
    pub figures: [(u64, u64); Figure::ALL.len()],
    /// The number of lines and files that could not be read or measured.
    pub unreadable: u64,
}

impl Finding {
    /// The finding for JSON.
    pub fn record(&self, file: &Path) -> Record {
        record!["file" => file.display().to_string(), "line" => self.line, "n" => self.network.n(),
                "steps" => self.network.steps(), "directed" => self.network.is_directed(),
                "figure" => self.figure.name(), "published" => &*self.published,
                "computed" => self.computed.clone()]
    }

    fn claim(&self) -> String {
        let Finding { network, published, computed, .. } = self;
        match computed {
            Value::Null => format!("{network:#} is disconnected, but has {}", quoted(published)),
            _ => format!("{network:#} has {computed}, not {}", quoted(published)),
        }
    }

    /// The finding as a line of text, which starts with its file and line.
    pub fn text(&self, file: &Path) -> String {
        let remark = if self.divides_by_n { ", which divides by n instead of n - 1" } else { "" };
        format!(
            "{}:{}: {}: {}{remark}",
            file.display(),
            self.line,
            self.figure.name(),
            self.claim()
        )
    }
}

impl Column {
    pub(super) fn all_divide_by_n(&self) -> bool {
        self.by_n == self.cells
    }

    /// The verdict that stands for all its findings, if there is one, and the first of those.
    pub fn verdict(&self) -> Option<(Verdict, &Finding)> {
        let first = self.first_wrong.as_ref()?;
        match self.cells {
            0 | 1 => None,
            _ if self.all_divide_by_n() => Some((Verdict::DividesByN, first)),
            cells if cells == self.wrong => Some((Verdict::WrongThroughout, first)),
            _ => None,
        }
    }

    /// The verdict for JSON: the first finding, and for how many it stands.
    pub fn record(&self, file: &Path) -> Option<Record> {
        let (verdict, first) = self.verdict()?;
        Some(
            [
                first.record(file),
                record!["divides_by_n" => verdict == Verdict::DividesByN, "rows" => self.cells],
            ]
            .concat(),
        )
    }

    /// The verdict as a line of text.
    pub fn text(&self, file: &Path) -> Option<String> {
        let (verdict, first) = self.verdict()?;
        let cells = self.cells;
        let what = match verdict {
            Verdict::DividesByN => format!("all {cells} means divide by n instead of n - 1"),
            Verdict::WrongThroughout => format!("wrong in all {cells} rows"),
        };
        Some(format!(
            "{}: {}: {what}; on line {}, {}",
            file.display(),
            first.figure.name(),
            first.line,
            first.claim()
        ))
    }
}

impl Summary {
    /// The number of cells compared, over all figures.
    pub fn compared(&self) -> u64 {
        self.figures.iter().map(|&(cells, _)| cells).sum()
    }

    /// The number of wrong cells, over all figures.
    pub fn wrong(&self) -> u64 {
        self.figures.iter().map(|&(_, wrong)| wrong).sum()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "checked {} in {}", count(self.rows, "row"), count(self.files, "file"))?;
        if self.unreadable > 0 {
            write!(f, "; unreadable lines or files: {}", self.unreadable)?;
        }
        let line = |(figure, (cells, wrong)): (Figure, (u64, u64))| {
            format!("  {:15}{wrong} wrong of {cells}", figure.name())
        };
        write!(f, "\n{}", joined(Figure::ALL.into_iter().zip(self.figures).map(line), "\n"))
    }
}
