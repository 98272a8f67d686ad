//! Ring searches by mean for all winners, with each kernel, beside a pruned queue search.

mod support;

use std::time::Duration;

use ringstep::circulant::Direction;
use ringstep::circulant::search::{Kernel, Ranking, Search};
use support::time;

const SIZES: [(usize, usize); 5] = [(100_000, 2), (4000, 3), (500, 4), (1000, 4), (300, 5)];
const KERNELS: [Kernel; 3] = [Kernel::Avx512, Kernel::Avx2, Kernel::Portable];

/// The baseline. It walks every ring set over half the nodes, by their mirror symmetry, and gives
/// up on one as soon as ideal further levels could not bring it down to the record.
struct Baseline {
    n: usize,
    /// For each level and each number of nodes not yet reached, the least that they can add.
    least_rest: Vec<Vec<u64>>,
    seen_in: Vec<u64>,
    visits: u64,
    queue: Vec<usize>,
    record: u64,
}

impl Baseline {
    fn run(n: usize, step_count: usize) -> u64 {
        // The ideal level sizes, one step at a time, for more levels than a good network has.
        let levels = 2 * step_count * num_integer::nth_root(n, step_count as u32);
        let mut sizes = vec![0; levels];
        sizes[0] = 1;
        for _ in 0..step_count {
            sizes = (0..levels)
                .map(|level| sizes[level] + 2 * sizes[..level].iter().sum::<usize>())
                .collect();
        }
        let mut least_rest = vec![vec![0; n]; levels + 1];
        for level in (1..levels).rev() {
            for nodes in 1..n {
                let here = nodes.min(sizes[level]);
                least_rest[level][nodes] =
                    (here * level) as u64 + least_rest[level + 1][nodes - here];
            }
        }
        least_rest.pop();
        let mut baseline = Baseline {
            n,
            least_rest,
            seen_in: vec![0; n],
            visits: 0,
            queue: Vec::new(),
            record: u64::MAX,
        };
        baseline.extend(&mut vec![1], step_count);
        baseline.record
    }

    fn extend(&mut self, steps: &mut Vec<usize>, step_count: usize) {
        if steps.len() == step_count {
            if let Some(sum) = self.distance_sum(steps) {
                self.record = self.record.min(sum);
            }
            return;
        }
        for step in steps[steps.len() - 1] + 1..=self.n / 2 {
            steps.push(step);
            self.extend(steps, step_count);
            steps.pop();
        }
    }

    fn distance_sum(&mut self, steps: &[usize]) -> Option<u64> {
        let n = self.n;
        self.visits += 1;
        self.seen_in[0] = self.visits;
        self.queue.clear();
        self.queue.push(0);
        let mut unreached = n - 1;
        let mut sum = 0;
        let mut level = 0;
        let mut done = 0;
        while unreached > 0 {
            level += 1;
            let least_rest = self.least_rest.get(level)?;
            if sum + least_rest[unreached] > self.record {
                return None;
            }
            let frontier = done..self.queue.len();
            done = frontier.end;
            for index in frontier {
                let node = self.queue[index];
                for &step in steps {
                    for next in [node.abs_diff(step), (node + step).min(n - node - step)] {
                        if self.seen_in[next] == self.visits {
                            continue;
                        }
                        self.seen_in[next] = self.visits;
                        // A node stands for its mirror image too, unless it is n/2.
                        let nodes = if 2 * next == n { 1 } else { 2 };
                        unreached -= nodes;
                        sum += (nodes * level) as u64;
                        self.queue.push(next);
                    }
                }
            }
        }
        Some(sum)
    }
}

fn main() {
    if !support::is_wanted() {
        return;
    }
    println!("| n, steps | queue | AVX-512 | AVX2 | portable |");
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for (n, step_count) in SIZES {
        let baseline = time(1, || Baseline::run(n, step_count));
        let search = Search::new(step_count, Direction::Undirected)
            .unwrap()
            .ring(true)
            .ranking(Ranking::Mean)
            .all(true);
        let mut least = [Duration::MAX; KERNELS.len()];
        // The kernels take turns, so that a busy spell of the machine hits them all alike.
        for _ in 0..40 {
            for (kernel, least) in KERNELS.into_iter().zip(&mut least) {
                let search = search.kernel(kernel);
                let timed = time(1, || one_thread.install(|| search.run(n as u64).unwrap()));
                assert_eq!(timed.result.distance_sum(), baseline.result.into());
                *least = timed.least.min(*least);
            }
        }
        let cells = least.map(|time| format!("{time:.1?}"));
        println!("| {n}, {step_count} | {:.1?} | {} |", baseline.least, cells.join(" | "));
    }
}
