// Runs the library, away from the page's thread.
import { ask, initSync } from "../generated/ringstep_wasm.js";

/** Progress is reported at most this often. More would only keep the page busy. */
const REPORT_EVERY_MS = 50;

let lastReport = 0;
let isWarm = false;

Object.assign(globalThis, {
  ringstep: {
    progress(share: number): void {
      if (performance.now() - lastReport < REPORT_EVERY_MS) return;
      lastReport = performance.now();
      postMessage({ share });
    },
    interim(answer: string): void {
      postMessage({ interim: JSON.parse(answer) });
    },
  },
});

onmessage = ({ data }: MessageEvent<{ module: WebAssembly.Module; question: string; fields: object }>) => {
  initSync({ module: data.module });
  postMessage({ reply: JSON.parse(ask(data.question, JSON.stringify(data.fields))) });
  // Browsers compile a function at its first call, and a network's figures call the most.
  if (!isWarm) ask("network", JSON.stringify({ graph: "24 1 5" }));
  isWarm = true;
};
