// Places on a circle, clockwise from the top. Rounding here only places ink.
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

export const RADIUS = 168;
export const CIRCUMFERENCE = 2 * Math.PI * RADIUS;

/** The numbers stand on a circle of this radius, and the picture reaches a little further. */
const NUMBERS_RADIUS = 192;
const REACH = 208;

export interface Point {
  x: number;
  y: number;
}

export function pointOf(place: number, n: number, radius = RADIUS): Point {
  const angle = (2 * Math.PI * place) / n;
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

export function placesOf(n: number): number[] {
  return [...Array(n).keys()];
}

/** The radius of a dot that leaves a gap to its neighbours, within what looks like a dot. */
export function dotRadius(n: number): number {
  return Math.min(10, Math.max(3, (0.35 * CIRCUMFERENCE) / n));
}

interface DotProps {
  place: number;
  n: number;
  radius: number;
  kind: string;
  onClick?: () => void;
}

export function Dot({ place, n, radius, kind, onClick }: DotProps) {
  const { x, y } = pointOf(place, n);
  return <circle cx={x} cy={y} r={radius} class={kind} data-place={place} onClick={onClick} />;
}

function midway(first: Point, second: Point): Point {
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 };
}

/** A line between two places. It bows inwards, so that a short one shows too. */
export function Chord({ from, to, n, kind }: { from: number; to: number; n: number; kind: string }) {
  const ahead = (to - from + n) % n;
  const span = 2 * ahead > n ? ahead - n : ahead;
  // The two numbers were chosen by eye: a step of 1 clears the dots, and a long one is nearly straight.
  const pull = pointOf(from + span / 2, n, RADIUS * Math.max(0, 1 - 1.3 * Math.abs(span / n) ** 0.6));
  const start = pointOf(from, n);
  const end = pointOf(to, n);
  // The curve is drawn in two halves, since an arrowhead needs a joint to stand on.
  const firstPull = midway(start, pull);
  const joint = midway(firstPull, midway(pull, end));
  const path = `M${start.x},${start.y} Q${firstPull.x},${firstPull.y} ${joint.x},${joint.y} T${end.x},${end.y}`;
  return <path d={path} class={kind} pathLength={1} />;
}

/** The most numbers that stand round a ring without touching. */
const MOST_NUMBERS = 36;

/** The numbers of the places, or of every 5th or 10th. The top place is numbered `top`: 0, or n. */
export function Numbers({ n, top = 0 }: { n: number; top?: number }) {
  let every = 1;
  if (n > MOST_NUMBERS) every = n <= 2 * MOST_NUMBERS ? 5 : 10;
  const numbered = placesOf(n).filter((place) => place % every === 0 && place + every / 2 < n);
  return (
    <>
      {numbered.map((place) => (
        <text key={place} {...pointOf(place, n, NUMBERS_RADIUS)}>
          {place || top}
        </text>
      ))}
    </>
  );
}

interface HandProps {
  place: number;
  n: number;
  /** How many moves were made. The hand turns clockwise when that rises, and back when it falls. */
  moves: number;
  children: ComponentChildren;
}

/** Turns its children, which are drawn for the top place, to another place. */
export function Hand({ place, n, moves, children }: HandProps) {
  const last = useRef({ laps: 0, share: place / n, moves });
  const share = place / n;
  let { laps } = last.current;
  if (moves > last.current.moves && share < last.current.share) laps++;
  if (moves < last.current.moves && share > last.current.share) laps--;
  last.current = { laps, share, moves };
  return (
    <g class="hand" style={{ transform: `rotate(${laps + share}turn)` }}>
      {children}
    </g>
  );
}

/** A large number in the middle of the ring, with a caption below it. */
export function Reading({ value, caption }: { value: string; caption: string }) {
  // A digit is about 0.6 of the font's size wide, and the middle has room for 200 units.
  const size = (text: string, greatest: number) => `${Math.min(greatest, 200 / (0.6 * text.length))}px`;
  return (
    <>
      <text y={-10} class="reading" style={{ fontSize: size(value, 68) }}>
        {value}
      </text>
      <text y={42} style={{ fontSize: size(caption, 20) }}>
        {caption}
      </text>
    </>
  );
}

export function Ring({ description, children }: { description: string; children: ComponentChildren }) {
  return (
    <svg class="ring" viewBox={`${-REACH} ${-REACH} ${2 * REACH} ${2 * REACH}`} role="img" aria-label={description}>
      <circle r={RADIUS} class="rim" />
      {children}
    </svg>
  );
}
