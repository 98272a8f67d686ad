//! Test cases for the contest problems.

use std::path::PathBuf;

use pyo3::prelude::*;

use crate::convert::Number;
use crate::error::Result;
use ringstep::choice::Choice;

/// For each case its name, its input and its answer.
#[pyfunction]
pub fn cases(
    problem: &str,
    seed: Number,
    max_n: Option<Number>,
    out: Option<PathBuf>,
    layout: &str,
) -> Result<Vec<(String, [u64; 2], u64)>> {
    let (problem, layout) = (
        ringstep::cases::Problem::from_name(problem)?,
        ringstep::cases::Layout::from_name(layout)?,
    );
    let cases = ringstep::cases::generate(problem, seed.0, max_n.map(|most| most.0))?;
    out.map(|folder| ringstep::cases::write(&cases, &folder, layout)).transpose()?;
    Ok(cases.into_iter().map(|case| (case.name, case.input, case.answer)).collect())
}
