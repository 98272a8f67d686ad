//! Good networks without a proof. Every network is measured exactly before it counts, so nothing
//! here decides a proven result.
//!
//! | Word | Meaning |
//! |---|---|
//! | *method* | One way to propose sets of steps: [`local`] search, [`symmetric`] sets or [`scaled`] lattices. |
//! | *move* | A method's smallest piece of work. It takes at most one traversal of a network. |
//! | *effort* | Work that is counted by a formula, not timed. A unit is about a nanosecond. |
//! | *round* | The moves of one method, until a given effort is spent. Its number seeds its random choices. |
//!
//! So a [`round`] finds the same on any machine, however often it is paused or stopped. [`Seeding`]
//! plays a fixed list of rounds before an exhaustive search, and [`TimedRounds`] plays one round
//! after another for as long as it may. Some of those look for a [`smaller_diameter`] by the
//! [`covering`] search, which the hunt for the largest networks uses too. Such a round goes on
//! from an earlier one, so with several threads its finds depend on their timing.

mod basis;
pub(super) mod covering;
mod factors;
mod local;
mod measure;
mod orbits;
mod poller;
mod round;
mod scaled;
mod seeding;
mod smaller_diameter;
mod symmetric;
#[cfg(test)]
mod tests;
mod tile;
mod timed;
mod trial;

pub(super) use basis::cofactors;
pub(super) use round::StandaloneRound;
pub(super) use seeding::Seeding;
pub(super) use timed::TimedRounds;
pub(super) use trial::{MeasuredSet, random_for_round};
