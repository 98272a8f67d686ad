// Joins the template, the style, the scripts and the WebAssembly into one file.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const bundled = (entry, define = {}) =>
  buildSync({ entryPoints: [entry], bundle: true, minify: true, write: false, target: "es2022", define })
    .outputFiles[0].text;

const wasm = gzipSync(readFileSync("generated/ringstep_wasm_bg.wasm"), { level: 9 }).toString("base64");
const script = bundled("src/main.tsx", { WORKER: JSON.stringify(bundled("src/worker.ts")) });
const parts = { STYLE: bundled("src/style/index.css"), WASM: wasm, SCRIPT: script };
const page = readFileSync("src/index.html", "utf8").replace(/\/\*(STYLE|WASM|SCRIPT)\*\//g, (_, part) => parts[part]);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/index.html", page);
console.log(`web/dist/index.html: ${Math.round(Buffer.byteLength(page) / 1000)} kB`);
