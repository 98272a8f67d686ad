//! The figures of a set, their order of merit, and bounds that hold for every set.

use super::Space;
use crate::arithmetic::least_passing;
use crate::circulant::bounds::{ideal_ball_size, ideal_ball_size_with_half, least_diameter};
use crate::circulant::progress::{Observer, unobserved};
use crate::circulant::two_step::sum_of_quadratic;
use crate::error::Error;
use crate::search::figures::Figures;
use crate::search::{Ranking, half_step};

impl Space {
    /// The figures of a set, if it connects the ring.
    pub fn measure(&self, set: &[u64]) -> Result<Option<Figures>, Error> {
        self.measure_with(set, &unobserved)
    }

    /// As [`measure`](Self::measure), with an observer that can cancel a traversal.
    pub fn measure_with(
        &self,
        set: &[u64],
        observer: Observer<'_>,
    ) -> Result<Option<Figures>, Error> {
        // Degree 5 may have too many nodes for a traversal. With a limit on the steps it has few,
        // and its lattices can be too thin to be measured quickly.
        if let &[a, b] = set
            && self.search.half
            && self.search.max_step.is_none()
        {
            let Some(quotient) = half_step::quotient(self.n, [a, b]) else { return Ok(None) };
            return Ok(half_step::figures(self.n, [a, b], &quotient, |_| true));
        }
        let Some(stats) = self.network(set.to_vec()).stats_with(observer)? else { return Ok(None) };
        Ok(Some(Figures { diameter: stats.diameter(), distance_sum: stats.distance_sum() }))
    }

    /// As [`measure`](Self::measure), within the limits of an exhaustive search.
    pub fn measure_small(&self, set: &[u64]) -> Option<Figures> {
        self.measure(set).expect("a traversal within these limits takes a few kilobytes")
    }

    /// The figures in the order that the search compares them. The lesser rank is the better.
    pub fn rank(&self, Figures { diameter, distance_sum }: Figures) -> (u128, u128) {
        match self.search.ranking {
            Ranking::Diameter => (diameter.into(), distance_sum),
            Ranking::Mean => (distance_sum, diameter.into()),
        }
    }

    /// The number of routes of at most `radius` hops, or `cap` if that is less.
    pub fn ideal_ball(&self, radius: u64, cap: u64) -> u64 {
        if self.search.half {
            ideal_ball_size_with_half(self.free_steps(), radius, cap)
        } else {
            ideal_ball_size(self.free_steps(), self.is_directed(), radius, cap)
        }
    }

    /// As [`ideal_ball`](Self::ideal_ball), but short steps reach only an arc of the ring.
    pub fn largest_ball(&self, radius: u64, cap: u64) -> u64 {
        let ideal = self.ideal_ball(radius, cap);
        if !self.is_limited() {
            return ideal.min(cap);
        }
        let arc = |hops: u64| hops.saturating_mul(2 * self.longest_step()).saturating_add(1);
        let mut in_reach = arc(radius);
        if self.search.half && radius > 0 {
            // One hop of n/2 leads to a second arc, on the opposite side.
            in_reach = in_reach.saturating_add(arc(radius - 1));
        }
        ideal.min(in_reach)
    }

    /// Figures that no network of this search beats. **Cost.** `O(log n)` balls for two steps, and
    /// otherwise one for each hop until the arc of the allowed steps limits them.
    pub fn ideal(&self) -> Figures {
        if self.free_steps() == 1 {
            return self.ideal_for_one_step();
        }
        // A node at distance d lies outside d balls.
        let outside = |radius: u64| self.n - self.largest_ball(radius, self.n);
        let radius = least_passing(|radius| outside(radius) == 0);
        let mut distance_sum = 0;
        for first in 0..radius {
            if self.balls_are_quadratic_from(first) {
                let outside = |radius: i128| outside(radius as u64).into();
                distance_sum +=
                    sum_of_quadratic(outside, first.into(), (radius - first).into()) as u128;
                break;
            }
            distance_sum += u128::from(outside(first));
        }
        let by_step_count = least_diameter(self.n, self.search.step_count(), self.is_directed());
        Figures { diameter: radius.max(by_step_count), distance_sum }
    }

    /// Whether the largest balls from this radius on are one polynomial of degree at most 2, until
    /// they cover the ring.
    fn balls_are_quadratic_from(&self, radius: u64) -> bool {
        if radius == 0 {
            false
        } else if self.is_limited() {
            // An arc grows evenly and the ideal ball ever faster, so an arc that is the smaller stays so.
            self.largest_ball(radius, self.n) < self.ideal_ball(radius, self.n)
        } else {
            self.free_steps() == 2
        }
    }

    /// The least diameter and the least sum with one step, where the radii would be too many to go
    /// through. Every step that connects the ring is in the class of the step 1 or of the step 2.
    fn ideal_for_one_step(&self) -> Figures {
        let mut ideal = Figures::WORST;
        for set in [[1], [2]] {
            if self.takes_part(&set)
                && let Some(figures) = self.measure_small(&set)
            {
                ideal.diameter = ideal.diameter.min(figures.diameter);
                ideal.distance_sum = ideal.distance_sum.min(figures.distance_sum);
            }
        }
        ideal
    }
}

#[cfg(test)]
mod tests {
    use crate::circulant::Direction::{Directed, Undirected};
    use crate::search::Search;

    #[test]
    fn the_ideal_sum_is_that_of_every_ball_in_turn() {
        let degrees = (4..=9)
            .map(|degree| (degree, Undirected))
            .chain((2..=4).map(|degree| (degree, Directed)));
        let mut compared = 0;
        for (degree, direction) in degrees {
            for max_step in [None, Some(2), Some(4), Some(5), Some(17), Some(300)] {
                let search = Search::with_degree(degree, direction).unwrap().max_step(max_step);
                for space in (1..200).chain([5000, 99_998]).filter_map(|n| search.space(n).ok()) {
                    let outside = (0..).map(|radius| space.n - space.largest_ball(radius, space.n));
                    let sum: u64 = outside.take_while(|&nodes| nodes > 0).sum();
                    assert_eq!(space.ideal().distance_sum, u128::from(sum), "{space:?}");
                    compared += 1;
                }
            }
        }
        assert!(compared > 5000, "{compared}");
    }
}
