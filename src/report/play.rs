//! The three problems as games, for a front end that lets a person make the moves.

use super::value::{Record, Value, record};
use crate::arithmetic::place_after;
use crate::cards::Trick;
use crate::error::{Error, Parameter, in_range};
use crate::{balling, watch};

/// The most turns that are listed, and the most strides that are all scored for a rank.
const MAX_TURNS: usize = 200;
const MAX_RANKED: u64 = 20_000;
const LEADERS: usize = 5;

/// The most cards and piles that a person can look through.
const MAX_CARDS: u64 = 128;
const MAX_PILES: u64 = 12;

/// The first turns of one stride, and its rank among those up to `max_stride`, if that is known.
pub fn balling(n: u64, max_stride: u64, stride: u64) -> Result<Record, Error> {
    let leaders = balling::leaders(n, max_stride, LEADERS)?;
    in_range(Parameter::Stride, stride, 1, max_stride)?;
    let (balls, strides) = (balling::score(n, stride)?, max_stride.min(n));
    let rank = match leaders.iter().position(|leader| leader.balls == balls) {
        None if strides <= MAX_RANKED => Some(
            (1..=strides)
                .filter(|&other| balling::score(n, other).is_ok_and(|own| own > balls))
                .count(),
        ),
        ahead => ahead,
    };
    let (mut own, mut opposed) = (0, 0);
    let turn = |turn: balling::Turn| {
        (own, opposed) =
            (own + u128::from(turn.player_balls), opposed + u128::from(turn.opponent_balls));
        Value::Object(
            record!["opponent_balls" => turn.opponent_balls, "box" => turn.player_box, "balls" => turn.player_balls,
                              "total" => own, "opponent_total" => opposed],
        )
    };
    let leader = |own: &balling::Choice| {
        Value::Object(record!["stride" => own.stride, "balls" => own.balls])
    };
    Ok(
        record!["n" => n, "stride" => stride, "strides" => strides, "balls" => balls, "rank" => rank.map(|ahead| ahead + 1),
               "leaders" => leaders.iter().map(leader).collect::<Value>(),
               "turns" => balling::turns(n, stride)?.take(MAX_TURNS).map(turn).collect::<Value>()],
    )
}

/// The minute to reach from 0: the one that is asked for, or else the hardest.
pub fn target(n: u64, k: u64, to: Option<u64>) -> Result<u64, Error> {
    to.map_or_else(|| watch::hardest_minute(n, k), Ok)
}

/// Where so many presses of +1 and of +k lead, and the fewest that are still needed from there.
pub fn watch(n: u64, k: u64, to: u64, (ones, longs): (u64, u64)) -> Result<Record, Error> {
    let (shortest, best) = (watch::route(n, k, 0, to)?, watch::best(n)?);
    let minute = place_after(n, ones, k, longs);
    Ok(
        record!["n" => n, "k" => k, "to" => to, "minute" => minute, "pressed" => u128::from(ones) + u128::from(longs),
               "left" => watch::route(n, k, minute, to)?.presses, "fewest" => shortest.presses,
               "plus_one" => shortest.plus_one, "plus_k" => shortest.plus_k, "worst_case" => watch::worst_case(n, k)?,
               "best_k" => best.k, "best_case" => best.presses],
    )
}

/// The piles that are dealt once the spectator has `named` so many, from a deck that began in order.
/// `possible` are the cards that fit those answers. There are no `piles` if they would be too many to show.
pub fn cards(trick: Trick, slots: &[u64], named: &[u64]) -> Result<Record, Error> {
    // Piles that get no card are left out.
    let (n, count) = (trick.n(), trick.piles().min(trick.n()));
    if n > MAX_CARDS || count > MAX_PILES {
        return Ok(record!["piles" => Value::Null]);
    }
    let (mut deck, mut possible): (Vec<u64>, Vec<u64>) = ((1..=n).collect(), (1..=n).collect());
    let pile = |deck: &[u64], pile: u64| {
        deck.iter().copied().skip(pile as usize - 1).step_by(count as usize).collect::<Vec<_>>()
    };
    for (&own, &slot) in named.iter().zip(slots) {
        in_range(Parameter::Named, own, 1, count)?;
        let cards = pile(&deck, own);
        possible.retain(|card| cards.contains(card));
        deck = trick.deal(&deck, own, slot)?;
    }
    let piles: Value = (1..=count).map(|own| Value::Numbers(pile(&deck, own))).collect();
    Ok(
        record!["piles" => piles, "deck" => Value::Numbers(deck), "possible" => Value::Numbers(possible)],
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(record: &Record, key: &str) -> String {
        record.iter().find(|(own, _)| *own == key).unwrap().1.to_string()
    }

    #[test]
    fn honest_answers_bring_any_card_to_its_place() {
        for (n, piles, to) in
            [(27, 3, 11), (21, 3, 1), (52, 3, 17), (10, 4, 1), (3, 50, 1), (1, 2, 1)]
        {
            let trick = Trick::new(n, piles).unwrap();
            let slots = trick.plan(to).unwrap();
            for card in 1..=n {
                let (mut named, mut position) = (Vec::new(), card);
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
