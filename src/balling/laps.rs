//! The game, lap by lap. `docs/solutions.md` derives it.

use crate::arithmetic::gcd;

/// The turns of one lap that find a full box, and the boxes that the first and the last open.
pub(crate) struct Series {
    pub turns: (u64, u64),
    pub boxes: (u64, u64),
    pub balls: u128,
}

/// How many laps there are before the boxes repeat, and what each wins, for a stride from 1 to `n`.
pub(crate) fn laps(n: u64, stride: u64) -> (u64, impl Iterator<Item = Option<Series>>) {
    let (count, n, stride) = (stride / gcd(stride, n), u128::from(n), u128::from(stride));
    let series = move |lap: u128| {
        let (first, last) = ((lap * n).checked_div(stride - 1)? + 1, (lap + 1) * n / stride);
        let opened = |turn: u128| turn * stride - lap * n;
        (first <= last).then(|| Series {
            turns: (first as u64, last as u64),
            boxes: (opened(first) as u64, opened(last) as u64),
            balls: (opened(first) + opened(last)) * (last - first + 1) / 2,
        })
    };
    (count, (0..count.into()).map(series))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_series_add_up_to_the_score() {
        for n in (1..120).chain(crate::MAX_OPERAND - 9..=crate::MAX_OPERAND) {
            for stride in 1..=n.min(150) {
                let balls = laps(n, stride).1.flatten().map(|series| series.balls).sum();
                assert_eq!(crate::balling::score(n, stride), Ok(balls), "{n} {stride}");
            }
        }
    }
}
