// The network on a grid of tiles.
import { useEffect, useState } from "preact/hooks";
import type { Fields } from "../address";
import { Engine, type Reply } from "../engine";
import { Inputs, Messages, type Field } from "../form";
import { Figures } from "../parts";
import { Why, type Reason } from "../reason";
import type { Network } from "./types";

interface Floorplan {
  figures: {
    longest_wire: string;
    longest_wire_at_least: string;
    total_wire: string;
    compare: { topology: string; diameter: string; longest_wire: string; total_wire: string }[];
  };
  reason: Reason;
}

const engine = new Engine("Placing");

/** The squarest grid with room for `n` nodes. It is only an offer, so rounding does no harm. */
function squareGrid(n: number): string {
  const rows = Math.floor(Math.sqrt(n));
  return `${rows}x${Math.ceil(n / rows)}`;
}

function Result({ plan: { figures, reason } }: { plan: Floorplan }) {
  return (
    <div class="found">
      <Figures
        figures={{
          "Longest wire": figures.longest_wire,
          "Its lower bound": figures.longest_wire_at_least,
          "Total wire": figures.total_wire,
        }}
      />
      {figures.compare.map(({ topology, diameter, longest_wire, total_wire }) => (
        <p class="quiet">
          The {topology} on this grid has a longest wire of {longest_wire}, a total of {total_wire}, and diameter {diameter}.
        </p>
      ))}
      <Why reason={reason} isWide />
    </div>
  );
}

/** `network` is what the `spelling` gives, once that is known. */
export function Place({ spelling, network }: { spelling: Fields; network?: Network }) {
  const [grid, setGrid] = useState("");
  const offered = network ? squareGrid(Number(network.figures.n)) : "";
  const field: Field = { name: "grid", label: "Rows x columns", initial: "", placeholder: offered, keyboard: "text" };
  // A placement is shown only while its network and its grid stand.
  const cause = JSON.stringify([spelling, grid]);
  const [latest, setLatest] = useState<{ reply: Reply<Floorplan>; cause: string }>();
  useEffect(() => () => engine.cancel(), [cause]);

  const submit = async (event: Event) => {
    event.preventDefault();
    if (!network) return;
    const reply = await engine.ask<Floorplan>("place", { ...spelling, grid: grid.trim() || offered });
    if (reply) setLatest({ reply, cause });
  };
  const reply = latest?.cause === cause ? latest.reply : undefined;
  const refusal = reply && "error" in reply ? reply : undefined;
  return (
    <form id="place" class="panel" aria-labelledby="place-title" onSubmit={submit}>
      <h2 id="place-title">Put it on a die</h2>
      <Inputs messages="place-messages" fields={[field]} values={{ grid }} refusal={refusal} onInput={(_, text) => setGrid(text)} />
      <button aria-disabled={!network}>Place</button>
      <Messages id="place-messages" subjects={[field]} refusal={refusal} />
      {reply && "answer" in reply && <Result plan={reply.answer} />}
    </form>
  );
}
