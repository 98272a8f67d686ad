use std::collections::BTreeSet;

use proptest::prelude::*;
use ringstep::cards::{self, Trick};
use ringstep::{Error, MAX_OPERAND};

use crate::{operand, oracle, seeded};

fn tricks(max_cards: u64, max_piles: u64) -> Vec<Trick> {
    let mut tricks = Vec::new();
    for n in 1..=max_cards {
        for piles in 2..=max_piles {
            let trick = Trick::new(n, piles).unwrap();
            tricks.extend([trick.reverse(false), trick.reverse(true)]);
        }
    }
    tricks
}

fn perform(trick: &Trick, slots: &[u64], start: u64) -> u64 {
    slots.iter().fold(start, |position, &slot| trick.follow(position, slot).unwrap())
}

#[test]
fn deals_match_dealing() {
    for n in 1..=70 {
        for piles in 2..=n + 2 {
            assert_eq!(cards::deals(n, piles), Ok(oracle::card_deals(n, piles)), "{n} {piles}");
        }
    }
}

#[test]
fn a_deal_matches_dealing() {
    for trick in tricks(20, 22) {
        let deck: Vec<u64> = (1..=trick.n()).collect();
        for &card in &deck {
            for slot in 1..=trick.piles() {
                let expected = oracle::deal(&deck, trick.piles(), card, slot, trick.is_reversed());
                assert_eq!(expected[trick.follow(card, slot).unwrap() as usize - 1], card);
                assert_eq!(trick.deal(&deck, card, slot), Ok(expected));
            }
        }
    }
}

/// For each position, the fewest deals that take every card there: all lists of slots, by length.
fn fewest_deals(trick: &Trick) -> Vec<usize> {
    let mut fewest = vec![usize::MAX; trick.n() as usize];
    let mut sets = BTreeSet::from([(1..=trick.n()).collect::<BTreeSet<u64>>()]);
    for deals in 0.. {
        for only in sets.iter().filter(|set| set.len() == 1).flatten() {
            fewest[*only as usize - 1] = fewest[*only as usize - 1].min(deals);
        }
        if !fewest.contains(&usize::MAX) {
            break;
        }
        let mut images = BTreeSet::new();
        for set in &sets {
            for slot in 1..=trick.piles() {
                images.insert(set.iter().map(|&at| trick.follow(at, slot).unwrap()).collect());
            }
        }
        sets = images;
    }
    fewest
}

#[test]
fn plans_work_from_every_start_and_none_is_shorter() {
    for trick in [tricks(54, 7), tricks(9, 40)].concat() {
        for (target, fewest) in (1..).zip(fewest_deals(&trick)) {
            let slots = trick.plan(target).unwrap();
            assert_eq!(slots.len(), fewest, "{trick:?} {target}");
            assert!((1..=trick.n()).all(|start| perform(&trick, &slots, start) == target));
        }
    }
}

#[test]
fn spans_hold_exactly_the_possible_positions() {
    for trick in tricks(40, 6) {
        for slots in [[1, 1, 1], [2, 1, 2], [trick.piles(), 2, 1]] {
            let spans = trick.spans(&slots).unwrap();
            assert_eq!(spans.len(), slots.len());
            for (deals, span) in (1..).zip(spans) {
                let ends: BTreeSet<u64> =
                    (1..=trick.n()).map(|start| perform(&trick, &slots[..deals], start)).collect();
                assert_eq!(Some(&span.first), ends.first());
                assert_eq!(Some(&span.last), ends.last());
                assert_eq!(span.count, ends.len() as u64);
            }
        }
    }
}

#[test]
fn uneven_piles_work_up_to_their_limits() {
    for (n, piles, target) in [(10_000, 26, 5000), (99_999, 2, 33_333), (5, MAX_OPERAND, 3)] {
        let trick = Trick::new(n, piles).unwrap();
        let slots = trick.plan(target).unwrap();
        assert!((1..=n).all(|start| perform(&trick, &slots, start) == target));
    }
    for (n, piles) in [(100_001, 2), (100, 33)] {
        assert!(matches!(Trick::new(n, piles).unwrap().plan(2), Err(Error::TooLarge { .. })));
    }
}

#[test]
fn operands_out_of_range_are_errors() {
    let trick = Trick::new(6, 2).unwrap();
    let results = [
        cards::deals(0, 2).err(),
        cards::deals(6, 1).err(),
        trick.plan(7).err(),
        trick.follow(0, 1).err(),
        trick.follow(1, 3).err(),
        trick.spans(&[0]).err(),
        trick.deal(&[1, 2], 1, 1).err(),
    ];
    assert!(matches!(results[1], Some(Error::OutOfRange { name: "piles", .. })));
    assert!(results.iter().all(|error| matches!(error, Some(Error::OutOfRange { .. }))));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn deals_meet_their_inequalities(n in operand(), piles in operand()) {
        let piles = piles.max(2);
        let reach = u128::from(piles).pow(cards::deals(n, piles)? as u32);
        prop_assert!(reach / u128::from(piles) < n.into() && reach >= n.into());
    }

    #[test]
    fn even_plans_work_on_huge_decks(n in operand(), piles in operand(), to in operand(), reverse: bool) {
        let piles = piles.max(2);
        let n = (n / piles).max(1) * piles;
        let trick = Trick::new(n, piles)?.reverse(reverse);
        let to = to % n + 1;
        let slots = trick.plan(to)?;
        prop_assert!(slots.len() as u64 - cards::deals(n, piles)? <= 1);
        for start in [1, n / 2, n] {
            prop_assert_eq!(perform(&trick, &slots, start), to);
        }
    }
}
