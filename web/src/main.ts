// The address holds the view and its fields, as `#watch?n=47&k=11`. Everything is drawn from it.
import { balling } from "./balling";
import { cards } from "./cards";
import { find, html, redraw } from "./dom";
import { Engine, type Fields } from "./engine";
import { complain, prepare, read, write } from "./forms";
import { networks } from "./networks";
import { startTools } from "./tools";
import { drawReasons, type Reasons, type View } from "./view";
import { watch } from "./watch";

const engine = new Engine("Working");

class Section {
  readonly element: HTMLElement;
  /** The present fields. It stays one object, so that a board that is drawn sees later moves. */
  readonly fields: Fields;
  private readonly form: HTMLElement;
  private readonly defaults: Fields;
  private readonly reasons = html("div");
  private shownReasons = "";
  /** The field whose typing made the present entry of the history. */
  private typedIn?: EventTarget | null;

  constructor(readonly name: string, private readonly view: View<{ why: Reasons }>) {
    this.element = find(`#${name}`);
    this.form = find("form", this.element);
    this.defaults = { ...read(this.form), ...view.moves };
    this.fields = { ...this.defaults };
    const { title, isSpoiler } = view.reasons;
    find(".reasons", this.element).append(html("details", { open: !isSpoiler }, html("summary", {}, title), this.reasons));
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("input", ({ target }) => {
      // A route's ends may not be nodes of another network.
      const ends: Fields = (target as HTMLInputElement).name === "graph" ? { from: "", to: "" } : {};
      this.go({ ...read(this.form), ...view.moves, ...ends }, target);
    });
  }

  go = (changes: Fields, typedIn?: EventTarget | null): void => {
    const address = `#${this.name}?${new URLSearchParams({ ...this.fields, ...changes })}`;
    history[typedIn && typedIn === this.typedIn ? "replaceState" : "pushState"](null, "", address);
    show();
    this.typedIn = typedIn;
  };

  async show(query: URLSearchParams): Promise<void> {
    for (const [name, value] of Object.entries(this.defaults)) this.fields[name] = query.get(name) ?? value;
    this.typedIn = undefined;
    write(this.form, this.fields);
    const board = find(".board", this.element);
    board.ariaBusy = "true";
    const reply = await engine.ask<{ why: Reasons }>(this.name, { ...this.fields });
    if (!reply) return;
    board.ariaBusy = "false";
    complain(this.form, "stopped" in reply ? { error: "stopped; change a field to go on", field: "" } : "error" in reply ? reply : undefined);
    const isStale = !("answer" in reply);
    this.element.classList.toggle("stale", isStale);
    board.inert = find(".reasons", this.element).inert = isStale;
    if (!("answer" in reply)) return;
    redraw(board, this.view.draw(reply.answer, this.fields, this.go));
    find("#spoken").textContent = board.querySelector(".verdict")?.textContent ?? "";
    const reasons = JSON.stringify(reply.answer.why);
    if (reasons === this.shownReasons) return;
    this.shownReasons = reasons;
    // A large picture takes a while to lay out, so the board gets a frame of its own first.
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    if (reasons === this.shownReasons) this.reasons.replaceChildren(...drawReasons(reply.answer.why));
  }
}

prepare();
const sections = Object.entries({ watch, balling, cards, networks }).map(([name, view]) => new Section(name, view));

function show(): void {
  const [name, query] = location.hash.slice(1).split("?");
  const own = sections.find((section) => section.name === name) ?? sections[0];
  const hasMoved = own.element.hidden && sections.some((section) => !section.element.hidden);
  for (const section of sections) {
    section.element.hidden = section !== own;
    find(`nav a[href^="#${section.name}"]`).ariaCurrent = section === own ? "page" : null;
  }
  // Coming back to a view by its link finds it as it was left.
  if (query) find(`nav a[href^="#${own.name}"]`).setAttribute("href", `#${own.name}?${query}`);
  const heading = find("h1", own.element);
  document.title = `${heading.textContent} · ringstep`;
  if (hasMoved) heading.focus({ preventScroll: true });
  void own.show(new URLSearchParams(query));
}

const last = sections[sections.length - 1];
startTools(() => last.fields, last.go);
addEventListener("popstate", show);
show();
