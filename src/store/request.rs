//! The checks that every front end makes of a request for a search.

use std::time::Duration;

use crate::circulant::Direction;
use crate::error::{Error, Parameter, in_range, invalid};
use crate::search::Search;

/// A search that would take longer than this on one core starts only by force.
pub const HOPELESS: Duration = Duration::from_secs(24 * 60 * 60);

pub fn search_of(
    step_count: Option<usize>,
    degree: Option<usize>,
    direction: Direction,
    all: bool,
    classes: bool,
) -> Result<Search, Error> {
    let search = match (step_count, degree) {
        (Some(steps), None) => Search::new(steps, direction)?,
        (None, Some(degree)) => Search::with_degree(degree, direction)?,
        _ => return Err(invalid(Parameter::StepCount, "or degree must be given, and not both")),
    };
    if all && classes {
        return Err(invalid("classes", "does not go with all"));
    }
    Ok(search.all(all).classes(classes))
}

pub fn thread_count(count: u64) -> Result<usize, Error> {
    in_range("the number of threads", count, 1, 1024).map(|()| count as usize)
}

/// The refusal of a search that would take this long.
pub fn too_long(time: Duration) -> Error {
    let days = time.as_secs() / HOPELESS.as_secs();
    let time = if days < 730 {
        crate::wording::count(days, "day")
    } else {
        format!("{:.1e} years", days as f64 / 365.25)
    };
    invalid(
        "time_limit",
        format!("or force is needed, since this search would take about {time} on one core"),
    )
}
