use std::cmp::Reverse;

use proptest::prelude::*;
use ringstep::{Error, MAX_OPERAND, balling};

use crate::{operand, oracle, seeded};

fn ranked(scores: impl Iterator<Item = (u64, u128)>, count: usize) -> Vec<(u64, u128)> {
    let mut scores: Vec<_> = scores.collect();
    scores.sort_by_key(|&(stride, balls)| (Reverse(balls), stride));
    scores.truncate(count);
    scores
}

fn leaders(n: u64, max_stride: u64, count: usize) -> Vec<(u64, u128)> {
    let found = balling::leaders(n, max_stride, count).unwrap();
    found.into_iter().map(|choice| (choice.stride, choice.balls)).collect()
}

fn assert_matches_scan(n: u64, max_stride: u64) {
    let scores = (1..=max_stride.min(n)).map(|k| (k, balling::score(n, k).unwrap()));
    let expected = ranked(scores, 4);
    assert_eq!(leaders(n, max_stride, 4), expected, "{n} {max_stride}");
    assert_eq!(leaders(n, max_stride, 1), expected[..1], "{n} {max_stride}");
}

#[test]
fn scores_and_turns_match_the_game() {
    for n in 1..=120 {
        for stride in 1..=2 * n + 1 {
            assert_eq!(balling::score(n, stride), Ok(oracle::balling_score(n, stride)));
            let turns = balling::turns(n, stride).unwrap();
            let found: Vec<_> =
                turns.map(|turn| (turn.opponent_balls, turn.player_balls)).collect();
            assert_eq!(found, oracle::play_balling(n, stride), "{n} {stride}");
        }
    }
}

fn assert_best_matches_playing(max_boxes: u64) {
    for n in 1..=max_boxes {
        let scores: Vec<_> = (1..=n + 2).map(|k| (k, oracle::balling_score(n, k))).collect();
        for max_stride in 1..=n + 2 {
            let best = balling::best(n, max_stride).unwrap();
            let allowed = scores.iter().copied().take(max_stride as usize);
            assert_eq!(
                [(best.stride, best.balls)],
                *ranked(allowed.clone(), 1),
                "{n} {max_stride}"
            );
            assert_eq!(leaders(n, max_stride, 5), ranked(allowed.take(n as usize), 5));
        }
    }
}

#[test]
fn best_matches_playing_every_stride() {
    assert_best_matches_playing(150);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn best_matches_playing_every_stride_on_a_long_grid() {
    assert_best_matches_playing(330);
}

#[test]
fn best_matches_a_scan_round_the_cube_root_and_the_square_root() {
    let mut random = fastrand::Rng::with_seed(5);
    let prime = [1_000_003, 999_999_937];
    let smooth = [510_510, 735_134_400, 223_092_870];
    let power = [1 << 29, 387_420_489, 1_000_000_000];
    let fibonacci = [832_040, 701_408_733];
    for n in [&prime[..], &smooth, &power, &fibonacci].concat() {
        for root in [num_integer::cbrt(n), u64::isqrt(n)] {
            assert_matches_scan(n, random.u64(root / 3..root));
            assert_matches_scan(n, random.u64(root..3 * root));
        }
    }
    for _ in 0..300 {
        let n = random.u64(1000..1 << 34) >> random.u32(0..9);
        assert_matches_scan(n, random.u64(1..8000));
    }
}

#[test]
fn smooth_numbers_may_have_no_good_coprime_stride() {
    assert_eq!(balling::best(735_134_400, 18).unwrap().stride, 2);
    for max_stride in 1..130 {
        assert_matches_scan(735_134_400, max_stride);
        assert_matches_scan(614_889_782_588_491_410, max_stride);
    }
}

#[test]
fn operands_out_of_range_are_errors() {
    for (n, m) in [(0, 1), (1, 0), (MAX_OPERAND + 1, 1), (1, u64::MAX)] {
        assert!(matches!(balling::best(n, m), Err(Error::OutOfRange { .. })));
        assert!(matches!(balling::score(n, m), Err(Error::OutOfRange { .. })));
        assert!(balling::turns(n, m).is_err());
    }
    assert!(balling::leaders(5, 4, 0).is_err());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn stepping_backwards_wins_the_upper_half(n in operand().prop_filter("ring", |&n| n > 2)) {
        let sum_to = |last: u64| u128::from(last) * u128::from(last + 1) / 2;
        prop_assert_eq!(balling::score(n, n - 1)?, sum_to(n - 1) - sum_to(n / 2));
    }

    #[test]
    fn a_stride_of_few_boxes_scores_as_its_few_turns(n in operand(), boxes in 1..500u64, k in 1..500u64) {
        let unit = (n / boxes).max(1);
        let n = unit * boxes;
        let stride = unit * (k % boxes + 1);
        let turns = balling::turns(n, stride)?.take(boxes as usize);
        let balls: u128 = turns.map(|turn| u128::from(turn.player_balls)).sum();
        prop_assert_eq!(balling::score(n, stride)?, balls);
    }

    #[test]
    fn the_best_stride_stays_best_when_it_is_the_limit(n in operand(), m in operand(), other in operand()) {
        let best = balling::best(n, m)?;
        prop_assert_eq!(balling::score(n, best.stride)?, best.balls);
        prop_assert!(balling::score(n, other % m + 1)? <= best.balls);
        prop_assert_eq!(balling::best(n, best.stride)?, best);
    }
}
