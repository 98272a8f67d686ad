//! The figures of an undirected three-step network from its lattice, with no traversal.
//!
//! Each node has one route that is shortest, and among those first in a fixed order. These routes
//! form a *tile*. A route `p` is in it unless `p − v` comes before it, for some vector `v` of the
//! lattice. So the tile meets each column of routes `(x, y, ·)` in an interval, which a few short
//! vectors cut out. That takes about `n^(2/3)` steps, where a traversal takes `n`.
//!
//! Too few vectors would leave more routes than nodes. So if the routes are exactly `n`, they are the tile.

use super::basis::reduced_basis;
use crate::arithmetic::gcd;
use crate::search::exact::many_steps::MAX_NODES;
use crate::search::figures::Figures;
use crate::search::space::Space;

/// Tiles are measured out to this many hops, so that all sums of counts fit 16 bits. A good network of
/// 10^9 nodes has a diameter of about 1,100.
const MOST_HOPS: i16 = 4000;

/// A column whose greatest count is this has no route left, whatever its least count is.
const EMPTY_COLUMN: i16 = -2 * MOST_HOPS;

/// What a look at the tile has shown.
pub(super) struct TileMeasurement {
    /// The exact figures, unless the short vectors were too few or too long.
    pub figures: Option<Figures>,
    /// How many columns it has cut.
    pub columns: u64,
}

/// The columns of routes with one count `x` of the first step.
struct Slice {
    /// The count `y` of each column.
    ys: Vec<i16>,
    /// The least and the greatest count `z` that each column has left.
    lows: Vec<i16>,
    highs: Vec<i16>,
}

/// Whether the networks of this space are measured by their tile. Smaller rings keep the traversal.
/// Their rounds seed exhaustive searches, so a change in effort would change the networks in stored parts.
pub(super) fn suits(space: &Space) -> bool {
    space.free_steps() == 3 && !space.is_directed() && !space.search.half && space.n > MAX_NODES
}

/// Measures the network of these three steps. One that is not connected gets no figures.
pub(super) fn measure(n: u64, steps: &[u64]) -> TileMeasurement {
    let mut columns = 0;
    if steps.iter().fold(n, |common, &step| gcd(common, step)) > 1 {
        return TileMeasurement { figures: None, columns };
    }
    let Some(vectors) = short_vectors(n, steps) else {
        return TileMeasurement { figures: None, columns };
    };
    // Every route is within half the longest of these vectors from some vector of the lattice.
    let mut most_hops = 0;
    for [x, y, z] in &vectors {
        most_hops = most_hops.max((x.abs() + y.abs() + z.abs()) / 2 + 1);
    }
    let most_hops = most_hops.min(MOST_HOPS);

    let mut routes = 0;
    let mut figures = Figures { diameter: 0, distance_sum: 0 };
    // The tile holds every route that is a part of one of its own. So each slice lies within the one
    // before it, as seen from x = 0.
    for direction in [1, -1] {
        let mut slice = Slice::new(-most_hops, most_hops);
        let mut x = if direction > 0 { 0 } else { -1 };
        while !slice.ys.is_empty() && x * direction <= most_hops {
            for &vector in &vectors {
                slice.cut(x, vector);
            }
            columns += slice.ys.len() as u64;
            routes += slice.add_to(x, &mut figures);
            slice.start_next();
            x += direction;
        }
    }
    // A route at the limit may mean that the tile was cut off.
    let is_the_tile = routes == n && figures.diameter < most_hops as u64;
    TileMeasurement { figures: if is_the_tile { Some(figures) } else { None }, columns }
}

/// The 26 sums of a reduced basis with factors of 0, 1 and −1. `None` if one is too long, or if the
/// floats have given one that is not in the lattice.
fn short_vectors(n: u64, steps: &[u64]) -> Option<Vec<[i16; 3]>> {
    let mut vectors = vec![[0; 3]];
    for row in reduced_basis(n, steps) {
        if row.iter().map(|count| count.abs()).sum::<f64>() > f64::from(MOST_HOPS) {
            return None;
        }
        let node: i128 =
            row.iter().zip(steps).map(|(&count, &step)| count as i128 * i128::from(step)).sum();
        if node % i128::from(n) != 0 {
            return None;
        }
        for vector in vectors.clone() {
            for factor in [1, -1] {
                vectors.push(std::array::from_fn(|axis| vector[axis] + factor * row[axis] as i16));
            }
        }
    }
    vectors.retain(|&vector| vector != [0; 3]);
    Some(vectors)
}

