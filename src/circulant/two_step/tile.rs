//! Directed networks: the L-shaped tile, and shortest routes.

use super::Lattice;
use crate::arithmetic::triangular;

/// The shortest routes of a directed two-step network, one for each node.
///
/// The route of `i` first steps and `j` second steps is the square in column `i` and row `j`.
/// Together the routes fill a rectangle less a notch at the far corner, which may be empty:
/// `width·height − notch_width·notch_height = n`. [`watch::tile`](crate::watch::tile) makes one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile {
    width: u64,
    height: u64,
    notch_width: u64,
    notch_height: u64,
}

/// A part of a tile that starts in its first column.
struct Rectangle {
    columns: u64,
    rows: u64,
    first_row: u64,
}

/// An exchange of `saved` first steps for `spent` second steps that leads to the same node.
#[derive(Clone, Copy)]
struct Trade {
    saved: u64,
    spent: u64,
}

impl Trade {
    fn shortens(self) -> bool {
        self.saved > self.spent
    }

    /// Makes the trade as often as a route's first steps allow.
    fn apply(self, first_steps: &mut u64, second_steps: &mut u64) {
        let times = *first_steps / self.saved;
        *first_steps -= times * self.saved;
        *second_steps += times * self.spent;
    }
}

/// The trades that save fewer first steps than any that spends less, in order of spending.
///
/// They come in runs along a straight line, two runs' worth of Euclid's algorithm at a time.
struct Trades {
    /// The start of the current run.
    start: Trade,
    /// Along the run, `saved` falls by `slope.saved` and `spent` rises by `slope.spent`.
    /// `start.saved·slope.spent + start.spent·slope.saved = n`, so nothing here exceeds `n`.
    slope: Trade,
}

impl Trades {
    fn new(lattice: &Lattice) -> Self {
        Trades {
            start: Trade { saved: lattice.twist, spent: lattice.rows },
            slope: Trade { saved: lattice.period, spent: 0 },
        }
    }

    /// Turns to the run that begins at `start`, which must save something, and gives its length.
    #[inline]
    fn turn(&mut self) -> u64 {
        let times = (self.slope.saved - 1) / self.start.saved;
        self.slope.saved -= times * self.start.saved;
        self.slope.spent += times * self.start.spent;
        self.start.saved / self.slope.saved
    }

    #[inline]
    fn along(&self, places: u64) -> Trade {
        Trade {
            saved: self.start.saved - places * self.slope.saved,
            spent: self.start.spent + places * self.slope.spent,
        }
    }
}

impl Tile {
    /// The last trade that shortens a route and the first that does not are the tile's two edges.
    #[inline]
    pub(crate) fn new(lattice: &Lattice) -> Self {
        let mut trades = Trades::new(lattice);
        let mut first_useless = trades.start;
        while first_useless.shortens() {
            let length = trades.turn();
            let start = trades.start;
            let slope = trades.slope;
            let end = trades.along(length);
            if end.shortens() {
                trades.start = end;
            } else {
                let places = (start.saved - start.spent).div_ceil(slope.saved + slope.spent);
                first_useless = trades.along(places);
            }
        }
        let Trade { saved: notch_width, spent: height } = first_useless;
        let width = notch_width + trades.slope.saved;
        if trades.slope.spent == 0 {
            // Not even the first trade shortens a route: whole circles of the first step, stacked.
            return Tile { width: lattice.period, height, notch_width, notch_height: 0 };
        }
        Tile { width, height, notch_width, notch_height: height - trades.slope.spent }
    }

    /// The number of columns: no shortest route needs this many first steps.
    pub fn width(&self) -> u64 {
        self.width
    }

    /// The number of rows: no shortest route needs this many second steps.
    pub fn height(&self) -> u64 {
        self.height
    }

    /// The columns missing from the top rows. The notch is empty if either of its sides is 0.
    pub fn notch_width(&self) -> u64 {
        self.notch_width
    }

    /// The rows missing from the last columns.
    pub fn notch_height(&self) -> u64 {
        self.notch_height
    }

    /// The length of the longest route: `width + height − min(notch_width, notch_height) − 2`.
    #[inline]
    pub fn diameter(&self) -> u64 {
        self.width + self.height - self.notch_width.min(self.notch_height) - 2
    }

    /// The column and row of a longest route.
    pub fn farthest(&self) -> (u64, u64) {
        if self.notch_height <= self.notch_width {
            (self.width - 1, self.height - self.notch_height - 1)
        } else {
            (self.width - self.notch_width - 1, self.height - 1)
        }
    }

    /// The tile as two rectangles: the rows below the notch, and those beside it.
    fn rectangles(&self) -> [Rectangle; 2] {
        let waist = self.height - self.notch_height;
        [
            Rectangle { columns: self.width, rows: waist, first_row: 0 },
            Rectangle {
                columns: self.width - self.notch_width,
                rows: self.notch_height,
                first_row: waist,
            },
        ]
    }

    pub(super) fn distance_sum(&self) -> u128 {
        let sum = |Rectangle { columns, rows, first_row }| {
            u128::from(columns * rows) * u128::from(columns + rows + 2 * first_row - 2) / 2
        };
        self.rectangles().into_iter().map(sum).sum()
    }

    pub(super) fn ball_size(&self, radius: u64) -> u64 {
        let beyond = |corner: u64| triangular((radius + 1).saturating_sub(corner));
        let inside = |Rectangle { columns, rows, first_row }| {
            beyond(first_row) + beyond(first_row + columns + rows)
                - beyond(first_row + columns)
                - beyond(first_row + rows)
        };
        self.rectangles().into_iter().map(inside).sum::<u128>() as u64
    }

    /// The lattice's basis along which the tile repeats.
    pub(super) fn basis(&self) -> [(i128, i128); 2] {
        [
            (self.width.into(), -i128::from(self.notch_height)),
            (-i128::from(self.notch_width), self.height.into()),
        ]
    }
}

impl Lattice {
    /// The counts of the two steps on the tile's route to `node`: of all the shortest routes,
    /// the one with the fewest second steps.
    pub(crate) fn directed_route(&self, node: u64) -> (u64, u64) {
        let (mut first_steps, mut second_steps) = self.point_reaching(node);
        let mut trades = Trades::new(self);
        while trades.start.shortens() {
            trades.start.apply(&mut first_steps, &mut second_steps);
            let length = trades.turn();
            // Inside a run only the first affordable trade counts: it leaves less than the slope.
            let places = (trades.start.saved - first_steps).div_ceil(trades.slope.saved);
            if places < length && trades.along(places).shortens() {
                trades.along(places).apply(&mut first_steps, &mut second_steps);
            }
            trades.start = trades.along(length);
        }
        (first_steps, second_steps)
    }
}
