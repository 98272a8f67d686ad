//! The native half of the Python package. It converts values and errors, and runs long work so that
//! Python stays responsive. The package in `ringstep/` gives it Python's habits.

mod answer;
mod cases;
mod circulant;
mod contest;
mod convert;
mod error;
mod search;
mod tables;
mod work;

use pyo3::prelude::*;

/// Runs the command line with these arguments, and gives its exit code.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<std::ffi::OsString>) -> u8 {
    py.detach(|| ringstep::cli::run(arguments))
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        answer::Answer,
        cases::cases,
        circulant::{Network, Router},
        contest::{
            balling_best, balling_score, cards_deals, cards_plan, cards_replay, deals, each, score,
            watch_best, watch_route, watch_worst_case, worst_case,
        },
        run_command,
        search::{Running, largest, largest_table, merge, sweep},
        tables::{check, read},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
