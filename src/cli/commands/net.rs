//! `net stats`, `net assess`, `net place` and `net route`.

use std::cell::OnceCell;
use std::io::Write;

use crate::circulant::Circulant;
use crate::report::Ends;
use crate::report::answers::Answer;
use crate::report::answers::design::{Design, Rivals};
use crate::report::answers::net::{Figures, Form};
use crate::report::answers::place::Floorplan;
use crate::report::answers::route::Router;
use crate::tables::{Entry, GraphOptions, Graphs};

use super::{Session, refuse_input, until_end};
use crate::cli::arguments::{self, Batch, Directed};
use crate::cli::failure::{Result, note};
use crate::cli::presenter::Presenter;
use crate::cli::progress::Meter;
use crate::cli::streams::Input;

/// Up to these sizes an answer takes some milliseconds, so earlier answers can wait in the buffer.
const QUICK_STATS_NODES: u64 = 1_000_000;
const QUICK_ASSESS_NODES: u64 = 1000;

/// The network that the arguments name.
pub fn network(arguments: &[String], directed: Directed) -> Result<Circulant> {
    Ok(GraphOptions { direction: directed.into(), ring: false }.parse(arguments)?)
}

pub fn place(session: Session<'_>, arguments: &arguments::Place) -> Result {
    let arguments::Place { grid, seed, time_limit, .. } = *arguments;
    let network = network(&arguments.graph, arguments.directed)?;
    let n = network.n();
    session.answer_one(&arguments.views, || {
        Ok(Floorplan::find(network, grid, seed, time_limit, Meter::start().observer(n))?)
    })
}

pub fn route(session: Session<'_>, arguments: &arguments::Route) -> Result {
    let arguments::Route { from, to, balanced, batch, .. } = arguments;
    let network = network(&arguments.graph, arguments.directed)?;
    let n = network.n();
    let router = OnceCell::new();
    // The table is built at the first query, so bad flags and files are found before that work.
    session.answer_each(["FROM", "TO"], [*from, *to], batch, |[start, end]| {
        let meter = Meter::start();
        let build = || Router::new(network.clone(), *balanced, from.is_none(), meter.observer(n));
        let router = router.get_or_init(build).as_ref().map_err(Clone::clone)?;
        router.route(Ends { from: start, to: end }, meter.observer(n))
    })
}

pub fn stats(
    session: Session<'_>,
    graph: &[String],
    options: GraphOptions,
    batch: &Batch,
) -> Result {
    answer_each(session, graph, options, batch, QUICK_STATS_NODES, |network, layout| {
        let n = network.n();
        Ok(Figures::find(network, layout.form, Meter::start().observer(n))?)
    })
}

pub fn assess(
    session: Session<'_>,
    graph: &[String],
    options: GraphOptions,
    compare: bool,
    batch: &Batch,
) -> Result {
    let mut out = session.out;
    // Neighbouring rows with the same rivals share them, so these wait for the last such row.
    let mut waiting: Option<Rivals> = None;
    let answered =
        answer_each(session, graph, options, batch, QUICK_ASSESS_NODES, |network, layout| {
            let n = network.n();
            let mut design =
                Design::find(network, layout.form, compare, Meter::start().observer(n))?;
            if layout.is_unbroken_table {
                let rivals = design.take_rivals();
                if let Some(earlier) = &waiting
                    && rivals != waiting
                {
                    earlier.write_rows(&mut out)?;
                }
                waiting = rivals;
            }
            Ok(design)
        });
    // The rows before a bad line still get their rivals, and that line's error comes first.
    let written = waiting.map_or(Ok(()), |rivals| rivals.write_rows(&mut out));
    answered?;
    Ok(written?)
}

/// How an answer stands among the others.
#[derive(Clone, Copy)]
struct Layout {
    form: Form,
    /// Whether it is a row of a table that no typing and no picture interrupts.
    is_unbroken_table: bool,
}

/// Answers for the network in the arguments, or for each one of the input. Above `quick_nodes` that
/// may take a while, and the answers so far do not wait for it.
fn answer_each<A: Answer>(
    session: Session<'_>,
    graph: &[String],
    options: GraphOptions,
    batch: &Batch,
    quick_nodes: u64,
    mut figures: impl FnMut(Circulant, Layout) -> Result<A>,
) -> Result {
    if !graph.is_empty() {
        refuse_input(batch)?;
        let layout = Layout { form: Form::Summary, is_unbroken_table: false };
        return session.answer_one(&batch.views, || figures(options.parse(graph)?, layout));
    }
    let mut presenter =
        Presenter::new(session.out, session.global, &batch.views, &[batch.source()])?;
    let what_to_type = "a network, such as 64 1 14 or C(64;1,14)";
    let (input, reading) = Input::open(batch, what_to_type, session.out)?;
    let at_prompt = reading.at_prompt;
    let mut graphs = Graphs::new(input, options, reading);
    let mut form = if presenter.is_plain() { Form::FirstRow } else { Form::Summary };
    let is_unbroken_table = presenter.is_plain() && !at_prompt && batch.views.svg.is_none();
    until_end(at_prompt, || {
        let Some(Entry { line, network, .. }) = graphs.next(&mut note)? else { return Ok(false) };
        if network.n() > quick_nodes {
            presenter.out.flush()?;
        }
        let layout = Layout { form, is_unbroken_table };
        let shown = figures(network, layout).and_then(|figures| presenter.show(&figures));
        shown.map_err(|failure| failure.at_line(line))?;
        if form == Form::FirstRow {
            form = Form::Row;
        }
        Ok(true)
    })
}
