// Step through the game of one stride, and see how it ranks.
import { countOf, move } from "./address";
import { Button, Figures, Verdict } from "./parts";
import type { BoardProps, Puzzle } from "./puzzle";
import type { Reason } from "./reason";
import { Chord, CIRCUMFERENCE, Hand, Numbers, pointOf, RADIUS, Reading, Ring } from "./ring";
import { count } from "./wording";

interface Turn {
  opponent_balls: string;
  opponent_total: string;
  /** The box that the player opens, and what it holds. */
  box: string;
  balls: string;
  total: string;
}

interface Game {
  n: string;
  stride: string;
  /** How many different strides there are to choose from. */
  strides: string;
  balls: string;
  rank: string | null;
  /** The best strides. The first is the answer. */
  leaders: { stride: string; balls: string }[];
  /** All turns, or the first of a long game. */
  turns: Turn[];
  /** How many were played. */
  turn: string;
  reason?: Reason;
}

/** Up to this many boxes are large enough to hold their numbers. */
const MOST_NUMBERED_BOXES = 36;
const LARGEST_BOX = 40;
/** The depth of a box that is too narrow for its number. */
const SLIM_BOX_DEPTH = 20;

function Box({ number, n, owner }: { number: number; n: number; owner: string }) {
  const width = Math.min(LARGEST_BOX, Math.max(3, (0.82 * CIRCUMFERENCE) / n));
  const isNumbered = n <= MOST_NUMBERED_BOXES;
  const depth = isNumbered ? width : SLIM_BOX_DEPTH;
  const turned = `rotate(${(360 * number) / n})`;
  return (
    <g class={`box ${owner}`} data-box={number}>
      <rect x={-width / 2} y={-RADIUS - depth / 2} width={width} height={depth} rx={width / 6} transform={turned} />
      {isNumbered && <text {...pointOf(number, n)} style={{ fontSize: `${0.54 * width}px` }}>{number}</text>}
    </g>
  );
}

function Boxes({ game, played, isWhole }: { game: Game; played: Turn[]; isWhole: boolean }) {
  const n = Number(game.n);
  const won = new Set(played.filter((turn) => turn.balls !== "0").map((turn) => Number(turn.box)));
  const ownerOf = (number: number) => {
    if (won.has(number)) return "yours";
    return number <= played.length ? "opponent" : "full";
  };
  const drawn = isWhole ? game.turns.map((_, index) => index + 1) : [...won];
  const landing = Number(played.at(-1)?.box ?? n) % n;
  const takeOff = Number(played.at(-2)?.box ?? n) % n;
  const description = `A ring of ${count(game.n, "box")}, of which you have emptied ${won.size}.`;
  return (
    <Ring description={description}>
      {played.length > 0 && <Chord key={played.length} from={takeOff} to={landing} n={n} kind="leap" />}
      <g>{drawn.map((number) => <Box key={number} number={number} n={n} owner={ownerOf(number)} />)}</g>
      {isWhole && n > MOST_NUMBERED_BOXES && <Numbers n={n} top={n} />}
      <Hand key={`${game.n} ${game.stride}`} place={landing} n={n} moves={played.length}>
        <path class="player" d="M-11,-124 L0,-144 L11,-124 Z" />
      </Hand>
      <Reading value={played.at(-1)?.total ?? "0"} caption="your balls" />
    </Ring>
  );
}

function verdict(game: Game, played: Turn[]): string {
  const turn = played.at(-1);
  if (!turn) {
    const boxes = game.n === "1" ? "The one box is full." : `All ${game.n} boxes are full.`;
    return `${boxes} Your opponent starts at box 1, and you leap by ${game.stride}. The boxes that you win turn orange.`;
  }
  const number = played.length;
  const theirs = turn.opponent_balls === "0" ? "finds it empty" : `takes ${count(turn.opponent_balls, "ball")}`;
  const yours = turn.balls === "0" ? "find it empty" : `take ${count(turn.balls, "ball")}`;
  const moves = `Your opponent opens box ${number} and ${theirs}. You land on box ${turn.box} and ${yours}.`;
  if (String(number) !== game.n) return `Turn ${number}. ${moves}`;
  return `${moves} The game is over: you have won ${count(game.balls, "ball")}.`;
}

function ranking({ stride, balls, rank, strides, leaders }: Game): string {
  const wins = `Stride ${stride} wins ${count(balls, "ball")}`;
  const best = leaders[0];
  if (stride === best.stride) return `${wins}. It is the best stride.`;
  if (balls === best.balls) return `${wins}, as stride ${best.stride} does, but a tie goes to the least stride.`;
  return rank ? `${wins}, which ranks ${rank} of ${strides}.` : `${wins}, and is not among the leaders.`;
}

function Board({ game, restart }: BoardProps<Game>) {
  const last = game.turns.length;
  const played = game.turns.slice(0, Number(game.turn));
  const isWhole = String(last) === game.n;
  const isAtStart = played.length === 0;
  const isAtEnd = played.length === last;
  const advance = (turns: number) => {
    const turn = Math.min(last, countOf("turn")) + turns;
    move({ turn: String(Math.max(0, Math.min(last, turn))) });
  };
  return (
    <>
      <Verdict isWon={isWhole && isAtEnd}>{verdict(game, played)}</Verdict>
      <div class="field-of-play">
        <Boxes game={game} played={played} isWhole={isWhole} />
        <div>
          <div class="buttons">
            <Button colour="blue" action={() => advance(1)} isIdle={isAtEnd}>Next turn</Button>
            <Button action={() => advance(last)} isIdle={isAtEnd}>{isWhole ? "To the end" : `To turn ${last}`}</Button>
            <Button action={() => advance(-1)} isIdle={isAtStart}>Undo</Button>
            <Button action={() => restart()} isIdle={isAtStart}>Start again</Button>
          </div>
          <Figures figures={{ "Your opponent's balls": played.at(-1)?.opponent_total ?? "0" }} />
          {!isWhole && <p class="quiet">These are too many boxes to draw, so only yours are. You can play {last} turns.</p>}
          <p class="ranking">{ranking(game)} Try a leading stride:</p>
          <div class="buttons small" role="group" aria-label="The leading strides">
            {game.leaders.map(({ stride, balls }) => (
              <Button key={stride} colour={stride === game.stride ? "orange" : undefined} action={() => restart({ stride })}>
                {stride} wins {balls}
              </Button>
            ))}
          </div>
        </div>
      </div>
    </>
  );
}

export const balling: Puzzle<Game> = {
  name: "balling",
  title: "Balling",
  lead:
    "Of N boxes in a ring, box i holds i balls. Your opponent empties them in order. You start at box N, and " +
    "after each of those moves leap K boxes and empty one. Which K, up to M, wins the most?",
  numbers: [
    { name: "n", label: "Boxes, N", initial: "24" },
    { name: "max_stride", label: "Longest stride, M", initial: "12" },
  ],
  playing: { name: "stride", label: "Your stride, K", initial: "3", placeholder: "best" },
  moves: [{ name: "turn", label: "Turn", initial: "0" }],
  Board,
};
