// One of the library's explanations, with its picture.
import { useEffect, useMemo, useState } from "preact/hooks";

interface Table {
  headings: string[];
  rows: string[][];
}

export interface Reason {
  title: string;
  blocks: (string | Table)[];
  /** An SVG document. The library has escaped its text. */
  picture: string | null;
}

function Block({ block }: { block: string | Table }) {
  if (typeof block === "string") return <p>{block}</p>;
  return (
    <div class="table" tabIndex={0} role="group" aria-label={`Table of ${block.headings.join(", ")}`}>
      <table>
        <thead>
          <tr>{block.headings.map((heading) => <th>{heading}</th>)}</tr>
        </thead>
        <tbody>
          {block.rows.map((row) => <tr>{row.map((cell) => <td>{cell}</td>)}</tr>)}
        </tbody>
      </table>
    </div>
  );
}

function Picture({ svg, isWide }: { svg: string; isWide: boolean }) {
  // A large picture takes a while to lay out, so the board gets a frame of its own first.
  const [drawn, setDrawn] = useState("");
  useEffect(() => setDrawn(svg), [svg]);
  const [isEnlarged, setEnlarged] = useState(false);
  return (
    <figure class={isEnlarged ? "enlarged" : undefined}>
      <div tabIndex={isEnlarged ? 0 : undefined} dangerouslySetInnerHTML={{ __html: drawn }} />
      {isWide && (
        <button type="button" class="enlarge" onClick={() => setEnlarged(!isEnlarged)}>
          {isEnlarged ? "Fit the picture to the screen" : "Enlarge the picture"}
        </button>
      )}
    </figure>
  );
}

interface WhyProps {
  reason: Reason;
  /** It would give the game away, so it starts closed. */
  isSpoiler?: boolean;
  /** Its picture is too wide to stand beside the words. */
  isWide?: boolean;
}

export function Why({ reason, isSpoiler = false, isWide = false }: WhyProps) {
  const [isOpen, setOpen] = useState(!isSpoiler);
  const words = useMemo(() => reason.blocks.map((block) => <Block block={block} />), [reason]);
  return (
    <details class="why" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{reason.title}</summary>
      {isOpen && (
        <div class={isWide ? undefined : "pair"}>
          <div>{words}</div>
          {reason.picture && <Picture svg={reason.picture} isWide={isWide} />}
        </div>
      )}
    </details>
  );
}
