// Places on a circle, clockwise from the top. Rounding here only places ink.
import { svg, type Child } from "./dom";

const RADIUS = 168;

export class Ring {
  readonly dotRadius: number;

  constructor(readonly n: number) {
    this.dotRadius = Math.min(10, Math.max(3, 370 / n));
  }

  at(place: number, radius = RADIUS): [number, number] {
    const angle = (2 * Math.PI * place) / this.n;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  }

  dot(place: number, style: string, radius = this.dotRadius, click?: () => void): SVGElement {
    const [cx, cy] = this.at(place);
    return svg("circle", { cx, cy, r: radius, class: style, click, "data-place": place });
  }

  /** It bows inwards, so that a short one shows too. */
  chord(from: number, to: number, style: string): SVGElement {
    const ahead = (to - from + this.n) % this.n;
    const span = 2 * ahead > this.n ? ahead - this.n : ahead;
    const pull = this.at(from + span / 2, RADIUS * Math.max(0, 1 - 1.3 * Math.abs(span / this.n) ** 0.6));
    return svg("path", { d: `M${this.at(from)} Q${pull} ${this.at(to)}`, class: style });
  }

  places(): number[] {
    return [...Array(this.n).keys()];
  }

  numbers(): SVGElement[] {
    const every = this.n <= 36 ? 1 : this.n <= 80 ? 5 : 10;
    const label = (place: number) => {
      const [x, y] = this.at(place, RADIUS + 26);
      return svg("text", { x, y }, String(place));
    };
    return this.places().filter((place) => place % every === 0 && place + every / 2 < this.n).map(label);
  }

  draw(style: string, description: string, ...marks: Child[]): SVGElement {
    const frame = { class: `ring ${style}`, viewBox: "-208 -208 416 416", role: "img", "aria-label": description };
    return svg("svg", frame, svg("circle", { r: RADIUS, class: "rim" }), ...marks);
  }
}
