// Fields, and the messages about them. Messages stand below all the fields, so that none moves.
import type { Fields } from "./address";
import type { Refusal } from "./engine";
import { sentence } from "./wording";

export interface Field {
  name: string;
  label: string;
  /** The value when the address has none. */
  initial: string;
  /** What an empty field stands for. */
  placeholder?: string;
  /** The keyboard to ask for, if not that of whole numbers. */
  keyboard?: "text" | "decimal";
}

/** The value of each field: the one that is given, or else its initial one. */
export function valuesOf(fields: Field[], given: Fields): Fields {
  return Object.fromEntries(fields.map(({ name, initial }) => [name, given[name] ?? initial]));
}

/** The values to show. An initial value that does not fit the other fields is dropped. */
export function shownValues(fields: Field[], given: Fields, notes: Fields): Fields {
  const values = valuesOf(fields, given);
  for (const name of Object.keys(notes)) values[name] = given[name] ?? "";
  return values;
}

interface InputsProps {
  /** The id of the messages about these fields. */
  messages: string;
  fields: Field[];
  values: Fields;
  refusal?: Refusal;
  onInput: (name: string, text: string) => void;
}

export function Inputs({ messages, fields, values, refusal, onInput }: InputsProps) {
  return (
    <>
      {fields.map(({ name, label, placeholder, keyboard }) => (
        <label key={name} class={keyboard === "text" ? "wide" : undefined}>
          {label}
          <input
            name={name}
            value={values[name]}
            placeholder={placeholder}
            inputMode={keyboard ?? "numeric"}
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            aria-invalid={refusal?.field === name || undefined}
            aria-describedby={messages}
            onInput={(event) => onInput(name, event.currentTarget.value)}
          />
        </label>
      ))}
    </>
  );
}

interface MessagesProps {
  id: string;
  /** The fields and the moves that a message may be about. */
  subjects: { name: string; label: string }[];
  refusal?: Refusal;
  notes?: Fields;
}

export function Messages({ id, subjects, refusal, notes = {} }: MessagesProps) {
  const labelOf = (name: string) => subjects.find((subject) => subject.name === name)?.label;
  return (
    <div id={id} class="messages" aria-live="polite">
      {refusal && <p class="error">{sentence(refusal.error, labelOf(refusal.field))}</p>}
      {Object.entries(notes).map(([name, note]) => (
        <p key={name} class="quiet">
          {sentence(note, labelOf(name))}
        </p>
      ))}
    </div>
  );
}

export function stay(event: Event): void {
  event.preventDefault();
}
