// Think of a card, and name its pile after each deal.
import { button, count, html } from "./dom";
import type { Reasons, View } from "./view";

interface Answer {
  plan: { n: string; to: string; slots: string[] };
  game: { piles: null } | { piles: string[][]; deck: string[]; possible: string[] };
  why: Reasons;
}

const RANKS = ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"];
const SUITS = [["♠", "spades"], ["♥", "hearts"], ["♣", "clubs"], ["♦", "diamonds"]];

/** The cards of a pack, mixed so that no pile has a pattern; or plain numbers if a pack has too few. */
function face(card: string, n: string): { sign: string; name: string; style: string } {
  if (Number(n) > 52) return { sign: card, name: `number ${card}`, style: "card" };
  const index = (Number(card) * 31 + 21) % 52;
  const [rank, [sign, suit]] = [RANKS[index % 13], SUITS[Math.floor(index / 13)]];
  const short = rank.length > 2 ? rank[0].toUpperCase() : rank;
  return { sign: `${short}${sign}\ufe0e`, name: `${rank} of ${suit}`, style: "♥♦".includes(sign) ? "card red" : "card" };
}

export const cards: View<Answer> = {
  moves: { named: "" },
  reasons: { title: "Show how the trick is done", isSpoiler: true },
  draw({ plan, game }, fields, go) {
    const verdict = (text: string, style = "") => html("p", { class: `verdict ${style}` }, text);
    if (!game.piles) {
      const slots = `Counted from the top, the named pile goes to these places in turn: ${plan.slots.join(", ")}.`;
      return verdict(`This is too much to lay out, but it takes ${count(plan.slots.length, "deal")}. ${slots}`);
    }
    const named = fields.named.split(",").filter(Boolean);
    const again = html("div", { class: "buttons" }, button("again", "Think of another card", () => go(cards.moves), "blue"));
    if (game.possible.length === 0) {
      return html("div", {}, verdict("No card was in all of those piles. Your browser's Back undoes a deal."), again);
    }
    if (named.length >= plan.slots.length) {
      const chosen = face(game.deck[Number(plan.to) - 1], plan.n);
      const card = (_: string, index: number) =>
        String(index + 1) === plan.to
          ? html("li", { class: `${chosen.style} chosen` }, chosen.sign)
          : html("li", { class: "card back" }, String(index + 1));
      const place = plan.to === "1" ? "on top" : `at position ${plan.to}`;
      const deck = html("ol", { class: "deck", "aria-hidden": true }, ...game.deck.map(card));
      return html("div", {}, verdict(`Your card is ${place}. It is the ${chosen.name}.`, "won"), deck, again);
    }
    const pile = (own: string[], index: number) => {
      const faces = own.map((card) => face(card, plan.n));
      const click = () => go({ named: [...named, index + 1].join(",") });
      const label = `Pile ${index + 1}: ${faces.map(({ name }) => name).join(", ")}`;
      return html(
        "button",
        { type: "button", class: "pile", "data-key": `pile-${index}`, "aria-label": label, click },
        html("b", {}, `Pile ${index + 1}`),
        ...faces.map(({ sign, style }) => html("span", { class: style }, sign)),
      );
    };
    const prompt = named.length === 0 ? "Think of a card, and choose its pile." : "The cards are dealt again. Which pile has yours now?";
    return html("div", {}, verdict(`Deal ${named.length + 1} of ${plan.slots.length}. ${prompt}`), html("div", { class: "piles" }, ...game.piles.map(pile)));
  },
};
