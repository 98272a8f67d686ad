//! The commands, their flags and their help.

use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand, ValueEnum};
use ringstep::circulant::Direction;
use ringstep::circulant::search::Part;
use ringstep::tables::number::parse as number;
use ringstep::tables::{Columns, GraphOptions, Sizes, parse_part, parse_seconds, parse_sizes};

#[derive(Parser)]
#[command(
    name = "ringstep",
    version,
    about = "Exact answers about stepping round a ring of n places",
    allow_negative_numbers = true,
    max_term_width = 100,
    after_help = "Examples:
  ringstep balling 5 4
  ringstep watch < 1.in
  ringstep cards plan 27 3 --to 11 --explain
  ringstep net stats 'C(64;1,14)'
  ringstep net search 100..110 --step-count 3
  ringstep cases watch --out test
  ringstep completions bash

Numbers go up to 10^18 and are exact: 1_000_000, 1e6, 10^6 and 2^31-1 all work."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: Global,
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Global {
    /// Print one JSON object per answer
    #[arg(long, global = true)]
    pub json: bool,
    /// Overwrite an existing file, or start a search that is refused as too long
    #[arg(long, global = true)]
    pub force: bool,
    /// Threads for parallel work, from 1 to 1024 [default: all cores]
    #[arg(long, global = true, value_name = "T", value_parser = thread_count, allow_negative_numbers = true)]
    pub threads: Option<usize>,
}

fn thread_count(text: &str) -> Result<usize, String> {
    match number(text).map_err(|fault| fault.to_string())? {
        count @ 1..=1024 => Ok(count as usize),
        _ => Err("the number of threads must be from 1 to 1024".into()),
    }
}

/// The ways to show why.
#[derive(Args, Default, PartialEq)]
pub struct Views {
    /// Say why, in words and tables
    #[arg(long)]
    pub explain: bool,
    /// Draw the one query as an SVG picture; - is standard output
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

/// The flags of a command that can read its queries.
#[derive(Args, Default, PartialEq)]
pub struct Batch {
    /// Read the queries from a file, one a line [default: standard input]
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    #[command(flatten)]
    pub columns: ColumnsFlag,
    #[command(flatten)]
    pub views: Views,
}

impl Batch {
    /// The file to read, with `-` for standard input.
    pub fn source(&self) -> &Path {
        self.input.as_deref().unwrap_or(Path::new("-"))
    }
}

#[derive(Args, Default, PartialEq)]
pub struct ColumnsFlag {
    /// The columns to read, by name or by number from 1, with that of N first
    #[arg(long, value_name = "LIST")]
    pub columns: Option<Columns>,
}

#[derive(Subcommand)]
pub enum Command {
    /// The least stride K ≤ M that wins the most balls from N boxes (Codeforces 1866L)
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:
  ringstep balling 5 4                prints 3
  ringstep balling 1e18 1e12 --json   the stride and its balls
  ringstep balling < 1.in             a contest solution"
    )]
    Balling {
        /// The number of boxes
        #[arg(value_parser = number)]
        n: Option<u64>,
        /// The greatest stride allowed
        #[arg(value_parser = number)]
        m: Option<u64>,
        #[command(flatten)]
        batch: Batch,
        #[command(subcommand)]
        command: Option<Balling>,
    },
    /// The worst case for setting a watch of N minutes with +1 and +K buttons (Lanqiao 2018)
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:
  ringstep watch 5 3                  prints 2
  ringstep watch 47 11 --svg dial.svg
  ringstep watch < 1.in               a contest solution"
    )]
    Watch {
        /// The number of minutes on the dial
        #[arg(value_parser = number)]
        n: Option<u64>,
        /// The minutes that the second button adds
        #[arg(value_parser = number)]
        k: Option<u64>,
        #[command(flatten)]
        batch: Batch,
        #[command(subcommand)]
        command: Option<Watch>,
    },
    /// The deals into M piles that always bring one of N cards to the top
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:
  ringstep cards 125 5                prints 3
  ringstep cards 52 3 --explain
  ringstep cards < 1.in               a contest solution"
    )]
    Cards {
        /// The number of cards
        #[arg(value_parser = number)]
        n: Option<u64>,
        /// The number of piles
        #[arg(value_parser = number)]
        m: Option<u64>,
        #[command(flatten)]
        batch: Batch,
        #[command(subcommand)]
        command: Option<Cards>,
    },
    /// Analyse, check, route, export and search circulant networks
    #[command(
        subcommand,
        after_help = "Examples:
  ringstep net stats 64 1 14
  ringstep net route 64 1 14 --from 0 --to 27
  ringstep net export 64 1 14 --format graphml
  ringstep net search 64 --step-count 2"
    )]
    Net(Net),
    /// Write test cases that catch real mistakes in a contest solution
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:
  ringstep cases watch --out test && oj test -c ./solution
  ringstep cases cards --out cards --layout kattis --seed 7"
    )]
    Cases(Cases),
    /// Print a completion script for a shell
    #[command(after_help = "Example:
  ringstep completions bash > ~/.local/share/bash-completion/completions/ringstep")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
