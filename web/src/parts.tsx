// The small parts that every board has.
import type { ComponentChildren } from "preact";

interface ButtonProps {
  action: () => void;
  /** An idle button keeps its place and the keyboard's focus, which a disabled one would lose. */
  isIdle?: boolean;
  colour?: "blue" | "orange";
  children: ComponentChildren;
}

export function Button({ action, isIdle = false, colour, children }: ButtonProps) {
  return (
    <button type="button" class={colour} aria-disabled={isIdle} onClick={isIdle ? undefined : action}>
      {children}
    </button>
  );
}

/** What has just happened, or what to do next. A screen reader speaks it. */
export function Verdict({ isWon = false, children }: { isWon?: boolean; children: ComponentChildren }) {
  return (
    <p class={isWon ? "verdict won" : "verdict"} role="status">
      {children}
    </p>
  );
}

/** A figure with more characters than this gets a row to itself. */
const LONG_FIGURE = 9;

/** Figures by their names. One without a value is left out. */
export function Figures({ figures }: { figures: Record<string, string | null | undefined> }) {
  return (
    <dl class="figures">
      {Object.entries(figures).map(
        ([name, value]) =>
          value && (
            <div key={name} class={value.length > LONG_FIGURE ? "long" : undefined}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function Stopped({ resume }: { resume: () => void }) {
  return (
    <p class="stopped">
      The work was stopped. <Button action={resume}>Go on</Button>
    </p>
  );
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
