//! Measures a network by a traversal that gives up as soon as the network cannot meet a bar.

use std::ops::ControlFlow;

use super::poller::Poller;
use crate::circulant::traversal::Traversal;
use crate::error::Error;
use crate::search::figures::Figures;
use crate::search::signal::during_traversal;
use crate::search::space::Space;

/// Below this radius the bound is checked at every hop, and from then on at powers of 2. A long thin
/// network gains only a few nodes with a hop, so a check at each would cost more than the traversal.
const ALWAYS_CHECKED_BELOW: u64 = 256;

/// Ideal balls are counted up to this size, which leaves room to add a number of nodes.
const BALL_CAP: u64 = u64::MAX / 2;

/// The ideal balls below this radius are stored. A long thin network needs only a few of the larger
/// ones, and listing them all would take long enough to delay a stop.
const STORED_RADII: u64 = 1 << 14;

/// What a traversal has shown.
pub(super) struct Measurement {
    /// The exact figures, if the network is connected and meets the bar.
    pub figures: Option<Figures>,
    /// How many nodes it took to tell.
    pub nodes_reached: u64,
}

/// Measures the networks of one space.
pub(super) struct Measurer {
    space: Space,
    /// The sizes of the ideal balls by radius, as far as they have been needed.
    ideal_balls: Vec<u64>,
}

impl Measurer {
    /// A measurer that has stored no ideal ball yet.
    pub fn new(space: Space) -> Self {
        Measurer { space, ideal_balls: Vec::new() }
    }

    /// Measures a set against the bar, which a tie meets. Breaks if a stop abandons the traversal.
    pub fn measure(
        &mut self,
        set: &[u64],
        bar: Figures,
        poller: &Poller<'_>,
    ) -> ControlFlow<(), Measurement> {
        let space = self.space;
        let rejected =
            |nodes_reached| ControlFlow::Continue(Measurement { figures: None, nodes_reached });
        let network = space.network(set.to_vec());
        let observer = |_| during_traversal(space.n, || poller.signal());
        let traversal = Traversal::new(space.n, network.offsets(), space.is_directed(), &observer);
        // Without the memory for a traversal, the set is just not tried.
        let Ok(mut traversal) = traversal else { return rejected(0) };

        let mut figures = Figures { diameter: 0, distance_sum: 0 };
        let mut reached = 1;
        while reached < space.n {
            // Every node that is not reached yet is at least one hop further away.
            figures.distance_sum += u128::from(space.n - reached);
            figures.diameter += 1;
            match traversal.advance(&mut ()) {
                Err(Error::Cancelled) => return ControlFlow::Break(()),
                // The network is not connected, or memory has run out.
                Ok(0) | Err(_) => return rejected(reached),
                Ok(new_nodes) => reached += new_nodes,
            }
            let is_check_due =
                figures.diameter < ALWAYS_CHECKED_BELOW || figures.diameter.is_power_of_two();
            if is_check_due && space.rank(self.lower_bound(figures, reached)) > space.rank(bar) {
                return rejected(reached);
            }
        }
        if space.rank(figures) > space.rank(bar) {
            return rejected(reached);
        }
        ControlFlow::Continue(Measurement { figures: Some(figures), nodes_reached: reached })
    }

    /// The figures that a traversal would end with, if each later hop added as many nodes as it does
    /// to the ideal ball.
    fn lower_bound(&mut self, so_far: Figures, reached: u64) -> Figures {
        let shortfall = self.ideal_ball(so_far.diameter) - reached;
        // So near the cap the ideal balls stop growing, and the loop below might not end.
        if shortfall >= BALL_CAP / 2 {
            return so_far;
        }
        let mut bound = so_far;
        loop {
            let ball = self.ideal_ball(bound.diameter) - shortfall;
            if ball >= self.space.n {
                return bound;
            }
            bound.diameter += 1;
            bound.distance_sum += u128::from(self.space.n - ball);
        }
    }

    /// The size of the ideal ball of this radius, or [`BALL_CAP`] if that is less.
    fn ideal_ball(&mut self, radius: u64) -> u64 {
        if radius >= STORED_RADII {
            return self.space.ideal_ball(radius, BALL_CAP);
        }
        for missing in self.ideal_balls.len() as u64..=radius {
            self.ideal_balls.push(self.space.ideal_ball(missing, BALL_CAP));
        }
        self.ideal_balls[radius as usize]
    }
}
