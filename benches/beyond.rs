//! `balling::best` and `watch::best` near 10^18, in units of strides of a plain Dedekind scan.

mod support;

use std::hint::black_box;
use std::time::Duration;

use ringstep::{MAX_OPERAND, balling, watch};
use support::time;

/// A prime, a power of 10, a power of 2, a primorial, the number with the most divisors, a Fibonacci
/// number, and a product of two primes.
const SIZES: [u64; 7] = [
    999_999_999_999_999_989,
    MAX_OPERAND,
    1 << 59,
    614_889_782_588_491_410,
    897_612_484_786_617_600,
    679_891_637_638_612_258,
    999_999_866_000_004_473,
];

/// The baseline scans this many strides.
const SCANNED_STRIDES: u64 = 100_000;

/// The baseline: one run of Euclid for each stride of a prime `n`, and nothing else.
fn plain_scan(n: u64, max_stride: u64) -> u64 {
    (1..max_stride).min_by_key(|&h| scaled_dedekind_sum(h, n)).unwrap() + 1
}

/// `12·n·s(h, n)`, from the alternating sum of Euclid's quotients and the inverse of `h`.
fn scaled_dedekind_sum(h: u64, n: u64) -> i128 {
    let mut dividend = n;
    let mut divisor = h;
    let mut cofactor = 0i64;
    let mut next_cofactor = 1i64;
    let mut alternating_sum = 0i64;
    let mut sign = 1;
    while divisor > 0 {
        let quotient = (dividend / divisor) as i64;
        (dividend, divisor) = (divisor, dividend % divisor);
        (cofactor, next_cofactor) = (next_cofactor, cofactor - quotient * next_cofactor);
        alternating_sum += sign * quotient;
        sign = -sign;
    }
    if sign < 0 {
        alternating_sum -= 3;
    }
    i128::from(n) * i128::from(alternating_sum) + i128::from(h as i64 + cofactor)
}

#[derive(Clone)]
struct Timing {
    time: Duration,
    query: String,
}

fn time_balling(n: u64, m: u64) -> Timing {
    let timed = time(3, || balling::best(n, m).unwrap());
    Timing { time: timed.least, query: format!("{n} {m}") }
}

fn time_watch(n: u64) -> Timing {
    let timed = time(3, || watch::best(n).unwrap());
    Timing { time: timed.least, query: n.to_string() }
}

/// Prints the median and the worst time, and how many strides the plain `scan` covers in each.
fn report(name: &str, mut timings: Vec<Timing>, scan: Duration) {
    timings.sort_by_key(|timing| timing.time);
    let cost = |timing: &Timing| {
        let strides = SCANNED_STRIDES as f64 * timing.time.div_duration_f64(scan);
        format!("{:.2?} = {strides:.0} strides", timing.time)
    };
    let median = &timings[timings.len() / 2];
    let worst = &timings[timings.len() - 1];
    println!(
        "{name}: {} queries, median {}, worst {} at {}",
        timings.len(),
        cost(median),
        cost(worst),
        worst.query
    );
}

fn main() {
    if !support::is_wanted() {
        return;
    }
    let prime = SIZES[0];
    let baseline = time(30, || plain_scan(black_box(prime), SCANNED_STRIDES));
    assert_eq!(baseline.result, balling::best(prime, SCANNED_STRIDES).unwrap().stride);
    let scan = baseline.least;
    println!("a plain scan of {SCANNED_STRIDES} strides: {scan:.2?}");

    let half_decades: Vec<u64> = (0..=36).map(|half| 10u128.pow(half).isqrt() as u64).collect();
    let mut by_half_decades = Vec::new();
    for n in SIZES {
        by_half_decades.extend(half_decades.iter().map(|&m| time_balling(n, m)));
    }
    report("balling with M by half decades", by_half_decades, scan);

    let mut random = fastrand::Rng::with_seed(1);
    let mut near_root = Vec::new();
    for index in 0..400 {
        // Each of the listed sizes has a turn, and then a random one.
        let n = match SIZES.get(index % (SIZES.len() + 1)) {
            Some(&n) => n,
            None => random.u64(MAX_OPERAND / 2..MAX_OPERAND),
        };
        let m = n.isqrt() * random.u64(20..250) / 100;
        near_root.push(time_balling(n, m));
    }
    report("balling with M near √N", near_root, scan);

    let mut watches = SIZES.map(time_watch).to_vec();
    for _ in 0..2000 {
        watches.push(time_watch(random.u64(MAX_OPERAND / 2..MAX_OPERAND)));
    }
    report("watch best", watches, scan);
}
