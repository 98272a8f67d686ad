//! The statements, followed literally. Nothing here uses the library.

mod networks;
#[allow(dead_code, reason = "only the tests of the library measure the records")]
pub mod rotation;
#[allow(dead_code, reason = "no command gives a lattice or a canonical form")]
pub mod structure;

pub use networks::*;

/// Plays the game and returns what the opponent and the player find in each turn.
pub fn play_balling(n: u64, stride: u64) -> Vec<(u64, u64)> {
    let mut boxes: Vec<u64> = (0..=n).collect();
    let mut take = |number: u64| std::mem::take(&mut boxes[number as usize]);
    (1..=n).map(|turn| (take(turn), take((turn * stride - 1) % n + 1))).collect()
}

pub fn balling_score(n: u64, stride: u64) -> u128 {
    play_balling(n, stride).into_iter().map(|(_, balls)| u128::from(balls)).sum()
}

pub fn watch_presses(n: u64, k: u64) -> u64 {
    figures(n, &[1, k], true).unwrap().0
}

/// Deals the deck, and gathers it with the pile that holds `card` in `slot`.
pub fn deal(deck: &[u64], pile_count: u64, card: u64, slot: u64, reverse: bool) -> Vec<u64> {
    let mut piles = vec![Vec::new(); pile_count as usize];
    for (index, &dealt) in deck.iter().enumerate() {
        piles[index % pile_count as usize].push(dealt);
    }
    if reverse {
        for pile in &mut piles {
            pile.reverse();
        }
    }
    while !piles[slot as usize - 1].contains(&card) {
        piles.rotate_left(1);
    }
    piles.concat()
}

/// The most deals that any card needs to reach the top.
pub fn card_deals(n: u64, piles: u64) -> u64 {
    let deals_for = |card: u64| {
        let mut deck: Vec<u64> = (1..=n).collect();
        let mut deals = 0;
        while deck[0] != card {
            deck = deal(&deck, piles, card, 1, false);
            deals += 1;
        }
        deals
    };
    (1..=n).map(deals_for).max().unwrap()
}
