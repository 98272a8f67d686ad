//! One network.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use ringstep::circulant::export::Format;
use ringstep::circulant::{Circulant, Grid};
use ringstep::files::Target;
use ringstep::report::Ends;
use ringstep::report::answers::net::{Figures, Form};
use ringstep::report::answers::{design, place, route};
use ringstep::tables::GraphOptions;

use crate::answer::Answer;
use crate::convert::{self, Number, Step, direction, words};
use crate::error::Result;
use crate::work::On;
use ringstep::choice::Choice;

/// A pass over this many links takes about a millisecond, which is not worth a thread.
const FEW_LINKS: u128 = 100_000;

/// The library's network, which the package's `Circulant` holds.
#[pyclass(frozen, module = "ringstep._core")]
pub struct Network(pub Circulant);

impl Network {
    /// Whether a pass over all links may take more than a moment.
    fn is_large(&self) -> bool {
        self.0.link_count() > FEW_LINKS
    }
}

#[pymethods]
impl Network {
    #[new]
    fn new(n: Number, steps: Vec<Step>, directed: bool) -> Result<Self> {
        let steps: Vec<u64> = steps.into_iter().map(|step| step.forward(n.0)).collect();
        Ok(Network(Circulant::new(n.0, &steps, direction(directed))?))
    }

    #[staticmethod]
    fn parse(text: String, directed: bool) -> Result<Self> {
        Ok(Network(GraphOptions { direction: direction(directed), ring: false }.parse(&[text])?))
    }

    fn n(&self) -> u64 {
        self.0.n()
    }

    fn is_directed(&self) -> bool {
        self.0.direction().is_directed()
    }

    /// The nodes, the steps, and whether it is directed.
    fn parts(&self) -> (u64, Vec<u64>, bool) {
        (self.n(), self.0.steps().to_vec(), self.is_directed())
    }

    fn degree(&self) -> usize {
        self.0.degree()
    }

    fn signature(&self) -> String {
        self.0.to_string()
    }

    fn lattice(&self, py: Python<'_>) -> Result<Vec<Vec<i64>>> {
        Ok(py.detach(|| self.0.lattice())?)
    }

    fn canonical(&self, py: Python<'_>) -> Result<Self> {
        Ok(Network(py.detach(|| self.0.canonical())?))
    }

    fn stats(&self, py: Python<'_>) -> Result<Answer> {
        let network = self.0.clone();
        Answer::find(py, self.is_large() && network.steps().len() > 2, |watch| {
            Figures::find(network, Form::Summary, watch.observer())
        })
    }

    fn assess(&self, py: Python<'_>, compare: bool) -> Result<Answer> {
        let network = self.0.clone();
        Answer::find(py, true, move |watch| {
            design::Design::find(network, Form::Summary, compare, watch.observer())
        })
    }

    fn place(
        &self,
        py: Python<'_>,
        grid: (Number, Number),
        seed: Number,
        time_limit: Option<f64>,
    ) -> Result<Answer> {
        let network = self.0.clone();
        let grid = Grid::new(grid.0.into(), grid.1.into())?;
        let limit = time_limit.map(convert::time_limit).transpose()?;
        Answer::find(py, true, move |watch| {
            place::Floorplan::find(network, grid, seed.0, limit, watch.observer())
        })
    }

    fn router(&self, py: Python<'_>, balanced: bool) -> Result<Router> {
        let network = self.0.clone();
        On::Thread.run(py, move |watch| {
            Ok(Router(route::Router::new(network, balanced, true, watch.observer())?.into()))
        })
    }

    fn distances<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyByteArray>> {
        let network = self.0.clone();
        let distances = On::thread_if(self.is_large() || network.degree() == 0)
            .run(py, move |watch| Ok(network.distances_with(watch.observer())?))?;
        Ok(words(
            py,
            distances.len(),
            distances.into_iter().map(|hops| hops.map_or(-1, i64::from)),
        )?)
    }

    fn links<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyByteArray>> {
        // A list of links has the limits of an export.
        self.0.export(Format::Edges)?;
        let ends = self.0.links().flat_map(|(from, to)| [from as i64, to as i64]);
        Ok(words(py, 2 * self.0.link_count() as usize, ends)?)
    }

    fn export(
        &self,
        py: Python<'_>,
        format: &str,
        out: PathBuf,
        force: bool,
        grid: Option<(Number, Number)>,
        seed: Number,
    ) -> Result<()> {
        let network = self.0.clone();
        let format = Format::from_name(format)?;
        let grid = grid.map(|(rows, columns)| Grid::new(rows.0, columns.0)).transpose()?;
        On::Thread.run(py, move |watch| {
            let mut export = network.export(format)?;
            if grid.is_some() {
                export.check_placeable()?;
            }
            let target = Target::open(&out, force, &[])?;
            let placement;
            if let Some(grid) = grid {
                placement = network.place_with(grid, seed.0, watch.observer())?;
                export = export.placed(&placement)?;
            }
            Ok(target
                .fill(&mut std::io::stdout(), |out| export.write_with(out, watch.observer()))?)
        })
    }
}

/// The tables for the routes of one network.
#[pyclass(frozen, module = "ringstep._core")]
pub struct Router(Arc<route::Router>);

#[pymethods]
impl Router {
    fn route(&self, py: Python<'_>, start: Number, end: Number) -> Result<Answer> {
        let router = Arc::clone(&self.0);
        Answer::find(py, false, move |watch| {
            router.route(Ends { from: start.0, to: end.0 }, watch.observer())
        })
    }
}
