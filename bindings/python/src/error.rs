//! The library's errors as Python's exceptions, with the library's messages.

use std::io;

use pyo3::PyErr;
use pyo3::exceptions::{PyBlockingIOError, PyFileExistsError, PyMemoryError, PyValueError};
use ringstep::{files, store as sweep, tables};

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
        error.downcast::<ringstep::Error>().map_or_else(|error| Raised(error.into()), Raised::from)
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

impl From<sweep::Error> for Raised {
    fn from(error: sweep::Error) -> Self {
        match error {
            sweep::Error::Search(error) => error.into(),
            sweep::Error::File(error) => error.into(),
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
