// Press the two buttons to reach a minute.
import { button, count, figures, html, svg } from "./dom";
import { Ring } from "./ring";
import type { Reasons, View } from "./view";

type Game = Record<
  "n" | "k" | "to" | "minute" | "pressed" | "left" | "fewest" | "plus_one" | "plus_k" | "worst_case" | "best_k" | "best_case",
  string
>;

const MOST_MARKS = 120;

function dial(game: Game): SVGElement {
  const [ring, minute, to] = [new Ring(Number(game.n)), Number(game.minute), Number(game.to)];
  const isSmall = ring.n <= MOST_MARKS;
  const ahead = (step: string) => Number((BigInt(game.minute) + BigInt(step)) % BigInt(game.n));
  const marks = isSmall ? [...ring.places().map((place) => ring.dot(place, "dot", ring.dotRadius * 0.6)), ...ring.numbers()] : [];
  return ring.draw(
    "dial",
    `A dial of ${count(game.n, "minute")} that shows ${game.minute}. The minute to reach is ${game.to}.`,
    game.left !== "0" && ring.chord(minute, ahead("1"), "hint"),
    game.left !== "0" && ring.chord(minute, ahead(game.k), "hint long"),
    ...marks,
    ring.dot(to, "goal", 13),
    ring.dot(minute, "dot start", 9),
    svg("text", { y: -8, class: "reading", style: `font-size:${Math.min(76, 400 / game.minute.length)}px` }, game.minute),
    svg("text", { y: 46, style: "font-size:18px" }, `reach ${game.to}`),
  );
}

function verdict(game: Game): string {
  if (game.left !== "0") {
    const start = `Reach minute ${game.to}. It can be done in ${count(game.fewest, "press")}.`;
    if (game.pressed === "0") return start;
    const isOnTrack = BigInt(game.pressed) + BigInt(game.left) === BigInt(game.fewest);
    return `Minute ${game.minute}. ${isOnTrack ? "You are still on a shortest way" : "That is off the shortest way"}, with at least ${count(game.left, "press")} to go.`;
  }
  const way = `${game.plus_k} of +${game.k} and ${game.plus_one} of +1`;
  return game.pressed === game.fewest
    ? `You are there in ${count(game.pressed, "press")}, and nobody can do it in fewer.`
    : `You are there in ${count(game.pressed, "press")}. The shortest way takes ${game.fewest}: ${way}.`;
}

export const watch: View<{ game: Game; why: Reasons }> = {
  moves: { ones: "0", longs: "0" },
  reasons: { title: "Show the shortest way, the tile and the best button", isSpoiler: true },
  draw({ game }, fields, go) {
    // The fields are read at the click, so presses that come faster than answers all count.
    const press = (kind: string) => () => go({ [kind]: String(Number(fields[kind]) + 1) });
    const side = html(
      "div",
      {},
      html("p", { class: game.left === "0" ? "verdict won" : "verdict" }, verdict(game)),
      html(
        "div",
        { class: "buttons large" },
        button("one", "+1", press("ones"), "blue"),
        button("long", `+${game.k}`, press("longs"), "orange"),
        button("reset", "Start again", game.pressed !== "0" && (() => go(watch.moves))),
      ),
      figures([["Your presses", game.pressed], ["Fewest possible", game.fewest], ["Worst case", game.worst_case]]),
      game.best_case === game.worst_case
        ? html("p", { class: "quiet" }, "No other long button has a smaller worst case.")
        : button("best", `Try +${game.best_k}: never more than ${game.best_case}`, () => go({ ...watch.moves, k: game.best_k })),
    );
    return html("div", { class: "pair centred" }, dial(game), side);
  },
};
