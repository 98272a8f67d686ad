//! The statements, followed literally. Nothing here uses the library.

use std::collections::VecDeque;

/// Plays the game and returns what the opponent and the player find in each turn.
pub fn play_balling(n: u64, stride: u64) -> Vec<(u64, u64)> {
    let mut boxes: Vec<u64> = (0..=n).collect();
    let mut take = |number: u64| std::mem::take(&mut boxes[number as usize]);
    (1..=n).map(|turn| (take(turn), take((turn * stride - 1) % n + 1))).collect()
}

pub fn balling_score(n: u64, stride: u64) -> u128 {
    play_balling(n, stride).into_iter().map(|(_, balls)| u128::from(balls)).sum()
}

/// The distance from node 0 to each node, by a queue.
pub fn distances(n: u64, steps: &[u64], directed: bool) -> Vec<Option<u64>> {
    let mut distances = vec![None; n as usize];
    distances[0] = Some(0);
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((node, distance)) = queue.pop_front() {
        for step in steps.iter().map(|step| step % n) {
            for next in [node + step, node + if directed { step } else { n - step }] {
                if distances[(next % n) as usize].is_none() {
                    distances[(next % n) as usize] = Some(distance + 1);
                    queue.push_back((next % n, distance + 1));
                }
            }
        }
    }
    distances
}

/// The diameter and the distance sum of a connected network.
pub fn figures(n: u64, steps: &[u64], directed: bool) -> Option<(u64, u128)> {
    distances(n, steps, directed).into_iter().try_fold((0, 0), |(diameter, sum), distance| {
        distance.map(|distance| (distance.max(diameter), sum + u128::from(distance)))
    })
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
        piles.iter_mut().for_each(|pile| pile.reverse());
    }
    while !piles[slot as usize - 1].contains(&card) {
        piles.rotate_left(1);
    }
    piles.concat()
}

/// The most deals that any card needs to reach the top.
pub fn card_deals(n: u64, piles: u64) -> u64 {
    let deals_for = |card: u64| {
        let next = |deck: &Vec<u64>| Some(deal(deck, piles, card, 1, false));
        let decks = std::iter::successors(Some((1..=n).collect()), next);
        decks.take_while(|deck| deck[0] != card).count() as u64
    };
    (1..=n).map(deals_for).max().unwrap()
}
