//! The page's way into the library: a view's fields go in as JSON, and its answer comes back.

mod fields;
mod json;
mod network;
mod puzzles;
mod search;

use std::ops::ControlFlow;

use fields::{Fields, Refusal};
use ringstep::circulant::Progress;
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Milliseconds.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_namespace = ringstep)]
    fn progress(share: f64);
    /// Hands over an answer that a better one may follow.
    #[wasm_bindgen(js_namespace = ringstep)]
    fn interim(answer: &str);
}

/// The page stops work by ending its worker, so this never breaks.
fn observer(report: Progress) -> ControlFlow<()> {
    progress(report.share());
    ControlFlow::Continue(())
}

/// Gives `{"answer": …, "notes": {field: …}}`, or `{"error": …, "field": …}`.
#[wasm_bindgen]
pub fn ask(question: &str, fields: &str) -> String {
    let texts = serde_json::from_str(fields).expect("the page sends an object of strings");
    let mut fields = Fields::new(texts);
    let answer = match question {
        "balling" => puzzles::balling_answer(&fields),
        "watch" => puzzles::watch_answer(&fields),
        "cards" => puzzles::cards_answer(&fields),
        "balling game" => puzzles::balling_game(&mut fields),
        "watch game" => puzzles::watch_game(&mut fields),
        "cards game" => puzzles::cards_game(&mut fields),
        "network" => network::figures(&fields),
        "route" => network::route(&mut fields),
        "place" => network::place(&fields),
        "search" => search::search(&fields),
        "export" => network::export(&fields),
        _ => unreachable!("the page asks no other question"),
    };
    match answer {
        Ok(answer) => json!({ "answer": answer, "notes": fields.notes }),
        Err(Refusal { field, message }) => json!({ "error": message, "field": field }),
    }
    .to_string()
}
