//! A network on a grid of tiles, beside the mesh and the folded torus on that grid.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use super::{Answer, net};
use crate::Error;
use crate::circulant::{Circulant, Grid, Placement, Progress};
use crate::report::explanation::Explanation;
use crate::report::picture;
use crate::report::value::{Record, Value, record, row};
use crate::wording::count;

/// The column of names in the summary: the longest name, and two spaces.
const NAME_WIDTH: usize = "longest wire at least".len() + 2;

/// A network's [`Placement`].
pub struct Floorplan {
    network: Circulant,
    seed: u64,
    placement: Placement,
    diameter: Option<u64>,
}

/// A network that fills the grid, with its wires along the rows and the columns.
struct Rival {
    topology: &'static str,
    diameter: u64,
    longest_wire: u64,
    total_wire: u64,
}

/// The mesh, and the torus with each ring folded so that its wires skip one tile. Both are two-way.
fn rivals(grid: Grid) -> [Rival; 2] {
    let rows = grid.rows();
    let columns = grid.columns();
    let longest_line = rows.max(columns) - 1;
    // A folded ring goes out along its line and back. A ring of two nodes has one link.
    let ring = |nodes: u64| if nodes > 2 { 2 * (nodes - 1) } else { nodes - 1 };
    let mesh = Rival {
        topology: "mesh",
        diameter: rows + columns - 2,
        longest_wire: longest_line.min(1),
        total_wire: rows * (columns - 1) + columns * (rows - 1),
    };
    let torus = Rival {
        topology: "folded torus",
        diameter: rows / 2 + columns / 2,
        longest_wire: longest_line.min(2),
        total_wire: rows * ring(columns) + columns * ring(rows),
    };
    [mesh, torus]
}

impl Floorplan {
    /// Answers as [`Circulant::place_with`] does, or goes on for the `time_limit`.
    pub fn find(
        network: Circulant,
        grid: Grid,
        seed: u64,
        time_limit: Option<Duration>,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Self, Error> {
        let placement = network.place_within(grid, seed, time_limit, &observer)?;
        let diameter = network.stats()?.map(|stats| stats.diameter());
        Ok(Floorplan { network, seed, placement, diameter })
    }

    fn figures(&self) -> Record {
        record![
            "longest_wire" => self.placement.longest_wire(),
            "longest_wire_at_least" => self.placement.longest_wire_at_least(),
            "total_wire" => self.placement.total_wire(),
            "mean_wire" => self.placement.mean_wire(),
        ]
    }

    /// The nodes row by row, up to the last row and column in use. A spare tile is a dot.
    fn write_tiles(&self, out: &mut impl Write) -> io::Result<()> {
        let tiles = self.placement.tiles();
        let rows = tiles.iter().map(|tile| tile.0 as usize + 1).max().unwrap_or(0);
        let columns = tiles.iter().map(|tile| tile.1 as usize + 1).max().unwrap_or(0);
        let width = (tiles.len() - 1).to_string().len();
        let mut cells = vec![vec![format!("{:>width$}", "."); columns]; rows];
        for (node, &(row, column)) in tiles.iter().enumerate() {
            cells[row as usize][column as usize] = format!("{node:>width$}");
        }
        for row in cells {
            writeln!(out, "{}", row.join(" "))?;
        }
        Ok(())
    }
}

impl Answer for Floorplan {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let grid = self.placement.grid();
        let mut figures = record!["grid" => grid.to_string()];
        figures.extend(self.figures());
        net::write_summary(out, &self.network, &figures, NAME_WIDTH)?;

        writeln!(out)?;
        let cells = |diameter: Option<u64>, longest: u64, total: u64| record!["diameter" => diameter, "longest_wire" => longest, "total_wire" => total];
        let placed =
            cells(self.diameter, self.placement.longest_wire(), self.placement.total_wire());
        net::write_row(out, &format!("{:#}", self.network), &placed, net::Form::FirstRow)?;
        for Rival { topology, diameter, longest_wire, total_wire } in rivals(grid) {
            let figures = cells(Some(diameter), longest_wire, total_wire);
            net::write_row(out, &format!("{topology} {grid}"), &figures, net::Form::Row)?;
        }
        if self.network.direction().is_directed() {
            writeln!(out, "The mesh and the torus have two-way links.")?;
        }
        if grid.tile_count() > self.network.n() {
            writeln!(
                out,
                "The mesh and the torus fill the grid, with {} nodes.",
                grid.tile_count()
            )?;
        }
        writeln!(out)?;
        self.write_tiles(out)
    }

    fn record(&self) -> Record {
        let grid = self.placement.grid();
        let mut record = record![
            "n" => self.network.n(),
            "steps" => self.network.steps(),
            "directed" => self.network.direction().is_directed(),
            "grid" => &[grid.rows(), grid.columns()][..],
            "seed" => self.seed,
        ];
        record.extend(self.figures());
        let compared = rivals(grid).map(|rival| {
            Value::Object(record![
                "topology" => rival.topology,
                "nodes" => grid.tile_count(),
                "diameter" => rival.diameter,
                "longest_wire" => rival.longest_wire,
                "total_wire" => rival.total_wire,
            ])
        });
        let tile = |&(row, column): &(u32, u32)| Value::Numbers(vec![row.into(), column.into()]);
        record.push(("compare", compared.into_iter().collect()));
        record.push(("tiles", self.placement.tiles().iter().map(tile).collect()));
        record
    }

    fn explain(&self) -> Result<Explanation, Error> {
        let placement = &self.placement;
        let longest = placement.longest_wire();
        let bound = placement.longest_wire_at_least();
        let mut text = Explanation::default();
        text.say(
            "A wire's length is the rows between its ends plus the columns. Multiplying the nodes' numbers \
             by a well-chosen factor puts them round a circle on which every step is short. One such circle, \
             folded flat, gives a first try its rows, and another its columns. Then nearby nodes are swapped to shorten \
             the longest wire, and after it the total.",
        );
        let mut wires = vec![0u64; longest as usize + 1];
        for (from, to) in self.network.links() {
            wires[placement.wire(from, to) as usize] += 1;
        }
        let rows = (1..=longest).map(|length| row![length, wires[length as usize]]).collect();
        text.table("wires", &[("length", "length"), ("wires", "wires")], rows);
        if longest == 0 {
            return Ok(text);
        }
        let verdict = if longest == bound {
            "So the longest wire is as short as it can be. The total is good, but not proven least."
        } else {
            "This placement is good, but not proven best."
        };
        text.say(format!(
            "Every placement has a wire of at least {}: with shorter ones, the nodes within some number of \
             hops of one node would not fit on the tiles within their reach. {verdict}",
            count(bound, "tile")
        ));
        Ok(text)
    }

    fn draw(&self) -> Result<String, Error> {
        Ok(picture::place::floorplan(&self.network, &self.placement))
    }
}
