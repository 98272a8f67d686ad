//! One network.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use ringstep::circulant::Circulant;
use ringstep::circulant::export::Format;
use ringstep::report::Ends;
use ringstep::report::answers::net::{Figures, Form};
use ringstep::report::answers::{design, route};
use ringstep::tables::GraphOptions;

use crate::answer::Answer;
use crate::convert::{Number, direction, numbers, words, write_file};
use crate::error::Result;
use crate::work::On;
use ringstep::choice::Choice;

#[pyclass(frozen, module = "ringstep._core")]
pub struct Network(pub Circulant);

impl Network {
    /// Whether a pass over all links may take more than a moment.
    fn is_large(&self) -> bool {
        self.0.link_count() > 100_000
    }
}

#[pymethods]
impl Network {
    #[new]
    fn new(n: Number, steps: Vec<Number>, directed: bool) -> Result<Self> {
        Ok(Network(Circulant::new(n.0, &numbers(steps), direction(directed))?))
    }

    #[staticmethod]
    fn parse(text: String, directed: bool) -> Result<Self> {
        Ok(Network(GraphOptions { direction: direction(directed), ring: false }.parse(&[text])?))
    }

    /// The nodes, the steps, and whether it is directed.
    fn parts(&self) -> (u64, Vec<u64>, bool) {
        (self.0.n(), self.0.steps().to_vec(), self.0.direction().is_directed())
    }

    fn degree(&self) -> usize {
        self.0.degree()
    }

    fn signature(&self) -> String {
        self.0.to_string()
    }

    fn stats(&self, py: Python<'_>) -> Result<Answer> {
        let own = self.0.clone();
        Answer::find(py, self.is_large() && own.steps().len() > 2, |watch| {
            Figures::find(own, Form::Summary, watch.observer())
        })
    }

    fn assess(&self, py: Python<'_>, compare: bool) -> Result<Answer> {
        let own = self.0.clone();
        Answer::find(py, true, move |watch| {
            design::Design::find(own, Form::Summary, compare, watch.observer())
        })
    }

    fn router(&self, py: Python<'_>, balanced: bool) -> Result<Router> {
        let own = self.0.clone();
        On::Thread.run(py, move |watch| {
            Ok(Router(route::Router::new(own, balanced, true, watch.observer())?.into()))
        })
    }

    fn distances<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyByteArray>> {
        let own = self.0.clone();
        let distances = On::thread_if(self.is_large() || own.degree() == 0)
            .run(py, move |watch| Ok(own.distances_with(watch.observer())?))?;
        Ok(words(
            py,
            distances.len(),
            distances.into_iter().map(|hops| hops.map_or(-1, i64::from)),
        )?)
    }

    fn links<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyByteArray>> {
        self.0.export(Format::Edges)?;
        let ends = self.0.links().flat_map(|(from, to)| [from as i64, to as i64]);
        Ok(words(py, 2 * self.0.link_count() as usize, ends)?)
    }

    fn export(&self, py: Python<'_>, format: &str, out: PathBuf, force: bool) -> Result<()> {
        let (own, format) = (self.0.clone(), Format::from_name(format)?);
        On::Thread.run(py, move |watch| {
            let export = own.export(format)?;
            write_file(&out, (force, &[]), |out| export.write_with(out, watch.observer()))
        })
    }
}

#[pyclass(frozen, module = "ringstep._core")]
pub struct Router(Arc<route::Router>);

#[pymethods]
impl Router {
    fn route(&self, py: Python<'_>, start: Number, end: Number) -> Result<Answer> {
        let own = Arc::clone(&self.0);
        Answer::find(py, false, move |watch| {
            own.route(Ends { from: start.0, to: end.0 }, watch.observer())
        })
    }
}
