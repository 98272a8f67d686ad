// The frame of the page, and the view that the address names.
import { render } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { address, linkTo } from "./address";
import { balling } from "./balling";
import { Cards } from "./cards";
import { library } from "./engine";
import { Networks } from "./networks";
import { PuzzleView } from "./puzzle";
import { watch } from "./watch";
import { Work } from "./work";

const VIEWS = [
  { name: "watch", label: "Watch", hint: "Set a dial with two buttons.", View: () => <PuzzleView puzzle={watch} /> },
  { name: "balling", label: "Balling", hint: "Leap round a ring of boxes.", View: () => <PuzzleView puzzle={balling} /> },
  { name: "cards", label: "Cards", hint: "Think of a card; we find it.", View: Cards },
  { name: "networks", label: "Networks", hint: "Wire a ring for short routes.", View: Networks },
];

function Page() {
  const view = VIEWS.find(({ name }) => name === address.value.view) ?? VIEWS[0];
  const [canRun, setCanRun] = useState(true);
  useEffect(() => void library.then((module) => setCanRun(module !== null)), []);

  const firstView = useRef<string | undefined>(view.name);
  useLayoutEffect(() => {
    const heading = document.querySelector("h1");
    document.title = `${heading?.textContent} · ringstep`;
    if (view.name === firstView.current) return;
    firstView.current = undefined;
    heading?.focus({ preventScroll: true });
  }, [view]);

  return (
    <>
      <header>
        <p class="brand">ringstep</p>
        <nav aria-label="Puzzles">
          {VIEWS.map(({ name, label, hint }) => (
            <a key={name} href={linkTo(name)} aria-current={name === view.name ? "page" : undefined}>
              <b>{label}</b>
              <span>{hint}</span>
            </a>
          ))}
        </nav>
      </header>
      <main>
        {!canRun && (
          <p class="error banner" role="alert">
            This page works its answers out with WebAssembly, which this browser lacks or has switched off. Switch it
            on, or open the page in a recent Firefox, Chrome or Safari.
          </p>
        )}
        <view.View />
        <Work />
      </main>
      <footer>
        Numbers are exact up to 10<sup>18</sup>, and may be typed as <code>1e6</code> or <code>2^31-1</code>. The address
        holds this example, so you can share it. Nothing leaves your device.
      </footer>
    </>
  );
}

render(<Page />, document.getElementById("app") as HTMLElement);
