//! The commands, their flags and their help.

mod net;

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};

use crate::cases::{Layout, Problem};
use crate::choice::Choice;
use crate::tables::Columns;
use crate::tables::number::parse as number;

pub use net::*;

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
    let count = number(text).map_err(|fault| fault.to_string())?;
    crate::runner::thread_count(count).map_err(|error| error.to_string())
}

/// Parses a value by its name, and lists the names in the help and in completions.
fn choice<T: Choice + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let values = T::NAMES.iter().map(|&(value, name)| match value.help() {
        Some(help) => PossibleValue::new(name).help(help),
        None => PossibleValue::new(name),
    });
    PossibleValuesParser::new(values).try_map(|name| T::from_name(&name))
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
    /// Analyse, assess, check, route, export and search circulant networks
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
  ringstep cases balling --out small --max-n 20 --all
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

impl From<Ends> for crate::report::Ends {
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

#[derive(Args)]
pub struct Cases {
    /// The problem
    #[arg(value_parser = choice::<Problem>())]
    pub problem: Problem,
    /// A new or empty folder for the files
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// How the files are arranged
    #[arg(long, default_value = "oj", value_parser = choice::<Layout>())]
    pub layout: Layout,
    /// The same seed gives the same files
    #[arg(long, value_name = "S", default_value = "0", value_parser = number)]
    pub seed: u64,
    /// Keep both numbers of every case at most this [default: the statement's limits]
    #[arg(long, value_name = "N", value_parser = number)]
    pub max_n: Option<u64>,
    /// Write every valid input up to --max-n, if that makes at most 10,000 cases
    #[arg(long)]
    pub all: bool,
}
