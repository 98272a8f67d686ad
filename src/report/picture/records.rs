//! The table of the largest networks by degree and diameter, against the published orders.

use std::collections::BTreeSet;

use super::canvas::{
    BLUE, CAPTION, Canvas, FAINT, Font, GREY, HEAD, LABEL, MARGIN, PALE_BLUE, PALE_ORANGE, PAPER,
    Point,
};
use crate::circulant::Direction;

/// The size of a cell. Six digits and a comma fit across it, and 15 cells across a page of the docs.
const CELL: Point = (54.0, 32.0);
/// The room left of a grid for the degrees, and above it for its heading and the diameters.
const GRID_MARGIN: Point = (48.0, 64.0);
/// The height of the legend, and that of the footnotes.
const LEGEND: f64 = 40.0;
const FOOT: f64 = 56.0;
/// The width that the legend needs with counts of three digits.
const LEAST_WIDTH: f64 = 860.0;

/// The largest network known for one degree and diameter.
#[derive(Debug, Clone, Copy)]
pub struct RecordCell {
    /// Whether the links go one way or both.
    pub direction: Direction,
    /// The links at each node.
    pub degree: u64,
    /// The most hops between two nodes.
    pub diameter: u64,
    /// The number of nodes.
    pub n: u64,
    /// Whether every larger `n` is ruled out.
    pub proven: bool,
    /// The greatest published order, if there is one.
    pub published: Option<u64>,
}

/// How a record stands. One that differs from the published order counts as that, proven or not.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Beaten,
    Proven,
    Equal,
    Behind,
    Unpublished,
}

/// How the cells of one verdict are drawn. The mark tells them apart without the colours.
struct Look {
    meaning: &'static str,
    mark: &'static str,
    fill: &'static str,
    font: Font,
}

impl Verdict {
    const ALL: [Verdict; 5] =
        [Verdict::Beaten, Verdict::Proven, Verdict::Equal, Verdict::Behind, Verdict::Unpublished];

    fn of(record: &RecordCell) -> Self {
        match record.published {
            Some(published) if record.n > published => Verdict::Beaten,
            Some(published) if record.n < published => Verdict::Behind,
            _ if record.proven => Verdict::Proven,
            Some(_) => Verdict::Equal,
            None => Verdict::Unpublished,
        }
    }

    fn look(self) -> Look {
        let plain = |meaning, mark, fill| Look { meaning, mark, fill, font: LABEL.centred() };
        match self {
            Verdict::Beaten => {
                Look { font: LABEL.colour(PAPER).bold().centred(), ..plain("beaten", "+%", BLUE) }
            }
            Verdict::Proven => plain("proven", "proven", FAINT),
            Verdict::Equal => plain("equal", "=", PALE_BLUE),
            Verdict::Behind => plain("behind", "−%", PALE_ORANGE),
            Verdict::Unpublished => plain("not compared", "", PAPER),
        }
    }
}

/// The records of one direction, with the degrees and the diameters that occur among them.
struct Grid<'a> {
    heading: &'static str,
    records: Vec<&'a RecordCell>,
    degrees: BTreeSet<u64>,
    diameters: BTreeSet<u64>,
}

impl<'a> Grid<'a> {
    fn new(heading: &'static str, direction: Direction, all: &'a [RecordCell]) -> Self {
        let records: Vec<_> = all.iter().filter(|record| record.direction == direction).collect();
        let degrees = records.iter().map(|record| record.degree).collect();
        let diameters = records.iter().map(|record| record.diameter).collect();
        Grid { heading, records, degrees, diameters }
    }

    fn width(&self) -> f64 {
        GRID_MARGIN.0 + CELL.0 * self.diameters.len() as f64
    }

    fn height(&self) -> f64 {
        GRID_MARGIN.1 + CELL.1 * self.degrees.len() as f64
    }

    fn draw(&self, canvas: &mut Canvas, top: f64) {
        let left = MARGIN + GRID_MARGIN.0;
        let first_row = top + GRID_MARGIN.1;
        let x_of =
            |diameter| left + CELL.0 * (self.diameters.range(..diameter).count() as f64 + 0.5);
        let y_of =
            |degree| first_row + CELL.1 * (self.degrees.range(..degree).count() as f64 + 0.5);

        canvas.text((MARGIN, first_row - 34.0), self.heading, LABEL.size(15.0).bold());
        canvas.text((left + 56.0, first_row - 33.0), "Diameter →", CAPTION);
        canvas.text((left - 8.0, first_row - 11.0), "Degree", CAPTION.ending());
        for &diameter in &self.diameters {
            canvas.text((x_of(diameter), first_row - 11.0), diameter, LABEL.centred());
        }
        for &degree in &self.degrees {
            canvas.text((left - 8.0, y_of(degree)), degree, LABEL.ending());
        }
        for record in &self.records {
            cell(canvas, (x_of(record.diameter), y_of(record.degree)), record);
        }
    }
}

