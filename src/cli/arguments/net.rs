//! The commands for networks, their flags and their help.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use crate::circulant::export::Format;
use crate::circulant::{Direction, Grid};
use crate::search::{Kernel, Part, Ranking};
use crate::tables::number::parse as number;
use crate::tables::{GraphOptions, Sizes, parse_grid, parse_part, parse_seconds, parse_sizes};

use super::{Batch, ColumnsFlag, Views, choice};

const GRAPH_HELP: &str = "The nodes and steps: 64 1 14, or a signature such as 'C(64;1,14)'";

#[derive(Args, Clone, Copy)]
pub struct Directed {
    /// Node v links to v + s only, not also to v − s
    #[arg(long)]
    directed: bool,
}

impl From<Directed> for Direction {
    fn from(flag: Directed) -> Self {
        if flag.directed { Direction::Directed } else { Direction::Undirected }
    }
}

/// What the flags add to each network that is read.
#[derive(Args, Clone, Copy)]
pub struct GraphFlags {
    #[command(flatten)]
    directed: Directed,
    /// Add the step 1, which some data sets leave out
    #[arg(long)]
    ring: bool,
}

impl From<GraphFlags> for GraphOptions {
    fn from(flags: GraphFlags) -> Self {
        GraphOptions { direction: flags.directed.into(), ring: flags.ring }
    }
}

#[derive(Subcommand)]
pub enum Net {
    /// Connectivity, degree, diameter and mean distance
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:
  ringstep net stats 'C(64;1,14)' --explain
  ringstep net stats 450 2 185 --directed
  ringstep net stats --input table.csv --json    a network on each line"
    )]
    Stats {
        #[arg(help = GRAPH_HELP)]
        graph: Vec<String>,
        #[command(flatten)]
        flags: GraphFlags,
        #[command(flatten)]
        batch: Batch,
    },
    /// Name every wrong size, degree, diameter, mean distance, distance sum and link count in published tables
    #[command(after_help = "Examples:
  ringstep net check Dataset/                 every .csv, .tsv and .txt file in it
  ringstep net check table.csv --ring --json

Exit 0: all figures agree. Exit 1: some differ. Exit 2: something was unreadable, or there was no figure.")]
    Check(Check),
    /// A designer's figures: link load, bisection, failures, the longest step and the spectral gap
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:
  ringstep net assess 256 1 92 --compare --explain
  ringstep net search 256 --degree 6 --classes | ringstep net assess    the winners, side by side"
    )]
    Assess {
        #[arg(help = GRAPH_HELP)]
        graph: Vec<String>,
        #[command(flatten)]
        flags: GraphFlags,
        /// Add the mesh, the torus and the hypercube with as many nodes, and the Moore bound
        #[arg(long)]
        compare: bool,
        #[command(flatten)]
        batch: Batch,
    },
    /// Put each node on a tile of a grid, with short wires
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:
  ringstep net place 256 1 92 --grid 16x16 --svg die.svg
  ringstep net place 1024 1 90 --grid 32x32 --time-limit 60 --json"
    )]
    Place(Place),
    /// A shortest route, as a signed count for each step
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:
  ringstep net route 64 1 14 --from 0 --to 27    prints -1 2
  ringstep net route 64 1 14 --balanced --json < pairs.txt"
    )]
    Route(Route),
    /// Write the network, or its routes, for another program
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:
  ringstep net export 16 1 6 --format dot | dot -Tsvg > ring.svg
  ringstep net export 64 1 14 --format booksim --out c64.anynet
  ringstep net export 64 1 14 --format booksim-routing --out c64.cpp"
    )]
    Export(Export),
    /// Find the best steps, with a proof or within a time limit, and print a CSV row per winner
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:
  ringstep net search 450 --step-count 2 --directed
  ringstep net search 500 --step-count 4 --ring --by mean --all
  ringstep net search 64 128 256 --degree 7 --classes --brief
  ringstep net search 1024 --step-count 8 --time-limit 10
  ringstep net search 100..2000 --step-count 3 --out sweep.csv    resumes if run again"
    )]
    Search(Search),
    /// Find the most nodes that a degree allows within a diameter, with a proof or within a time limit
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:
  ringstep net largest --degree 6 --diameter 5
  ringstep net largest --degree 3 --diameter 10 --directed
  ringstep net largest --degree 16 --diameter 4 --time-limit 10
  ringstep net largest --degree 4..8 --diameter 2..4 --brief      a row for each cell
  ringstep net largest --degree 8 --diameter 8 --out proof.csv    resumes if run again"
    )]
    Largest(Largest),
    /// Join the parts of a search, sweeps over different sizes, and tables of largest networks
    #[command(after_help = "Example:
  ringstep net merge part-*.csv --out sweep.csv")]
    Merge(Merge),
}

#[derive(Args)]
pub struct Check {
    /// Files and folders; - is standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub graph: GraphFlags,
    #[command(flatten)]
    pub columns: ColumnsFlag,
}

