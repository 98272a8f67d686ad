// The cards on the table: in piles to choose from, or as the deck at the end.
import { useLayoutEffect, useRef } from "preact/hooks";
import { prefersStillness } from "../parts";
import type { Point } from "../ring";
import { inFan, layOut, type Area } from "./layout";
import type { Face } from "./pack";

// The piles are gathered one after another and then dealt one card at a time. The whole takes under two
// seconds, which is long enough to follow and short enough to sit through at each deal.
const FLIGHT_MS = 300;
const GATHERING_MS = 400;
const DEALING_MS = 800;

interface TableProps {
  faces: Face[];
  /** The cards from the top down. */
  deck: string[];
  /** The piles that they were dealt to, while the trick goes on. */
  piles?: string[][];
  /** The card that is turned over at the end. */
  chosen?: string;
  /** It changes with each deal and each shuffle. */
  round: string;
  isIdle: boolean;
  choose: (pile: number, event: MouseEvent) => void;
}

function transformTo({ x, y }: Point): string {
  return `translate(${x}cqw, ${y}cqw)`;
}

function styleOf({ x, y, width, height }: Area) {
  return { left: `${x}cqw`, top: `${y}cqw`, width: `${width}cqw`, height: `${height}cqw` };
}

/** Flies a card from where it lay, if anywhere, into the fanned deck, and from there to where it lies. */
function fly(card: Element, share: number, from: Point | undefined, fan: Point, to: Point): void {
  const gatheredAt = from ? share * GATHERING_MS + FLIGHT_MS : 0;
  const dealtAt = (from ? GATHERING_MS + FLIGHT_MS : 0) + share * DEALING_MS;
  const duration = dealtAt + FLIGHT_MS;
  const frame = (point: Point, time: number) => ({
    transform: transformTo(point),
    offset: time / duration,
    easing: "ease-in-out",
  });
  const gathering = from ? [frame(from, 0), frame(from, gatheredAt - FLIGHT_MS)] : [];
  for (const animation of card.getAnimations()) animation.cancel();
  card.animate([...gathering, frame(fan, gatheredAt), frame(fan, dealtAt), frame(to, duration)], duration);
}

export function Table({ faces, deck, piles, chosen, round, isIdle, choose }: TableProps) {
  const groups = piles ?? [deck];
  const layout = layOut(groups.length, groups[0].length);
  const places = new Map<string, Point>();
  groups.forEach((cards, pile) => cards.forEach((card, place) => places.set(card, layout.cardAt(pile, place))));
  const faceOf = (card: string) => faces[Number(card) - 1];

  const cloth = useRef<HTMLDivElement>(null);
  const earlierPlaces = useRef(new Map<string, Point>());
  useLayoutEffect(() => {
    if (cloth.current && !prefersStillness()) {
      [...cloth.current.children].forEach((element, position) => {
        const card = deck[position];
        const fan = inFan(position, deck.length, layout);
        fly(element, position / deck.length, earlierPlaces.current.get(card), fan, places.get(card) as Point);
      });
    }
    earlierPlaces.current = places;
  }, [round]);

  const cardOf = (card: string, position: number) => {
    const face = faceOf(card);
    const isFaceUp = piles !== undefined || card === chosen;
    const classes = ["card", isFaceUp ? "" : "back", isFaceUp && face.isRed ? "red" : "", card === chosen ? "chosen" : ""];
    const style = { transform: transformTo(places.get(card) as Point), zIndex: deck.length - position };
    return (
      <span key={card} class={classes.join(" ")} style={style}>
        <span>{isFaceUp ? face.sign : position + 1}</span>
      </span>
    );
  };
  const cardSize = { "--card-width": `${layout.cardWidth}cqw`, "--card-height": `${layout.cardHeight}cqw` };
  return (
    <div class="card-table" style={cardSize}>
      {piles?.map((cards, pile) => (
        <button
          key={pile}
          type="button"
          class="pile"
          style={styleOf(layout.piles[pile])}
          aria-label={`Pile ${pile + 1}: ${cards.map((card) => faceOf(card).name).join(", ")}`}
          aria-disabled={isIdle}
          onClick={isIdle ? undefined : (event) => choose(pile + 1, event)}
        >
          {pile + 1}
        </button>
      ))}
      <div class="cloth" ref={cloth} aria-hidden="true">
        {deck.map(cardOf)}
      </div>
    </div>
  );
}
