//! `net stats` and `net route`.

use std::io::Write;

use ringstep::circulant::Circulant;
use ringstep::report::answers::net::{Figures, Form, Route};
use ringstep::tables::{Entry, GraphOptions, Graphs};

use super::{Session, refuse_input, until_end};
use crate::cli::{Batch, Directed, Ends};
use crate::failure::{Outcome, note};
use crate::presenter::Presenter;
use crate::progress::Meter;
use crate::streams::Input;

pub fn network(arguments: &[String], directed: Directed) -> Outcome<Circulant> {
    Ok(GraphOptions { direction: directed.into(), ring: false }.parse(arguments)?)
}

pub fn route(network: Circulant, ends: Ends) -> Outcome<Route> {
    let n = network.n();
    Ok(Route::find(network, ends.into(), Meter::start().observer(n))?)
}

fn figures(network: Circulant, form: Form) -> Outcome<Figures> {
    let n = network.n();
    Ok(Figures::find(network, form, Meter::start().observer(n))?)
}

pub fn stats(
    session: Session<'_>,
    graph: &[String],
    options: GraphOptions,
    batch: &Batch,
) -> Outcome {
    if !graph.is_empty() {
        refuse_input(batch)?;
        return session.answer_one(&batch.views, || figures(options.parse(graph)?, Form::Summary));
    }
    let mut presenter =
        Presenter::new(session.out, session.global, &batch.views, &[batch.source()])?;
    let what_to_type = "a network, such as 64 1 14 or C(64;1,14)";
    let (input, reading) = Input::open(batch, what_to_type, session.out)?;
    let at_prompt = reading.at_prompt;
    let mut graphs = Graphs::new(input, options, reading);
    let mut form = if presenter.is_plain() { Form::FirstRow } else { Form::Summary };
    until_end(at_prompt, || {
        let Some(Entry { line, network, .. }) = graphs.next(&mut note)? else { return Ok(false) };
        if network.n() > 1_000_000 {
            // A traversal may take a while, and the answers so far should not wait for it.
            presenter.out.flush()?;
        }
        let shown = figures(network, form).and_then(|figures| presenter.show(&figures));
        shown.map_err(|failure| failure.at_line(line))?;
        if form == Form::FirstRow {
            form = Form::Row;
        }
        Ok(true)
    })
}
