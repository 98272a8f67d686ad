// One network: its figures, and a route between two nodes.
import { count, figures, html } from "./dom";
import type { Fields } from "./engine";
import { Ring } from "./ring";
import type { Reasons, View } from "./view";

interface Answer {
  signature: string;
  /** A large network has only the figures of its distances. */
  figures: Record<string, string | null | undefined> & { n: string };
  route: { from: string; to: string; hops: string; steps: string[]; counts: string[]; path?: string[] } | null;
  links: [number, number][] | null;
  why: Reasons;
}

const MOST_LISTED = 16;

function drawing({ signature, figures, route, links }: Answer, fields: Fields, go: (changes: Fields) => void): SVGElement {
  const ring = new Ring(Number(figures.n));
  const path = route?.path?.map(Number) ?? [];
  const start = route?.from ?? fields.from;
  const style = (place: number) =>
    String(place) === start ? "start" : String(place) === route?.to ? "end" : path.includes(place) ? "on" : "";
  const choose = (place: number) => () =>
    go(fields.from && !fields.to ? { to: String(place) } : { from: String(place), to: "" });
  return ring.draw(
    "",
    `The nodes and links of ${signature}`,
    ...(links ?? []).map(([from, to]) => ring.chord(from, to, "link")),
    ...path.slice(1).map((to, index) => ring.chord(path[index], to, "route")),
    ...ring.places().map((place) => ring.dot(place, `dot ${style(place)}`)),
    ...ring.numbers(),
    ...ring.places().map((place) => ring.dot(place, "reach", Math.min(20, 528 / ring.n), choose(place))),
  );
}

function verdict({ route }: Answer, fields: Fields): string {
  if (!route) return fields.from ? "Now choose where the route ends." : "Choose where a route starts.";
  const legs = route.steps.map((step, index) => `${route.counts[index]} × ${step}`).filter((leg) => !leg.startsWith("0 "));
  const way = route.path && route.path.length <= MOST_LISTED ? route.path.join(" → ") : legs.join(", ");
  return `From ${route.from} to ${route.to} in ${count(route.hops, "hop")}: ${way}.`;
}

export const networks: View<Answer> = {
  moves: {},
  reasons: { title: "What the figures mean", isSpoiler: false },
  draw(answer, fields, go) {
    const own = answer.figures;
    const [least, most] = [own.bisection_at_least, own.bisection_at_most];
    const after = (diameter: string | null | undefined) => (diameter === null ? "may split" : diameter);
    const side = html(
      "div",
      {},
      html("h2", {}, answer.signature),
      html("p", { class: "verdict" }, verdict(answer, fields)),
      figures([
        ["Degree", own.degree],
        ["Diameter", own.diameter ?? "disconnected"],
        ["Its lower bound", own.lower_bound],
        ["Mean distance", own.mean_distance],
        ["Routes on the busiest link", own.link_load],
        ["Bisection", least === most ? most : `${least} to ${most}`],
        ["Diameter after a link fails", own.diameter && after(own.diameter_after_link_failure)],
        ["Diameter after a node fails", own.diameter && after(own.diameter_after_node_failure)],
        ["Longest step, renumbered", own.longest_step],
      ]),
    );
    return answer.links ? html("div", { class: "pair centred" }, drawing(answer, fields, go), side) : side;
  },
};
