//! The library's errors as Python's exceptions, with the library's messages.

use std::io;

use pyo3::PyErr;
use pyo3::exceptions::{PyBlockingIOError, PyFileExistsError, PyMemoryError, PyValueError};
use ringstep::{files, runner, tables};

/// An exception on its way to Python. Each of the library's errors converts into it.
pub struct Raised(PyErr);

pub type Result<T> = std::result::Result<T, Raised>;

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        raised.0
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Raised(error)
    }
}

impl From<ringstep::Error> for Raised {
    fn from(error: ringstep::Error) -> Self {
        Raised(match error {
            ringstep::Error::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
            _ => PyValueError::new_err(error.to_string()),
        })
    }
}

impl From<io::Error> for Raised {
    fn from(error: io::Error) -> Self {
        // An export wraps the library's own errors in I/O errors.
        match error.downcast::<ringstep::Error>() {
            Ok(inner) => inner.into(),
            Err(error) => Raised(error.into()),
        }
    }
}

impl From<files::Error> for Raised {
    fn from(error: files::Error) -> Self {
        let message = error.to_string();
        Raised(match error {
            files::Error::Io { source, .. } => io::Error::new(source.kind(), message).into(),
            files::Error::Exists(_) => PyFileExistsError::new_err(message),
            files::Error::Busy(_) => PyBlockingIOError::new_err(message),
            files::Error::IsInput(_) | files::Error::Foreign { .. } => {
                PyValueError::new_err(message)
            }
        })
    }
}

impl From<runner::Error> for Raised {
    fn from(error: runner::Error) -> Self {
        match error {
            runner::Error::Search(error) => error.into(),
            runner::Error::File(error) => error.into(),
            runner::Error::TooLong(_) => Raised(PyValueError::new_err(format!(
                "time_limit or force is needed, since {error}"
            ))),
            runner::Error::InCell { ref refusal, .. } => {
                let hint = match **refusal {
                    runner::Error::TooLong(_) => ", so time_limit or force is needed",
                    _ => "",
                };
                Raised(PyValueError::new_err(format!("{error}{hint}")))
            }
        }
    }
}

impl From<tables::Fault> for Raised {
    fn from(fault: tables::Fault) -> Self {
        Raised(PyValueError::new_err(fault.to_string()))
    }
}

impl From<tables::Error> for Raised {
    fn from(error: tables::Error) -> Self {
        match error {
            tables::Error::Read(error) => error.into(),
            other => Raised(PyValueError::new_err(other.to_string())),
        }
    }
}
