//! The library's times for the work that `python.py` does through the package.

mod support;

use ringstep::circulant::Direction;
use ringstep::circulant::search::Search;
use ringstep::watch;
use support::time;

fn print_time<T>(name: &str, work: impl FnMut() -> T) {
    println!("{name}\t{}", time(7, work).least.as_secs_f64());
}

fn main() {
    if !support::is_wanted() {
        return;
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let search = |steps, n| Search::new(steps, Direction::Undirected).unwrap().run(n).unwrap();
    let sizes = 1_000_000_000..1_001_000_000;
    let queries: Vec<(u64, u64)> = sizes.map(|n| (n, n * 618_034 / 1_000_000)).collect();
    let array =
        || queries.iter().map(|&(n, k)| watch::worst_case(n, k).unwrap()).collect::<Vec<_>>();
    let sweep = || (500..600).map(|n| search(3, n)).collect::<Vec<_>>();
    pool.install(|| {
        print_time("a million worst_case", array);
        print_time("search 2048, 4 steps", || search(4, 2048));
        print_time("sweep 500..600, 3 steps", sweep);
    });
}
