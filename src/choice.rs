//! Enums that users choose from by name, on the command line, in Python and on the page.

use crate::error::{Error, Parameter, invalid};
use crate::wording::{joined, quoted};

/// An enum whose values have names. The names are part of every front end, so they never change.
pub trait Choice: Copy + PartialEq + 'static {
    /// The parameter that takes such a value.
    const PARAMETER: Parameter;

    /// Each value with its name, in the order that help texts list them.
    const NAMES: &'static [(Self, &'static str)];

    /// The name of this value.
    fn name(self) -> &'static str {
        let entry = Self::NAMES.iter().find(|(value, _)| *value == self);
        entry.expect("every value is listed").1
    }

    /// The value with this name. The error lists the names that there are.
    fn from_name(name: &str) -> Result<Self, Error> {
        if let Some((value, _)) = Self::NAMES.iter().find(|(_, known)| *known == name) {
            return Ok(*value);
        }
        let names = joined(Self::NAMES.iter().map(|(_, known)| known), ", ");
        Err(invalid(Self::PARAMETER, format!("is {}, but must be one of {names}", quoted(name))))
    }

    /// A few words on this value for a help text, unless its name says it all.
    fn help(self) -> Option<&'static str> {
        None
    }
}
