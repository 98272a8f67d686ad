// The search and the export, which run only when they are asked for.
import { button, find, html, redraw } from "./dom";
import { Engine, type Fields } from "./engine";
import { complain, read } from "./forms";

interface Found {
  signature: string;
  figures: Record<"diameter" | "mean_distance" | "diameter_bound", string> & { proven: boolean; directed: boolean };
}

function onSubmit(form: HTMLElement, work: () => Promise<void>): void {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    complain(form);
    void work();
  });
}

/** `current` gives the fields of the view of networks, and `go` changes them. */
export function startTools(current: () => Fields, go: (changes: Fields) => void): void {
  const [search, searcher] = [find("#search"), new Engine("Searching")];
  const show = ({ signature, figures }: Found) => {
    const claim = figures.proven ? "It is proven optimal." : `It is the best found, and unproven: the diameter's lower bound is ${figures.diameter_bound}.`;
    const open = () => {
      go({ graph: signature, directed: figures.directed ? "1" : "", from: "", to: "" });
      find("#networks h1").scrollIntoView();
    };
    const text = `${signature} has diameter ${figures.diameter} and mean distance ${figures.mean_distance}. ${claim}`;
    redraw(find(".found"), html("p", {}, text), button("open", "Show this network", open));
  };
  onSubmit(search, async () => {
    redraw(find(".found"));
    const reply = await searcher.ask("search", { ...read(search), directed: current().directed }, show);
    if (reply && "answer" in reply) show(reply.answer);
    if (reply && "error" in reply) complain(search, reply);
  });

  const [form, exporter] = [find("#export"), new Engine("Exporting")];
  onSubmit(form, async () => {
    const ending = find<HTMLSelectElement>("select", form).selectedOptions[0].dataset.ending;
    const reply = await exporter.ask<string>("export", { ...current(), ...read(form) });
    if (reply && "error" in reply) complain(form, reply);
    if (!reply || !("answer" in reply)) return;
    const href = URL.createObjectURL(new Blob([reply.answer]));
    html("a", { href, download: `circulant.${ending}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}
