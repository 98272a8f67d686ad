//! The piles deal by deal; for a large deck, the shrinking range or the card's path.

use super::canvas::{
    BLUE, CAPTION, Canvas, FAINT, Font, GREY, HEAD, INK, LABEL, MARGIN, NARROW, PALE_BLUE, PAPER,
    Point, VERMILION,
};
use super::chart::Chart;
use crate::Error;
use crate::cards::{Span, Trick};
use crate::wording::{count, range};

/// The width and the height of a card, in pixels.
const CARD: Point = (28.0, 20.0);
/// The most deals of a card's path. More points would run into one another.
const MAX_PLOTTED_DEALS: usize = 200;

// The piles are drawn card by card only within these limits, past which they would not fit a page.
const MAX_DRAWN_PILES: u64 = 13;
const MAX_DRAWN_DEPTH: u64 = 27;
const MAX_DRAWN_CARDS: u64 = 120;
const MAX_DRAWN_DEALS: usize = 12;

/// With more deals than this, the bars stand closer together to keep the picture short.
const MAX_SPACED_BARS: usize = 24;

/// How a card is drawn.
struct Look {
    fill: &'static str,
    edge: &'static str,
    font: Font,
}

const CHOSEN_CARD: Look = Look { fill: VERMILION, edge: INK, font: CAPTION.colour(PAPER).bold() };
const CARD_OF_NAMED_PILE: Look = Look { fill: PALE_BLUE, edge: GREY, font: CAPTION.colour(INK) };
const OTHER_CARD: Look = Look { fill: PAPER, edge: FAINT, font: CAPTION };

fn title(trick: Trick) -> String {
    let order = if trick.is_reversed() { ", reversed by dealing" } else { "" };
    format!("{} in {} piles{order}", count(trick.n(), "card"), trick.piles())
}

fn fits_as_piles(trick: Trick, deals: usize) -> bool {
    trick.piles() <= MAX_DRAWN_PILES
        && trick.n().div_ceil(trick.piles()) <= MAX_DRAWN_DEPTH
        && trick.n() <= MAX_DRAWN_CARDS
        && (1..=MAX_DRAWN_DEALS).contains(&deals)
}

/// Draws the deals for slots that take every card to one position.
pub fn any_start(trick: Trick, slots: &[u64]) -> Result<String, Error> {
    let n = trick.n();
    let spans = trick.spans(slots)?;
    let end = spans.last().map_or(1, |span| span.first);
    let subtitle = format!(
        "After {}, any chosen card is at position {end}",
        count(slots.len() as u64, "deal")
    );
    if fits_as_piles(trick, slots.len()) {
        let deck: Vec<u64> = (1..=n).collect();
        return piles(trick, deck, n, slots, &format!("{subtitle}; here it is card {n}"));
    }
    let whole_deck = Span { first: 1, last: n, count: n };
    let rows = std::iter::once(whole_deck).chain(spans);
    let pitch = if slots.len() > MAX_SPACED_BARS { 15.0 } else { 26.0 };
    let mut canvas = Canvas::new(
        860.0,
        HEAD + 76.0 + pitch * (slots.len() + 1) as f64,
        &title(trick),
        &subtitle,
    );
    let font = CAPTION.colour(INK);
    let bars = MARGIN + 50.0;
    let labels = 520.0;
    for (x, heading) in
        [(MARGIN, "deals"), (bars, "how many positions are possible"), (labels, "which ones")]
    {
        canvas.text((x, HEAD + 6.0), heading, LABEL.bold());
    }
    for (deal, Span { first, last, count: possible }) in rows.enumerate() {
        let y = HEAD + 32.0 + pitch * deal as f64;
        let length = 4.0 + 280.0 * (possible as f64).ln() / (n as f64).ln().max(1.0);
        canvas.text((MARGIN + 30.0, y), deal, font.ending());
        canvas.rectangle(
            (bars, y - 0.35 * pitch),
            (length, 0.7 * pitch),
            if possible == 1 { VERMILION } else { BLUE },
            "none",
        );
        canvas.text((bars + length + 6.0, y), possible, font);
        canvas.text((labels, y), range(first, last), font);
    }
    canvas.footnote(0, "The bars have a logarithmic scale.");
    Ok(canvas.finish())
}

/// Draws the deck after each deal as a strip, with the positions that the chosen card may have.
pub fn narrow_spans(trick: Trick, slots: &[u64]) -> Result<String, Error> {
    /// The height of a strip with its label, and of the strip alone.
    const PITCH: f64 = 44.0;
    const STRIP: f64 = 16.0;
    /// Up to this many positions are wide enough to be parted by lines.
    const MAX_PARTED: u64 = 64;
    /// A span is drawn at least this wide, or one card of a million would not show.
    const LEAST_WIDTH: f64 = 3.0;

    let n = trick.n();
    let mut spans = vec![Span { first: 1, last: n, count: n }];
    spans.extend(trick.spans(slots)?);
    let height = HEAD + PITCH * spans.len() as f64 + 36.0;
    let mut canvas = Canvas::new(NARROW, height, "Where the chosen card may be", &title(trick));
    let width = NARROW - 2.0 * MARGIN;
    let position_width = width / n as f64;
    for (deals, span) in (0u64..).zip(&spans) {
        let y = HEAD + PITCH * deals as f64;
        let moment =
            if deals == 0 { "At the start".to_owned() } else { format!("After deal {deals}") };
        let label = format!("{moment}: {}", range(span.first, span.last));
        canvas.text((MARGIN, y + 6.0), &label, LABEL.fitting(&label, width));

        let top = y + STRIP;
        canvas.rectangle((MARGIN, top), (width, STRIP), FAINT, "none");
        let left = MARGIN + position_width * (span.first - 1) as f64;
        let length = position_width * (span.last - span.first + 1) as f64;
        let colour = if span.count == 1 { VERMILION } else { BLUE };
        canvas.rectangle((left, top), (length.max(LEAST_WIDTH), STRIP), colour, "none");
        if n <= MAX_PARTED {
            for position in 1..n {
                let x = MARGIN + position_width * position as f64;
                canvas.line(&[(x, top), (x, top + STRIP)], PAPER, 1.5);
            }
        }
    }
    canvas.footnote(0, "Each strip is the deck, with its top card on the left.");
    Ok(canvas.finish())
}

