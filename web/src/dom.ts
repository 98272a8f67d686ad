// Building elements. Children that are strings stay text.

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined | (() => void)>;

function fill<Own extends Element>(element: Own, attributes: Attributes, children: Child[]): Own {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export const html = (tag: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function find<Own extends Element = HTMLElement>(selector: string, root: ParentNode = document): Own {
  const element = root.querySelector<Own>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

/** One with no action stays in place, so that the keyboard's focus does too. */
export const button = (key: string, label: string, click: (() => void) | false, style?: string): HTMLElement =>
  html("button", { type: "button", "data-key": key, class: style, click, "aria-disabled": !click }, label);

export const count = (number: string | number, noun: string): string =>
  `${number} ${noun}${String(number) === "1" ? "" : /[sx]$/.test(noun) ? "es" : "s"}`;

export function figures(entries: [string, string | null | undefined][]): HTMLElement {
  const entry = ([name, value]: (typeof entries)[number]) =>
    value && html("div", { class: value.length > 9 && "long" }, html("dt", {}, name), html("dd", {}, value));
  return html("dl", { class: "figures" }, ...entries.map(entry));
}

/** Replaces the children, and gives the focus back to the new element with the same key. */
export function redraw(parent: HTMLElement, ...children: Node[]): void {
  const had = parent.contains(document.activeElement);
  const key = document.activeElement?.getAttribute("data-key");
  parent.replaceChildren(...children);
  if (!had) return;
  const next = parent.querySelector<HTMLElement>(`[data-key="${key}"]`) ?? parent.querySelector("button");
  next?.focus({ preventScroll: true });
}
