//! The game turn by turn, and the winner beside its rivals.

use crate::Error;
use crate::balling::{self, Choice};
use crate::report::explanation::Explanation;
use crate::report::value::{Value, row};
use crate::wording::count;

/// A game of up to this many turns is shown whole, and a longer one by its start.
const WHOLE_GAME: u64 = 30;
const OPENING: u64 = 12;
const LEADERS: usize = 5;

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
    let turn_row = |turn: balling::Turn| {
        total += turn.player_balls;
        row![turn.number, turn.opponent_balls, turn.player_box, turn.player_balls, total]
    };
    let rows = balling::turns(n, stride)?.take(shown as usize).map(turn_row).collect();
    let columns = [
        ("turn", "turn"),
        ("opponent_balls", "opponent gets"),
        ("box", "you open"),
        ("balls", "you get"),
        ("total", "your total"),
    ];
    text.table("turns", &columns, rows);
    let rest = match n - shown {
        0 => String::new(),
        turns => format!("The other {turns} turns bring {} more. ", balls - u128::from(total)),
    };
    let all_balls = u128::from(n) * u128::from(n + 1) / 2;
    text.say(format!("{rest}So stride {stride} wins {balls} of the {}.", count(all_balls, "ball")));
    Ok(text)
}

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
