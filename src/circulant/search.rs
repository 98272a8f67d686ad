//! The search for the best steps.
//!
//! A search covers every set of so many distinct steps from `1..=n/2`, or from `1..n` if the
//! network is directed. It skips a set only where a proof in `docs/search.md` shows that the set
//! cannot win, or that it is the same network as another.
//!
//! A [`Search`] is the question, and [`run`](Search::run) gives its proven [`Optimum`]. A [`Job`]
//! works on one `n`, or one [`Part`] of it, for as long as the caller allows. Its [`Outcome`] may be
//! [`Unproven`]. [`Largest`] turns the question round, and asks for the most nodes within a diameter.
//!
//! ```
//! use ringstep::circulant::Direction;
//! use ringstep::circulant::search::{Ranking, Search};
//!
//! let search = Search::new(3, Direction::Undirected)?.ring(true).ranking(Ranking::Mean).all(true);
//! let optimum = search.run(30)?;
//! assert_eq!((optimum.diameter(), optimum.distance_sum()), (3, 57));
//! let winners: Vec<String> = optimum.winners().map(|network| network.to_string()).collect();
//! assert_eq!(winners, ["C(30; 1, 5, 8)", "C(30; 1, 8, 12)"]);
//! # Ok::<(), ringstep::Error>(())
//! ```

// The search is built on this module, so its code lives beside it. Only its public names are here.
pub use crate::search::{
    Bracket, Job, Kernel, Largest, LowerBounds, Optimum, Outcome, Part, Ranking, Search, Size,
    Unproven,
};
