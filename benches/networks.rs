//! One network's figures, beside a plain queue. "max alloc" is the peak memory.

#[path = "support/queue.rs"]
mod queue;

use divan::{AllocProfiler, Bencher, black_box};
use ringstep::circulant::{Circulant, Direction};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const DIRECTIONS: [Direction; 2] = [Direction::Undirected, Direction::Directed];
const THREE_STEPS: [[u64; 3]; 2] = [[1, 367, 135_721], [1, 2, 3]];

fn main() {
    divan::main();
}

fn huge(direction: Direction) -> Circulant {
    let steps = [123_456_789_012_345_678, 618_033_988_749_894_847];
    Circulant::new(black_box(999_999_999_999_999_989), &steps, direction).unwrap()
}

#[divan::bench(args = DIRECTIONS)]
fn two_step_stats(direction: Direction) -> u128 {
    huge(direction).stats().unwrap().unwrap().distance_sum()
}

#[divan::bench(args = DIRECTIONS)]
fn two_step_route(direction: Direction) -> u64 {
    huge(direction).route(0, black_box(314_159_265_358_979_323)).unwrap().hops
}

fn large(steps: &[u64]) -> Circulant {
    Circulant::new(50_000_000, steps, Direction::Undirected).unwrap()
}

#[divan::bench(args = THREE_STEPS, sample_count = 5)]
fn three_step_stats(steps: [u64; 3]) -> u128 {
    large(&steps).stats().unwrap().unwrap().distance_sum()
}

#[divan::bench(args = THREE_STEPS, sample_count = 5)]
fn three_step_queue(bencher: Bencher, steps: [u64; 3]) {
    let network = large(&steps);
    let offsets: Vec<u32> = network.offsets().iter().map(|&offset| offset as u32).collect();
    bencher.bench(|| queue::figures(network.n() as u32, &offsets));
}

fn million() -> Circulant {
    Circulant::new(1_000_000, &[1, 101, 10_007], Direction::Undirected).unwrap()
}

#[divan::bench(sample_count = 5)]
fn balanced_table() -> u64 {
    million().balanced_routes().unwrap().link_load()
}

/// Between random nodes, so most rows are not in the nearest caches.
#[divan::bench(sample_size = 100_000)]
fn balanced_route(bencher: Bencher) {
    let routes = million().balanced_routes().unwrap();
    let mut random = fastrand::Rng::with_seed(0);
    bencher.bench_local(|| {
        let from = random.u64(..1_000_000);
        let to = random.u64(..1_000_000);
        routes.counts(from, to).unwrap().iter().sum::<i32>()
    });
}

#[divan::bench(sample_count = 50)]
fn route_by_traversal(bencher: Bencher) {
    let network = million();
    let mut random = fastrand::Rng::with_seed(0);
    bencher.bench_local(|| network.route(0, random.u64(..1_000_000)).unwrap().hops);
}

#[divan::bench(args = [4096, 100_000], sample_count = 5)]
fn assess_degree_10(n: u64) -> u64 {
    let network = Circulant::new(n, &[1, 7, 131, 600, 1777], Direction::Undirected).unwrap();
    network.assess().unwrap().bisection_at_most
}
