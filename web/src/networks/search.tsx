// The search for the best steps. Its state is outside the view, so it goes on while another is shown.
import { signal } from "@preact/signals";
import { move } from "../address";
import { Engine, type Refusal } from "../engine";
import { Inputs, Messages, valuesOf, type Field } from "../form";
import { Button } from "../parts";

interface Found {
  signature: string;
  figures: { diameter: string; mean_distance: string; diameter_bound: string; proven: boolean; directed: boolean };
}

const FIELDS: Field[] = [
  { name: "n", label: "Nodes", initial: "100" },
  { name: "degree", label: "Degree", initial: "6" },
  { name: "seconds", label: "Seconds", initial: "10", keyboard: "decimal" },
];

const engine = new Engine("Searching");
const values = signal(valuesOf(FIELDS, {}));
const found = signal<Found | undefined>(undefined);
const isStopped = signal(false);
const refusal = signal<Refusal | undefined>(undefined);

async function search(isDirected: boolean): Promise<void> {
  found.value = undefined;
  isStopped.value = false;
  refusal.value = undefined;
  const fields = { ...values.value, directed: isDirected ? "1" : "" };
  const reply = await engine.ask<Found>("search", fields, (best) => (found.value = best));
  if (reply && "answer" in reply) found.value = reply.answer;
  if (reply && "stopped" in reply) isStopped.value = true;
  if (reply && "error" in reply) refusal.value = reply;
}

function summary({ signature, figures }: Found): string {
  const links = figures.directed ? " with one-way links" : "";
  const claim = figures.proven
    ? "It is proven optimal."
    : `It is the best found, and unproven: the diameter's lower bound is ${figures.diameter_bound}.`;
  return `${signature} has diameter ${figures.diameter} and mean distance ${figures.mean_distance}${links}. ${claim}`;
}

function show({ signature, figures }: Found): void {
  move({ graph: signature, directed: figures.directed ? "1" : "", from: "", to: "" });
  document.querySelector("h1")?.focus();
}

export function Search({ isDirected }: { isDirected: boolean }) {
  const best = found.value;
  const submit = (event: Event) => {
    event.preventDefault();
    void search(isDirected);
  };
  const edit = (name: string, text: string) => {
    values.value = { ...values.value, [name]: text };
    refusal.value = undefined;
  };
  return (
    <form id="search" class="panel" aria-labelledby="search-title" onSubmit={submit}>
      <h2 id="search-title">Find the best {isDirected && "one-way "}steps</h2>
      <Inputs messages="search-messages" fields={FIELDS} values={values.value} refusal={refusal.value} onInput={edit} />
      <button>Search</button>
      <Messages id="search-messages" subjects={FIELDS} refusal={refusal.value} />
      {/* The button stands above the text, whose length changes while the search runs. */}
      <div class="found">
        {best && <Button action={() => show(best)}>Show this network</Button>}
        <p role="status">{best && summary(best)} {isStopped.value && "The search was stopped."}</p>
      </div>
    </form>
  );
}
