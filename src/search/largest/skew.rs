//! Skew lattices, for undirected networks: annealing over a shape that goes back to R. R. Lewis's
//! families of large circulants.
//!
//! Take a matrix that is a diagonal plus an antisymmetric part, with an even sum in each column.
//! Half of any sum of its rows with signs is a vector of hop counts, and if it has those signs too,
//! its length is half the trace. Let all of them lead to node 0, with a trace of 4D + 2; or for an
//! odd degree to node n/2, with a trace of 4D. Then each face of the ball of radius D just meets a
//! copy of that ball. The antisymmetric part slides the copies along the faces, which raises the
//! determinant until holes open. Floats only propose steps here.

use super::goal::Goal;
use crate::arithmetic::{Random, gcd};
use crate::search::MAX_STEPS;
use crate::search::heuristic::cofactors;
use crate::search::kernel::Flood;

/// From this ideal size on, a test is slow enough to start at a smaller radius.
const SLOW_NODES: u64 = 1_000_000;

type Matrix = Vec<[i16; MAX_STEPS]>;

/// One run of annealing. Its score is the logarithm of the size, less a multiple of that of the holes.
pub(super) struct Annealing {
    radius: u64,
    matrix: Matrix,
    /// `None` until a matrix has given a ring.
    score: Option<f64>,
    /// The largest that has left no hole.
    best: Option<(u64, Matrix)>,
    heat: f64,
    penalty: f64,
    moves: u64,
    moves_left: u64,
}

impl Annealing {
    /// Later runs are longer.
    pub fn new(goal: &Goal<'_>, run: u64, random: &mut Random) -> Self {
        let (count, mut radius) = (goal.search.free_steps, goal.diameter);
        let least = (3 * count as u64).div_ceil(4);
        while goal.upper_bound > SLOW_NODES
            && radius >= least + period(count)
            && random.below(8) > 0
        {
            radius -= period(count);
        }
        let mut matrix = vec![[0; MAX_STEPS]; count];
        lengthen(&mut matrix, 2 * radius + u64::from(!goal.search.half));
        let moves = 20 * (count * count) as u64 * (1 + run.min(15));
        let (heat, penalty) =
            (0.04 * (0.5 + random.fraction()), 0.3 * (1.0 + 2.0 * random.fraction()));
        Annealing {
            radius,
            matrix,
            score: None,
            best: None,
            heat,
            penalty,
            moves,
            moves_left: moves,
        }
    }

    /// Makes one move. Gives its effort, or `None` if the run is over.
    pub fn advance(
        &mut self,
        goal: &Goal<'_>,
        flood: &mut Flood,
        random: &mut Random,
    ) -> Option<u64> {
        if self.moves_left == 0 {
            return self.grow(goal).then_some(0);
        }
        self.moves_left -= 1;
        let mut matrix = self.matrix.clone();
        while {
            change(&mut matrix, random);
            random.below(3) == 0
        } {}
        let heat = self.heat * self.moves_left as f64 / self.moves as f64;
        let score = self.score.unwrap_or(0.0);
        let needed = score + heat * random.fraction().ln();
        let effort = 20 * (matrix.len() as u64).pow(2);
        let is_worth = |n: u64| {
            (Flood::LEAST_NODES..=goal.upper_bound).contains(&n) && (n as f64).ln() >= needed
        };
        let Some((n, steps)) = network(&matrix, goal.search.half, is_worth, random) else {
            // A new run wanders until it meets a ring. A grown matrix is nearly right, and stays.
            if self.score.is_none() && self.best.is_none() {
                self.matrix = matrix;
            }
            return Some(effort);
        };
        let most = ((((n as f64).ln() - needed) / self.penalty).exp() - 1.0) as u64;
        let holes = goal.missed(flood, n, &steps, self.radius, most);
        if holes == 0 && self.best.as_ref().is_none_or(|(best, _)| n > *best) {
            self.best = Some((n, matrix.clone()));
            goal.offer(n, &steps);
        }
        if holes <= most {
            (self.matrix, self.score) =
                (matrix, Some((n as f64).ln() - self.penalty * (holes as f64).ln_1p()));
        }
        Some(effort + goal.cost(n, self.radius))
    }

    /// Goes on from the best matrix at a larger radius, with fewer and cooler moves.
    fn grow(&mut self, goal: &Goal<'_>) -> bool {
        let Some((_, best)) = self.best.take().filter(|_| self.radius < goal.diameter) else {
            return false;
        };
        self.matrix = best;
        lengthen(&mut self.matrix, 2 * (goal.diameter - self.radius));
        (self.radius, self.score, self.best) =
            (goal.diameter, None, Some((0, self.matrix.clone())));
        (self.heat, self.moves) = (self.heat / 8.0, self.moves / 4);
        self.moves_left = self.moves;
        true
    }
}

