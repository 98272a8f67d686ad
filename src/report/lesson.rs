//! Each problem's answer in a sentence, with reasons and pictures that fit a narrow screen.

use super::explanation::Explanation;
use super::route_ends::Ends;
use super::{explain, picture};
use crate::cards::{self, Trick};
use crate::wording::count;
use crate::{Error, balling, watch};

/// A question, and the words and the picture that answer it.
pub struct Reason {
    /// The question.
    pub title: String,
    /// The words.
    pub explanation: Explanation,
    /// An SVG document.
    pub picture: Option<String>,
}

/// The answer to one of the three problems.
pub struct Lesson {
    /// The answer, in a sentence that repeats the two numbers under the statement's letters.
    pub sentence: String,
    /// Why that is the answer.
    pub reason: Reason,
}

/// The best stride up to `max_stride` among `n` boxes.
pub fn balling(n: u64, max_stride: u64) -> Result<Lesson, Error> {
    let leaders = balling::leaders(n, max_stride, 2)?;
    let best = leaders[0];
    let mut sentence = format!(
        "With N = {} and strides up to M = {max_stride}, the best stride is K = {}, which wins {}.",
        count(n, "box"),
        best.stride,
        count(best.balls, "ball")
    );
    if let Some(second) = leaders.get(1)
        && second.balls == best.balls
    {
        sentence +=
            &format!(" Stride {} wins as many, but a tie goes to the least stride.", second.stride);
    }
    let reason = Reason {
        title: format!("Why stride {}?", best.stride),
        explanation: explain::balling::best(n, max_stride, best)?,
        picture: Some(picture::balling::narrow_scores(n, max_stride, best.stride)?),
    };
    Ok(Lesson { sentence, reason })
}

/// How one stride comes by its score.
pub fn stride(n: u64, stride: u64) -> Result<Reason, Error> {
    Ok(Reason {
        title: format!("How does your stride, {stride}, score?"),
        explanation: explain::balling::game(n, stride, balling::score(n, stride)?)?,
        picture: None,
    })
}

/// The worst case of a dial of `n` minutes with the buttons +1 and +`k`.
pub fn watch(n: u64, k: u64) -> Result<Lesson, Error> {
    let presses = count(watch::worst_case(n, k)?, "press");
    let sentence = format!(
        "With n = {} and a button that adds k = {k}, the worst case is {presses}.",
        count(n, "minute")
    );
    let reason = Reason {
        title: format!("Why {presses}?"),
        explanation: explain::watch::worst_case(n, k, watch::best(n)?)?,
        picture: Some(picture::watch::narrow_tile(n, k, watch::hardest_minute(n, k)?)?),
    };
    Ok(Lesson { sentence, reason })
}

/// A shortest way from minute 0 to the minute `to`.
pub fn route(n: u64, k: u64, to: u64) -> Result<Reason, Error> {
    let route = watch::route(n, k, 0, to)?;
    Ok(Reason {
        title: format!("What is the shortest way to minute {to}?"),
        explanation: explain::watch::route(n, k, Ends { from: 0, to }, route)?,
        picture: Some(picture::watch::narrow_tile(n, k, to)?),
    })
}

/// The deals that always bring one of `n` cards to the top.
pub fn cards(n: u64, piles: u64) -> Result<Lesson, Error> {
    let deals = cards::deals(n, piles)?;
    let trick = Trick::new(n, piles)?;
    let slots = vec![1; deals as usize];
    let sentence = format!(
        "With n = {} in m = {piles} piles, it takes {} to be sure that the chosen card is on top.",
        count(n, "card"),
        count(deals, "deal")
    );
    let reason = Reason {
        title: format!("Why {}?", count(deals, "deal")),
        explanation: explain::cards::deals(trick, &slots)?,
        picture: Some(picture::cards::narrow_spans(trick, &slots)?),
    };
    Ok(Lesson { sentence, reason })
}

/// How these slots bring the chosen card to `position`.
pub fn plan(trick: Trick, position: u64, slots: &[u64]) -> Result<Reason, Error> {
    Ok(Reason {
        title: format!("How does the card get to position {position}?"),
        explanation: explain::cards::plan(trick, position, slots)?,
        picture: Some(picture::cards::narrow_spans(trick, slots)?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_answer_the_samples() {
        let tied = balling(5, 4).unwrap().sentence;
        assert!(tied.contains("K = 3, which wins 7 balls. Stride 4 wins as many"), "{tied}");
        assert!(balling(3, 1).unwrap().sentence.ends_with("K = 1, which wins 0 balls."));
        assert!(watch(5, 3).unwrap().sentence.ends_with("the worst case is 2 presses."));
        assert!(cards(6, 2).unwrap().sentence.contains("it takes 3 deals"));
    }

    #[test]
    fn pictures_are_narrow_at_every_size() {
        for n in [1, 2, 47, 1_000_000_000, crate::MAX_OPERAND] {
            for lesson in [balling(n, 12), watch(n, 11), cards(n, 33)] {
                let picture = lesson.unwrap().reason.picture.unwrap();
                let document = roxmltree::Document::parse(&picture).unwrap();
                assert_eq!(document.root_element().attribute("width"), Some("380"));
                assert!(!picture.contains("NaN"), "{picture}");
            }
        }
    }
}
