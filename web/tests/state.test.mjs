// The address, the messages, and what the page does when either goes wrong.
import assert from "node:assert/strict";
import { test } from "node:test";
import { field, press, visit } from "./visit.mjs";

const DAMAGED = [
  ["cards?n=27&piles=3&named=1%2C2%2", "Deal 2 of 3", "Chosen piles: the one for deal 2 does not fit"],
  ["watch?ones=-1", "Reach minute 40", "Presses of +1: '-1' is not a number that fits here"],
  ["watch?n=10&k=3&to=35", "The dial has 10 minutes", "Target minute: 35 does not fit (the most is 9)"],
  ["balling?turn=x", "All 24 boxes are full", "so the game starts again"],
  ["networks?graph=C(16;1,6)", "Now click the node where the route ends", "To: 19 does not fit"],
];

for (const [hash, verdict, note] of DAMAGED) {
  test(`${hash} plays, with a note`, () =>
    visit(hash, async (page, sees) => {
      await sees(verdict);
      await sees(note);
      assert.equal(await page.locator("[aria-invalid], .error").count(), 0);
    }));
}

const MESSAGES = [
  ["balling?max_stride=0", "Longest stride, M: the number must be from 1 to 10^18."],
  ["cards?piles=", "Piles, m: please fill this in."],
  ["balling?n=1&max_stride=1&stride=1", "The one box is full."],
];

for (const [hash, message] of MESSAGES) {
  test(`${hash} gets plain words`, () => visit(hash, (_, sees) => sees(message)));
}

test("no board stands under fields that it does not belong to", () =>
  visit("watch?longs=3", async (page, sees) => {
    await sees("Minute 33.");
    await field(page, "Minutes").fill("0");
    await sees("Minutes, n: the number must be from 1");
    await page.locator(".board").waitFor({ state: "detached" });
    assert.equal(await page.locator(".answer, .why").count(), 0);
  }));

test("an undone move does not return through the view's link", () =>
  visit("watch", async (page, sees) => {
    await press(page, "+11");
    await sees("Minute 11.");
    await page.goBack();
    await sees("Reach minute 40.");
    await page.getByRole("link", { name: "Cards" }).click();
    await page.getByRole("link", { name: "Watch" }).click();
    await sees("Reach minute 40.");
  }));

/** Runs in the page. It gives the history Safari's limit, and never forgets a call. */
function limitHistory() {
  let calls = 0;
  for (const name of ["pushState", "replaceState"]) {
    const change = history[name].bind(history);
    history[name] = (...entry) => {
      if (++calls > 100) throw new Error("too many changes of the history");
      change(...entry);
    };
  }
}

test("a long run of quick presses all count, within the history's limit", () =>
  visit("watch?n=1000&k=7&to=999", async (page, sees) => {
    await page.getByRole("button", { name: "+1", exact: true }).evaluate((button) => {
      for (let presses = 0; presses < 300; presses++) button.click();
    });
    await sees("Minute 300.");
    await page.waitForURL(/ones=300/);
  }, { prepare: limitHistory }));

test("a click that spans a redraw is not lost", () =>
  visit("balling", async (page, sees) => {
    await page.getByRole("button", { name: "Next turn" }).hover();
    await page.mouse.down();
    await page.evaluate(() => (location.hash = "balling?turn=2"));
    await sees("Turn 2.");
    await page.mouse.up();
    await sees("Turn 3.");
  }));

test("without WebAssembly the page says so", () =>
  visit("watch", (_, sees) => sees("WebAssembly, which this browser lacks"), {
    prepare: () => delete globalThis.WebAssembly,
  }));
