//! Answers as JSON, with every number as text, since JavaScript would round it.

use ringstep::Error;
use ringstep::report::Block;
use ringstep::report::answers::Answer;
use ringstep::report::value::{Record, Value};
use serde_json::{Value as Json, json};

pub fn object(record: &Record) -> Json {
    record.iter().map(|(key, value)| (*key, json_of(value))).collect()
}

fn json_of(value: &Value) -> Json {
    match value {
        Value::Null => Json::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Numbers(list) => list.iter().map(u64::to_string).collect(),
        Value::List(list) => list.iter().map(json_of).collect(),
        Value::Object(record) => object(record),
        other => other.to_string().into(),
    }
}

/// The explanation of one answer, and the picture of the same or another.
pub fn reasons(explained: &impl Answer, drawn: &impl Answer) -> Result<Json, Error> {
    let block = |block: &Block| match block {
        Block::Paragraph(text) => Some(json!(text)),
        Block::Table { headings, rows, .. } => Some(json!({ "headings": headings, "rows": rows })),
        _ => None,
    };
    let blocks: Vec<Json> = explained.explain()?.blocks().iter().filter_map(block).collect();
    Ok(json!({ "blocks": blocks, "picture": drawn.draw()? }))
}
