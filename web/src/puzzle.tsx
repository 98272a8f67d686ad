// What the three puzzles share. Each answers the statement's two numbers, lets one play, and says why.
import type { ComponentType } from "preact";
import { useRef, useState } from "preact/hooks";
import { address, move, typeIn, type Fields } from "./address";
import { answerEngine, gameEngine, useAsked } from "./asking";
import { Inputs, Messages, shownValues, stay, valuesOf, type Field } from "./form";
import { Button, Stopped } from "./parts";
import { Why, type Reason } from "./reason";

export interface BoardProps<Game> {
  game: Game;
  /** The fields and the moves that made this game. */
  fields: Fields;
  /** A move was made since, whose game has not come yet. */
  isBehind: boolean;
  /** Changes some fields, and starts the game again. */
  restart: (changes?: Fields) => void;
}

export interface Puzzle<Game> {
  name: string;
  title: string;
  /** The rules and the question. */
  lead: string;
  /** The statement's two numbers. */
  numbers: [Field, Field];
  /** The field that only the game needs. */
  playing: Field;
  /** The moves of the game, as they are at its start. */
  moves: Field[];
  Board: ComponentType<BoardProps<Game>>;
}

interface Answer {
  sentence: string;
  reason: Reason;
}

function Sentence({ text }: { text: string }) {
  const paragraph = useRef<HTMLParagraphElement>(null);
  const [copied, setCopied] = useState("");
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      // A page on plain HTTP has no clipboard, so the visitor copies the selection.
      if (paragraph.current) getSelection()?.selectAllChildren(paragraph.current);
    }
  };
  return (
    <div class="answer">
      <p ref={paragraph} role="status">
        {text}
      </p>
      <Button action={copy}>{copied === text ? "Copied" : "Copy"}</Button>
    </div>
  );
}

export function PuzzleView<Game extends { reason?: Reason }>({ puzzle }: { puzzle: Puzzle<Game> }) {
  const { name, numbers, playing, moves, Board } = puzzle;
  const given = address.value.fields;
  const fields = [...numbers, playing];
  const solved = useAsked<Answer>(answerEngine, name, valuesOf(numbers, given));
  // The rest of the address goes along, since a board reads its shuffle from the fields that were answered.
  const play = { ...given, ...valuesOf([...fields, ...moves], given) };
  const played = useAsked<Game>(gameEngine, `${name} game`, play, valuesOf(fields, given));

  const start = () => ({ ...valuesOf(numbers, address.value.fields), ...valuesOf(moves, {}) });
  const refusal = solved.refusal ?? played.refusal;
  const resume = () => {
    solved.resume?.();
    played.resume?.();
  };
  const game = solved.refusal ? undefined : played.answer;
  return (
    <section id={name} class="puzzle">
      <div class="question">
        <h1 tabIndex={-1}>{puzzle.title}</h1>
        <p class="lead">{puzzle.lead}</p>
        <form aria-label="The numbers" onSubmit={stay}>
          <Inputs
            messages="messages"
            fields={fields}
            values={shownValues(fields, given, played.notes)}
            refusal={refusal}
            onInput={(field, text) => typeIn(field, { ...start(), [field]: text })}
          />
        </form>
        {solved.answer && <Sentence text={solved.answer.sentence} />}
        <Messages id="messages" subjects={[...fields, ...moves]} refusal={refusal} notes={played.notes} />
        {(solved.resume || played.resume) && <Stopped resume={resume} />}
      </div>
      {game && (
        <div class="board" aria-busy={played.isBehind}>
          <Board
            game={game}
            fields={played.fields}
            isBehind={played.isBehind}
            restart={(changes) => move({ ...start(), ...changes })}
          />
        </div>
      )}
      <div class="reasons">
        {solved.answer && <Why reason={solved.answer.reason} />}
        {game?.reason && <Why reason={game.reason} isSpoiler />}
      </div>
    </section>
  );
}
