//! The exhaustive searches, which decide every proven result. `docs/search.md` proves their rules.
//!
//! | Steps to choose | Method |
//! |---|---|
//! | Two | [`by_lattice`] goes through the lattices that can still win. |
//! | Two short ones | [`by_pairs`] measures every allowed pair. |
//! | Three or more | [`many_steps`] walks over the prefixes of step sets. |
//!
//! The last two share their work out among threads in [`spans`].

pub(super) mod by_lattice;
pub(super) mod by_pairs;
pub(super) mod many_steps;
pub(super) mod spans;
