// Step through the game of one stride, and see how it ranks.
import { button, count, figures, html } from "./dom";
import type { Reasons, View } from "./view";

type Turn = Record<"opponent_balls" | "box" | "balls" | "total" | "opponent_total", string>;

interface Game extends Record<"n" | "stride" | "strides" | "balls", string> {
  rank: string | null;
  leaders: { stride: string; balls: string }[];
  turns: Turn[];
}

function boxes(game: Game, played: Turn[]): HTMLElement {
  const yours = new Set(played.filter((turn) => turn.balls !== "0").map((turn) => turn.box));
  const box = (_: Turn, index: number) => {
    const number = String(index + 1);
    const owner = yours.has(number) ? "yours" : index < played.length ? "rival" : "";
    const said = { yours: ", yours", rival: ", your rival's", "": "" }[owner];
    const style = `${owner} ${played.at(-1)?.box === number ? "landed" : ""}`;
    return html("li", { class: style, "aria-label": `Box ${number}${said}` }, number);
  };
  return html("ol", { class: "boxes" }, ...game.turns.map(box));
}

function verdict(game: Game, played: Turn[]): string {
  const turn = played.at(-1);
  if (!turn) return `All ${count(game.n, "box")} are full. Your rival starts at box 1, and you leap by ${game.stride}.`;
  const found = (balls: string) => (balls === "0" ? "finds it empty" : `takes ${count(balls, "ball")}`);
  const own = turn.balls === "0" ? "it is empty" : `take ${count(turn.balls, "ball")}`;
  const end = String(played.length) === game.n ? ` The game is over: you have won ${game.balls}.` : "";
  return `Turn ${played.length}. Your rival opens box ${played.length} and ${found(turn.opponent_balls)}. You land on box ${turn.box} and ${own}.${end}`;
}

function ranking(game: Game): string {
  const wins = `Stride ${game.stride} wins ${count(game.balls, "ball")}`;
  if (game.rank === "1") return `${wins}, and no stride up to ${game.strides} wins more.`;
  return game.rank ? `${wins}, which ranks ${game.rank} of ${game.strides}.` : `${wins}, and is not among the leaders.`;
}

export const balling: View<{ game: Game; why: Reasons }> = {
  moves: { turn: "0" },
  reasons: { title: "Every stride, and how to score one without playing", isSpoiler: false },
  draw({ game }, fields, go) {
    const within = (turn: number) => Math.max(0, Math.min(game.turns.length, turn || 0));
    const played = game.turns.slice(0, within(Number(fields.turn)));
    const move = (by: number) =>
      within(played.length + by) !== played.length && (() => go({ turn: String(within(within(Number(fields.turn)) + by)) }));
    const isWhole = String(game.turns.length) === game.n;
    const leader = ({ stride, balls }: Game["leaders"][number]) =>
      button(`stride-${stride}`, `${stride} wins ${balls}`, () => go({ stride, turn: "0" }), stride === game.stride ? "orange" : undefined);
    const play = html(
      "div",
      {},
      isWhole ? boxes(game, played) : html("p", { class: "quiet" }, `These are too many boxes to draw, but you can play the first ${game.turns.length} turns.`),
      html(
        "div",
        { class: "buttons" },
        button("next", "Next turn", move(1), "blue"),
        button("back", "Back", move(-1)),
        button("end", isWhole ? "To the end" : `To turn ${game.turns.length}`, move(Infinity)),
      ),
      html("p", { class: "verdict" }, verdict(game, played)),
    );
    const side = html(
      "div",
      {},
      figures([["Your balls", played.at(-1)?.total ?? "0"], ["Your rival's", played.at(-1)?.opponent_total ?? "0"]]),
      html("h2", {}, "How it ranks"),
      html("p", {}, ranking(game), " Try a leader:"),
      html("div", { class: "buttons" }, ...game.leaders.map(leader)),
    );
    return html("div", { class: "pair" }, play, side);
  },
};
