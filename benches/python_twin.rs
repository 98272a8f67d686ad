//! The library's times for the work that `python.py` does through the package.

mod support;

use ringstep::circulant::Direction;
use ringstep::circulant::search::Search;
use ringstep::watch;
use support::time;

fn main() {
    if !support::is_wanted() {
        return;
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let search = |steps, n| Search::new(steps, Direction::Undirected).unwrap().run(n).unwrap();
    let queries: Vec<(u64, u64)> = (0..1_000_000)
        .map(|index| 1_000_000_000 + index)
        .map(|n| (n, n * 618_034 / 1_000_000))
        .collect();
    let array =
        || queries.iter().map(|&(n, k)| watch::worst_case(n, k).unwrap()).collect::<Vec<_>>();
    let times = pool.install(|| {
        [
            ("a million worst_case", time(7, array).1),
            ("search 2048, 4 steps", time(7, || search(4, 2048)).1),
            (
                "sweep 500..600, 3 steps",
                time(7, || (500..600).map(|n| search(3, n)).collect::<Vec<_>>()).1,
            ),
        ]
    });
    times.iter().for_each(|(name, time)| println!("{name}\t{}", time.as_secs_f64()));
}
