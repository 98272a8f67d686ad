// Where the built page and the browsers are.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const PAGE = new URL("../dist/index.html", import.meta.url);

/** The path of a program on the PATH. */
export function program(name) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}
