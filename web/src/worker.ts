// Runs the library, away from the page's thread.
import { ask, initSync } from "../generated/ringstep_wasm.js";

let lastReport = 0;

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
};