pub enum Balling {
    /// The balls that stride K wins from N boxes
    #[command(
        allow_negative_numbers = true,
        after_help = "Example:
  ringstep balling score 5 3          prints 7"
    )]
    Score {
        /// The number of boxes
        #[arg(value_parser = number)]
        n: Option<u64>,
        /// The stride
        #[arg(value_parser = number)]
        k: Option<u64>,
        #[command(flatten)]
        batch: Batch,
    },
}

/// The two ends of a route.
#[derive(Args, Clone, Copy)]
pub struct Ends {
    /// Where the route starts, counting from 0
    #[arg(long, value_name = "A", value_parser = number)]
    pub from: u64,
    /// Where it ends
    #[arg(long, value_name = "B", value_parser = number)]
    pub to: u64,
}

impl From<Ends> for ringstep::report::Ends {
    fn from(Ends { from, to }: Ends) -> Self {
        Self { from, to }
    }
}

#[derive(Subcommand)]
pub enum Watch {
    /// The presses of +1, then of +K, on a shortest way between two minutes
    #[command(
        allow_negative_numbers = true,
        after_help = "Example:
  ringstep watch route 47 11 --from 0 --to 35    prints 2 3"
    )]
    Route {
        /// The number of minutes on the dial
        #[arg(value_parser = number)]
        n: u64,
        /// The minutes that the second button adds
        #[arg(value_parser = number)]
        k: u64,
        #[command(flatten)]
        ends: Ends,
        #[command(flatten)]
        views: Views,
    },
    /// The least K with the smallest worst case
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:
  ringstep watch best 450             prints 59
  ringstep watch best 1e18 --json     with the worst case and its lower bound"
    )]
    Best {
        /// The number of minutes on the dial
        #[arg(value_parser = number)]
        n: Option<u64>,
        #[command(flatten)]
        batch: Batch,
    },
}

/// A way of dealing.
#[derive(Args)]
pub struct Dealing {
    /// The number of cards
    #[arg(value_parser = number)]
    pub n: u64,
    /// The number of piles
    #[arg(value_parser = number)]
    pub m: u64,
    /// Dealing reverses each pile, as when cards go face down onto stacks
    #[arg(long)]
    pub reverse: bool,
    #[command(flatten)]
    pub views: Views,
}

#[derive(Subcommand)]
pub enum Cards {
    /// Replay a trick, and print the deck after each deal
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:
  ringstep cards deal 6 2 --card 1 --deck 4,2,1,5,6,3
  ringstep cards deal 21 3 --card 8 --slots middle,middle,middle"
    )]
    Deal {
        #[command(flatten)]
        dealing: Dealing,
        /// The chosen card
        #[arg(long, value_name = "C", value_parser = number)]
        card: u64,
        /// The cards 1 to N in their order from the top [default: 1,2,…,N]
        #[arg(long, value_name = "LIST")]
        deck: Option<String>,
        /// Where the named pile goes in each deal: 1 to M, top, middle or bottom
        /// [default: top, until the card is on top]
        #[arg(long, value_name = "LIST")]
        slots: Option<String>,
    },
    /// A shortest list of slots that brings any card to position P
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:
  ringstep cards plan 27 3 --to 11              prints 2 1 2
  ringstep cards plan 52 3 --to 17 --explain    directions for a performer"
    )]
    Plan {
        #[command(flatten)]
        dealing: Dealing,
        /// The position, counting from 1 at the top
        #[arg(long, value_name = "P", value_parser = number)]
        to: u64,
    },
}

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
    /// Name every wrong diameter, mean distance, distance sum and link count in published tables
    #[command(after_help = "Examples:
  ringstep net check Dataset/                 every .csv, .tsv and .txt file in it
  ringstep net check table.csv --ring --json

