//! What was typed, and which field a message belongs beside. A field has the name of the library's parameter.

use std::collections::HashMap;

use ringstep::circulant::Direction;
use ringstep::tables::{Fault, number};
use ringstep::{Error, Parameter, runner};

/// The text of each field, by its name.
pub struct Fields(pub HashMap<String, String>);

/// Why there is no answer, and the field at fault. That is empty if it is no single one.
pub struct Refusal {
    pub field: &'static str,
    pub message: String,
}

impl Fields {
    pub fn text(&self, field: &str) -> &str {
        self.0.get(field).map_or("", |text| text.trim())
    }

    pub fn read<T>(
        &self,
        field: &'static str,
        parse: impl Fn(&str) -> Result<T, Fault>,
    ) -> Result<T, Refusal> {
        parse(self.text(field)).map_err(|fault| Refusal { field, message: fault.to_string() })
    }

    pub fn number(&self, field: &'static str) -> Result<u64, Refusal> {
        self.read(field, number::parse)
    }

    /// `None` for an empty field.
    pub fn optional(&self, field: &'static str) -> Result<Option<u64>, Refusal> {
        if self.text(field).is_empty() { Ok(None) } else { self.number(field).map(Some) }
    }

    /// The direction that the field `directed` gives.
    pub fn direction(&self) -> Direction {
        if self.text("directed").is_empty() { Direction::Undirected } else { Direction::Directed }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Refusal { field: error.parameter().map_or("", Parameter::name), message: error.to_string() }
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
