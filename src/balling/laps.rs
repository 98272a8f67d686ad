//! The game, lap by lap. `docs/solutions.md` derives it.

use crate::arithmetic::gcd;

/// The turns of one lap that find a full box, and the boxes that the first and the last open.
pub(crate) struct Series {
    pub first_turn: u64,
    pub last_turn: u64,
    pub first_box: u64,
    pub last_box: u64,
    pub balls: u128,
}

/// How many laps there are before the boxes repeat, for a stride from 1 to `n`.
pub(crate) fn count(n: u64, stride: u64) -> u64 {
    stride / gcd(stride, n)
}

/// What a lap wins, if anything. Laps are numbered from 0 and below their [`count`].
pub(crate) fn series(n: u64, stride: u64, lap: u64) -> Option<Series> {
    if stride == 1 {
        return None;
    }
    let n = u128::from(n);
    let stride = u128::from(stride);
    let passed = u128::from(lap) * n;
    let first_turn = passed / (stride - 1) + 1;
    let last_turn = (passed + n) / stride;
    if first_turn > last_turn {
        return None;
    }
    let first_box = first_turn * stride - passed;
    let last_box = last_turn * stride - passed;
    Some(Series {
        first_turn: first_turn as u64,
        last_turn: last_turn as u64,
        first_box: first_box as u64,
        last_box: last_box as u64,
        balls: (first_box + last_box) * (last_turn - first_turn + 1) / 2,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_series_add_up_to_the_score() {
        for n in (1..120).chain(crate::MAX_OPERAND - 9..=crate::MAX_OPERAND) {
            for stride in 1..=n.min(150) {
                let scoring = (0..count(n, stride)).filter_map(|lap| series(n, stride, lap));
                let balls = scoring.map(|series| series.balls).sum();
                assert_eq!(crate::balling::score(n, stride), Ok(balls), "{n} {stride}");
            }
        }
    }
}
