//! Finds the optimal three-step networks of a few sizes, and gives up after a minute.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use ringstep::circulant::Direction;
use ringstep::circulant::search::Search;

fn main() -> Result<(), ringstep::Error> {
    let deadline = Instant::now() + Duration::from_secs(60);
    let in_time = |_| {
        if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let search = Search::new(3, Direction::Undirected)?;
    for n in 310..=314 {
        let optimum = search.run_with(n, in_time)?;
        println!(
            "{}: diameter {}, distance sum {}",
            optimum.least(),
            optimum.diameter(),
            optimum.distance_sum()
        );
    }
    Ok(())
}
