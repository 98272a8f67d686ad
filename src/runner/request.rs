//! The checks that every front end makes of a request for a search.

use super::sink::Sink;
use crate::circulant::Direction;
use crate::error::{Error, Parameter, in_range, invalid};
use crate::search::Search;
use crate::store::SizeSet;
use crate::tables::Sizes;
use crate::wording::count;

/// More threads than any machine has cores are a slip, and each takes memory.
const MAX_THREADS: u64 = 1024;

/// The two ways to say how many steps a search chooses. Exactly one must be given.
pub struct Count {
    /// The number of distinct steps.
    pub step_count: Option<u64>,
    /// The links at each node.
    pub degree: Option<u64>,
}

/// The two ways to ask for more than the least winner. At most one may be given.
pub struct Ties {
    /// Every winner.
    pub all: bool,
    /// The least set of each class of winners.
    pub classes: bool,
}

/// The search for these arguments, if they go together.
pub fn search_for(count: Count, direction: Direction, ties: Ties) -> Result<Search, Error> {
    // A count too large for the machine is too large for the search as well.
    let narrow = |count: u64| count.try_into().unwrap_or(usize::MAX);
    let search = match (count.step_count, count.degree) {
        (Some(steps), None) => Search::new(narrow(steps), direction)?,
        (None, Some(degree)) => Search::with_degree(narrow(degree), direction)?,
        _ => return Err(invalid(Parameter::StepCount, "or degree must be given, and not both")),
    };
    if ties.all && ties.classes {
        return Err(invalid("classes", "does not go with all"));
    }
    Ok(search.all(ties.all).classes(ties.classes))
}

/// Checks a number of threads.
pub fn thread_count(count: u64) -> Result<usize, Error> {
    in_range("the number of threads", count, 1, MAX_THREADS)?;
    Ok(count as usize)
}

/// The sizes of a sweep. A range loses those that cannot have such a network, with a note. A single
/// size that cannot is an error, and so is any size above the search's limit.
pub(super) fn sizes_for(
    search: &Search,
    asked: &[Sizes],
    is_timed: bool,
    sink: &dyn Sink,
) -> Result<SizeSet, Error> {
    let least = search.min_nodes();
    let network = match search.degree() {
        Some(degree) => format!("a network of degree {degree}"),
        None => format!("a network with {}", count(search.step_count() as u64, "step")),
    };
    let reason = format!("{network} needs at least {least} nodes");
    let mut sizes = SizeSet::new(search);
    for &Sizes { first, last, is_range } in asked {
        if last < least {
            let at_most = if is_range { "at most " } else { "" };
            return Err(invalid(Parameter::N, format!("is {at_most}{last}, but {reason}")));
        }
        if first == last {
            search.size(last)?;
        } else if first < least {
            sink.note(format_args!("skipped n = {first}..{}: {reason}", least - 1));
        }
        sizes.insert(first.max(least)..=last);
    }
    let greatest = sizes.greatest().ok_or_else(|| invalid(Parameter::N, "is not given"))?;
    check_limit(search, greatest, is_timed)?;
    Ok(sizes)
}

fn check_limit(search: &Search, n: u64, is_timed: bool) -> Result<(), Error> {
    let step_sets = search.size(n)?.step_sets;
    let exhaustive_limit = search.max_nodes();
    let timed_limit = search.max_timed_nodes();
    if n <= exhaustive_limit || (is_timed && n <= timed_limit) {
        return Ok(());
    }
    let step_sets = step_sets.map_or("over 10^38".to_owned(), |sets| sets.to_string());
    let mut reason = format!(
        "is {n}, with {step_sets} step sets, but the limit for this many steps is {exhaustive_limit}"
    );
    if timed_limit > exhaustive_limit {
        reason += &format!(", or {timed_limit} with a time limit");
    }
    Err(invalid(Parameter::N, reason))
}
