//! Any answer of the library, with its views.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use ringstep::report::answers;

use crate::convert::dict;
use crate::error::Result;
use crate::work::{On, Watch};

/// An answer, from which the package makes its results.
#[pyclass(frozen, module = "ringstep._core")]
pub struct Answer(Arc<dyn answers::Answer + Send + Sync>);

impl Answer {
    /// Finds an answer, on another thread if that may take long.
    pub fn find<A: answers::Answer + Send + Sync + 'static>(
        py: Python<'_>,
        may_be_long: bool,
        find: impl FnOnce(&Watch) -> std::result::Result<A, ringstep::Error> + Send + 'static,
    ) -> Result<Self> {
        On::thread_if(may_be_long).run(py, |watch| Ok(Answer(Arc::new(find(watch)?))))
    }
}

#[pymethods]
impl Answer {
    fn record<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        dict(py, &self.0.record())
    }

    /// The text, and its facts.
    fn explain<'py>(&self, py: Python<'py>) -> Result<(String, Bound<'py, PyDict>)> {
        let answer = Arc::clone(&self.0);
        let explanation = On::Thread.run(py, move |_| Ok(answer.explain()?))?;
        Ok((explanation.to_string(), dict(py, &explanation.into_record())?))
    }

    fn svg(&self, py: Python<'_>) -> Result<String> {
        let answer = Arc::clone(&self.0);
        On::Thread.run(py, move |_| Ok(answer.draw()?))
    }
}
