//! Reading and checking tables of networks.

use std::io::Cursor;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use ringstep::circulant::Progress;
use ringstep::report::value::Value;
use ringstep::tables::check::Event;
use ringstep::tables::{GraphOptions, Graphs, Options};

use crate::circulant::Network;
use crate::convert::{Number, dict, direction};
use crate::error::{Raised, Result};
use crate::work::{On, pool};

fn options(directed: bool, ring: bool, columns: Option<&str>) -> Result<(GraphOptions, Options)> {
    let columns = columns.map(str::parse).transpose()?;
    Ok((
        GraphOptions { direction: direction(directed), ring },
        Options { columns, at_prompt: false },
    ))
}

/// The networks in a table.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    table: &[u8],
    directed: bool,
    ring: bool,
    columns: Option<&str>,
) -> Result<Vec<Network>> {
    let table = table.to_vec();
    let (graph, options) = options(directed, ring, columns)?;
    On::Thread.run(py, move |watch| {
        let mut graphs = Graphs::new(Cursor::new(table), graph, options);
        let mut networks = Vec::new();
        while !watch.is_stopped()
            && let Some(entry) = graphs.next(&mut |note| watch.note(note))?
        {
            networks.push(Network(entry.network));
        }
        Ok(networks)
    })
}

/// The totals, with the `findings` and what was `unreadable`.
#[pyfunction]
pub fn check<'py>(
    py: Python<'py>,
    paths: Vec<PathBuf>,
    directed: bool,
    ring: bool,
    columns: Option<&str>,
    threads: Option<Number>,
) -> Result<Bound<'py, PyDict>> {
    let (graph, options) = options(directed, ring, columns)?;
    let record = On::Pool(&pool(threads)?).run(py, move |watch| {
        let mut findings = Vec::new();
        let mut unreadable = Vec::new();
        let observer = |progress: Progress| watch.show("checking", progress.share());
        let summary =
            ringstep::tables::check::check(&paths, (graph, &options), observer, |file, event| {
                match event {
                    _ if watch.is_stopped() => {
                        return Err(Raised::from(ringstep::Error::Cancelled));
                    }
                    Event::Wrong(finding) => findings.push(Value::Object(finding.record(file))),
                    Event::Note(note) => watch.note(format_args!("{}: {note}", file.display())),
                    Event::Unreadable(why) => {
                        unreadable.push(Value::Text(format!("{}: {why}", file.display())))
                    }
                    Event::End(_) => {}
                }
                Ok(())
            })?;
        Ok(vec![
            ("files", summary.files.into()),
            ("rows", summary.rows.into()),
            ("compared", summary.compared().into()),
            ("findings", Value::List(findings)),
            ("unreadable", Value::List(unreadable)),
        ])
    })?;
    Ok(dict(py, &record)?)
}