Exit 0: all figures agree. Exit 1: some differ. Exit 2: something was unreadable, or there was no figure.")]
    Check(Check),
    /// A shortest route, as a signed count for each step
    #[command(
        allow_negative_numbers = true,
        after_help = "Example:
  ringstep net route 64 1 14 --from 0 --to 27    prints -1 2"
    )]
    Route {
        #[arg(required = true, help = GRAPH_HELP)]
        graph: Vec<String>,
        #[command(flatten)]
        ends: Ends,
        #[command(flatten)]
        directed: Directed,
        #[command(flatten)]
        views: Views,
    },
    /// Write the network, or its routing table, for another program
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:
  ringstep net export 16 1 6 --format dot | dot -Tsvg > ring.svg
  ringstep net export 64 1 14 --format booksim --out c64.anynet"
    )]
    Export(Export),
    /// Find the best steps, with a proof or within a time limit, and print a CSV row per winner
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:
  ringstep net search 450 --step-count 2 --directed
  ringstep net search 500 --step-count 4 --ring --by mean --all
  ringstep net search 64 128 256 --degree 7 --classes
  ringstep net search 1024 --step-count 8 --time-limit 10
  ringstep net search 100..2000 --step-count 3 --out sweep.csv    resumes if run again"
    )]
    Search(Search),
    /// Join the parts of a search, and sweeps over different sizes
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
pub struct Export {
    #[arg(required = true, help = GRAPH_HELP)]
    pub graph: Vec<String>,
    /// What to write
    #[arg(long, value_name = "F")]
    pub format: Format,
    #[command(flatten)]
    pub directed: Directed,
    /// Write to a file [default: standard output]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

#[derive(ValueEnum, Clone, Copy, PartialEq)]
pub enum Format {
    /// Two nodes a line
    Edges,
    /// GraphML, for NetworkX, igraph, Gephi and yEd
    Graphml,
    /// Graphviz, with the nodes on a circle
    Dot,
    /// BookSim's anynet file
    Booksim,
    /// A routing table as CSV, one row per offset
    NextHop,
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
    #[arg(long, value_name = "FIGURE", default_value = "diameter")]
    pub by: By,
    /// Every winner, not just the lexicographically least
    #[arg(long)]
    pub all: bool,
    /// The least set of each class of winners; a class is one network, numbered in different ways
    #[arg(long, conflicts_with = "all")]
    pub classes: bool,
    /// Give each N about S seconds, and print the best network found, proven or not
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    pub time_limit: Option<std::time::Duration>,
    /// Do share I of N of the work, counting from 1; `net merge` joins the files
    #[arg(long, value_name = "I/N", value_parser = parse_part, requires = "out")]
    pub part: Option<Part>,
    /// Store the work in this file as it goes, and resume from what it holds
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// The widest vector instructions to use; the result is the same
    #[arg(long, default_value = "auto")]
    pub kernel: Kernel,
}

#[derive(Args)]
pub struct Merge {
    /// Files that `net search` wrote, in any order
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Write to a file [default: standard output]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

#[derive(ValueEnum, Clone, Copy)]
pub enum By {
    Diameter,
    Mean,
}

#[derive(ValueEnum, Clone, Copy)]
pub enum Kernel {
    Auto,
    Avx512,
    Avx2,
    Portable,
}

#[derive(Args)]
pub struct Cases {
    /// The problem
    pub problem: Problem,
    /// A new or empty folder for the files
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// How the files are arranged
    #[arg(long, default_value = "oj")]
    pub layout: Layout,
    /// The same seed gives the same files
    #[arg(long, value_name = "S", default_value = "0", value_parser = number)]
    pub seed: u64,
    /// Keep both numbers of every case at most this [default: the statement's limits]
    #[arg(long, value_name = "N", value_parser = number)]
    pub max_n: Option<u64>,
}

#[derive(ValueEnum, Clone, Copy)]
pub enum Problem {
    Balling,
    Watch,
    Cards,
}

#[derive(ValueEnum, Clone, Copy)]
pub enum Layout {
    /// NAME.in and NAME.out, for `oj test`
    Oj,
    /// data/sample and data/secret, with NAME.in and NAME.ans
    Kattis,
}
