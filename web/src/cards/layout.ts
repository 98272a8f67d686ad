// Where the piles and the cards lie on the table. Lengths are hundredths of the table's width.
import type { Point } from "../ring";

/** The style sheet gives the table this height. */
const HEIGHT = 74;
const WIDTH = 100;

/** A card's height for a width of 1, with the gap to its neighbours. */
const CARD_SHAPE = 1.25;
const WIDEST_CARD = 17;
/** The room around the cards of a pile, and that for its number at its left. */
const PADDING = 1;
const LABEL_WIDTH = 6;

export interface Area extends Point {
  width: number;
  height: number;
}

export interface Layout {
  cardWidth: number;
  cardHeight: number;
  piles: Area[];
  /** The top left corner of a card, by the numbers of its pile and its place, from 0. */
  cardAt: (pile: number, place: number) => Point;
}

function arrange(piles: number, depth: number, pilesAcross: number, cardsAcross: number): Layout {
  const width = WIDTH / pilesAcross;
  const height = HEIGHT / Math.ceil(piles / pilesAcross);
  const label = piles > 1 ? LABEL_WIDTH : 0;
  const rows = Math.ceil(depth / cardsAcross);
  const cardWidth = Math.min(
    WIDEST_CARD,
    (width - label - 2 * PADDING) / cardsAcross,
    (height - 2 * PADDING) / rows / CARD_SHAPE,
  );
  const cardHeight = CARD_SHAPE * cardWidth;

  const areas: Area[] = [];
  for (let pile = 0; pile < piles; pile++) {
    areas.push({ x: width * (pile % pilesAcross), y: height * Math.floor(pile / pilesAcross), width, height });
  }
  const left = (width + label - cardsAcross * cardWidth) / 2;
  const top = (height - rows * cardHeight) / 2;
  const cardAt = (pile: number, place: number) => ({
    x: areas[pile].x + left + cardWidth * (place % cardsAcross),
    y: areas[pile].y + top + cardHeight * Math.floor(place / cardsAcross),
  });
  return { cardWidth, cardHeight, piles: areas, cardAt };
}

/** The arrangement with the largest cards, for so many piles of up to `depth` cards. */
export function layOut(piles: number, depth: number): Layout {
  let best = arrange(piles, depth, 1, depth);
  for (let pilesAcross = 1; pilesAcross <= piles; pilesAcross++) {
    for (let cardsAcross = depth; cardsAcross >= 1; cardsAcross--) {
      const layout = arrange(piles, depth, pilesAcross, cardsAcross);
      if (layout.cardWidth > best.cardWidth) best = layout;
    }
  }
  return best;
}

/** The place of a card in a deck of `n` that is fanned across the middle, top card on the left. */
export function inFan(position: number, n: number, layout: Layout): Point {
  const spread = WIDTH - layout.cardWidth;
  return { x: (spread * position) / Math.max(1, n - 1), y: (HEIGHT - layout.cardHeight) / 2 };
}
