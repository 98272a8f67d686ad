// The page's state: the view, its fields and its moves, as in `#watch?n=47&k=11&ones=2`.
// Everything is drawn from it, and the browser's address follows it.
import { signal } from "@preact/signals";

/** The text of each field or move, by its name. */
export type Fields = Record<string, string>;

export interface Address {
  view: string;
  /** Only what was typed or played. A field that is left out has its default. */
  fields: Fields;
}

// Safari throws an error after 100 changes of the history within 30 seconds. The first 35 in that
// time are made at once. Later ones wait for the pause and are merged, which allows 60 more.
const HISTORY_PERIOD_MS = 30_000;
const PROMPT_CHANGES = 35;
const HISTORY_PAUSE_MS = 500;

const VIEWS = ["watch", "balling", "cards", "networks"];

function addressInBrowser(): Address {
  const [view, ...query] = location.hash.slice(1).split("?");
  return { view: VIEWS.includes(view) ? view : VIEWS[0], fields: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

export const address = signal(addressInBrowser());

/** The fields of each view as it was left. */
const lastFields = new Map<string, Fields>();
address.subscribe(({ view, fields }) => lastFields.set(view, fields));

/** The link to a view as it was left. */
export function linkTo(view: string): string {
  const query = new URLSearchParams(lastFields.get(view)).toString();
  return query ? `#${view}?${query}` : `#${view}`;
}

let changeTimes: number[] = [];
let waitingChange: number | undefined;
let needsNewEntry = false;
/** The field whose typing made the present entry of the history. */
let typedField: string | undefined;

function changeHistory(): void {
  const link = linkTo(address.value.view);
  if (needsNewEntry) history.pushState(null, "", link);
  else history.replaceState(null, "", link);
  changeTimes.push(performance.now());
  needsNewEntry = false;
  waitingChange = undefined;
}

function change(changes: Fields, isNewEntry: boolean): void {
  const { view, fields } = address.value;
  address.value = { view, fields: { ...fields, ...changes } };

  needsNewEntry ||= isNewEntry;
  if (waitingChange !== undefined) return;
  changeTimes = changeTimes.filter((time) => performance.now() - time < HISTORY_PERIOD_MS);
  if (changeTimes.length < PROMPT_CHANGES) changeHistory();
  else waitingChange = setTimeout(changeHistory, HISTORY_PAUSE_MS);
}

/** Makes a move, which the browser's Back undoes. */
export function move(changes: Fields): void {
  typedField = undefined;
  change(changes, true);
}

/** Makes the changes that typing in a field brings. One Back undoes all the typing in that field. */
export function typeIn(field: string, changes: Fields): void {
  change(changes, field !== typedField);
  typedField = field;
}

/** Completes the address, with no new entry in the history. */
export function complete(changes: Fields): void {
  change(changes, false);
}

/**
 * A count among the moves, or 0 if it is damaged. It is read from the address and not from a board,
 * so that presses which come faster than their answers all count.
 */
export function countOf(name: string): number {
  const count = Number(address.value.fields[name]);
  return Number.isSafeInteger(count) && count > 0 ? count : 0;
}

addEventListener("popstate", () => {
  clearTimeout(waitingChange);
  waitingChange = undefined;
  needsNewEntry = false;
  typedField = undefined;
  address.value = addressInBrowser();
});
