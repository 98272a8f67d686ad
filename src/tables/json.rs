//! A line of JSON as a header with one row.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::error::Fault;

/// Whether a line starts as a JSON object does, perhaps inside a list.
pub fn is_object(text: &str) -> bool {
    let start = text.trim_start().trim_start_matches('[').strip_prefix('{');
    start.is_some_and(|rest| rest.trim().is_empty() || rest.trim_start().starts_with('"'))
}

/// The keys and the values as cells. Numbers keep their digits, since a double would round them.
pub fn cells(text: &str) -> Result<(Vec<String>, Vec<String>), Fault> {
    // An array with an object on each line reads the same.
    let object = text.trim().trim_start_matches('[').trim_end_matches([',', ']']);
    let entries: BTreeMap<String, &RawValue> =
        serde_json::from_str(object).map_err(|error| Fault::Json(error.to_string()))?;
    let cell = |value: &RawValue| match serde_json::from_str::<String>(value.get()) {
        Ok(text) => text,
        // Nested objects and lists of sentences hold no query.
        Err(_)
            if value.get() == "null"
                || (value.get().contains('"') && value.get().contains(char::is_alphabetic)) =>
        {
            String::new()
        }
        Err(_) => value.get().replace('"', ""),
    };
    Ok(entries.into_iter().map(|(key, value)| (key, cell(value))).unzip())
}
