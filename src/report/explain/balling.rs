//! The game turn by turn and lap by lap, and the winner beside its rivals.

use crate::Error;
use crate::balling::{self, Choice, laps};
use crate::report::explanation::Explanation;
use crate::report::value::{Value, row};
use crate::wording::{count, range};

/// A game of up to this many turns is shown whole, and a longer one by its start.
const WHOLE_GAME: u64 = 30;
const OPENING: u64 = 12;
/// So many of the best strides are listed.
const LEADERS: usize = 5;

/// Explains the score of one stride.
pub fn game(n: u64, stride: u64, balls: u128) -> Result<Explanation, Error> {
    let mut text = Explanation::default();
    text.say(format!(
        "There {} {}, and box i starts with i balls. In turn j the opponent empties box j. Then you \
         empty box j × {stride}, counting on from box 1 after box {n}. A box that was opened before gives nothing.",
        if n == 1 { "is" } else { "are" },
        count(n, "box")
    ));
    let shown = if n <= WHOLE_GAME { n } else { OPENING };
    let mut total = 0;
    let mut rows = Vec::new();
    for turn in balling::turns(n, stride)?.take(shown as usize) {
        total += turn.player_balls;
        rows.push(row![
            turn.number,
            turn.opponent_balls,
            turn.player_box,
            turn.player_balls,
            total
        ]);
    }
    let columns = [
        ("turn", "turn"),
        ("opponent_balls", "opponent gets"),
        ("box", "you open"),
        ("balls", "you get"),
        ("total", "your total"),
    ];
    text.table("turns", &columns, rows);
    if n > shown {
        text.say(format!(
            "The other {} bring {} more.",
            count(n - shown, "turn"),
            balls - u128::from(total)
        ));
    }
    by_laps(&mut text, n, stride, balls);
    Ok(text)
}

/// The method that needs no turn to be played.
fn by_laps(text: &mut Explanation, n: u64, stride: u64, balls: u128) {
    let reduced = (stride - 1) % n + 1;
    let laps = laps::count(n, reduced);
    let same = if reduced < stride {
        format!(" Stride {stride} opens the same boxes as stride {reduced}.")
    } else {
        String::new()
    };
    text.say(format!(
        "There is no need to play every turn.{same} A box is full if it lies past the opponent's and you have not \
         opened it. After {} of the ring you land on box {n}, and then only repeat yourself. Within a lap your boxes \
         rise by {reduced} a turn, so those past the opponent's are one arithmetic series.",
        count(laps, "lap")
    ));
    let shown = if laps <= WHOLE_GAME { laps } else { OPENING };
    let mut total = 0;
    let mut rows = Vec::new();
    for lap in 1..=shown {
        let Some(series) = laps::series(n, reduced, lap - 1) else {
            rows.push(row![lap, Value::Null, Value::Null, Value::Null, 0u64]);
            continue;
        };
        total += series.balls;
        let turns = range(series.first_turn, series.last_turn);
        rows.push(row![lap, turns, series.first_box, series.last_box, series.balls]);
    }
    let columns = [
        ("lap", "lap"),
        ("turns", "scoring turns"),
        ("first_box", "first box"),
        ("last_box", "last box"),
        ("balls", "balls"),
    ];
    text.table("laps", &columns, rows);
    let rest = if laps > shown {
        format!("The other {} bring {} more. ", count(laps - shown, "lap"), balls - total)
    } else {
        String::new()
    };
    let all_balls = u128::from(n) * u128::from(n + 1) / 2;
    text.say(format!("{rest}So stride {stride} wins {balls} of the {}.", count(all_balls, "ball")));
}

/// Explains the winner's score, and sets it beside its rivals.
pub fn best(n: u64, max_stride: u64, winner: Choice) -> Result<Explanation, Error> {
    let mut text = game(n, winner.stride, winner.balls)?;
    let leaders = balling::leaders(n, max_stride, LEADERS)?;
    let repeats = if max_stride > n {
        format!(" A stride above {n} plays the same game as the one {n} below it.")
    } else {
        String::new()
    };
    text.say(match leaders.get(1) {
        None => format!("There is no other stride to try.{repeats}"),
        Some(second) if second.balls == winner.balls => format!(
            "No stride up to {max_stride} wins more. Stride {} wins as many, and a tie goes to the least stride.{repeats}",
            second.stride
        ),
        Some(second) => format!(
            "Every other stride up to {} wins fewer. The closest is stride {}, {} behind.{repeats}",
            max_stride.min(n),
            second.stride,
            count(winner.balls - second.balls, "ball")
        ),
    });
    let rows: Vec<Vec<Value>> = leaders
        .iter()
        .map(|rival| row![rival.stride, rival.balls, winner.balls - rival.balls])
        .collect();
    text.table("leaders", &[("stride", "stride"), ("balls", "balls"), ("behind", "behind")], rows);
    Ok(text)
}
