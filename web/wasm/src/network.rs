//! A network's figures, a search, and an export.

use std::ops::ControlFlow;
use std::time::Duration;

use ringstep::choice::Choice;
use ringstep::circulant::export::Format;
use ringstep::circulant::search::{Outcome, Search};
use ringstep::circulant::{Circulant, Direction};
use ringstep::report::Ends;
use ringstep::report::answers::Answer;
use ringstep::report::answers::design::Design;
use ringstep::report::answers::net::{Figures, Form};
use ringstep::report::answers::route::Router;
use ringstep::store::{self as sweep, Kind};
use ringstep::tables::{GraphOptions, parse_seconds};
use serde_json::{Value as Json, json};

use crate::fields::{Fields, Refusal};
use crate::json::{object, reasons};
use crate::{interim, now, observer};

/// The most links of a network that is assessed, of one that is drawn to click on, and of an export.
const MAX_ASSESSED: u128 = 100_000;
const MAX_DRAWN: u128 = 800;
const MAX_EXPORTED: u128 = 2_000_000;

/// A search hands over its best so far this often.
const INTERIM: Duration = Duration::from_millis(500);

fn direction(fields: &Fields) -> Direction {
    if fields.text("directed").is_empty() { Direction::Undirected } else { Direction::Directed }
}

fn network(fields: &Fields) -> Result<Circulant, Refusal> {
    let options = GraphOptions { direction: direction(fields), ring: false };
    fields.read("graph", |text| options.parse(&[text.to_owned()]))
}

fn shown(answer: &impl Answer) -> Result<Json, Refusal> {
    Ok(json!({ "figures": object(&answer.record()), "why": reasons(answer, answer)? }))
}

pub fn figures(fields: &Fields) -> Result<Json, Refusal> {
    let (network, ends) = (network(fields)?, fields.optional("from")?.zip(fields.optional("to")?));
    let is_small =
        |most: u128| network.link_count().max(network.n().into()) <= most && network.degree() <= 64;
    let is_assessed = is_small(MAX_ASSESSED);
    let route = |(from, to)| {
        Router::new(network.clone(), is_assessed, false, observer)?
            .route(Ends { from, to }, observer)
    };
    let route = ends.map(route).transpose()?;
    let mut answer = match is_assessed {
        true => shown(&Design::find(network.clone(), Form::Summary, true, observer)?)?,
        false => shown(&Figures::find(network.clone(), Form::Summary, observer)?)?,
    };
    answer["signature"] = network.to_string().into();
    answer["route"] = json!(route.map(|route| object(&route.record())));
    answer["links"] = json!(
        (is_small(MAX_DRAWN) && network.n() <= 128).then(|| network.links().collect::<Vec<_>>())
    );
    Ok(answer)
}

pub fn search(fields: &Fields) -> Result<Json, Refusal> {
    let (n, degree, limit) =
        (fields.number("n")?, fields.number("degree")?, fields.read("seconds", parse_seconds)?);
    let search = Search::with_degree(degree.try_into().unwrap_or(usize::MAX), direction(fields))?;
    let (mut job, started) = (search.start(n)?, now());
    let clock = || Duration::from_secs_f64((now() - started) / 1000.0);
    loop {
        // Up to degree 5 a pause would start the search afresh.
        let pause = if search.step_count() > 2 && search.degree() != Some(5) {
            clock() + INTERIM
        } else {
            limit
        };
        let outcome = job.run_for(limit, clock, |own| {
            if clock() < pause { observer(own) } else { ControlFlow::Break(()) }
        })?;
        let row = sweep::rows(Kind::new(search, None), sweep::SweepFormat::Two, None, &outcome)?
            .next()
            .expect("an outcome has a row");
        let answer =
            json!({ "signature": row.network.to_string(), "figures": object(&row.record()) });
        if matches!(outcome, Outcome::Proven(_)) || clock() >= limit {
            return Ok(answer);
        }
        interim(&answer.to_string());
    }
}

pub fn export(fields: &Fields) -> Result<Json, Refusal> {
    let (network, refusal) =
        (network(fields)?, |message: String| Refusal { field: "format", message });
    let format = Format::from_name(fields.text("format"))?;
    if network.link_count().max(network.n().into()) > MAX_EXPORTED {
        return Err(refusal(format!(
            "the page exports up to {MAX_EXPORTED} nodes and links; the command line takes more"
        )));
    }
    let (export, mut text) =
        (network.export(format).map_err(|error| refusal(error.to_string()))?, Vec::new());
    export.write_with(&mut text, observer).map_err(|error| refusal(error.to_string()))?;
    Ok(String::from_utf8_lossy(&text).into())
}
