//! Steps as they are written, with their signs, and the network that they make.

use super::error::Fault;
use super::fields::is_separator;
use super::number;
use crate::circulant::{Circulant, Direction};

/// A step as it is written: its size, and the ways that its sign gives.
#[derive(Clone, Copy)]
pub struct Step {
    size: u64,
    forwards: bool,
    backwards: bool,
}

/// A network before its direction is known.
pub struct Spelled {
    /// The number of nodes.
    pub n: u64,
    /// The steps, in the order written.
    pub steps: Vec<Step>,
}

/// What the flags add to a network's numbers.
#[derive(Clone, Copy)]
pub struct GraphOptions {
    /// Whether the links go one way or both.
    pub direction: Direction,
    /// Whether the step 1 is added to the steps that are written.
    pub ring: bool,
}

impl Step {
    /// Reads a step, which may have the sign `+`, `-` or `±`.
    pub fn parse(text: &str) -> Result<Step, Fault> {
        let text = text.trim();
        let both = ["±", "∓", "+/-", "+-"].into_iter().find_map(|sign| text.strip_prefix(sign));
        let (size, forwards, backwards) = match (both, text.strip_prefix('-')) {
            (Some(size), _) => (size, true, true),
            // In -2^3+9 the sign is no sign of the step.
            (None, Some(size)) if !size.is_empty() && !size.contains(['+', '-']) => {
                (size, false, true)
            }
            _ => (text, true, false),
        };
        Ok(Step { size: number::parse(size)?, forwards, backwards })
    }

    /// A list that holds nothing but steps, so that every separator in it parts two of them.
    pub fn list(text: &str) -> Result<Vec<Step>, Fault> {
        let text = text.trim().strip_prefix("c(").unwrap_or(text.trim());
        let all_both = text.starts_with('±')
            && text['±'.len_utf8()..].trim_start().starts_with(['{', '(', '[']);
        let mut text = text.replace(['(', ')', '[', ']', '{', '}'], "");
        while let Some(sign) = ["± ", "- "].into_iter().find(|sign| text.contains(sign)) {
            text = text.replace(sign, sign.trim_end());
        }
        let text = text.trim_matches(is_separator);
        if text.split([',', ';']).any(|field| field.trim().is_empty()) && !text.is_empty() {
            return Err(Fault::EmptyField);
        }
        let fields: Vec<&str> =
            text.split(is_separator).filter(|field| !field.is_empty()).collect();
        if let Some(pair) = fields
            .windows(2)
            .find(|pair| pair[1].starts_with('0') && number::is_grouping([pair[0], pair[1]]))
        {
            return Err(Fault::Grouping(pair.join(",")));
        }
        let step = |field| {
            Step::parse(field).map(|step| Step { backwards: step.backwards || all_both, ..step })
        };
        fields.into_iter().map(step).collect()
    }
}

impl Spelled {
    /// The first field is n.
    pub fn from_fields(fields: &[impl AsRef<str>]) -> Result<Self, Fault> {
        let (n, steps) = fields.split_first().ok_or(Fault::MissingStep)?;
        let n = number::parse(n.as_ref())?;
        Ok(Spelled {
            n,
            steps: steps.iter().map(|step| Step::parse(step.as_ref())).collect::<Result<_, _>>()?,
        })
    }

    /// The network with these steps, and with what the options add.
    pub fn network(&self, options: GraphOptions) -> Result<Circulant, Fault> {
        let (n, mut steps) = (self.n, Vec::new());
        if n == 0 {
            return Err(Fault::NoNodes);
        }
        for &Step { size, forwards, backwards } in &self.steps {
            steps.extend(forwards.then_some(size));
            // An undirected step goes both ways as it is.
            if backwards && (!forwards || options.direction.is_directed()) {
                steps.push((n - size % n) % n);
            }
        }
        if options.ring && !steps.contains(&1) {
            steps.insert(0, 1);
        }
        if steps.is_empty() {
            return Err(Fault::MissingStep);
        }
        Ok(Circulant::new(n, &steps, options.direction).expect("every number read is an operand"))
    }
}
