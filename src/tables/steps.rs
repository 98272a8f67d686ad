//! Steps as they are written, with their signs, and the network that they make.

use super::error::{Fault, fault};
use super::names::Figure;
use super::number::{ambiguous_grouping, parse};
use super::plain::{bracket_length, has_zero_led_group, inside_bracket, is_separator};
use crate::circulant::{Circulant, Direction};
use crate::wording::quoted;

/// A step as it is written.
#[derive(Clone, Copy)]
pub struct Step {
    pub size: u64,
    sign: Sign,
}

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Plus,
    Minus,
    Both,
}

/// A network as it is written.
#[derive(Default)]
pub struct Spelled {
    pub n: u64,
    pub steps: Vec<Step>,
    /// The direction, if the spelling states it.
    pub direction: Option<Direction>,
    /// The figures that its row states, in columns or as in `degree=5`.
    pub figures: Vec<(Figure, String)>,
}

/// What the flags add to a network's numbers.
#[derive(Clone, Copy)]
pub struct GraphOptions {
    /// Whether the links go one way or both, unless the input says.
    pub direction: Direction,
    /// Whether the step 1 is added to the steps that are written.
    pub ring: bool,
}

impl Step {
    /// Reads a step, which may have the sign `+`, `-` or `±`.
    pub fn parse(text: &str) -> Result<Step, Fault> {
        let text = text.trim();
        if let Some(size) =
            ["±", "∓", "+/-", "+-"].into_iter().find_map(|sign| text.strip_prefix(sign))
        {
            return Ok(Step { size: parse(size)?, sign: Sign::Both });
        }
        match text.strip_prefix('-') {
            // In -2^3+9 the minus is no sign of the step.
            Some(size) if !size.is_empty() && !size.contains(['+', '-']) => {
                Ok(Step { size: parse(size)?, sign: Sign::Minus })
            }
            _ => Ok(Step { size: parse(text)?, sign: Sign::Plus }),
        }
    }

    /// A list that holds nothing but steps, so that every separator in it parts two of them. Brackets
    /// may stand around the whole of it, and nowhere else: the `[2]` of `14 [2]` may be a citation.
    pub fn list(text: &str) -> Result<Vec<Step>, Fault> {
        let mut text = text.trim_matches(is_separator);
        let mut all_go_both_ways = false;
        loop {
            // R writes a list as c(1, 14).
            let group = text.strip_prefix(['±', 'c']).unwrap_or(text).trim_start();
            if group.is_empty() || bracket_length(group) != Some(group.len()) {
                break;
            }
            all_go_both_ways |= text.starts_with('±');
            text = inside_bracket(group).trim_matches(is_separator);
        }
        if !text.is_empty() && text.split([',', ';']).any(|field| field.trim().is_empty()) {
            return Err(fault!("a field between two others is empty"));
        }
        // `1, 14; 1, 18` may be two sets, but not a wrapped list, or the pairs of `1, -1; 14, -14`.
        let is_a_set = |part: &str| {
            part.contains(',') && !part.trim_end().ends_with(',') && !part.contains('-')
        };
        if text.contains([';', '\n']) && text.split([';', '\n']).all(is_a_set) {
            return Err(fault!("{} may be several sets of steps; give one a row", quoted(text)));
        }
        let tight_signs;
        if text.contains(['-', '±']) {
            let follows_number = |(at, _)| text[..at].trim_end().ends_with(char::is_numeric);
            if text.match_indices("- ").any(follows_number) {
                return Err(fault!("{} may be a range; write each step", quoted(text)));
            }
            // A sign belongs to the number after it, even across spaces.
            tight_signs = text.split_inclusive(['-', '±']).map(str::trim_start).collect::<String>();
            text = &tight_signs;
        }
        let fields: Vec<&str> =
            text.split(is_separator).filter(|field| !field.is_empty()).collect();
        if has_zero_led_group(&fields) {
            return Err(ambiguous_grouping(text));
        }
        let mut steps = Vec::with_capacity(fields.len());
        for field in fields {
            let step = Step::parse(field)?;
            steps.push(if all_go_both_ways { Step { sign: Sign::Both, ..step } } else { step });
        }
        Ok(steps)
    }
}

impl Spelled {
    /// n, which is read by `parse_n`, and then one step in each field.
    pub fn from_fields(
        fields: &[String],
        parse_n: fn(&str) -> Result<u64, Fault>,
    ) -> Result<Self, Fault> {
        let (n, steps) = fields.split_first().ok_or_else(missing_step)?;
        let n = parse_n(n)?;
        let steps = steps.iter().map(|step| Step::parse(step)).collect::<Result<_, _>>()?;
        Ok(Spelled { n, steps, ..Spelled::default() })
    }

    /// The network with these steps, and with what the options add.
    pub fn network(&self, options: GraphOptions) -> Result<Circulant, Fault> {
        let n = self.n;
        if n == 0 {
            return Err(fault!("N is 0, but must be at least 1"));
        }
        let direction = self.direction.unwrap_or(options.direction);
        let mut steps = Vec::with_capacity(self.steps.len());
        for &Step { size, sign } in &self.steps {
            if sign != Sign::Minus {
                steps.push(size);
            }
            // An undirected step goes both ways as it is.
            if sign == Sign::Minus || (sign == Sign::Both && direction.is_directed()) {
                steps.push((n - size % n) % n);
            }
        }
        if options.ring && !steps.contains(&1) {
            steps.insert(0, 1);
        }
        if steps.is_empty() {
            return Err(missing_step());
        }
        Ok(Circulant::new(n, &steps, direction).expect("every number read is an operand"))
    }
}

fn missing_step() -> Fault {
    fault!("a step is missing: a network is N and its steps, such as 64 1 14 or C(64;1,14)")
}
