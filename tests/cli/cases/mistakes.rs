//! Solutions as contestants write them: a right one for each problem, and wrong ones.

use crate::oracle;

type Solution = fn([u64; 2]) -> u64;
/// The purpose of the cases that must catch it, and the solution.
type Mistake = (&'static str, Solution);

pub const SOLUTIONS: [(&str, Solution, &[Mistake]); 3] = [
    (
        "balling",
        |input| balling(input, Slip::None),
        &[
            ("odd-halves", |input| balling(input, Slip::HalvesEarly)),
            ("tie-takes-least", |input| balling(input, Slip::TakesLastTie)),
            ("box-opened-twice", |input| balling(input, Slip::LapsOnAfterFullCircle)),
            ("shared-factor-wins", |input| balling(input, Slip::CoprimeOnly)),
            ("same-box-same-turn", |input| balling(input, Slip::WinsClashes)),
            ("score-above-32-bits", |input| balling(input, Slip::Sums32Bits)),
            ("best-stride-is-m", |[n, m]| balling([n, m - 1], Slip::None)),
        ],
    ),
    (
        "watch",
        |[n, k]| oracle::watch_presses(n, k),
        &[
            ("wrap-around", |[n, k]| (0..n).map(|minute| minute / k + minute % k).max().unwrap()),
            ("several-laps", |[n, k]| {
                let greedy = |total: u64| total / k + total % k;
                (0..n).map(|minute| greedy(minute).min(greedy(minute + n))).max().unwrap()
            }),
            ("no-backward-presses", |[n, k]| oracle::figures(n, &[1, k], false).unwrap().0),
            ("last-minute-is-easy", |[n, k]| {
                oracle::distances(n, &[1, k], true)[n as usize - 1].unwrap()
            }),
            // Believes that a +k which cannot reach every minute is of no use.
            ("shared-factor", |[n, k]| {
                if num_integer::gcd(n, k) > 1 { n - 1 } else { oracle::watch_presses(n, k) }
            }),
            ("max-longest-route", |[n, k]| (oracle::watch_presses(n, k) as u16).into()),
        ],
    ),
    (
        "cards",
        |[n, m]| powers_below(n, |power| power * m),
        &[
            ("float-logarithm", |[n, m]| ((n as f64).ln() / (m as f64).ln()).ceil() as u64),
            ("float-floor", |[n, m]| (((n - 1) as f64).ln() / (m as f64).ln()) as u64 + 1),
            ("single-precision", |[n, m]| powers_below((n as f32) as u64, |power| power * m)),
            ("exact-power", |[n, m]| powers_below(n + 1, |power| power * m)),
            ("power-plus-one", |[n, m]| powers_below(n - 1, |power| power * m)),
            ("uneven-piles", |[n, m]| n.ilog(m).into()),
            ("product-above-32-bits", |[n, m]| powers_below(n, |power| (power * m) % (1 << 32))),
        ],
    ),
];

/// How often `times` takes 1 before it reaches `n`; 99 stands for an endless loop.
fn powers_below(n: u64, times: impl Fn(u64) -> u64) -> u64 {
    let mut power = 1;
    let mut count = 0;
    while power < n && count < 99 {
        power = times(power);
        count += 1;
    }
    count
}

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    None,
    HalvesEarly,
    TakesLastTie,
    LapsOnAfterFullCircle,
    CoprimeOnly,
    WinsClashes,
    Sums32Bits,
}

/// The usual solution, which adds an arithmetic series for each lap of the stride.
fn balling([n, m]: [u64; 2], slip: Slip) -> u64 {
    let score = |k: u64| {
        let common = num_integer::gcd(n, k);
        if k == 1 || (slip == Slip::CoprimeOnly && common > 1) {
            return 0;
        }
        let lap_score = |lap: u64| {
            let first = match slip {
                Slip::WinsClashes => (lap * n).div_ceil(k - 1).max(lap * n / k + 1),
                _ => lap * n / (k - 1) + 1,
            };
            let last = (lap + 1) * n / k;
            let turns = (last + 1).saturating_sub(first);
            let ends = ((first + last) * k).saturating_sub(2 * lap * n);
            if slip == Slip::HalvesEarly { ends / 2 * turns } else { ends * turns / 2 }
        };
        let laps = if slip == Slip::LapsOnAfterFullCircle { k } else { k / common };
        let total: u64 = (0..laps).map(lap_score).sum();
        if slip == Slip::Sums32Bits { total % (1 << 32) } else { total }
    };
    let order = |k: u64| if slip == Slip::TakesLastTie { k } else { m - k };
    (1..=m).max_by_key(|&k| (score(k), order(k))).unwrap_or(1)
}
