// Think of a card, and name its pile after each deal.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { address, complete, move } from "../address";
import { Button, Verdict } from "../parts";
import { PuzzleView, type BoardProps, type Puzzle } from "../puzzle";
import type { Reason } from "../reason";
import { count } from "../wording";
import { newSeed, shuffled } from "./pack";
import { Table } from "./table";

interface Plan {
  position: string;
  deals: number;
  reason?: Reason;
}

interface LaidOut extends Plan {
  /** The piles that were named so far. */
  named: string[];
  deck: string[];
  piles: string[][];
  /** The cards that were in all the named piles. */
  possible: string[];
}

type Game = LaidOut | (Plan & { piles: null });

/** After a pile is chosen, none takes a click for this long: the usual limit of a double click. */
const DOUBLE_CLICK_MS = 500;

function verdict(game: LaidOut, chosenName: string): string {
  const made = game.named.length;
  if (game.possible.length === 0) return "No card was in all of those piles. Undo a deal, and look again.";
  if (made === game.deals) {
    const place = game.position === "1" ? "on top" : `at position ${game.position}`;
    return `Your card is ${place}. It is the ${chosenName}.`;
  }
  const prompt = made === 0 ? "Think of a card, and choose its pile." : "Which pile has your card now?";
  const goal = game.position === "1" ? "" : `, to bring it to position ${game.position}`;
  return `Deal ${made + 1} of ${game.deals}${goal}. ${prompt}`;
}

function Trick({ game, fields, isBehind, restart }: BoardProps<LaidOut>) {
  const faces = shuffled(game.deck.length, fields.shuffle ?? "");
  const isFailed = game.possible.length === 0;
  const isRevealed = game.named.length === game.deals && !isFailed;
  const finalCard = game.deck[Number(game.position) - 1];

  const [isResting, setResting] = useState(false);
  const choose = (pile: number, event: MouseEvent) => {
    // `detail` counts the clicks of a double click, however slow the visitor's system allows it to be.
    if (event.detail > 1) return;
    // The next prompt and the reveal must be seen, wherever the visitor has scrolled to.
    (event.target as Element).closest(".board")?.scrollIntoView({ block: "nearest" });
    setResting(true);
    setTimeout(() => setResting(false), DOUBLE_CLICK_MS);
    move({ named: [...game.named, pile].join(",") });
  };

  // The piles go at the end, and the keyboard's focus would go with them. It moves to no button,
  // since a key that is still held would press that.
  const buttons = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (isResting && (isRevealed || isFailed)) buttons.current?.focus({ preventScroll: true });
  }, [isRevealed, isFailed]);

  const isAtStart = game.named.length === 0;
  return (
    <>
      <Verdict isWon={isRevealed}>{verdict(game, faces[Number(finalCard) - 1].name)}</Verdict>
      <Table
        key={`${fields.n} ${fields.piles}`}
        faces={faces}
        deck={game.deck}
        piles={isRevealed || isFailed ? undefined : game.piles}
        chosen={isRevealed ? finalCard : undefined}
        round={`${fields.shuffle} ${game.named}`}
        isIdle={isBehind || isResting}
        choose={choose}
      />
      <div class="buttons" ref={buttons} tabIndex={-1}>
        <Button action={() => move({ named: game.named.slice(0, -1).join(",") })} isIdle={isAtStart || isBehind || isResting}>Undo</Button>
        <Button colour={isRevealed ? "blue" : undefined} action={() => restart({ shuffle: newSeed() })}>
          {isAtStart ? "Shuffle" : "Shuffle and start again"}
        </Button>
      </div>
    </>
  );
}

function Board(props: BoardProps<Game>) {
  const { game } = props;
  if (game.piles) return <Trick {...props} game={game} />;
  return (
    <Verdict>
      The trick takes {count(game.deals, "deal")}, but this is too much to lay out. To play it, take up to 128 cards in
      up to 12 piles.
    </Verdict>
  );
}

const cards: Puzzle<Game> = {
  name: "cards",
  title: "The card trick",
  lead:
    "Deal n cards into m piles, and put the pile with the chosen card on top. " +
    "How many deals are sure to bring that card to the top?",
  numbers: [
    { name: "n", label: "Cards, n", initial: "27" },
    { name: "piles", label: "Piles, m", initial: "3" },
  ],
  playing: { name: "position", label: "Final position", initial: "1", placeholder: "top" },
  moves: [{ name: "named", label: "Chosen piles", initial: "" }],
  Board,
};

export function Cards() {
  // A trick that has not begun gets a shuffled pack, and the address keeps its seed.
  const { shuffle, named } = address.value.fields;
  const needsShuffle = shuffle === undefined && named === undefined;
  useLayoutEffect(() => {
    if (needsShuffle) complete({ shuffle: newSeed() });
  }, [needsShuffle]);
  return <PuzzleView puzzle={cards} />;
}
