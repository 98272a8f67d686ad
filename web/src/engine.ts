// Asks the library in a worker. Work is stopped by ending the worker.
import { button, find, html } from "./dom";

/** The worker's script, put in by the build. */
declare const WORKER: string;

export type Fields = Record<string, string>;
export type Reply<Answer> = { answer: Answer } | { error: string; field: string } | { stopped: true };
type Message<Answer> = { share: number } | { interim: Answer } | { reply: Reply<Answer> };

/** Work that takes longer than this shows its progress, and is ended if another question comes. */
const PATIENCE_MS = 250;

const source = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

const compiled = (async () => {
  const packed = Uint8Array.from(atob(find("#wasm").textContent ?? ""), (letter) => letter.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
})();

/** One question at a time: a new one takes the place of the last. */
export class Engine {
  private worker?: Worker;
  private latest = 0;
  private running: Promise<unknown> = compiled;
  private stopIfSlow = () => {};

  constructor(private readonly label: string) {}

  /** `null` if a later question has taken its place. */
  async ask<Answer>(question: string, fields: Fields, interim?: (answer: Answer) => void): Promise<Reply<Answer> | null> {
    const own = ++this.latest;
    this.stopIfSlow();
    await this.running;
    const module = await compiled;
    if (own !== this.latest) return null;
    const running = this.run({ module, question, fields }, own, interim);
    this.running = running;
    const reply = await running;
    return own === this.latest ? reply : null;
  }

  private run<Answer>(message: object, own: number, interim?: (answer: Answer) => void): Promise<Reply<Answer>> {
    const worker = (this.worker ??= new Worker(source));
    return new Promise((resolve) => {
      const end = (reply: Reply<Answer>, isSpent = false) => {
        clearTimeout(timer);
        panel.remove();
        this.stopIfSlow = () => {};
        if (isSpent) {
          worker.terminate();
          this.worker = undefined;
        }
        resolve(reply);
      };
      const stop = () => end({ stopped: true }, true);
      const bar = html("progress", { "aria-label": this.label });
      const panel = html("div", {}, this.label, bar, button("stop", "Stop", stop));
      const timer = setTimeout(() => {
        if (own !== this.latest) return stop();
        find("#work").append(panel);
        this.stopIfSlow = stop;
      }, PATIENCE_MS);
      worker.onerror = () => end({ error: "the browser could not finish this; it may be out of memory", field: "" }, true);
      worker.onmessage = ({ data }: MessageEvent<Message<Answer>>) => {
        if ("share" in data) bar.setAttribute("value", String(data.share));
        else if ("interim" in data) interim?.(data.interim);
        else end(data.reply);
      };
      worker.postMessage(message);
    });
  }
}
