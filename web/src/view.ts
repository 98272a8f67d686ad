// What a view is, and the library's reasons that stand below each.
import { html } from "./dom";
import type { Fields } from "./engine";

export interface Reasons {
  blocks: (string | { headings: string[]; rows: string[][] })[];
  picture: string;
}

export interface View<Answer extends { why: Reasons }> {
  /** The moves of a game at its start. A change in the form puts them back. */
  moves: Fields;
  /** The heading of the reasons, and whether they would give the game away. */
  reasons: { title: string; isSpoiler: boolean };
  /** The board. Its `.verdict` is also spoken. `go` makes a move. */
  draw(answer: Answer, fields: Fields, go: (changes: Fields) => void): Node;
}

export function drawReasons({ blocks, picture }: Reasons): Node[] {
  const parsed = new DOMParser().parseFromString(`${picture.split("</desc>")[0]}</desc></svg>`, "image/svg+xml");
  const alt = ["title", "desc"].map((tag) => parsed.querySelector(tag)?.textContent?.trim()).join(". ");
  const image = html("img", { alt, src: `data:image/svg+xml,${encodeURIComponent(picture)}` });
  const cells = (tag: string, texts: string[]) => html("tr", {}, ...texts.map((text) => html(tag, {}, text)));
  const block = (own: (typeof blocks)[number]) =>
    typeof own === "string"
      ? html("p", {}, own)
      : html(
          "div",
          { class: "table", tabindex: 0, role: "group", "aria-label": `Table of ${own.headings.join(", ")}` },
          html("table", {}, cells("th", own.headings), ...own.rows.map((row) => cells("td", row))),
        );
  return [html("figure", { tabindex: 0 }, image), ...blocks.map(block)];
}
