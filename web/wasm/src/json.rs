//! Answers as JSON, with every number as text, since JavaScript would round it.

use ringstep::report::Block;
use ringstep::report::lesson::Reason;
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

/// A question with its paragraphs, its tables and its picture.
pub fn reason(reason: Reason) -> Json {
    let mut blocks = Vec::new();
    for block in reason.explanation.blocks() {
        match block {
            Block::Paragraph(text) => blocks.push(json!(text)),
            Block::Table { headings, rows, .. } => {
                blocks.push(json!({ "headings": headings, "rows": rows }));
            }
            _ => {}
        }
    }
    json!({ "title": reason.title, "blocks": blocks, "picture": reason.picture })
}
