//! The three puzzles. An answer needs only the statement's two numbers. A game takes the playing
//! fields and the moves as well, and sets aside any that is bad.

use ringstep::cards::Trick;
use ringstep::report::lesson::{self, Lesson};
use ringstep::report::play::{self, Presses};
use ringstep::tables::number;
use ringstep::{Error, MAX_OPERAND, balling, cards};
use serde_json::{Value as Json, json};

use crate::fields::{Fields, Refusal};
use crate::json::{object, reason};

fn answer(lesson: Lesson) -> Json {
    json!({ "sentence": lesson.sentence, "reason": reason(lesson.reason) })
}

pub fn balling_answer(fields: &Fields) -> Result<Json, Refusal> {
    Ok(answer(lesson::balling(fields.number("n")?, fields.number("max_stride")?)?))
}

pub fn watch_answer(fields: &Fields) -> Result<Json, Refusal> {
    Ok(answer(lesson::watch(fields.number("n")?, fields.number("k")?)?))
}

pub fn cards_answer(fields: &Fields) -> Result<Json, Refusal> {
    Ok(answer(lesson::cards(fields.number("n")?, fields.number("piles")?)?))
}

pub fn balling_game(fields: &mut Fields) -> Result<Json, Refusal> {
    let n = fields.number("n")?;
    let max_stride = fields.number("max_stride")?;
    let best = balling::best(n, max_stride)?.stride;
    let stride = fields.optional("stride", 1, max_stride, "you play the best stride");
    let stride = stride.unwrap_or(best);
    let turn = fields.optional("turn", 0, n, "the game starts again").unwrap_or(0);

    let mut game = object(&play::balling(n, max_stride, stride)?);
    game["turn"] = turn.to_string().into();
    if stride != best {
        game["reason"] = reason(lesson::stride(n, stride)?);
    }
    Ok(game)
}

pub fn watch_game(fields: &mut Fields) -> Result<Json, Refusal> {
    let n = fields.number("n")?;
    let k = fields.number("k")?;
    let hardest = play::hardest_minute(n, k)?;
    let to = fields.optional("to", 0, n - 1, "the target is the hardest minute").unwrap_or(hardest);
    let presses = Presses {
        ones: fields.optional("ones", 0, MAX_OPERAND, "they count as 0").unwrap_or(0),
        longs: fields.optional("longs", 0, MAX_OPERAND, "they count as 0").unwrap_or(0),
    };

    let mut game = object(&play::watch(n, k, to, presses)?);
    if to != hardest {
        game["reason"] = reason(lesson::route(n, k, to)?);
    }
    Ok(game)
}

pub fn cards_game(fields: &mut Fields) -> Result<Json, Refusal> {
    let n = fields.number("n")?;
    let piles = fields.number("piles")?;
    let trick = Trick::new(n, piles)?;
    let mut position = fields.optional("position", 1, n, "the card goes on top").unwrap_or(1);
    let mut slots = vec![1; cards::deals(n, piles)? as usize];
    if position != 1 {
        match trick.plan(position) {
            Ok(plan) => slots = plan,
            Err(Error::TooLarge { .. }) => {
                let note = "no plan is sought for so many cards or piles unless the piles are equal, \
                            so the card goes on top";
                fields.notes.insert("position", note.to_owned());
                position = 1;
            }
            Err(error) => return Err(error.into()),
        }
    }
    let named = named_piles(fields, piles.min(n), slots.len());

    let mut game = object(&play::cards(trick, &slots, &named)?);
    game["position"] = position.to_string().into();
    game["deals"] = slots.len().into();
    if position != 1 {
        game["reason"] = reason(lesson::plan(trick, position, &slots)?);
    }
    Ok(game)
}

/// The piles that were named, up to the first that cannot have been.
fn named_piles(fields: &mut Fields, piles: u64, deals: usize) -> Vec<u64> {
    let list = fields.text("named").to_owned();
    let mut named = Vec::new();
    for text in list.split([',', ';', ' ']).filter(|text| !text.is_empty()) {
        match number::parse(text) {
            Ok(pile) if (1..=piles).contains(&pile) && named.len() < deals => named.push(pile),
            _ => {
                let deal = named.len() + 1;
                let note = format!(
                    "the one for deal {deal} does not fit this trick, so the trick goes on from there"
                );
                fields.notes.insert("named", note);
                break;
            }
        }
    }
    named
}
