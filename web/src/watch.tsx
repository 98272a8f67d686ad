// Press the two buttons to reach a minute.
import { address, countOf, move } from "./address";
import { Button, Figures, Verdict } from "./parts";
import type { BoardProps, Puzzle } from "./puzzle";
import type { Reason } from "./reason";
import { Chord, Dot, dotRadius, Hand, Numbers, placesOf, RADIUS, Reading, Ring } from "./ring";
import { count } from "./wording";

interface Game {
  n: string;
  k: string;
  /** The minute to reach, and a shortest way there from 0. */
  to: string;
  fewest: string;
  plus_one: string;
  plus_k: string;
  /** The minute that the dial shows, and where each button would lead from it. */
  minute: string;
  after_one: string;
  after_long: string;
  pressed: string;
  /** The fewest presses from here. */
  left: string;
  worst_case: string;
  best_k: string;
  best_case: string;
  reason?: Reason;
}

/** More minutes than this would run into each other on the dial. */
const MOST_MARKS = 120;

/** The address keeps the order of so many presses, for Undo. More would make it long. */
const REMEMBERED_PRESSES = 100;

/** Each button's count in the address, and its letter in `order`. */
const ONE = { count: "ones", letter: "1" };
const LONG = { count: "longs", letter: "k" };

function press(button: typeof ONE): void {
  const order = (address.value.fields.order ?? "") + button.letter;
  move({ [button.count]: String(countOf(button.count) + 1), order: order.slice(-REMEMBERED_PRESSES) });
}

/** Takes back the last press. Where the address does not tell which that was, a +1 goes first. */
function undo(): void {
  const order = address.value.fields.order ?? "";
  const likeliestFirst = order.endsWith(LONG.letter) ? [LONG, ONE] : [ONE, LONG];
  const button = likeliestFirst.find((candidate) => countOf(candidate.count) > 0);
  if (button) move({ [button.count]: String(countOf(button.count) - 1), order: order.slice(0, -1) });
}

function Dial({ game }: { game: Game }) {
  const n = Number(game.n);
  const minute = Number(game.minute);
  const description = `A dial of ${count(game.n, "minute")} that shows ${game.minute}. The target is ${game.to}.`;
  return (
    <Ring description={description}>
      {game.left !== "0" && <Chord from={minute} to={Number(game.after_one)} n={n} kind="hint" />}
      {game.left !== "0" && <Chord from={minute} to={Number(game.after_long)} n={n} kind="hint long" />}
      {n <= MOST_MARKS && (
        <g>
          {placesOf(n).map((place) => <Dot key={place} place={place} n={n} radius={0.6 * dotRadius(n)} kind="dot" />)}
          <Numbers n={n} />
        </g>
      )}
      <Dot place={Number(game.to)} n={n} radius={13} kind="goal" />
      <Hand key={game.n} place={minute} n={n} moves={Number(game.pressed)}>
        <path d={`M-5,-108 L0,${-RADIUS} L5,-108 Z`} />
        <circle cy={-RADIUS} r={8} />
      </Hand>
      <Reading value={game.minute} caption={`reach ${game.to}`} />
    </Ring>
  );
}

function verdict(game: Game): string {
  const presses = count(game.pressed, "press");
  if (game.left === "0" && game.pressed === "0") return "The dial shows the target already.";
  if (game.left === "0" && game.pressed === game.fewest) {
    return `You are there in ${presses}, and nobody can do it in fewer.`;
  }
  if (game.left === "0") {
    const way = `${game.plus_k} of +${game.k} and ${game.plus_one} of +1`;
    return `You are there in ${presses}. The shortest way takes ${game.fewest}: ${way}.`;
  }
  if (game.pressed === "0") {
    const dial = `The dial has ${count(game.n, "minute")}, and after ${BigInt(game.n) - 1n} comes 0.`;
    return `${dial} Reach minute ${game.to}. It can be done in ${count(game.fewest, "press")}.`;
  }
  const isOnTrack = BigInt(game.pressed) + BigInt(game.left) === BigInt(game.fewest);
  const track = isOnTrack ? "You are still on a shortest way" : "That is off the shortest way";
  return `Minute ${game.minute}. ${track}, with at least ${count(game.left, "press")} to go.`;
}

function Board({ game, restart }: BoardProps<Game>) {
  const isAtStart = game.pressed === "0";
  return (
    <>
      <Verdict isWon={game.left === "0"}>{verdict(game)}</Verdict>
      <div class="field-of-play">
        <Dial game={game} />
        <div>
          <div class="buttons large">
            <Button colour="blue" action={() => press(ONE)}>+1</Button>
            <Button colour="orange" action={() => press(LONG)}>+{game.k}</Button>
          </div>
          <div class="buttons">
            <Button action={undo} isIdle={isAtStart}>Undo</Button>
            <Button action={() => restart()} isIdle={isAtStart}>Start again</Button>
          </div>
          <Figures figures={{ "Your presses": game.pressed, "Fewest possible": game.fewest }} />
          {game.best_case === game.worst_case ? (
            <p class="quiet">No other k has a smaller worst case.</p>
          ) : (
            <Button action={() => restart({ k: game.best_k })}>
              Try +{game.best_k}: never more than {game.best_case}
            </Button>
          )}
        </div>
      </div>
    </>
  );
}

export const watch: Puzzle<Game> = {
  name: "watch",
  title: "The watch",
  lead:
    "A dial counts n minutes and then wraps round to 0. One button adds 1 and the other adds k. " +
    "If you press as few times as you can, how many presses does the hardest minute take?",
  numbers: [
    { name: "n", label: "Minutes, n", initial: "47" },
    { name: "k", label: "Long button, k", initial: "11" },
  ],
  playing: { name: "to", label: "Target minute", initial: "", placeholder: "hardest" },
  moves: [
    { name: "ones", label: "Presses of +1", initial: "0" },
    { name: "longs", label: "Presses of +k", initial: "0" },
    { name: "order", label: "Order of the presses", initial: "" },
  ],
  Board,
};
