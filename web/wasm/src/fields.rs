//! What was typed, and the messages about it. A field has the name of the library's parameter.
//!
//! The page puts the field's label before a message, so no message names its field.

use std::collections::{BTreeMap, HashMap};

use ringstep::circulant::Direction;
use ringstep::tables::{Fault, number};
use ringstep::{Error, Parameter, runner};

/// The fields of one question.
pub struct Fields {
    texts: HashMap<String, String>,
    /// For each field that was set aside, why that was and what stands in for it.
    pub notes: BTreeMap<&'static str, String>,
}

/// Why there is no answer, and the field at fault. That is empty if it is no single one.
pub struct Refusal {
    pub field: &'static str,
    pub message: String,
}

impl Fields {
    pub fn new(texts: HashMap<String, String>) -> Self {
        Fields { texts, notes: BTreeMap::new() }
    }

    pub fn text(&self, field: &str) -> &str {
        self.texts.get(field).map_or("", |text| text.trim())
    }

    /// A field without which there is no answer.
    pub fn read<T>(
        &self,
        field: &'static str,
        parse: impl Fn(&str) -> Result<T, Fault>,
    ) -> Result<T, Refusal> {
        if self.text(field).is_empty() {
            return Err(Refusal { field, message: "please fill this in".to_owned() });
        }
        parse(self.text(field)).map_err(|fault| Refusal { field, message: fault.to_string() })
    }

    pub fn number(&self, field: &'static str) -> Result<u64, Refusal> {
        self.read(field, number::parse)
    }

    /// A number from `least` to `most` that the view can do without. It is `None` if the field is
    /// empty, or if it is bad, and then a note says what happens `instead`.
    pub fn optional(
        &mut self,
        field: &'static str,
        least: u64,
        most: u64,
        instead: &str,
    ) -> Option<u64> {
        let text = self.text(field);
        if text.is_empty() {
            return None;
        }
        let why = match number::parse(text) {
            Ok(value) if (least..=most).contains(&value) => return Some(value),
            Ok(value) if value < least => format!("{value} does not fit (the least is {least})"),
            Ok(value) => format!("{value} does not fit (the most is {most})"),
            Err(_) => format!("'{text:.20}' is not a number that fits here"),
        };
        self.notes.insert(field, format!("{why}, so {instead}"));
        None
    }

    /// The direction that the field `directed` gives.
    pub fn direction(&self) -> Direction {
        if self.text("directed") == "1" { Direction::Directed } else { Direction::Undirected }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let field = error.parameter().map_or("", Parameter::name);
        let message = match error {
            // The field shows the value, which the library may have cut to 32 bits.
            Error::OutOfRange { name, min, max, .. } if name == field => {
                let max =
                    if max == ringstep::MAX_OPERAND { "10^18".into() } else { max.to_string() };
                format!("the number must be from {min} to {max}")
            }
            _ => error.message_with(|_| "the number"),
        };
        Refusal { field, message }
    }
}

impl From<runner::Error> for Refusal {
    fn from(error: runner::Error) -> Self {
        match error {
            runner::Error::Search(error) => error.into(),
            other => Refusal { field: "", message: other.to_string() },
        }
    }
}
