//! The three problems as games, for a front end that lets a person make the moves.

use super::value::{Record, Value, record};
use crate::arithmetic::place_after;
use crate::cards::Trick;
use crate::error::{Error, Parameter, in_range};
use crate::{balling, watch};

/// The most turns that are listed. More would lengthen the reply past what a person plays through.
const MAX_TURNS: usize = 200;
/// The most strides that are all scored to rank one. More would delay the reply to each move.
const MAX_RANKED: u64 = 20_000;
/// So many of the best strides are shown.
const LEADERS: usize = 5;

/// The most cards and piles that a person can look through.
const MAX_CARDS: u64 = 128;
const MAX_PILES: u64 = 12;

/// The first turns of one stride, and its rank among those up to `max_stride`, if that is known.
pub fn balling(n: u64, max_stride: u64, stride: u64) -> Result<Record, Error> {
    let leaders = balling::leaders(n, max_stride, LEADERS)?;
    in_range(Parameter::Stride, stride, 1, max_stride)?;
    let balls = balling::score(n, stride)?;
    let strides = max_stride.min(n);
    let mut strides_ahead = leaders.iter().position(|leader| leader.balls == balls);
    if strides_ahead.is_none() && strides <= MAX_RANKED {
        let wins_more = |&other: &u64| balling::score(n, other).is_ok_and(|score| score > balls);
        strides_ahead = Some((1..=strides).filter(wins_more).count());
    }
    let mut turns = Vec::new();
    let mut total = 0;
    let mut opponent_total = 0;
    for turn in balling::turns(n, stride)?.take(MAX_TURNS) {
        total += u128::from(turn.player_balls);
        opponent_total += u128::from(turn.opponent_balls);
        turns.push(Value::Object(record![
            "opponent_balls" => turn.opponent_balls,
            "box" => turn.player_box,
            "balls" => turn.player_balls,
            "total" => total,
            "opponent_total" => opponent_total,
        ]));
    }
    let leader = |choice: &balling::Choice| {
        Value::Object(record!["stride" => choice.stride, "balls" => choice.balls])
    };
    Ok(record![
        "n" => n,
        "stride" => stride,
        "strides" => strides,
        "balls" => balls,
        "rank" => strides_ahead.map(|ahead| ahead + 1),
        "leaders" => leaders.iter().map(leader).collect::<Value>(),
        "turns" => Value::List(turns),
    ])
}

/// A minute that takes the most presses from minute 0.
pub fn hardest_minute(n: u64, k: u64) -> Result<u64, Error> {
    watch::hardest_minute(n, k)
}

/// How often each of the watch's buttons was pressed.
#[derive(Clone, Copy)]
pub struct Presses {
    /// The presses of +1.
    pub ones: u64,
    /// The presses of +k.
    pub longs: u64,
}

/// Where so many presses of +1 and of +k lead, and the fewest that are still needed from there.
pub fn watch(n: u64, k: u64, to: u64, Presses { ones, longs }: Presses) -> Result<Record, Error> {
    let shortest = watch::route(n, k, 0, to)?;
    let best = watch::best(n)?;
    let minute = place_after(n, ones, k, longs);
    Ok(record![
        "n" => n,
        "k" => k,
        "to" => to,
        "minute" => minute,
        "after_one" => place_after(n, minute, 1, 1u64),
        "after_long" => place_after(n, minute, k, 1u64),
        "pressed" => u128::from(ones) + u128::from(longs),
        "left" => watch::route(n, k, minute, to)?.presses,
        "fewest" => shortest.presses,
        "plus_one" => shortest.plus_one,
        "plus_k" => shortest.plus_k,
        "worst_case" => watch::worst_case(n, k)?,
        "best_k" => best.k,
        "best_case" => best.presses,
    ])
}

/// The piles that are dealt once the spectator has `named` so many, from a deck that began in order.
/// `possible` are the cards that fit those answers. There are no `piles` if they would be too many to show.
pub fn cards(trick: Trick, slots: &[u64], named: &[u64]) -> Result<Record, Error> {
    // Piles that get no card are left out.
    let n = trick.n();
    let count = trick.piles().min(trick.n());
    if n > MAX_CARDS || count > MAX_PILES {
        return Ok(record!["piles" => Value::Null]);
    }
    let mut deck: Vec<u64> = (1..=n).collect();
    let mut possible = deck.clone();
    let pile = |deck: &[u64], pile: u64| {
        deck.iter().copied().skip(pile as usize - 1).step_by(count as usize).collect::<Vec<_>>()
    };
    for (&number, &slot) in named.iter().zip(slots) {
        in_range(Parameter::Named, number, 1, count)?;
        let cards = pile(&deck, number);
        possible.retain(|card| cards.contains(card));
        // The card at this position is the first that is dealt to the named pile.
        deck = trick.deal(&deck, number, slot)?;
    }
    let piles: Value = (1..=count).map(|number| Value::Numbers(pile(&deck, number))).collect();
    Ok(record![
        "named" => named,
        "piles" => piles,
        "deck" => Value::Numbers(deck),
        "possible" => Value::Numbers(possible),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(record: &Record, key: &str) -> String {
        record.iter().find(|(name, _)| *name == key).unwrap().1.to_string()
    }

    #[test]
    fn honest_answers_bring_any_card_to_its_place() {
        for (n, piles, to) in
            [(27, 3, 11), (21, 3, 1), (52, 3, 17), (10, 4, 1), (3, 50, 1), (1, 2, 1)]
        {
            let trick = Trick::new(n, piles).unwrap();
            let slots = trick.plan(to).unwrap();
            for card in 1..=n {
                let mut named = Vec::new();
                let mut position = card;
                for &slot in &slots {
                    named.push(trick.locate(position).unwrap().0);
                    position = trick.follow(position, slot).unwrap();
                }
                let end = cards(trick, &slots, &named).unwrap();
                assert_eq!(text(&end, "possible"), card.to_string());
                assert_eq!(
                    text(&end, "deck").split(' ').nth(to as usize - 1),
                    Some(&*card.to_string())
                );
            }
        }
    }

    #[test]
    fn a_rank_counts_the_strides_that_win_more() {
        for stride in 1..=30 {
            let ahead = (1..=30)
                .filter(|&other| {
                    balling::score(40, other).unwrap() > balling::score(40, stride).unwrap()
                })
                .count();
            assert_eq!(text(&balling(40, 30, stride).unwrap(), "rank"), (ahead + 1).to_string());
        }
    }
}
