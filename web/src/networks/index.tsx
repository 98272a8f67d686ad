// One network: its figures, and a route between two nodes.
import { address, move, typeIn } from "../address";
import { answerEngine, gameEngine, useAsked } from "../asking";
import { Inputs, Messages, shownValues, stay, valuesOf, type Field } from "../form";
import { Figures, Stopped, Verdict } from "../parts";
import { Why } from "../reason";
import { count } from "../wording";
import { Drawing } from "./drawing";
import { Export } from "./export";
import { Place } from "./place";
import { Search } from "./search";
import type { Network, Trip } from "./types";

const GRAPH: Field = { name: "graph", label: "Nodes and steps", initial: "C(32; 1, 7)", keyboard: "text" };
const ENDS: Field[] = [
  { name: "from", label: "From", initial: "0" },
  { name: "to", label: "To", initial: "19" },
];

/** A longer route is told by its steps, not by its nodes. */
const MOST_LISTED_NODES = 16;

function isSwitchedOn(text = ""): boolean {
  return !["", "0", "false", "no", "off"].includes(text.trim().toLowerCase());
}

function verdict({ from, to, route }: Trip, isDrawn: boolean): string {
  if (from === null && isDrawn) return "For a route, click the node where it starts, or fill in From and To.";
  if (from === null) return "For a route, fill in From and To.";
  if (to === null) return isDrawn ? "Now click the node where the route ends, or fill in To." : "Now fill in To.";
  if (!route) return `No route leads from ${from} to ${to}: they lie in separate parts of the network.`;
  if (route.hops === "0") return `From ${from} to ${to} takes no hop.`;

  const legs: string[] = [];
  route.counts.forEach((hops, index) => {
    if (hops !== "0") legs.push(`${hops} × ${route.steps[index]}`);
  });
  const way = route.path && route.path.length <= MOST_LISTED_NODES ? route.path.join(" → ") : legs.join(", ");
  return `From ${from} to ${to} in ${count(route.hops, "hop")}: ${way}.`;
}

function NetworkFigures({ figures }: { figures: Network["figures"] }) {
  const least = figures.bisection_at_least;
  const most = figures.bisection_at_most;
  const afterFailure = (diameter?: string | null) => figures.diameter && (diameter === null ? "may split" : diameter);
  return (
    <Figures
      figures={{
        Degree: figures.degree,
        Diameter: figures.diameter ?? "disconnected",
        "Its lower bound": figures.lower_bound,
        "Mean distance": figures.mean_distance,
        "Routes on the busiest link": figures.link_load,
        Bisection: least === most ? most : `${least} to ${most}`,
        "Diameter after a link fails": afterFailure(figures.diameter_after_link_failure),
        "Diameter after a node fails": afterFailure(figures.diameter_after_node_failure),
        "Longest step, renumbered": figures.longest_step,
        "Spectral gap": figures.spectral_gap,
      }}
    />
  );
}

export function Networks() {
  const given = address.value.fields;
  const isDirected = isSwitchedOn(given.directed);
  const spelling = { ...valuesOf([GRAPH], given), directed: isDirected ? "1" : "" };
  const measured = useAsked<Network>(answerEngine, "network", spelling);
  const routed = useAsked<Trip>(gameEngine, "route", { ...spelling, ...valuesOf(ENDS, given) });

  const network = measured.answer;
  const currentNetwork = measured.isBehind ? undefined : network;
  const isSameNetwork = Object.keys(spelling).every((name) => routed.fields[name] === measured.fields[name]);
  const trip = isSameNetwork ? routed.answer : undefined;
  const refusal = measured.refusal ?? routed.refusal;
  const values = shownValues([GRAPH, ...ENDS], given, routed.notes);
  const resume = () => {
    measured.resume?.();
    routed.resume?.();
  };
  // The first click chooses the start, the second the end, and the third another start.
  const choose = (node: number) => {
    const ends = trip && !routed.isBehind ? trip : valuesOf(ENDS, address.value.fields);
    if (ends.from && !ends.to) move({ from: ends.from, to: String(node) });
    else if (!ends.from && ends.to) move({ from: String(node), to: ends.to });
    else move({ from: String(node), to: "" });
  };
  const typeGraph = (_: string, graph: string) => typeIn("graph", { graph, from: "", to: "" });
  const typeEnd = (name: string, text: string) => typeIn(name, { [name]: text });
  return (
    <section id="networks">
      <h1 tabIndex={-1}>Networks</h1>
      <p class="lead">
        Join every node of a ring to those a few fixed steps away, as the watch's buttons join its minutes. Good steps
        keep all routes short.
      </p>
      <form aria-label="The network" onSubmit={stay}>
        <Inputs messages="messages" fields={[GRAPH]} values={values} refusal={refusal} onInput={typeGraph} />
        <Inputs messages="messages" fields={ENDS} values={values} refusal={refusal} onInput={typeEnd} />
        <label class="tick">
          <input type="checkbox" name="directed" checked={isDirected} onChange={() => move({ directed: isDirected ? "" : "1" })} />
          One-way links
        </label>
      </form>
      <Messages id="messages" subjects={[GRAPH, ...ENDS]} refusal={refusal} notes={routed.notes} />
      {(measured.resume || routed.resume) && <Stopped resume={resume} />}
      {network && (
        <div class={network.links ? "board pair centred" : "board"} aria-busy={measured.isBehind || routed.isBehind}>
          {network.links && <Drawing network={network} links={network.links} trip={trip} choose={choose} />}
          <div>
            <h2>
              {network.signature}
              {network.figures.directed && ", one-way"}
            </h2>
            <Verdict>{trip && verdict(trip, network.links !== null)}</Verdict>
            <NetworkFigures figures={network.figures} />
          </div>
        </div>
      )}
      <div class="pair">
        <Search isDirected={isDirected} />
        <Export spelling={spelling} network={currentNetwork} />
      </div>
      <Place spelling={spelling} network={currentNetwork} />
      <div class="reasons">{network && <Why reason={network.reason} isWide />}</div>
    </section>
  );
}