impl Slice {
    /// The whole columns for these counts `y`.
    fn new(least_y: i16, greatest_y: i16) -> Self {
        let ys: Vec<i16> = (least_y..=greatest_y).collect();
        Slice { lows: vec![-MOST_HOPS; ys.len()], highs: vec![MOST_HOPS; ys.len()], ys }
    }

    /// Removes the routes `p` for which `p − v` is shorter, or as short and lexicographically less.
    fn cut(&mut self, x: i16, v: [i16; 3]) {
        let [vx, vy, vz] = v;
        let tie = i16::from(v > [0; 3]);
        let room_from_x = (x - vx).abs() - x.abs() - tie;
        // A column's *room* is the hops that taking v away adds in x and y, less 1 if a tie loses.
        // A route stays if the hops that this saves in z, |z| − |z − vz|, are at most its room. From 0
        // towards vz, that saving rises by 2 with each hop, from −|vz| to |vz|.
        let depth = vz.abs();
        let farthest = |y: i16| {
            let room = room_from_x + (y - vy).abs() - y.abs();
            if room >= depth {
                MOST_HOPS
            } else if room < -depth {
                EMPTY_COLUMN
            } else {
                (room + depth) >> 1
            }
        };
        if vz >= 0 {
            for (high, &y) in self.highs.iter_mut().zip(&self.ys) {
                *high = farthest(y).min(*high);
            }
        } else {
            for (low, &y) in self.lows.iter_mut().zip(&self.ys) {
                *low = (-farthest(y)).max(*low);
            }
        }
    }

    /// Adds the routes that are left to the figures, and returns their number.
    fn add_to(&self, x: i16, figures: &mut Figures) -> u64 {
        let mut routes = 0;
        let mut distance_sum = 0;
        for ((&y, &low), &high) in self.ys.iter().zip(&self.lows).zip(&self.highs) {
            if low > high {
                continue;
            }
            // A column that has any route has the one with z = 0.
            let [below, above] = [low, high].map(|z| u64::from(z.unsigned_abs()));
            let hops = (x.abs() + y.abs()) as u64;
            let count = below + 1 + above;
            routes += count;
            distance_sum += count * hops + (below * (below + 1) + above * (above + 1)) / 2;
            figures.diameter = figures.diameter.max(hops + below.max(above));
        }
        figures.distance_sum += u128::from(distance_sum);
        routes
    }

    /// Drops the empty columns at both ends. What is left holds the next slice.
    fn start_next(&mut self) {
        let has_routes = |&column: &usize| self.lows[column] <= self.highs[column];
        let start = (0..self.ys.len()).find(has_routes).unwrap_or(0);
        let end = (0..self.ys.len()).rfind(has_routes).map_or(0, |last| last + 1);
        for list in [&mut self.ys, &mut self.lows, &mut self.highs] {
            list.truncate(end);
            list.drain(..start);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle;

    /// Whether the tile gave figures, which must be those of a queue.
    fn has_true_figures(n: u64, steps: [u64; 3]) -> bool {
        let Some((diameter, distance_sum)) = oracle::figures(n, &steps, false) else {
            assert!(measure(n, &steps).figures.is_none());
            return false;
        };
        let Some(figures) = measure(n, &steps).figures else { return false };
        assert_eq!(figures, Figures { diameter, distance_sum }, "{n} {steps:?}");
        true
    }

    #[test]
    fn a_tile_has_the_figures_of_its_network() {
        let mut measured = 0;
        for n in 7..=24 {
            oracle::each_set(&mut Vec::new(), 3, n / 2, &mut |set| {
                measured += usize::from(has_true_figures(n, [set[0], set[1], set[2]]));
            });
        }
        assert!(measured > 1000, "{measured}");
    }

    #[test]
    fn many_large_networks_are_measured_by_their_tile() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut measured = 0;
        for _ in 0..60 {
            let n = random.u64(1000..200_000);
            measured +=
                usize::from(has_true_figures(n, [1, random.u64(2..n / 2), random.u64(2..n / 2)]));
        }
        // The others have lopsided lattices, for which the 26 vectors are too few.
        assert!(measured > 30, "{measured}");
        assert!(has_true_figures(1_048_576, [1, 64_503, 213_149]));
        // This network is far wider than the counts can hold.
        assert!(!has_true_figures(100_000, [1, 2, 3]));
    }
}
