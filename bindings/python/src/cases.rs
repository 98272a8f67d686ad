//! Test cases for the contest problems.

use std::path::PathBuf;

use pyo3::prelude::*;
use ringstep::cases::{Layout, Problem};
use ringstep::choice::Choice;

use crate::convert::Number;
use crate::error::Result;

/// For each case its name, its input and its answer.
#[pyfunction]
pub fn cases(
    problem: &str,
    seed: Number,
    max_n: Option<Number>,
    all: bool,
    out: Option<PathBuf>,
    layout: &str,
) -> Result<Vec<(String, [u64; 2], u64)>> {
    let problem = Problem::from_name(problem)?;
    let layout = Layout::from_name(layout)?;
    let max_n = max_n.map(u64::from);
    let cases = if all {
        ringstep::cases::all(problem, max_n)?
    } else {
        ringstep::cases::generate(problem, seed.into(), max_n)?
    };
    if let Some(folder) = out {
        ringstep::cases::write(&cases, &folder, layout)?;
    }
    Ok(cases.into_iter().map(|case| (case.name, case.input, case.answer)).collect())
}
