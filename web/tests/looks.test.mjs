// What fits the screen, and what a screen reader needs.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import AxeBuilder from "@axe-core/playwright";
import { PAGE } from "./places.mjs";
import { field, press, visit } from "./visit.mjs";

const PHONE = { width: 360, height: 640 };
const LAPTOP = { width: 1366, height: 650 };

test("it is one small file", () => assert.ok(statSync(PAGE).size < 2_000_000));

/** The elements with this selector that are not wholly on the screen. */
function offScreen(page, selector) {
  return page.locator(selector).evaluateAll((elements) => {
    const isOff = ({ top, left, bottom, right }) => top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
    return elements.filter((element) => isOff(element.getBoundingClientRect())).map((element) => element.textContent);
  });
}

test("52 cards are played on a phone with nothing off the screen", () =>
  visit("cards?n=52&piles=3&position=52", async (page, sees) => {
    for (const deal of [1, 2, 3, 4]) {
      await sees(`Deal ${deal} of 4`);
      assert.deepEqual(await offScreen(page, ".verdict, .board button, .card"), []);
      await page.locator(".pile").first().click();
    }
    await sees("Your card is at position 52");
    assert.deepEqual(await offScreen(page, ".verdict, .board button, .card"), []);
  }, { viewport: PHONE, reducedMotion: "reduce" }));

test("200 boxes are played on a laptop with nothing off the screen", () =>
  visit("balling?n=200&max_stride=50&stride=17", async (page, sees) => {
    await press(page, "To the end");
    await sees("The game is over");
    assert.deepEqual(await offScreen(page, ".verdict, .board button, .ring"), []);
  }, { viewport: LAPTOP }));

test("fields stay still while one types", () =>
  visit("balling", async (page, sees) => {
    const places = () => page.locator("input").evaluateAll((all) => all.map((input) => input.getBoundingClientRect().toJSON()));
    await sees("All 24 boxes");
    const before = await places();
    for (const [text, outcome] of [["x", "is not a number"], ["1e18", "too many boxes"]]) {
      await field(page, "Boxes").fill(text);
      await sees(outcome);
      assert.deepEqual(await places(), before);
    }
  }, { viewport: PHONE }));

for (const colorScheme of ["light", "dark"]) {
  for (const viewport of [PHONE, LAPTOP]) {
    test(`every view is accessible and fits ${viewport.width} px in ${colorScheme}`, () =>
      visit("", async (page) => {
        for (const view of ["watch", "balling", "cards", "networks"]) {
          await page.locator(`nav a[href^="#${view}"]`).click();
          await page.locator(`#${view} .verdict`).waitFor();
          const picture = await page.locator(`#${view} figure svg`).boundingBox();
          assert.ok(picture.x + picture.width <= viewport.width, view);
          assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
          const { violations } = await new AxeBuilder({ page }).analyze();
          assert.deepEqual(violations.map(({ id, nodes }) => `${view}: ${id}: ${nodes[0].html}`), []);
        }
      }, { colorScheme, viewport, reducedMotion: "reduce" }));
  }
}