/// So many more hops lengthen each entry of the diagonal by about 2, which keeps its shape.
fn period(count: usize) -> u64 {
    count.div_ceil(2) as u64
}

/// Adds 2 to entries of the diagonal so many times, in turns and to the least first.
fn lengthen(matrix: &mut Matrix, times: u64) {
    let mut order: Vec<usize> = (0..matrix.len()).collect();
    order.sort_by_key(|&index| matrix[index][index]);
    order.iter().cycle().take(times as usize).for_each(|&index| matrix[index][index] += 2);
}

/// A random change that keeps the trace, the antisymmetry and the parity of each column.
fn change(matrix: &mut Matrix, random: &mut Random) {
    let count = matrix.len();
    let (i, k) = (random.index(count), random.index(count));
    let (j, kind) = ((i + 1 + random.index(count - 1)) % count, random.below(8));
    let mut slide = |i: usize, j: usize| {
        // Entries beyond ±1 seldom fit.
        let by = match matrix[i][j] {
            entry if entry != 0 && random.below(16) > 0 => -entry.signum(),
            _ => [1, -1][random.index(2)],
        };
        matrix[i][j] += by;
        matrix[j][i] -= by;
    };
    let moved = match kind {
        0 => 2,
        1..=3 => {
            slide(i, j);
            1
        }
        4 | 5 if k != i && k != j => {
            [(i, j), (j, k), (k, i)].into_iter().for_each(|(from, to)| slide(from, to));
            0
        }
        _ => {
            (matrix[i][j], matrix[j][i]) = (matrix[j][i], matrix[i][j]);
            0
        }
    };
    matrix[i][i] += moved;
    matrix[j][j] -= moved;
}

/// The size and the steps, if that size is of use and the lattice's quotient is seen to be a ring.
fn network(
    matrix: &Matrix,
    half: bool,
    is_worth: impl Fn(u64) -> bool,
    random: &mut Random,
) -> Option<(u64, Vec<u64>)> {
    let (count, rows) = (matrix.len(), || matrix.iter().map(|row| row.map(f64::from)));
    let last: [f64; MAX_STEPS] = match half {
        true => matrix[0].map(f64::from),
        false => std::array::from_fn(|column| rows().map(|row| row[column]).sum::<f64>() / 2.0),
    };
    let mut mixed = [[0.0; MAX_STEPS]; MAX_STEPS];
    for _ in 0..4 {
        // The cofactors of the last row are the steps, for most ways to add it to the others.
        for (own, row) in mixed.iter_mut().zip(rows().skip(1)) {
            let times = random.below(13) as f64 - 6.0;
            *own = std::array::from_fn(|column| row[column] + times * last[column]);
        }
        let Some(steps) = cofactors(&mut mixed[..count - 1]) else { continue };
        let n = steps.iter().zip(last).map(|(step, entry)| step * entry as i64).sum::<i64>().abs();
        if !is_worth(n as u64) || (half && n % 2 == 1) {
            return None;
        }
        let steps: Vec<u64> = steps[..count].iter().map(|step| step.rem_euclid(n) as u64).collect();
        if steps.iter().fold(n as u64, |common, &step| gcd(common, step)) == 1 {
            return Some((n as u64, steps));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_sums_of_the_rows_lead_to_node_0_or_to_its_opposite() {
        let (mut random, mut rings) = (Random(2), 0);
        for (count, half) in (3..=MAX_STEPS).flat_map(|count| [(count, false), (count, true)]) {
            let mut matrix = vec![[0; MAX_STEPS]; count];
            lengthen(&mut matrix, 2 * count as u64 + u64::from(!half));
            for _ in 0..60 {
                change(&mut matrix, &mut random);
                let trace: i16 = (0..count).map(|index| matrix[index][index]).sum();
                assert_eq!(trace as usize, 4 * count + if half { 0 } else { 2 });
                let Some((n, steps)) =
                    network(&matrix, half, |n| (2..1 << 30).contains(&n), &mut random)
                else {
                    continue;
                };
                let signs: Vec<i64> = (0..count).map(|_| [1, -1][random.index(2)]).collect();
                let hops = |column: usize| {
                    matrix
                        .iter()
                        .zip(&signs)
                        .map(|(row, sign)| sign * i64::from(row[column]))
                        .sum::<i64>()
                        / 2
                };
                let end: i64 = steps
                    .iter()
                    .enumerate()
                    .map(|(column, &step)| hops(column) * step as i64)
                    .sum();
                assert_eq!(
                    end.rem_euclid(n as i64) as u64,
                    if half { n / 2 } else { 0 },
                    "{matrix:?}"
                );
                rings += 1;
            }
        }
        assert!(rings > 300, "{rings}");
    }
}
