// The network as a file to download.
import { useState } from "preact/hooks";
import type { Fields } from "../address";
import { Engine, type Refusal } from "../engine";
import { Messages } from "../form";
import type { Network } from "./types";

const FORMATS = [
  { name: "graphml", label: "GraphML", ending: ".graphml" },
  { name: "edges", label: "Edge list", ending: "-edges.txt" },
  { name: "dot", label: "Graphviz", ending: ".dot" },
  { name: "cables", label: "Cables, CSV", ending: "-cables.csv" },
  { name: "routes", label: "Balanced routes, CSV", ending: "-routes.csv" },
  { name: "verilog", label: "Balanced routes, Verilog", ending: "-routes.v" },
  { name: "booksim", label: "BookSim network", ending: ".anynet" },
  { name: "booksim-routing", label: "BookSim routing", ending: "-routing.cpp" },
  { name: "booksim-config", label: "BookSim configuration", ending: ".cfg" },
];

/** A file's name lists at most so many steps, which keeps it within every system's limit. */
const MOST_NAMED_STEPS = 16;

/** The browser needs the text until it has saved it, and does not say when that is. */
const KEEP_DOWNLOAD_MS = 60_000;

const engine = new Engine("Exporting");

function fileName({ figures }: Network, ending: string): string {
  const numbers = [figures.n, ...figures.steps.slice(0, MOST_NAMED_STEPS)];
  return `circulant-${numbers.join("-")}${figures.directed ? "-directed" : ""}${ending}`;
}

function download(text: string, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_DOWNLOAD_MS);
}

/** `network` is what the `spelling` gives, once that is known. */
export function Export({ spelling, network }: { spelling: Fields; network?: Network }) {
  const [format, setFormat] = useState(FORMATS[0]);
  const fields = { ...spelling, format: format.name };
  // A refusal is shown only while its cause stands.
  const cause = JSON.stringify(fields);
  const [refused, setRefused] = useState<{ refusal: Refusal; cause: string }>();

  const submit = async (event: Event) => {
    event.preventDefault();
    if (!network) return;
    setRefused(undefined);
    const reply = await engine.ask<string>("export", fields);
    if (reply && "answer" in reply) download(reply.answer, fileName(network, format.ending));
    if (reply && "error" in reply) setRefused({ refusal: reply, cause });
  };
  return (
    <form id="export" class="panel" aria-labelledby="export-title" onSubmit={submit}>
      <h2 id="export-title">Take this network with you</h2>
      <label class="wide">
        Format
        <select
          name="format"
          value={format.name}
          aria-describedby="export-messages"
          onChange={(event) => setFormat(FORMATS[event.currentTarget.selectedIndex])}
        >
          {FORMATS.map(({ name, label }) => <option value={name}>{label}</option>)}
        </select>
      </label>
      <button aria-disabled={!network}>Download</button>
      {network && <p class="found quiet">It saves {network.signature}.</p>}
      <Messages id="export-messages" subjects={[]} refusal={refused?.cause === cause ? refused.refusal : undefined} />
    </form>
  );
}
