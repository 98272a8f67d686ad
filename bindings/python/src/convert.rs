//! Values on their way in and out.

use std::path::Path;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict, PyList};
use ringstep::circulant::Direction;
use ringstep::files::Target;
use ringstep::report::value::{Record, Value};
use ringstep::tables::number;

use crate::error::{Raised, Result};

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

impl Number {
    /// A count too large for the machine is too large for the library.
    pub fn count(self) -> usize {
        self.0.try_into().unwrap_or(usize::MAX)
    }
}

pub fn numbers(list: Vec<Number>) -> Vec<u64> {
    list.into_iter().map(|number| number.0).collect()
}

pub fn direction(directed: bool) -> Direction {
    if directed { Direction::Directed } else { Direction::Undirected }
}

/// Writes a file as the command line does. It is never one of the `inputs`.
pub fn write_file(
    path: &Path,
    (force, inputs): (bool, &[&Path]),
    write: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>,
) -> Result<()> {
    Ok(Target::open(path, force, inputs)?.fill(&mut std::io::stdout(), write)?)
}

/// So many 64-bit integers, for NumPy to take over. Too many are a `MemoryError`.
pub fn words(
    py: Python<'_>,
    count: usize,
    values: impl Iterator<Item = i64>,
) -> PyResult<Bound<'_, PyByteArray>> {
    PyByteArray::new_with(py, count.saturating_mul(8), |bytes| {
        let mut values = values;
        for block in bytes.as_chunks_mut().0.chunks_mut(1 << 20) {
            py.check_signals()?;
            block.iter_mut().zip(&mut values).for_each(|(word, value)| *word = value.to_ne_bytes());
        }
        Ok(())
    })
}

/// The same values as in JSON.
pub fn dict<'py>(py: Python<'py>, record: &Record) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    record.iter().try_for_each(|(key, own)| dict.set_item(key, value(py, own)?))?;
    Ok(dict)
}

fn value<'py>(py: Python<'py>, own: &Value) -> PyResult<Bound<'py, PyAny>> {
    match own {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Integer(integer) => integer.into_bound_py_any(py),
        Value::Mean(mean) => mean.to_f64().into_bound_py_any(py),
        Value::Seconds(time) => time.as_secs_f64().into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::Numbers(list) => list.into_bound_py_any(py),
        Value::List(list) => {
            PyList::new(py, list.iter().map(|own| value(py, own)).collect::<PyResult<Vec<_>>>()?)?
                .into_bound_py_any(py)
        }
        Value::Object(record) => dict(py, record)?.into_bound_py_any(py),
    }
}
