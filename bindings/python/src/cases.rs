//! Test cases for the contest problems.

use std::path::PathBuf;

use pyo3::prelude::*;

use crate::cli;
use crate::convert::{Number, choice};
use crate::error::Outcome;

/// For each case its name, its input and its answer.
#[pyfunction]
pub fn cases(
    problem: &str,
    seed: Number,
    max_n: Option<Number>,
    out: Option<PathBuf>,
    layout: &str,
) -> Outcome<Vec<(String, [u64; 2], u64)>> {
    let (problem, layout) =
        (choice::<cli::Problem>("problem", problem)?, choice::<cli::Layout>("layout", layout)?);
    let cases = ringstep::cases::generate(problem.into(), seed.0, max_n.map(|most| most.0))?;
    out.map(|folder| ringstep::cases::write(&cases, &folder, layout.into())).transpose()?;
    Ok(cases.into_iter().map(|case| (case.name, case.input, case.answer)).collect())
}
