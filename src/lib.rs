//! Exact answers about stepping round a ring of `n` places.
//!
//! Three contest problems, each far past its statement's limits, and the networks behind one:
//!
//! | Module | Question |
//! |---|---|
//! | [`balling`] | Which stride wins the most balls? |
//! | [`watch`] | How many presses of `+1` and `+k` may setting a watch take, and which `k` is best? |
//! | [`cards`] | How many deals bring a card to the top, and which bring it anywhere else? |
//! | [`circulant`] | What are the distances, routes, load and bisection of a circulant network? |
//! | [`circulant::search`] | Which steps make the best network, or the largest? |
//!
//! ```
//! use ringstep::circulant::search::Search;
//! use ringstep::circulant::{Circulant, Direction};
//! use ringstep::{balling, cards, watch};
//!
//! assert_eq!(balling::best(5, 4)?.stride, 3);
//! assert_eq!(watch::worst_case(10u64.pow(18), 2)?, 500_000_000_000_000_000);
//! assert_eq!(cards::deals(125, 5)?, 3);
//!
//! let network = Circulant::new(64, &[1, 14], Direction::Undirected)?;
//! assert_eq!(network.stats()?.map(|stats| stats.diameter()), Some(6));
//!
//! let optimum = Search::new(2, Direction::Directed)?.run(450)?;
//! assert_eq!(optimum.least().steps(), [2, 185]);
//! # Ok::<(), ringstep::Error>(())
//! ```
//!
//! An answer is exact or it is an [`Error`]: no float decides a result, no result wraps, and no
//! input causes a panic. The proofs are in the `docs` folder of the source.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `report` | The module `report`: explanations and pictures. |
//! | `front-end` | What the command line shares with other front ends: the readers of tables, the stored formats of a search, and test cases. These names are hidden from the documentation and may change in any release. |
//! | `cli`, the default | The `ringstep` command. |
//!
//! Each includes those above it. With `default-features = false` none of their dependencies is compiled.

mod arithmetic;
pub mod balling;
pub mod cards;
pub mod circulant;
mod error;
#[cfg(feature = "report")]
pub mod report;
mod search;
pub mod watch;
#[cfg(feature = "report")]
#[doc(hidden)]
pub mod wording;
#[cfg(not(feature = "report"))]
#[expect(dead_code, reason = "without reports, only the exports join words")]
mod wording;

#[cfg(feature = "front-end")]
#[doc(hidden)]
pub mod cases;
#[cfg(feature = "front-end")]
#[doc(hidden)]
pub mod choice;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "front-end")]
#[doc(hidden)]
pub mod files;
#[cfg(feature = "front-end")]
#[doc(hidden)]
pub mod runner;
#[cfg(feature = "front-end")]
mod store;
#[cfg(feature = "front-end")]
#[doc(hidden)]
pub mod tables;

#[cfg(test)]
#[path = "../tests/oracle/networks.rs"]
mod oracle;

pub use error::Error;
#[cfg(feature = "front-end")]
#[doc(hidden)]
pub use error::Parameter;

/// The greatest operand that any function takes: 10^18.
pub const MAX_OPERAND: u64 = 1_000_000_000_000_000_000;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
