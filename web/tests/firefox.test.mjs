// Each puzzle is played in Firefox, with the page opened from disk.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { PAGE, program } from "./places.mjs";

const executablePath = process.env.FIREFOX ?? program("firefox-esr") ?? program("firefox");
const browser = await puppeteer.launch({ browser: "firefox", executablePath });
after(() => browser.close());

/** Runs a visit, which must raise no error. `use` gets the page, and a function that waits for a text. */
async function visit(hash, use) {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  await page.goto(`${PAGE}#${hash}`);
  await use(page, (text) => page.waitForFunction((wanted) => document.body.innerText.includes(wanted), {}, text));
  await page.close();
  assert.deepEqual(faults, []);
}

const press = (page, name) => page.locator(`::-p-xpath(//button[.="${name}"])`).click();

test("the watch is set", () =>
  visit("watch?n=47&k=11&to=35", async (page, sees) => {
    await sees("the worst case is 10 presses");
    for (const name of ["+11", "+11", "+11", "+1", "+1"]) await press(page, name);
    await sees("You are there in 5 presses");
  }));

test("a game of balling is played", () =>
  visit("balling?n=5&max_stride=4", async (page, sees) => {
    await sees("the best stride is K = 3");
    await press(page, "Next turn");
    await sees("You land on box 3 and take 3 balls");
    await press(page, "To the end");
    await sees("you have won 7 balls");
  }));

test("the trick finds a card", () =>
  visit("cards?n=6&piles=2", async (page, sees) => {
    await sees("Deal 1 of 3");
    const card = await page.$eval(".pile", (pile) => pile.ariaLabel.split(", ").at(-1));
    for (const deal of [1, 2, 3]) {
      await sees(`Deal ${deal} of 3`);
      await page.locator(`.pile[aria-disabled="false"][aria-label*=" ${card}"]`).click();
    }
    await sees(`Your card is on top. It is the ${card}.`);
  }));