/// Draws a grid of the undirected records above one of the directed ones. A cell with no record stays
/// blank.
pub fn draw_records(records: &[RecordCell]) -> String {
    let mut grids = vec![
        Grid::new("Undirected", Direction::Undirected, records),
        Grid::new("Directed", Direction::Directed, records),
    ];
    grids.retain(|grid| !grid.records.is_empty());
    let width = grids.iter().map(|grid| grid.width() + 2.0 * MARGIN).fold(LEAST_WIDTH, f64::max);
    let height = HEAD + LEGEND + grids.iter().map(Grid::height).sum::<f64>() + FOOT;

    let subtitle = "The most nodes that ringstep has found for each degree and diameter, \
                    against the published order";
    let mut canvas = Canvas::new(width, height, "The largest circulants", subtitle);
    legend(&mut canvas, records);
    let mut top = HEAD + LEGEND;
    for grid in &grids {
        grid.draw(&mut canvas, top);
        top += grid.height();
    }
    let footnote = "M is a million, and such orders are rounded down. Proven means that every larger order is ruled out.";
    canvas.footnote(0, footnote);
    canvas.finish()
}

/// A sample cell for each verdict, with the number of records that have it.
fn legend(canvas: &mut Canvas, records: &[RecordCell]) {
    let y = HEAD + LEGEND / 2.0;
    let mut x = MARGIN;
    for verdict in Verdict::ALL {
        let look = verdict.look();
        let count = records.iter().filter(|record| Verdict::of(record) == verdict).count();
        let label = format!("{}: {count}", look.meaning);
        let middle = (x + CELL.0 / 2.0, y);
        tile(canvas, middle, look.fill);
        line_in_cell(canvas, middle, look.mark, look.font.size(11.0));
        canvas.text((x + CELL.0 + 6.0, y), &label, LABEL);
        x += CELL.0 + 22.0 + LABEL.width(&label);
    }
}

/// The order of a record, above its mark or its difference from the published order.
fn cell(canvas: &mut Canvas, (x, y): Point, record: &RecordCell) {
    let look = Verdict::of(record).look();
    let mark = match record.published {
        Some(published) if published != record.n => difference(record.n, published),
        _ => look.mark.to_owned(),
    };
    tile(canvas, (x, y), look.fill);
    line_in_cell(canvas, (x, y - 6.0), &compact(record.n), look.font.size(11.0));
    line_in_cell(canvas, (x, y + 7.0), &mark, look.font.size(10.0));
}

/// The ground of a cell, with a gap of paper round it. One of the paper's colour gets an edge.
fn tile(canvas: &mut Canvas, (x, y): Point, fill: &str) {
    let size = (CELL.0 - 2.0, CELL.1 - 2.0);
    let edge = if fill == PAPER { GREY } else { "none" };
    canvas.rectangle((x - size.0 / 2.0, y - size.1 / 2.0), size, fill, edge);
}

fn line_in_cell(canvas: &mut Canvas, middle: Point, text: &str, font: Font) {
    if !text.is_empty() {
        canvas.text(middle, text, font.fitting(text, CELL.0 - 4.0));
    }
}

/// An order in full below a million, and from there in millions, cut to three digits or a whole number.
fn compact(n: u64) -> String {
    let millions = n / 1_000_000;
    match n {
        0..1000 => n.to_string(),
        1000..1_000_000 => format!("{},{:03}", n / 1000, n % 1000),
        1_000_000..10_000_000 => format!("{millions}.{:02}M", n / 10_000 % 100),
        10_000_000..100_000_000 => format!("{millions}.{}M", n / 100_000 % 10),
        _ => format!("{millions}M"),
    }
}

/// How far `n` is from another order, in per cent of that. A small difference never shows as zero.
fn difference(n: u64, published: u64) -> String {
    let sign = if n > published { '+' } else { '−' };
    let percent = 100.0 * n.abs_diff(published) as f64 / published as f64;
    if percent >= 0.1 {
        format!("{sign}{percent:.1}%")
    } else if percent >= 0.01 {
        format!("{sign}{percent:.2}%")
    } else {
        format!("{sign}<0.01%")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orders_are_never_rounded_up() {
        let orders = [999, 1005, 999_999, 1_059_999, 9_999_999, 43_699_999, 139_999_999];
        let shown = ["999", "1,005", "999,999", "1.05M", "9.99M", "43.6M", "139M"];
        assert_eq!(orders.map(compact), shown);
    }

    #[test]
    fn no_difference_shows_as_zero() {
        assert_eq!(difference(2232, 1954), "+14.2%");
        assert_eq!(difference(2076, 2120), "−2.1%");
        assert_eq!(difference(25_614_645, 25_609_955), "+0.02%");
        assert_eq!(difference(25_609_956, 25_609_955), "+<0.01%");
    }

    #[test]
    fn the_legend_counts_each_record_once() {
        let cells = [
            (11, false, Some(10)),
            (11, true, Some(10)),
            (10, true, Some(10)),
            (10, true, None),
            (10, true, None),
            (10, false, Some(10)),
            (9, false, Some(10)),
            (10, false, None),
        ];
        let mut records = Vec::new();
        for (diameter, (n, proven, published)) in (2..).zip(cells) {
            let direction = Direction::Directed;
            records.push(RecordCell { direction, degree: 2, diameter, n, proven, published });
        }
        let picture = draw_records(&records);
        for label in ["beaten: 2", "proven: 3", "equal: 1", "behind: 1", "not compared: 1"] {
            assert!(picture.contains(label), "{label}");
        }
        assert!(!picture.contains("Undirected"));
    }
}
