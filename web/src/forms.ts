// Fields, and the messages beside them.
import { find, html } from "./dom";
import type { Fields } from "./engine";

type Field = HTMLInputElement | HTMLSelectElement;

export const fieldsOf = (form: HTMLElement): Field[] => [...form.querySelectorAll<Field>("input, select")];

const isTick = (field: Field): field is HTMLInputElement => field.type === "checkbox";

export function read(form: HTMLElement): Fields {
  const value = (field: Field) => (isTick(field) ? (field.checked ? "1" : "") : field.value);
  return Object.fromEntries(fieldsOf(form).map((field) => [field.name, value(field)]));
}

export function write(form: HTMLElement, fields: Fields): void {
  for (const field of fieldsOf(form)) {
    if (field.type === "checkbox") (field as HTMLInputElement).checked = fields[field.name] !== "";
    else if (field.value !== fields[field.name]) field.value = fields[field.name];
  }
}

/** Gives each field a place for its message. */
export function prepare(): void {
  fieldsOf(document.body).forEach((field, index) => {
    const label = field.closest("label") ?? field;
    const holder = html("div", { class: "field" });
    label.replaceWith(holder);
    holder.append(label, html("p", { class: "error", id: `error-${index}`, "aria-live": "polite" }));
    field.setAttribute("aria-describedby", `error-${index}`);
    field.setAttribute("autocomplete", "off");
    field.spellcheck = false;
  });
}

/** Shows the message beside the named field, or else the first. With none, it clears the form's. */
export function complain(form: HTMLElement, refusal?: { error: string; field: string }): void {
  const fields = fieldsOf(form);
  const guilty = refusal && (fields.find((field) => field.name === refusal.field) ?? fields[0]);
  for (const field of fields) {
    find(`#${field.getAttribute("aria-describedby")}`).textContent = field === guilty ? (refusal?.error ?? "") : "";
    field.ariaInvalid = field === guilty ? "true" : null;
  }
}
