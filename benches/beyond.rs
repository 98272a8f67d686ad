//! `balling::best` and `watch::best` near 10^18, in units of strides of a plain Dedekind scan.

mod support;

use std::hint::black_box;
use std::time::Duration;

use ringstep::{MAX_OPERAND, balling, watch};
use support::time;

const SIZES: [(u64, &str); 7] = [
    (999_999_999_999_999_989, "prime"),
    (MAX_OPERAND, "power of 10"),
    (1 << 59, "power of 2"),
    (614_889_782_588_491_410, "primorial"),
    (897_612_484_786_617_600, "most divisors"),
    (679_891_637_638_612_258, "Fibonacci"),
    (999_999_866_000_004_473, "two primes"),
];

/// The baseline: one run of Euclid for each stride of a prime `n`, and nothing else.
fn plain_scan(n: u64, max_stride: u64) -> u64 {
    let scaled_sum = |h: u64| {
        let (mut a, mut b, mut x, mut y, mut sum, mut sign) = (n, h, 0i64, 1i64, 0i64, 1);
        while b > 0 {
            let quotient = (a / b) as i64;
            (a, b, x, y, sum, sign) = (b, a % b, y, x - quotient * y, sum + sign * quotient, -sign);
        }
        i128::from(n) * i128::from(sum - if sign < 0 { 3 } else { 0 }) + i128::from(h as i64 + x)
    };
    (1..max_stride).min_by_key(|&h| scaled_sum(h)).unwrap() + 1
}

fn main() {
    if !support::is_wanted() {
        return;
    }
    let (stride, scan) = time(30, || plain_scan(black_box(SIZES[0].0), 100_000));
    assert_eq!(stride, balling::best(SIZES[0].0, 100_000).unwrap().stride);
    println!("a plain scan of 100,000 strides: {scan:.2?}\n");
    let report = |name: &str, mut timings: Vec<(Duration, String)>| {
        timings.sort();
        let cost = |time: Duration| {
            format!("{time:.2?} = {:.0} strides", 1e5 * time.div_duration_f64(scan))
        };
        let ((median, _), (worst, input)) =
            (&timings[timings.len() / 2], &timings[timings.len() - 1]);
        println!(
            "{name}: {} queries, median {}, worst {} at {input}",
            timings.len(),
            cost(*median),
            cost(*worst)
        );
    };
    let balling = |n: u64, m: u64| (time(3, || balling::best(n, m).unwrap()).1, format!("{n} {m}"));

    let half_decades = || (0..=36).map(|half: u32| 10u128.pow(half).isqrt() as u64);
    let rows = SIZES.map(|(n, _)| half_decades().map(|m| balling(n, m)).collect::<Vec<_>>());
    println!("| M | {} |", SIZES.map(|(_, kind)| kind).join(" | "));
    for (index, m) in half_decades().enumerate() {
        let cells = rows.each_ref().map(|row| format!("{:.2}", row[index].0.as_secs_f64() * 1e3));
        println!("| {:.0e} | {} |", m as f64, cells.join(" | "));
    }
    report("balling by half decades (the table is in ms)", rows.concat());

    let mut random = fastrand::Rng::with_seed(1);
    let near_root = |index: usize| {
        let n = SIZES
            .get(index % 8)
            .map_or_else(|| random.u64(MAX_OPERAND / 2..MAX_OPERAND), |size| size.0);
        balling(n, n.isqrt() * random.u64(20..250) / 100)
    };
    report("balling with M near √N", (0..400).map(near_root).collect());

    let sizes = SIZES
        .map(|(n, _)| n)
        .into_iter()
        .chain((0..2000).map(|_| random.u64(MAX_OPERAND / 2..MAX_OPERAND)));
    report(
        "watch best",
        sizes.map(|n| (time(3, || watch::best(n).unwrap()).1, n.to_string())).collect(),
    );
}
