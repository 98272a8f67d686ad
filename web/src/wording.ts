// Small pieces of sentences.

/** A number with its noun: "1 box", "2 boxes". */
export function count(number: string | number, noun: string): string {
  if (String(number) === "1") return `1 ${noun}`;
  return /[sx]$/.test(noun) ? `${number} ${noun}es` : `${number} ${noun}s`;
}

/** One of the library's messages as a sentence, after the label of its field if it has one. */
export function sentence(message: string, label?: string): string {
  return label ? `${label}: ${message}.` : `${message[0].toUpperCase()}${message.slice(1)}.`;
}