/// Draws the deals of one card. `positions` has its place at the start and after each deal.
pub fn replay(
    trick: Trick,
    deck: &[u64],
    slots: &[u64],
    positions: &[u64],
) -> Result<String, Error> {
    let start = positions[0];
    let end = positions[slots.len()];
    let card = deck[start as usize - 1];
    let deals = count(slots.len() as u64, "deal");
    let subtitle = format!("Card {card} goes from position {start} to position {end} in {deals}");
    if fits_as_piles(trick, slots.len()) {
        return piles(trick, deck.to_vec(), start, slots, &subtitle);
    }
    let mut canvas = Canvas::new(760.0, 480.0, &title(trick), &subtitle);
    let shown = slots.len().min(MAX_PLOTTED_DEALS);
    let chart = Chart::new(
        &mut canvas,
        (shown as f64, 1.05 * trick.n() as f64),
        ("deals", "position, counted from the top"),
    );
    chart.mark_across(&mut canvas, shown as u64, 0.0);
    let points: Vec<Point> =
        (0..=shown).map(|deal| chart.at(deal as f64, positions[deal] as f64)).collect();
    canvas.line(&points, BLUE, 1.5);
    for point in points {
        canvas.circle(point, 3.5, VERMILION, "none");
    }
    if shown < slots.len() {
        canvas.footnote(0, &format!("The first {shown} deals."));
    }
    Ok(canvas.finish())
}

/// A panel for each deal, with the piles as columns.
fn piles(
    trick: Trick,
    mut deck: Vec<u64>,
    mut position: u64,
    slots: &[u64],
    subtitle: &str,
) -> Result<String, Error> {
    let columns = trick.piles() as f64;
    let depth = trick.n().div_ceil(trick.piles()) as f64;
    let panel_width = (columns * (CARD.0 + 6.0) + 30.0).max(150.0);
    let panel_height = depth * CARD.1 + 104.0;
    let across = ((900.0 / panel_width) as usize).min(slots.len());
    let width = (2.0 * MARGIN + panel_width * across as f64).max(540.0);
    let mut canvas = Canvas::new(
        width,
        HEAD + panel_height * slots.len().div_ceil(across) as f64 + 30.0,
        &title(trick),
        subtitle,
    );
    for (deal, &slot) in slots.iter().enumerate() {
        let left = MARGIN + panel_width * (deal % across) as f64;
        let top = HEAD + panel_height * (deal / across) as f64;
        let column = |pile: u64| left + (pile - 1) as f64 * (CARD.0 + 6.0);
        let (named, _) = trick.locate(position)?;
        canvas.text((left, top + 8.0), format!("Deal {}", deal + 1), LABEL.bold());
        for pile in 1..=trick.piles() {
            let font = if pile == named { CAPTION.colour(INK).bold() } else { CAPTION };
            canvas.text((column(pile) + CARD.0 / 2.0, top + 30.0), pile, font.centred());
        }
        for (at, card) in (1..).zip(&deck) {
            let (pile, place) = trick.locate(at)?;
            let x = column(pile);
            let y = top + 40.0 + (place - 1) as f64 * CARD.1;
            let look = if at == position {
                CHOSEN_CARD
            } else if pile == named {
                CARD_OF_NAMED_PILE
            } else {
                OTHER_CARD
            };
            canvas.rectangle((x, y), (CARD.0, CARD.1 - 2.0), look.fill, look.edge);
            canvas.text((x + CARD.0 / 2.0, y + CARD.1 / 2.0 - 1.0), card, look.font.centred());
        }
        deck = trick.deal(&deck, position, slot)?;
        position = trick.follow(position, slot)?;
        let foot = top + 54.0 + depth * CARD.1;
        canvas.text((left, foot), format!("pile {named} to slot {slot}"), CAPTION.colour(INK));
        canvas.text(
            (left, foot + 17.0),
            format!("card now at {position}"),
            CAPTION.colour(INK).bold(),
        );
    }
    canvas.legend(
        (MARGIN, canvas.height - 38.0),
        &[(VERMILION, "the chosen card"), (PALE_BLUE, "its pile")],
    );
    canvas.footnote(
        0,
        "Each pile stands under its number, top card first. Slot 1 is the top of the deck.",
    );
    Ok(canvas.finish())
}
