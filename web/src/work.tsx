// The progress of slow work, and the two ways to stop it.
import { useEffect, useRef } from "preact/hooks";
import { slowWork, type SlowWork } from "./engine";

function Progress({ work }: { work: SlowWork }) {
  // The panel goes with its work, so the focus returns to where the work was started.
  const starter = useRef(document.activeElement);
  const stop = () => {
    const canReturn = starter.current instanceof HTMLElement && starter.current.isConnected;
    const target = canReturn && starter.current !== document.body ? starter.current : document.querySelector("h1");
    (target as HTMLElement).focus({ preventScroll: true });
    work.stop();
  };
  return (
    <div>
      {work.label}
      <progress aria-label={work.label} value={work.share} />
      <button type="button" aria-keyshortcuts="Escape" onClick={stop}>
        Stop
      </button>
    </div>
  );
}

function stopOnEscape(event: KeyboardEvent): void {
  if (event.key !== "Escape") return;
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.closest("#work")) focused.click();
  for (const work of slowWork.value.values()) work.stop();
}

export function Work() {
  useEffect(() => {
    addEventListener("keydown", stopOnEscape);
    return () => removeEventListener("keydown", stopOnEscape);
  }, []);
  return (
    <div id="work">
      {[...slowWork.value.values()].map((work) => (
        <Progress key={work.label} work={work} />
      ))}
    </div>
  );
}
