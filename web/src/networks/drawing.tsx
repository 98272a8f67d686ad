// A small network as a ring to click on.
import { useMemo } from "preact/hooks";
import { Chord, CIRCUMFERENCE, Dot, dotRadius, Numbers, placesOf, Ring } from "../ring";
import type { Network, Trip } from "./types";

/** A click counts for a node within this distance, or within half the way to the next node. */
const GREATEST_REACH = 20;

function Arrowhead({ id, size }: { id: string; size: number }) {
  return (
    <marker id={id} viewBox="-1 -1 2 2" markerUnits="userSpaceOnUse" markerWidth={size} markerHeight={size} orient="auto">
      <path d="M-1,-0.7 L1,0 L-1,0.7 Z" />
    </marker>
  );
}

interface DrawingProps {
  network: Network;
  links: [number, number][];
  trip?: Trip;
  choose: (node: number) => void;
}

export function Drawing({ network, links, trip, choose }: DrawingProps) {
  const n = Number(network.figures.n);
  const path = trip?.route?.path?.map(Number) ?? [];
  const kindOf = (node: number) => {
    if (String(node) === trip?.from) return "dot start";
    if (String(node) === trip?.to) return "dot end";
    return path.includes(node) ? "dot on" : "dot";
  };
  const chords = useMemo(() => links.map(([from, to]) => <Chord from={from} to={to} n={n} kind="link" />), [links]);
  const reach = Math.min(GREATEST_REACH, CIRCUMFERENCE / n / 2);
  const kindOfLinks = network.figures.directed ? "one-way links" : "links";
  return (
    <Ring description={`The nodes and ${kindOfLinks} of ${network.signature}`}>
      <Arrowhead id="link-head" size={0.4 * dotRadius(n) + 4} />
      <Arrowhead id="route-head" size={12} />
      <g class={network.figures.directed ? "one-way" : undefined}>
        <g>{chords}</g>
        {path.slice(1).map((to, index) => <Chord from={path[index]} to={to} n={n} kind="route" />)}
      </g>
      <g>{placesOf(n).map((node) => <Dot place={node} n={n} radius={dotRadius(n)} kind={kindOf(node)} />)}</g>
      <Numbers n={n} />
      <g>{placesOf(n).map((node) => <Dot place={node} n={n} radius={reach} kind="reach" onClick={() => choose(node)} />)}</g>
    </Ring>
  );
}
