//! The three puzzles.

use ringstep::cards::Trick;
use ringstep::report::answers::{Answer, balling, cards, watch};
use ringstep::report::{Ends, play};
use ringstep::tables::parse_list;
use serde_json::{Value as Json, json};

use crate::fields::{Fields, Refusal};
use crate::json::{object, reasons};

pub fn balling(fields: &Fields) -> Result<Json, Refusal> {
    let n = fields.number("n")?;
    let most = fields.number("max_stride")?;
    let stride = fields.number("stride")?;
    let game = play::balling(n, most, stride)?;
    let why = reasons(&balling::Score::find([n, stride])?, &balling::Best::find([n, most])?)?;
    Ok(json!({ "game": object(&game), "why": why }))
}

pub fn watch(fields: &Fields) -> Result<Json, Refusal> {
    let n = fields.number("n")?;
    let k = fields.number("k")?;
    let to = play::target(n, k, fields.optional("to")?)?;
    let game = play::watch(n, k, to, (fields.number("ones")?, fields.number("longs")?))?;
    let why = reasons(
        &watch::WorstCase::find([n, k])?,
        &watch::Route::find(n, k, Ends { from: 0, to })?,
    )?;
    Ok(json!({ "game": object(&game), "why": why }))
}

pub fn cards(fields: &Fields) -> Result<Json, Refusal> {
    let trick = Trick::new(fields.number("n")?, fields.number("piles")?)?;
    let position = fields.number("position")?;
    let named = if fields.text("named").is_empty() {
        Vec::new()
    } else {
        fields.read("named", parse_list)?
    };
    let plan = cards::Plan::find(trick, position)?;
    let game = play::cards(trick, plan.slots(), &named)?;
    Ok(
        json!({ "plan": object(&plan.record()), "game": object(&game), "why": reasons(&plan, &plan)? }),
    )
}
