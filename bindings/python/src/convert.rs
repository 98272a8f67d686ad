//! Values on their way in and out.

use std::time::Duration;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict, PyList};
use ringstep::circulant::Direction;
use ringstep::report::value::{Record, Value};
use ringstep::tables::{Fault, number, parse_seconds};

use crate::error::Raised;

/// A Python integer. One that is negative or too long gets the message that the reader has for it.
#[derive(Clone, Copy)]
pub struct Number(pub u64);

impl<'py> FromPyObject<'_, 'py> for Number {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match object.extract() {
            Err(error) if PyErr::is_instance_of::<PyOverflowError>(&error, object.py()) => {
                Ok(Number(number::parse(&object.str()?.to_cow()?).map_err(Raised::from)?))
            }
            extracted => extracted.map(Number),
        }
    }
}

impl From<Number> for u64 {
    fn from(number: Number) -> u64 {
        number.0
    }
}

impl Number {
    /// A count too large for the machine is too large for the library.
    pub fn count(self) -> usize {
        self.0.try_into().unwrap_or(usize::MAX)
    }
}

/// A Python integer that is a step, and so may be negative.
pub struct Step {
    size: u64,
    is_backward: bool,
}

impl<'py> FromPyObject<'_, 'py> for Step {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match object.extract::<i64>() {
            Ok(step) => Ok(Step { size: step.unsigned_abs(), is_backward: step < 0 }),
            Err(_) => Ok(Step { size: object.extract::<Number>()?.0, is_backward: false }),
        }
    }
}

impl Step {
    /// The step forward that reaches the same node of n. The library refuses an n of 0.
    pub fn forward(&self, n: u64) -> u64 {
        if self.is_backward && n > 0 { (n - self.size % n) % n } else { self.size }
    }
}

/// A time limit in seconds, with the range and the messages of the command line's.
pub fn time_limit(seconds: f64) -> Result<Duration, Fault> {
    parse_seconds(&format!("{seconds:.4}"))
}

/// The plain values of a list.
pub fn numbers(list: Vec<Number>) -> Vec<u64> {
    list.into_iter().map(u64::from).collect()
}

/// The direction for Python's keyword `directed`.
pub fn direction(directed: bool) -> Direction {
    if directed { Direction::Directed } else { Direction::Undirected }
}

/// So many 64-bit integers, for NumPy to take over. Too many are a `MemoryError`.
pub fn words(
    py: Python<'_>,
    count: usize,
    mut values: impl Iterator<Item = i64>,
) -> PyResult<Bound<'_, PyByteArray>> {
    /// Python looks for an interrupt once in so many values, which take a few milliseconds.
    const BLOCK: usize = 1 << 20;

    PyByteArray::new_with(py, count.saturating_mul(8), |bytes| {
        let (words, _) = bytes.as_chunks_mut();
        for block in words.chunks_mut(BLOCK) {
            py.check_signals()?;
            for (word, value) in block.iter_mut().zip(&mut values) {
                *word = value.to_ne_bytes();
            }
        }
        Ok(())
    })
}

/// A dictionary with the same keys and values as the command's JSON.
pub fn dict<'py>(py: Python<'py>, record: &Record) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for (key, value) in record {
        dict.set_item(key, object(py, value)?)?;
    }
    Ok(dict)
}

fn object<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Integer(integer) => integer.into_bound_py_any(py),
        Value::Mean(mean) => mean.to_f64().into_bound_py_any(py),
        Value::Approximate(value) => value.into_bound_py_any(py),
        Value::Seconds(time) => time.as_secs_f64().into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::Numbers(numbers) => numbers.into_bound_py_any(py),
        Value::List(items) => {
            let list = PyList::empty(py);
            for item in items {
                list.append(object(py, item)?)?;
            }
            Ok(list.into_any())
        }
        Value::Object(record) => Ok(dict(py, record)?.into_any()),
    }
}
