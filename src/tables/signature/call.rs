//! The arguments of a signature: n, the steps, and keywords for those or for the direction.

use super::name::{direction_in, is_in_name};
use super::{Signature, starts_with_digit};
use crate::circulant::Direction;
use crate::tables::error::{Fault, fault};
use crate::tables::names::{self, Role};
use crate::tables::number::{self, ambiguous_grouping, is_grouping};
use crate::tables::plain::is_separator;
use crate::tables::steps::{Spelled, Step};
use crate::wording::quoted;

/// Whether the arguments give n by a keyword, as in `n=21`.
pub fn has_keyword_for_n(arguments: &str) -> bool {
    Call::new(arguments).keywords.iter().any(is_n)
}

fn is_n(&(key, value): &(&str, &str)) -> bool {
    starts_with_digit(value) && names::role(key) == Role::Nodes
}

/// Whether the text is the keywords of a network with no call around them, as `n=21, offsets=[1, 6]` is.
pub fn is_bare(text: &str) -> bool {
    let Call { positional, keywords } = Call::new(text);
    // One number will not do: `steps=2` may be their count, and `s=14` may imply the step 1.
    let is_steps = |&(key, value): &(&str, &str)| {
        let role = names::role(key);
        let is_list = role.holds_steps() && value.parse::<u64>().is_err();
        starts_with_digit(value) && (is_list || role == Role::Step(1))
    };
    positional.is_empty() && keywords.iter().any(is_n) && keywords.iter().any(is_steps)
}

/// The arguments of a call, such as `21, offsets=[1, 6]`.
struct Call<'a> {
    /// All that comes before the first keyword.
    positional: &'a str,
    /// Each key with its value.
    keywords: Vec<(&'a str, &'a str)>,
}

impl<'a> Call<'a> {
    /// Takes the keywords off from the end. A key is the word before an `=` or Mathematica's `->`.
    fn new(arguments: &'a str) -> Self {
        if !arguments.contains(['=', '>']) {
            return Call { positional: arguments, keywords: Vec::new() };
        }
        let mut pieces = arguments.rsplit('=').flat_map(|piece| piece.rsplit("->"));
        let mut value = pieces.next().unwrap_or_default();
        let mut keywords = Vec::new();
        for piece in pieces.map(str::trim_end) {
            let (earlier_value, key) = piece.split_at(piece.trim_end_matches(is_in_name).len());
            keywords.push((key, value.trim_matches(is_separator)));
            value = earlier_value;
        }
        keywords.reverse();
        Call { positional: value.trim_matches(is_separator), keywords }
    }
}

impl Signature<'_> {
    /// Reads the number of nodes, the steps, and the direction if the call states it.
    pub fn parse(&self) -> Result<Spelled, Fault> {
        let inside = self.inside.ok_or_else(|| fault!("the signature has no closing bracket"))?;
        let (inside, last_word) = without_direction(inside);
        let Call { positional, keywords } = Call::new(inside);
        let step_roles = keywords.iter().map(|(key, _)| names::role(key));
        let step_roles: Vec<Role> = step_roles.filter(|role| role.holds_steps()).collect();
        if step_roles.len() > 1 && step_roles.iter().any(|role| !matches!(role, Role::Step(_))) {
            return Err(fault!("it is not clear which keyword gives the steps"));
        }
        // In C2_64(1,14) and C_2(64;1,14), the 2 is no part of n.
        let has_two_subscripts =
            self.subscript.contains('_') && !is_grouping(self.subscript.split('_'));
        let has_n_twice =
            !self.subscript.is_empty() && positional.contains(';') && positional.contains(',');
        if has_two_subscripts || has_n_twice {
            return Err(fault!("it is not clear which number of the signature is n"));
        }
        let (mut n, steps) = if self.subscript.is_empty() {
            n_and_steps(positional)?
        } else {
            (self.subscript, positional)
        };
        let mut steps = Step::list(steps)?;
        let mut direction = last_word.or(direction_in(self.name));
        let mut figures = Vec::new();
        for (key, value) in keywords {
            let role = names::role(key);
            if let Some(meaning) = direction_in(key) {
                let role = if meaning.is_directed() { Role::Directed } else { Role::Undirected };
                direction = Some(role.direction(value).ok_or_else(|| names::no_direction(value))?);
            } else if let Some(stated) = direction_in(value)
                && !starts_with_digit(value)
            {
                direction = Some(stated);
            } else if role == Role::Nodes && n.is_empty() {
                n = value;
            } else if role.holds_steps() || (steps.is_empty() && value.starts_with(['[', '{'])) {
                steps.extend(Step::list(value)?);
            } else if let Role::Figure(figure) = role {
                figures.push((figure, value.to_owned()));
            } else if matches!(role, Role::Unknown | Role::Nodes) && starts_with_digit(value) {
                return Err(fault!("it is not clear what the keyword {} means here", quoted(key)));
            }
        }
        let n = number::parse(order(n).trim_matches(['{', '}', ' ']))?;
        Ok(Spelled { n, steps, direction, figures })
    }
}

/// The group of a Cayley graph stands for its order, as in `Z_64` and `Z_{2^6}`. But `Z_5^2` is not
/// cyclic, so it stays as it is, and is no number.
fn order(group: &str) -> &str {
    let Some(order) = group.strip_prefix(['Z', 'ℤ']) else { return group };
    let order = order.trim_start_matches('_');
    let after_braces = if order.starts_with('{') {
        order.split_once('}').map_or("", |(_, after)| after)
    } else {
        order
    };
    if after_braces.contains('^') { group } else { order }
}

/// Takes off a last argument that only gives the direction, as in `13, [1, 5], nx.DiGraph`.
fn without_direction(arguments: &str) -> (&str, Option<Direction>) {
    if let Some((earlier, last)) = arguments.rsplit_once(is_separator)
        && let Some(direction) = direction_in(last)
        && !last.contains(['=', '>'])
        && !earlier.trim_end().ends_with(['=', '>'])
    {
        return (earlier, Some(direction));
    }
    (arguments, None)
}

/// Parts n from the steps. It refuses `C(12,345, 1, 14)` and `C(1,024,1,14)`, whose n may go on
/// after the first separator.
fn n_and_steps(inside: &str) -> Result<(&str, &str), Fault> {
    if let Some(parts) = inside.split_once(';') {
        return Ok(parts);
    }
    let Some((n, steps)) = inside.split_once(is_separator) else { return Ok((inside, "")) };
    let mark = &inside[n.len()..inside.len() - steps.len()];
    let (next, later) = steps.split_at(steps.find(is_separator).unwrap_or(steps.len()));
    let changes_separator =
        later.starts_with(", ") || !(later.is_empty() || later.starts_with(mark));
    if is_grouping([n, next]) && (next.starts_with('0') || changes_separator) {
        return Err(ambiguous_grouping(&format!("{n}{mark}{next}")));
    }
    Ok((n, steps))
}
