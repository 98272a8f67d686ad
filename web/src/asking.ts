// Keeps a reply in step with the fields that it answers.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Fields } from "./address";
import { Engine, PATIENCE_MS, type Refusal, type Reply } from "./engine";

// A view asks two questions, each of its own engine, so that a slow game never holds up the answer.
export const answerEngine = new Engine("Working");
export const gameEngine = new Engine("Setting up");

/** What is known about a question. At most one of `answer`, `refusal` and `resume` is there. */
export interface Asked<Answer> {
  answer?: Answer;
  refusal?: Refusal;
  /** Asks again after the visitor has stopped the work. */
  resume?: () => void;
  notes: Fields;
  /** The fields that were answered. */
  fields: Fields;
  /** The fields have changed since. An old reply stays for a moment, so that the page does not flicker. */
  isBehind: boolean;
}

export function useAsked<Answer>(engine: Engine, question: string, fields: Fields): Asked<Answer> {
  const [latest, setLatest] = useState<{ reply: Reply<Answer>; fields: Fields } | null>(null);
  const [attempts, setAttempts] = useState(0);
  const key = JSON.stringify(fields);

  useLayoutEffect(() => {
    const expiry = setTimeout(() => setLatest(null), PATIENCE_MS);
    void engine.ask<Answer>(question, fields).then((reply) => {
      if (!reply) return;
      clearTimeout(expiry);
      setLatest({ reply, fields });
    });
    return () => {
      clearTimeout(expiry);
      engine.cancel();
    };
  }, [engine, question, key, attempts]);

  if (!latest) return { notes: {}, fields, isBehind: true };
  const { reply } = latest;
  const known = { notes: {}, fields: latest.fields, isBehind: JSON.stringify(latest.fields) !== key };
  if ("answer" in reply) return { ...known, answer: reply.answer, notes: reply.notes };
  if ("error" in reply) return { ...known, refusal: reply };
  return { ...known, resume: () => setAttempts(attempts + 1) };
}
