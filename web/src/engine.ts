// Asks the library in a worker. Work is stopped by ending the worker.
import { signal } from "@preact/signals";
import type { Fields } from "./address";

/** The worker's script, put in by the build. */
declare const WORKER: string;

/** Why there is no answer. The field is empty if no single one is at fault. */
export interface Refusal {
  error: string;
  field: string;
}

/** `notes` say, by field, what was set aside. */
export type Reply<Answer> = { answer: Answer; notes: Fields } | Refusal | { stopped: true };

type Message<Answer> = { share: number } | { interim: Answer } | { reply: Reply<Answer> };

/** Work that has taken long enough to show its progress. */
export interface SlowWork {
  label: string;
  /** The share that is done, once the library has told it. */
  share?: number;
  stop: () => void;
}

/** Work is slow after this long. Sooner, its panel would flash; later, the page would seem dead. */
export const PATIENCE_MS = 250;

export const slowWork = signal<ReadonlyMap<Engine, SlowWork>>(new Map());

async function compile(): Promise<WebAssembly.Module> {
  const base64 = document.getElementById("wasm")?.textContent ?? "";
  const packed = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/** The library, or null if this browser cannot run it. */
export const library = compile().catch(() => null);

const workerSource = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

/** One question at a time: a new one takes the place of the last. */
export class Engine {
  private worker?: Worker;
  private latestTicket = 0;
  private running?: Promise<unknown>;

  constructor(private readonly label: string) {}

  /** Drops the present question. Quick work is left to finish, since a new worker costs more. */
  cancel(): void {
    this.latestTicket++;
    slowWork.peek().get(this)?.stop();
  }

  /** Gives null if the question was dropped. `onInterim` gets answers that a better one may follow. */
  async ask<Answer>(
    question: string,
    fields: Fields,
    onInterim?: (answer: Answer) => void,
  ): Promise<Reply<Answer> | null> {
    this.cancel();
    const ticket = this.latestTicket;
    await this.running;
    const module = await library;
    if (!module || ticket !== this.latestTicket) return null;
    const running = this.run({ module, question, fields }, ticket, onInterim);
    this.running = running;
    const reply = await running;
    return ticket === this.latestTicket ? reply : null;
  }

  private show(work?: SlowWork): void {
    const all = new Map(slowWork.peek());
    if (work) all.set(this, work);
    else all.delete(this);
    slowWork.value = all;
  }

  private run<Answer>(request: object, ticket: number, onInterim?: (answer: Answer) => void): Promise<Reply<Answer>> {
    const worker = (this.worker ??= new Worker(workerSource));
    return new Promise((resolve) => {
      const finish = (reply: Reply<Answer>) => {
        clearTimeout(patience);
        this.show(undefined);
        resolve(reply);
      };
      const abandon = (reply: Reply<Answer>) => {
        worker.onmessage = null;
        worker.terminate();
        this.worker = undefined;
        finish(reply);
      };
      const work = { label: this.label, stop: () => abandon({ stopped: true }) };
      const patience = setTimeout(() => (ticket === this.latestTicket ? this.show(work) : work.stop()), PATIENCE_MS);

      worker.onerror = () => abandon({ error: "the browser could not finish this; it may be out of memory", field: "" });
      worker.onmessage = ({ data }: MessageEvent<Message<Answer>>) => {
        if ("reply" in data) finish(data.reply);
        else if ("interim" in data && ticket === this.latestTicket) onInterim?.(data.interim);
        else if ("share" in data && slowWork.peek().has(this)) this.show({ ...work, share: data.share });
      };
      worker.postMessage(request);
    });
  }
}
