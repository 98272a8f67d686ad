//! Proves the optimal networks of degree 7 for a few sizes, and takes what a second gives for a large one.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use ringstep::circulant::Direction;
use ringstep::circulant::search::{Outcome, Search};

fn main() -> Result<(), ringstep::Error> {
    let search = Search::with_degree(7, Direction::Undirected)?;
    for n in [64, 128, 256, 1 << 20] {
        let mut job = search.start(n)?;
        let started = Instant::now();
        let clock = || started.elapsed();
        let outcome = job.run_for(Duration::from_secs(1), clock, |_| ControlFlow::Continue(()))?;
        match outcome {
            Outcome::Proven(optimum) => {
                println!("{} is optimal, with diameter {}", optimum.least(), optimum.diameter())
            }
            Outcome::Unproven(best) => {
                let bound = search.lower_bounds(n)?.diameter;
                println!(
                    "{} has diameter {}, and none is below {bound}",
                    best.network(),
                    best.diameter()
                );
            }
        }
    }
    Ok(())
}
