use proptest::prelude::*;
use ringstep::{Error, MAX_OPERAND, watch};

use crate::{destination, operand, oracle, seeded};

#[test]
fn worst_case_tile_and_routes_match_a_queue() {
    for n in 1..=130 {
        for k in 0..=n + 2 {
            let distances = oracle::distances(n, &[1, k], true);
            assert_eq!(watch::worst_case(n, k), Ok(oracle::watch_presses(n, k)), "{n} {k}");
            let tile = watch::tile(n, k).unwrap();
            let notch_left = tile.width() - tile.notch_width();
            let notch_bottom = tile.height() - tile.notch_height();
            for to in 0..n {
                let route = watch::route(n, k, 0, to).unwrap();
                assert_eq!(Some(route.presses), distances[to as usize], "{n} {k} {to}");
                assert_eq!((route.plus_one + k * route.plus_k) % n, to);
                assert!(route.plus_one < tile.width());
                assert!(route.plus_k < tile.height());
                assert!(route.plus_one < notch_left || route.plus_k < notch_bottom);
            }
        }
    }
}

#[test]
fn best_matches_a_scan_of_every_button() {
    let mut random = fastrand::Rng::with_seed(6);
    let samples: Vec<u64> = (0..30).map(|_| random.u64(3000..300_000)).collect();
    let special = [3316, 99_991, 110_880, 131_072, 196_418, 417_289];
    for n in (1..=2000).chain(special).chain(samples) {
        let best = watch::best(n).unwrap();
        let scanned = (1..=n).map(|k| (watch::worst_case(n, k).unwrap(), k)).min();
        assert_eq!(Some((best.presses, best.k)), scanned, "{n}");
        assert!((best.lower_bound + 1).pow(2) < 3 * n);
        assert!(3 * n <= (best.lower_bound + 2).pow(2));
    }
}

#[test]
fn a_button_that_steps_back_is_no_slower_to_answer() {
    assert_eq!(watch::worst_case(MAX_OPERAND, MAX_OPERAND - 1), Ok(MAX_OPERAND / 2));
    let route = watch::route(MAX_OPERAND, MAX_OPERAND - 1, 7, 2).unwrap();
    assert_eq!(route.plus_one, 0);
    assert_eq!(route.plus_k, 5);
}

#[test]
fn operands_out_of_range_are_errors() {
    let results = [
        watch::worst_case(0, 1).err(),
        watch::worst_case(5, MAX_OPERAND + 1).err(),
        watch::route(5, 3, 5, 0).err(),
        watch::route(5, 3, 0, u64::MAX).err(),
        watch::best(0).err(),
    ];
    assert!(results.iter().all(|error| matches!(error, Some(Error::OutOfRange { .. }))));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_tile_has_area_n_and_its_corner_is_a_shortest_route(n in operand(), k in operand()) {
        let tile = watch::tile(n, k)?;
        let area = |a: u64, b: u64| u128::from(a) * u128::from(b);
        let notch = area(tile.notch_width(), tile.notch_height());
        prop_assert_eq!(area(tile.width(), tile.height()) - notch, n.into());
        let (ones, ks) = tile.farthest();
        let route = watch::route(n, k, 0, destination(n, &[1, k], &[ones as i64, ks as i64]))?;
        prop_assert_eq!(route.plus_one, ones);
        prop_assert_eq!(route.plus_k, ks);
        prop_assert_eq!(route.presses, tile.diameter());
    }

    #[test]
    fn a_route_arrives_and_obeys_bellman(n in operand(), k in operand(), to in operand()) {
        let to = to % n;
        let route = watch::route(n, k, 0, to)?;
        prop_assert_eq!(destination(n, &[1, k], &[route.plus_one as i64, route.plus_k as i64]), to);
        let via = |first: u64| watch::route(n, k, first % n, to).unwrap().presses + 1;
        prop_assert_eq!(route.presses, if to == 0 { 0 } else { via(1).min(via(k)) });
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_best_button_has_its_worst_case(n in operand()) {
        let best = watch::best(n)?;
        prop_assert_eq!(watch::worst_case(n, best.k)?, best.presses);
        prop_assert!(best.lower_bound <= best.presses);
    }
}
