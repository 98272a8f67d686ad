//! The presses for each minute, the hardest minute, and the button beside the best one.

use crate::Error;
use crate::arithmetic::place_after;
use crate::circulant::{Circulant, Direction};
use crate::report::explanation::Explanation;
use crate::report::route_ends::Ends;
use crate::report::value::{Value, record, row};
use crate::watch;
use crate::wording::{count, joined, range};

/// Up to this many minutes get a row each, and up to the next a cell each.
const ROWS: u64 = 24;
const CELLS: u64 = 200;
/// A larger dial gets a histogram of at most this many rows.
const BANDS: usize = 16;
/// Up to this many presses are spelled out.
const SPELLED_PRESSES: u64 = 24;

/// Explains the worst case of a button, and sets it beside the `best` one.
pub fn worst_case(n: u64, k: u64, best: watch::Best) -> Result<Explanation, Error> {
    let mut text = Explanation::default();
    text.say(format!(
        "The dial has {}, and its buttons add 1 and {k}. Only how far ahead the right time is \
         matters, so start at minute 0. The order of the presses does not matter either.",
        count(n, "minute")
    ));
    presses_by_minute(&mut text, n, k)?;

    let minute = watch::hardest_minute(n, k)?;
    let route = watch::route(n, k, 0, minute)?;
    text.say(format!(
        "No minute is harder than minute {minute}. It takes {}",
        directions(n, k, 0, route)
    ));
    let hardest =
        record!["minute" => minute, "plus_one" => route.plus_one, "plus_k" => route.plus_k];
    let rival =
        record!["k" => best.k, "presses" => best.presses, "lower_bound" => best.lower_bound];
    text.facts(record!["hardest" => Value::Object(hardest), "best" => Value::Object(rival)]);

    let verdict = match route.presses - best.presses {
        0 if k == best.k => {
            format!("No second button does better than +{k}, and no smaller one does as well.")
        }
        0 => format!(
            "No second button does better than +{k}; the least that does as well is +{}.",
            best.k
        ),
        saved => format!(
            "The best second button is +{}: its worst case is {}, which is {saved} fewer.",
            best.k,
            count(best.presses, "press")
        ),
    };
    text.say(format!(
        "{verdict} No two buttons at all can get below ⌈√(3 × {n})⌉ − 2 = {}.",
        best.lower_bound
    ));
    Ok(text)
}

fn presses_by_minute(text: &mut Explanation, n: u64, k: u64) -> Result<(), Error> {
    if n > CELLS {
        let stats = Circulant::new(n, &[1, k], Direction::Directed)?.stats()?;
        let bands = stats.expect("the step 1 connects the dial").histogram(BANDS);
        text.say("This many minutes need each number of presses:");
        let rows: Vec<_> =
            bands.iter().map(|band| row![range(band.first, band.last), band.nodes]).collect();
        text.grid(["presses", "minutes"], &rows);
        let rows = bands.iter().map(|band| row![band.first, band.last, band.nodes]).collect();
        text.list("histogram", &[("first", ""), ("last", ""), ("minutes", "")], rows);
        return Ok(());
    }
    let routes =
        (0..n).map(|minute| watch::route(n, k, 0, minute)).collect::<Result<Vec<_>, _>>()?;
    let rows = (0..n)
        .zip(&routes)
        .map(|(minute, route)| row![minute, route.presses, route.plus_one, route.plus_k])
        .collect();
    let second = format!("of +{k}");
    let columns =
        [("minute", "minute"), ("presses", "presses"), ("plus_one", "of +1"), ("plus_k", &*second)];
    if n <= ROWS {
        text.table("minutes", &columns, rows);
        return Ok(());
    }
    text.list("minutes", &columns, rows);
    text.say("The fewest presses for each minute, ten minutes to a row:");
    let mut headings = vec!["minute".to_owned()];
    headings.extend((0..10).map(|digit| format!("_{digit}")));
    let mut rows = Vec::new();
    for (first, ten) in (0..).step_by(10).zip(routes.chunks(10)) {
        let last = first + ten.len() as u64 - 1;
        let mut cells = row![format!("{}:", range(first, last))];
        cells.extend(ten.iter().map(|route| Value::from(route.presses)));
        rows.push(cells);
    }
    text.grid(headings, &rows);
    Ok(())
}

/// Spells out a shortest way between two minutes.
pub fn route(n: u64, k: u64, ends: Ends, route: watch::Route) -> Result<Explanation, Error> {
    let mut text = Explanation::default();
    let Ends { from, to } = ends;
    let ahead = place_after(n, to, from, -1);
    let worst = watch::worst_case(n, k)?;
    text.say(format!(
        "On a dial of {}, minute {to} is {ahead} ahead of minute {from}. That takes {}",
        count(n, "minute"),
        directions(n, k, from, route)
    ));
    text.say(format!(
        "No way is shorter. The hardest minute on this dial takes {}.",
        count(worst, "press")
    ));
    text.facts(record!["ahead" => ahead, "worst_case" => worst]);
    Ok(text)
}

/// The end of a sentence that starts "It takes".
fn directions(n: u64, k: u64, from: u64, route: watch::Route) -> String {
    let watch::Route { plus_one, plus_k, presses, .. } = route;
    if presses == 0 {
        return "no press at all.".into();
    }
    let turn = place_after(n, from, k, plus_k);
    let summary = format!("{}: {plus_k} of +{k} and {plus_one} of +1.", count(presses, "press"));
    if presses > SPELLED_PRESSES {
        return format!(
            "{summary} The presses of +{k} lead to minute {turn}, and those of +1 to {}.",
            place_after(n, turn, 1, plus_one)
        );
    }
    let minutes = (0..=plus_k)
        .map(|hops| place_after(n, from, k, hops))
        .chain((1..=plus_one).map(|hops| place_after(n, turn, 1, hops)));
    format!("{summary} The dial shows {}.", joined(minutes, " → "))
}
