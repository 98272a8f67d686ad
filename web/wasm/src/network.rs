//! A network's figures, a route through it, a placement, and an export.

use ringstep::choice::Choice;
use ringstep::circulant::Circulant;
use ringstep::circulant::export::Format;
use ringstep::report::Ends;
use ringstep::report::answers::Answer;
use ringstep::report::answers::design::Design;
use ringstep::report::answers::net::{Figures, Form};
use ringstep::report::answers::place::Floorplan;
use ringstep::report::answers::route::Router;
use ringstep::report::lesson::Reason;
use ringstep::tables::{GraphOptions, parse_grid};
use ringstep::{Error, Parameter};
use serde_json::{Value as Json, json};

use crate::fields::{Fields, Refusal};
use crate::json::{object, reason};
use crate::observer;

/// The most nodes or links, and the greatest degree, of a network that is assessed as one types.
/// A larger one would take seconds, and gets its distances alone.
const MAX_ASSESSED: u128 = 100_000;
const MAX_ASSESSED_DEGREE: usize = 64;

/// The most nodes and links of a ring to click on. More would run into each other.
const MAX_DRAWN_NODES: u64 = 128;
const MAX_DRAWN_LINKS: u128 = 800;

/// The most nodes or links of an export, which the browser holds in memory as one text.
const MAX_EXPORTED: u128 = 2_000_000;

fn network(fields: &Fields) -> Result<Circulant, Refusal> {
    let options = GraphOptions { direction: fields.direction(), ring: false };
    fields.read("graph", |text| options.parse(&[text.to_owned()]))
}

fn shown(answer: &impl Answer) -> Result<Json, Refusal> {
    let meaning = Reason {
        title: "What do the figures mean?".to_owned(),
        explanation: answer.explain()?,
        picture: Some(answer.draw()?),
    };
    Ok(json!({ "figures": object(&answer.record()), "reason": reason(meaning) }))
}

/// The number of its nodes or of its links, whichever is greater.
fn extent(network: &Circulant) -> u128 {
    network.link_count().max(network.n().into())
}

fn is_assessed(network: &Circulant) -> bool {
    extent(network) <= MAX_ASSESSED && network.degree() <= MAX_ASSESSED_DEGREE
}

/// The figures of the network in the field `graph`, and its links if they are few enough to draw.
pub fn figures(fields: &Fields) -> Result<Json, Refusal> {
    let network = network(fields)?;
    let mut answer = if is_assessed(&network) {
        shown(&Design::find(network.clone(), Form::Summary, true, observer)?)?
    } else {
        shown(&Figures::find(network.clone(), Form::Summary, observer)?)?
    };
    let is_drawn = network.n() <= MAX_DRAWN_NODES && network.link_count() <= MAX_DRAWN_LINKS;
    answer["signature"] = network.to_string().into();
    answer["links"] =
        if is_drawn { json!(network.links().collect::<Vec<_>>()) } else { Json::Null };
    Ok(answer)
}

/// The ends `from` and `to`, where they are nodes, and a route if one leads between them.
pub fn route(fields: &mut Fields) -> Result<Json, Refusal> {
    let network = network(fields)?;
    let last_node = network.n() - 1;
    let from = fields.optional("from", 0, last_node, "no route is shown");
    let to = fields.optional("to", 0, last_node, "no route is shown");
    let mut route = Json::Null;
    if let (Some(from), Some(to)) = (from, to) {
        let is_balanced = is_assessed(&network);
        let found = Router::new(network, is_balanced, false, observer)
            .and_then(|router| router.route(Ends { from, to }, observer));
        match found {
            Ok(found) => route = object(&found.record()),
            Err(Error::Unreachable { .. }) => {}
            Err(error) => return Err(error.into()),
        }
    }
    let text = |node: Option<u64>| node.map(|node| node.to_string());
    Ok(json!({ "from": text(from), "to": text(to), "route": route }))
}

/// A placement of the network on the tiles in the field `grid`.
pub fn place(fields: &Fields) -> Result<Json, Refusal> {
    let grid = fields.read("grid", parse_grid)?;
    let plan = Floorplan::find(network(fields)?, grid, 0, None, observer).map_err(|error| {
        Refusal { field: "", message: error.message_with(subject_of_placement) }
    })?;
    let making = Reason {
        title: "How was it placed?".to_owned(),
        explanation: plan.explain()?,
        picture: Some(plan.draw()?),
    };
    Ok(json!({ "figures": object(&plan.record()), "reason": reason(making) }))
}

fn subject_of_placement(parameter: Parameter) -> &'static str {
    if parameter == Parameter::Grid { "the grid" } else { "the number of nodes" }
}

/// The text of the network in the field `graph`, in that `format`.
pub fn export(fields: &Fields) -> Result<Json, Refusal> {
    let network = network(fields)?;
    let format = Format::from_name(fields.text("format"))?;
    // The export's form has this one field, so every message goes beside it.
    let refusal = |message: String| Refusal { field: "format", message };
    if extent(&network) > MAX_EXPORTED {
        return Err(refusal(format!(
            "the page exports up to {MAX_EXPORTED} nodes and links; the command line takes more"
        )));
    }
    let export = network.export(format).map_err(|error| {
        refusal(error.message_with(|parameter| {
            if parameter == Parameter::Format { "this format" } else { "the number of nodes" }
        }))
    })?;
    let mut text = Vec::new();
    export.write_with(&mut text, observer).map_err(|error| refusal(error.to_string()))?;
    Ok(String::from_utf8_lossy(&text).into())
}
