//! Where the card can be after each deal, and directions for a performer.

use std::collections::BTreeSet;

use crate::Error;
use crate::cards::{Span, Trick};
use crate::report::explanation::Explanation;
use crate::report::value::{Value, record, row};
use crate::wording::{count, joined, range};

/// The most deals of a replay that are listed.
const LISTED_DEALS: usize = 60;
/// With up to this many uneven piles, the order of gathering is given for every case.
const LISTED_PILES: u64 = 6;

fn dealing(trick: Trick) -> String {
    let order = if trick.is_reversed() {
        "Each card goes face down on top of its pile, so dealing reverses the piles."
    } else {
        "The first card dealt to a pile stays its top card: deal face up, then turn each pile over."
    };
    format!(
        "Deal the {} from the top into {} piles, one to each pile in turn. {order}",
        count(trick.n(), "card"),
        trick.piles()
    )
}

fn span_facts(text: &mut Explanation, spans: &[Span]) {
    let rows = (1u64..)
        .zip(spans)
        .map(|(deal, span)| row![deal, span.first, span.last, span.count])
        .collect();
    text.list("possible", &[("deal", ""), ("first", ""), ("last", ""), ("count", "")], rows);
}

/// Explains why so many deals, each with the named pile on top, are enough and are needed.
pub fn deals(trick: Trick, slots: &[u64]) -> Result<Explanation, Error> {
    let mut text = Explanation::default();
    let n = trick.n();
    let piles = trick.piles();
    let spans = trick.spans(slots)?;
    if slots.is_empty() {
        text.say("The only card is on top already, so no deal is needed.");
    } else {
        text.say(format!(
            "{} Then the pile with the chosen card goes on top. A card at position p is number \
             ⌈p / {piles}⌉ in its pile, so that is its new position.",
            dealing(trick)
        ));
        let mut rows = vec![row![0u64, range(1, n)]];
        for (deal, span) in (1u64..).zip(&spans) {
            rows.push(row![deal, range(1, span.last)]);
        }
        text.grid(["deals", "the card may be at"], &rows);
        let before_last = spans.iter().rev().nth(1).map_or(n, |span| span.last);
        let verb = if slots.len() == 1 { "is" } else { "are" };
        text.say(format!(
            "So {} {verb} always enough. The card that starts at the bottom, position {n}, is always at the end \
             of that range: after {} it is still at position {before_last}, so it needs every deal.",
            count(slots.len() as u64, "deal"),
            count(slots.len() as u64 - 1, "deal")
        ));
    }
    span_facts(&mut text, &spans);
    text.facts(record!["hardest_start" => n]);
    Ok(text)
}

fn slot_name(slot: u64, piles: u64) -> String {
    match slot {
        1 => "on top".into(),
        _ if slot == piles => "at the bottom".into(),
        2 if piles == 3 => "in the middle".into(),
        _ => format!("under {}", count(slot - 1, "pile")),
    }
}

/// Gives a performer the directions for a plan.
pub fn plan(trick: Trick, to: u64, slots: &[u64]) -> Result<Explanation, Error> {
    let mut text = Explanation::default();
    let piles = trick.piles();
    let spans = trick.spans(slots)?;
    span_facts(&mut text, &spans);
    if slots.is_empty() {
        text.say("The only card is at position 1 already, so no deal is needed.");
        return Ok(text);
    }
    text.say(format!("Have someone think of a card, and shuffle. {}", dealing(trick)));
    text.say(format!(
        "Ask which pile holds the card, and stack the piles with that one placed as the table says. Do this {} in all.",
        count(slots.len() as u64, "time")
    ));
    let step = |(deal, (&slot, span)): (u64, (&u64, &Span))| {
        let gaps = if span.count <= span.last - span.first { "within " } else { "" };
        row![deal, slot_name(slot, piles), format!("{gaps}{}", range(span.first, span.last))]
    };
    let rows: Vec<_> = (1..).zip(slots.iter().zip(&spans)).map(step).collect();
    text.grid(["deal", "put the named pile", "the card is then at"], &rows);
    other_piles(&mut text, trick, slots);
    let reveal = match to {
        1 => "The top card is now the chosen one.".into(),
        _ => format!(
            "Now count off {} from the top: the next one, at position {to}, is the chosen card.",
            count(to - 1, "card")
        ),
    };
    text.say(format!("{reveal} No plan with fewer deals works from every start."));
    Ok(text)
}

/// Says whether the order of the other piles matters, and if so what it is.
fn other_piles(text: &mut Explanation, trick: Trick, slots: &[u64]) {
    let piles = trick.piles();
    let inner: BTreeSet<u64> =
        slots.iter().copied().filter(|&slot| 1 < slot && slot < piles).collect();
    let matters = !trick.is_even() && !inner.is_empty();
    text.facts(record!["order_matters" => matters]);
    if !matters {
        if piles > 2 {
            text.say("The other piles may go in any order.");
        }
        return;
    }
    text.say(format!(
        "The piles differ in size, so when the named pile goes between others, their order matters. \
         Number the piles 1 to {piles} as you deal. From the top down, the stack must count upwards, with pile 1 after pile {piles}."
    ));
    if piles <= LISTED_PILES {
        let order = |named: u64, slot: u64| {
            joined((0..piles).map(|below| (named + piles - slot + below) % piles + 1), " ")
        };
        let mut headings = vec!["named pile".to_owned()];
        for &slot in &inner {
            headings.push(format!("stack, to put it {}", slot_name(slot, piles)));
        }
        let mut rows = Vec::new();
        for named in 1..=piles {
            let mut cells = row![named];
            cells.extend(inner.iter().map(|&slot| Value::from(order(named, slot))));
            rows.push(cells);
        }
        text.grid(headings, &rows);
    }
}

/// Follows one card through its deals. `positions` has its place at the start and after each deal.
pub fn replay(
    trick: Trick,
    card: u64,
    slots: &[u64],
    positions: &[u64],
) -> Result<Explanation, Error> {
    let mut text = Explanation::default();
    text.say(format!("Card {card} starts at position {}. {}", positions[0], dealing(trick)));
    let mut rows = Vec::new();
    for (deal, &slot) in slots.iter().enumerate().take(LISTED_DEALS) {
        let (pile, place) = trick.locate(positions[deal])?;
        rows.push(row![
            deal + 1,
            pile,
            place,
            slot,
            positions[deal + 1] - place,
            positions[deal + 1]
        ]);
    }
    let columns = [
        ("deal", "deal"),
        ("pile", "its pile"),
        ("place", "place in it"),
        ("slot", "slot"),
        ("above", "cards put above"),
        ("position", "position"),
    ];
    if rows.is_empty() {
        text.list("moves", &columns, rows);
    } else {
        text.table("moves", &columns, rows);
    }
    let cut = if slots.len() > LISTED_DEALS {
        format!("Those are the first {LISTED_DEALS} deals. ")
    } else {
        String::new()
    };
    text.say(format!(
        "{cut}After {}, card {card} is at position {}.",
        count(slots.len() as u64, "deal"),
        positions[slots.len()]
    ));
    Ok(text)
}