#[derive(Args)]
pub struct Place {
    #[arg(required = true, help = GRAPH_HELP)]
    pub graph: Vec<String>,
    /// The tiles, such as 16x16; some may stay spare
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = parse_grid)]
    pub grid: Grid,
    #[command(flatten)]
    pub directed: Directed,
    /// Another seed gives another placement
    #[arg(long, value_name = "S", default_value = "0", value_parser = number)]
    pub seed: u64,
    /// Work for about S seconds in place of the usual effort; a short time can give less
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    pub time_limit: Option<std::time::Duration>,
    #[command(flatten)]
    pub views: Views,
}

#[derive(Args)]
pub struct Route {
    #[arg(required = true, help = GRAPH_HELP)]
    pub graph: Vec<String>,
    /// Where the route starts, counting from 0 [default: a route for each pair of the input]
    #[arg(long, value_name = "A", value_parser = number, requires = "to")]
    pub from: Option<u64>,
    /// Where it ends
    #[arg(long, value_name = "B", value_parser = number, requires = "from")]
    pub to: Option<u64>,
    /// The route that spreads the load; JSON adds its nodes and its classes of virtual channel
    #[arg(long)]
    pub balanced: bool,
    #[command(flatten)]
    pub directed: Directed,
    #[command(flatten)]
    pub batch: Batch,
}

#[derive(Args)]
pub struct Export {
    #[arg(required = true, help = GRAPH_HELP)]
    pub graph: Vec<String>,
    /// What to write
    #[arg(long, value_name = "F", value_parser = choice::<Format>())]
    pub format: Format,
    #[command(flatten)]
    pub directed: Directed,
    /// Give each link its length as net place lays it out: for cables, booksim and booksim-config
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = parse_grid)]
    pub grid: Option<Grid>,
    /// The seed of that placement [default: 0]
    #[arg(long, requires = "grid", value_name = "S", value_parser = number)]
    pub seed: Option<u64>,
    /// Write to a file [default: standard output]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("count").required(true))]
pub struct Search {
    /// The numbers of nodes, each alone or as a range with both ends included
    #[arg(required = true, value_name = "N|A..B", value_parser = parse_sizes)]
    pub sizes: Vec<Sizes>,
    /// The number of distinct steps, from 1 to 16
    #[arg(long, group = "count", value_name = "K", value_parser = number)]
    pub step_count: Option<u64>,
    /// The links at each node, from 2 to 32; an odd degree has the step N/2
    #[arg(long, group = "count", value_name = "D", value_parser = number)]
    pub degree: Option<u64>,
    /// Only steps that span at most L nodes, the N/2 of an odd degree aside
    #[arg(long, value_name = "L", value_parser = number)]
    pub max_step: Option<u64>,
    #[command(flatten)]
    pub directed: Directed,
    /// Only the step sets that hold 1
    #[arg(long)]
    pub ring: bool,
    /// The figure that ranks first; the other breaks ties
    #[arg(long, value_name = "FIGURE", default_value = "diameter", value_parser = choice::<Ranking>())]
    pub by: Ranking,
    /// Every winner, not just the lexicographically least
    #[arg(long)]
    pub all: bool,
    /// The least set of each class of winners; a class is the sets that a unit multiplies into one another. Two classes can still be isomorphic
    #[arg(long, conflicts_with = "all")]
    pub classes: bool,
    #[command(flatten)]
    pub work: Work,
}

#[derive(Args)]
pub struct Largest {
    /// The links at each node, from 2 to 32; with --directed the steps, from 1 to 16. A range makes a table
    #[arg(long, value_name = "D|A..B", value_parser = parse_sizes)]
    pub degree: Sizes,
    /// The most hops between two nodes. A range makes a table
    #[arg(long, value_name = "K|A..B", value_parser = parse_sizes)]
    pub diameter: Sizes,
    #[command(flatten)]
    pub directed: Directed,
    #[command(flatten)]
    pub work: Work,
}

/// How a search is run.
#[derive(Args)]
pub struct Work {
    /// Print the best network found in about S seconds, proven or not; each N of a search, and each cell of a table, gets as long
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    pub time_limit: Option<std::time::Duration>,
    /// Do share I of N of the work, counting from 1; `net merge` joins the files
    #[arg(long, value_name = "I/N", value_parser = parse_part, requires = "out")]
    pub part: Option<Part>,
    /// Store the work in this file as it goes, and resume from what it holds
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Print an aligned table of the main columns; --out still stores the CSV
    #[arg(long)]
    pub brief: bool,
    /// The widest vector instructions to use; the result is the same
    #[arg(long, default_value = "auto", value_parser = choice::<Kernel>())]
    pub kernel: Kernel,
}

#[derive(Args)]
pub struct Merge {
    /// Files that `net search` or `net largest` wrote, in any order
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Write to a file [default: standard output]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}
