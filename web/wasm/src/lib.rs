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

/// Gives `{"answer": …}`, or `{"error": …, "field": …}`.
#[wasm_bindgen]
pub fn ask(question: &str, fields: &str) -> String {
    let fields = Fields(serde_json::from_str(fields).unwrap_or_default());
    let answer = match question {
        "balling" => puzzles::balling(&fields),
        "watch" => puzzles::watch(&fields),
        "cards" => puzzles::cards(&fields),
        "networks" => network::figures(&fields),
        "search" => search::search(&fields),
        _ => network::export(&fields),
    };
    match answer {
        Ok(answer) => json!({ "answer": answer }),
        Err(Refusal { field, message }) => json!({ "error": message, "field": field }),
    }
    .to_string()
}
