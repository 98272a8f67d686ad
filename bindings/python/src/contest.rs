//! The three contest problems.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyString};
use ringstep::cards::Trick;
use ringstep::report::Ends;
use ringstep::report::answers::{balling, cards, watch};
use ringstep::tables::parse_slots;

use crate::answer::Answer;
use crate::convert::{Number, numbers, words};
use crate::error::{Raised, Result};

/// Up to this size, finding a best stride or button takes no time to speak of.
const QUICK: u64 = 1_000_000_000_000;

type Formula = fn(u64, u64) -> std::result::Result<u128, ringstep::Error>;

/// The functions that take arrays. `_arrays.py` lists them in the same order, and names one by its index.
const FORMULAS: [Formula; 3] = [
    ringstep::balling::score,
    |n, k| ringstep::watch::worst_case(n, k).map(u128::from),
    |n, m| ringstep::cards::deals(n, m).map(u128::from),
];

/// Applies a formula to two integers. If either is a collection, the package broadcasts them.
#[inline]
fn apply<'py>(
    formula: usize,
    first: &Bound<'py, PyAny>,
    second: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = first.py();
    match (first.extract(), second.extract()) {
        (Ok(Number(first)), Ok(Number(second))) => {
            let answer = FORMULAS[formula](first, second).map_err(Raised::from)?;
            // Python makes an integer from 64 bits much faster than from 128.
            match u64::try_from(answer) {
                Ok(short) => short.into_bound_py_any(py),
                Err(_) => answer.into_bound_py_any(py),
            }
        }
        _ if is_collection(first) || is_collection(second) => {
            py.import("ringstep._arrays")?.call_method1("apply", (formula, first, second))
        }
        (Err(error), _) | (_, Err(error)) => Err(error),
    }
}

fn is_collection(operand: &Bound<'_, PyAny>) -> bool {
    operand.len().is_ok() && !operand.is_instance_of::<PyString>()
}

/// A formula for each pair of 64-bit integers. `None` if an answer needs more bits.
#[pyfunction]
pub fn each<'py>(
    py: Python<'py>,
    formula: usize,
    firsts: &[u8],
    seconds: &[u8],
) -> Result<Option<Bound<'py, PyByteArray>>> {
    let all = [all::<0>, all::<1>, all::<2>][formula];
    let Some(answers) = py.detach(|| all(firsts, seconds))? else { return Ok(None) };
    Ok(Some(words(py, answers.len(), answers.into_iter())?))
}

/// One copy for each formula, which is then part of the loop.
fn all<const FORMULA: usize>(
    firsts: &[u8],
    seconds: &[u8],
) -> std::result::Result<Option<Vec<i64>>, ringstep::Error> {
    let operands = |bytes| <[u8]>::as_chunks(bytes).0.iter().map(|word| u64::from_ne_bytes(*word));
    let mut answers = Vec::with_capacity(firsts.len() / 8);
    for (first, second) in operands(firsts).zip(operands(seconds)) {
        let Ok(answer) = i64::try_from(FORMULAS[FORMULA](first, second)?) else { return Ok(None) };
        answers.push(answer);
    }
    Ok(Some(answers))
}

/// The balls that stride k wins from n boxes. Arrays give an array.
///
/// >>> ringstep.balling.score(5, 3)
/// 7
#[pyfunction]
pub fn score<'py>(n: &Bound<'py, PyAny>, k: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    apply(0, n, k)
}

/// The most presses of +1 and +k that setting a dial of n minutes may take. Arrays give an array.
///
/// >>> ringstep.watch.worst_case(5, 3)
/// 2
/// >>> ringstep.watch.worst_case(47, [2, 7, 11]).tolist()
/// [23, 11, 10]
#[pyfunction]
pub fn worst_case<'py>(
    n: &Bound<'py, PyAny>,
    k: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    apply(1, n, k)
}

/// The deals into m piles that always bring one of n cards to the top. Arrays give an array.
///
/// >>> ringstep.cards.deals(125, 5)
/// 3
#[pyfunction]
pub fn deals<'py>(n: &Bound<'py, PyAny>, m: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    apply(2, n, m)
}

#[pyfunction]
pub fn balling_best(py: Python<'_>, n: Number, m: Number) -> Result<Answer> {
    Answer::find(py, n.0 > QUICK, move |_| balling::Best::find([n.0, m.0]))
}

#[pyfunction]
pub fn balling_score(py: Python<'_>, n: Number, k: Number) -> Result<Answer> {
    Answer::find(py, false, move |_| balling::Score::find([n.0, k.0]))
}

#[pyfunction]
pub fn watch_worst_case(py: Python<'_>, n: Number, k: Number) -> Result<Answer> {
    Answer::find(py, false, move |_| watch::WorstCase::find([n.0, k.0]))
}

#[pyfunction]
pub fn watch_route(
    py: Python<'_>,
    n: Number,
    k: Number,
    start: Number,
    end: Number,
) -> Result<Answer> {
    Answer::find(py, false, move |_| {
        watch::Route::find(n.0, k.0, Ends { from: start.0, to: end.0 })
    })
}

#[pyfunction]
pub fn watch_best(py: Python<'_>, n: Number) -> Result<Answer> {
    Answer::find(py, n.0 > QUICK, move |_| watch::Best::find([n.0]))
}

#[pyfunction]
pub fn cards_deals(py: Python<'_>, n: Number, m: Number) -> Result<Answer> {
    Answer::find(py, false, move |_| cards::Deals::find([n.0, m.0]))
}

#[pyfunction]
pub fn cards_plan(
    py: Python<'_>,
    n: Number,
    m: Number,
    to: Number,
    reverse: bool,
) -> Result<Answer> {
    Answer::find(py, true, move |_| cards::Plan::find(Trick::new(n.0, m.0)?.reverse(reverse), to.0))
}

#[pyfunction]
pub fn cards_replay(
    py: Python<'_>,
    n: Number,
    m: Number,
    card: Number,
    deck: Option<Vec<Number>>,
    slots: Option<&str>,
    reverse: bool,
) -> Result<Answer> {
    let trick = Trick::new(n.0, m.0)?.reverse(reverse);
    let slots = slots.map(|list| parse_slots(list, m.0)).transpose()?;
    Answer::find(py, true, move |_| cards::Replay::find(trick, card.0, deck.map(numbers), slots))
}
