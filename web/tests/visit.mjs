// Opens the built page from disk, in Chromium, as a visitor would.
import assert from "node:assert/strict";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { PAGE, program } from "./places.mjs";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? program("chromium") });
after(() => browser.close());

/**
 * Runs a visit, which must raise no error and make no request. `use` gets the page, and a function
 * that waits for a text. `prepare` runs in the page before its own script.
 */
export async function visit(hash, use, { prepare, ...options } = {}) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => {
    if (message.type() === "error") faults.push(message.text());
  });
  page.on("request", (request) => {
    const isOwn = /^(data|blob):/.test(request.url()) || request.url().startsWith(PAGE.href);
    if (!isOwn) faults.push(request.url());
  });
  if (prepare) await page.addInitScript(prepare);
  await page.goto(`${PAGE}#${hash}`);
  try {
    await use(page, (text) => page.locator("main").getByText(text).first().waitFor());
  } finally {
    await context.close();
  }
  assert.deepEqual(faults, []);
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).click();
export const field = (page, name) => page.locator("section").getByLabel(name).first();
