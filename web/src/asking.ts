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

/** `setUp` is those of the fields that are no moves. A reply outlives a move, but not a change of those. */
export function useAsked<Answer>(engine: Engine, question: string, fields: Fields, setUp = fields): Asked<Answer> {
  const [latest, setLatest] = useState<{ reply: Reply<Answer>; fields: Fields; setUpKey: string } | null>(null);
  const [attempts, setAttempts] = useState(0);
  const key = JSON.stringify(fields);
  const setUpKey = JSON.stringify(setUp);

  useLayoutEffect(() => {
    void engine.ask<Answer>(question, fields).then((reply) => {
      if (reply) setLatest({ reply, fields, setUpKey });
    });
    return () => engine.cancel();
  }, [engine, question, key, attempts]);

  const isOutdated = latest !== null && latest.setUpKey !== setUpKey;
  useLayoutEffect(() => {
    if (!isOutdated) return;
    const expiry = setTimeout(() => setLatest(null), PATIENCE_MS);
    return () => clearTimeout(expiry);
  }, [isOutdated]);

  if (!latest) return { notes: {}, fields, isBehind: true };
  const { reply } = latest;
  const known = { notes: {}, fields: latest.fields, isBehind: JSON.stringify(latest.fields) !== key };
  if ("answer" in reply) return { ...known, answer: reply.answer, notes: reply.notes };
  if ("error" in reply) return { ...known, refusal: reply };
  const resume = () => {
    setLatest(null);
    setAttempts(attempts + 1);
  };
  return { ...known, resume };
}
