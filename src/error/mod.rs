//! The one error type, and the range checks that produce it.

mod parameter;

use crate::MAX_OPERAND;
pub use parameter::Parameter;
use parameter::Subject;

/// Why a question has no answer. Every fallible function of the crate returns this.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An operand has no meaning, or is above [`MAX_OPERAND`].
    #[error("{name} is {value}, but must be from {min} to {}", Bound(*.max))]
    #[non_exhaustive]
    OutOfRange {
        /// The parameter, at times with the circumstance that sets its range.
        name: &'static str,
        /// The parameter that `name` starts with, if there is one.
        #[doc(hidden)]
        parameter: Option<Parameter>,
        /// The value given.
        value: u64,
        /// The least value allowed.
        min: u64,
        /// The greatest value allowed.
        max: u64,
    },
    /// The question has an answer, but is past a documented limit of the method.
    #[error("{name} is {value}, but the limit is {}", Bound(*.limit))]
    #[non_exhaustive]
    TooLarge {
        /// What is too large: as a rule a parameter, and the circumstance that limits it.
        name: &'static str,
        /// The parameter that `name` starts with, if there is one.
        #[doc(hidden)]
        parameter: Option<Parameter>,
        /// Its size.
        value: u64,
        /// The greatest size allowed.
        limit: u64,
    },
    /// An argument is malformed, or does not go with the others.
    #[error("{name} {reason}")]
    #[non_exhaustive]
    Invalid {
        /// The parameter.
        name: &'static str,
        /// The parameter that `name` starts with, if there is one.
        #[doc(hidden)]
        parameter: Option<Parameter>,
        /// What is wrong with it, as the rest of a sentence.
        reason: String,
    },
    /// The two nodes lie in different parts of a disconnected network.
    #[error("no route leads from {from} to {to}: the network is disconnected")]
    #[non_exhaustive]
    Unreachable {
        /// The first node.
        from: u64,
        /// The last node.
        to: u64,
    },
    /// The search for a card trick ran out: no list of slots has the effect.
    #[error("no list of slots brings every card to position {position}")]
    #[non_exhaustive]
    NoPlan {
        /// The position asked for.
        position: u64,
    },
    /// More step sets tie for the best than a search keeps in memory.
    #[error("more than {limit} classes of step sets tie for the best, too many to list")]
    #[non_exhaustive]
    TooManyWinners {
        /// The most classes that this search could keep.
        limit: u64,
    },
    /// The system refused the memory for a traversal.
    #[error("out of memory: could not get {bytes} more bytes")]
    #[non_exhaustive]
    OutOfMemory {
        /// The size of the request that failed.
        bytes: u64,
    },
    /// The caller's progress observer asked to stop.
    #[error("cancelled")]
    Cancelled,
}

#[cfg(feature = "front-end")]
#[doc(hidden)]
impl Error {
    /// The parameter that a user has to change, if it is a single one.
    pub fn parameter(&self) -> Option<Parameter> {
        match self {
            Error::OutOfRange { parameter, .. }
            | Error::TooLarge { parameter, .. }
            | Error::Invalid { parameter, .. } => *parameter,
            Error::Unreachable { .. } => Some(Parameter::To),
            Error::NoPlan { .. } => Some(Parameter::Position),
            Error::TooManyWinners { .. } | Error::OutOfMemory { .. } | Error::Cancelled => None,
        }
    }

    /// The message, with its parameter under the label that a front end has for it.
    pub fn message_with(&self, label: impl Fn(Parameter) -> &'static str) -> String {
        let message = self.to_string();
        match self {
            Error::OutOfRange { parameter: Some(parameter), .. }
            | Error::TooLarge { parameter: Some(parameter), .. }
            | Error::Invalid { parameter: Some(parameter), .. } => {
                message.replacen(parameter.name(), label(*parameter), 1)
            }
            _ => message,
        }
    }
}

/// A limit as people write it: a large power of ten by its exponent.
struct Bound(u64);

impl std::fmt::Display for Bound {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0.checked_ilog10() {
            Some(exponent @ 6..) if 10u64.pow(exponent) == self.0 => write!(f, "10^{exponent}"),
            _ => write!(f, "{}", self.0),
        }
    }
}

/// Refuses a value outside `min..=max`.
#[inline]
pub(crate) fn in_range(
    subject: impl Into<Subject>,
    value: u64,
    min: u64,
    max: u64,
) -> Result<(), Error> {
    if (min..=max).contains(&value) {
        return Ok(());
    }
    let Subject { parameter, phrase } = subject.into();
    Err(Error::OutOfRange { name: phrase, parameter, value, min, max })
}

/// Refuses a value below `min` or above [`MAX_OPERAND`].
#[inline]
pub(crate) fn operand(subject: impl Into<Subject>, value: u64, min: u64) -> Result<(), Error> {
    in_range(subject, value, min, MAX_OPERAND)
}

/// Refuses a value that has a meaning, but is past the limit of a method.
pub(crate) fn within_limit(
    subject: impl Into<Subject>,
    value: u64,
    limit: u64,
) -> Result<(), Error> {
    if value <= limit {
        return Ok(());
    }
    let Subject { parameter, phrase } = subject.into();
    Err(Error::TooLarge { name: phrase, parameter, value, limit })
}

/// The error for a malformed argument. The reason is the rest of a sentence about the subject.
pub(crate) fn invalid(subject: impl Into<Subject>, reason: impl Into<String>) -> Error {
    let Subject { parameter, phrase } = subject.into();
    Error::Invalid { name: phrase, parameter, reason: reason.into() }
}
