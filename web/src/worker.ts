// Runs the library, away from the page's thread.
import { ask, initSync } from "../generated/ringstep_wasm.js";

let lastReport = 0;
let isWarm = false;

Object.assign(globalThis, {
  ringstep: {
    progress(share: number): void {
      if (performance.now() - lastReport < 50) return;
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
  // Browsers compile a function at its first call, and the view of networks calls the most.
  if (!isWarm) ask("networks", JSON.stringify({ graph: "24 1 5", from: "0", to: "9" }));
  isWarm = true;
};
