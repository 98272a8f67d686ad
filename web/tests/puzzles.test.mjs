// Each puzzle answers its statement, can be played, and says why.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, field, press, visit } from "./visit.mjs";

const ANSWERS = [
  ["balling?n=3&max_stride=1", "the best stride is K = 1", "There is no other stride to try"],
  ["balling?n=5&max_stride=4&stride=9", "K = 3, which wins 7 balls. Stride 4 wins as many", "No stride up to 4 wins more"],
  ["watch?n=5&k=3&to=35", "the worst case is 2 presses", "No minute is harder than"],
  ["cards?n=6&piles=2", "it takes 3 deals", "so it needs every deal"],
  ["cards?n=1e9&piles=3", "it takes 19 deals", "So 19 deals are always enough"],
  ["cards?n=100&piles=33&position=7", "it takes 2 deals", "So 2 deals are always enough"],
];

for (const [hash, answer, why] of ANSWERS) {
  test(`${hash} is answered and explained, whatever its playing field holds`, () =>
    visit(hash, async (page, sees) => {
      await sees(answer);
      await sees(why);
      await page.locator(".verdict").waitFor();
      assert.equal(await page.locator("[aria-invalid]").count(), 0);
    }));
}

test("the answer is copied", () =>
  visit("cards?n=6&piles=2", async (page) => {
    await press(page, "Copy");
    await button(page, "Copied").waitFor();
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^With n = 6 cards in m = 2 piles/);
  }, { permissions: ["clipboard-read", "clipboard-write"] }));

test("the watch is set by keyboard, and Back undoes a press", () =>
  visit("watch?n=47&k=11&to=35", async (page, sees) => {
    await sees("The dial has 47 minutes, and after 46 comes 0.");
    for (const [name, times] of [["+11", 3], ["+1", 2]]) {
      await button(page, name).focus();
      for (let count = 0; count < times; count++) await page.keyboard.press("Enter");
    }
    await sees("You are there in 5 presses, and nobody");
    await page.goBack();
    await sees("Minute 34. You are still on a shortest way");
    await page.reload();
    await sees("Minute 34.");
  }));

test("numbers stay exact, and bad ones get a message beside their field", () =>
  visit("watch", async (page, sees) => {
    await field(page, "Minutes").fill("1e18");
    await sees("Try +8766290690300514: never more than 1732050807");
    await field(page, "Long button").fill("<b>2.5");
    await sees("<b>2.5");
    assert.equal(await field(page, "Long button").getAttribute("aria-invalid"), "true");
    await field(page, "Long button").fill("2");
    await sees("It can be done in 500000000000000000 presses");
  }));

test("Undo takes back the presses in their order", () =>
  visit("watch", async (page, sees) => {
    for (const name of ["+11", "+1", "+11"]) await press(page, name);
    await sees("Minute 23.");
    for (const minute of [12, 11]) {
      await press(page, "Undo");
      await sees(`Minute ${minute}.`);
    }
    await press(page, "Start again");
    await sees("Reach minute 40.");
  }));

test("a game of balling is played and ranked", () =>
  visit("balling?n=5&max_stride=4&stride=2", async (page, sees) => {
    await sees("Stride 2 wins 6 balls, which ranks 3 of 4");
    await press(page, "4 wins 7");
    await sees("as stride 3 does, but a tie goes to the least stride");
    await press(page, "3 wins 7");
    await sees("you leap by 3");
    await press(page, "Next turn");
    await sees("You land on box 3 and take 3 balls");
    await press(page, "To the end");
    await sees("you have won 7");
    await field(page, "Boxes").fill("10^18");
    await sees("too many boxes to draw");
  }));

test("the trick finds a card and brings it to the position named", () =>
  visit("cards?n=27&piles=3&position=11", async (page, sees) => {
    await sees("Deal 1 of 3");
    const card = (await page.locator(".pile").nth(1).getAttribute("aria-label")).split(", ")[4];
    for (const deal of [1, 2, 3]) {
      await sees(`Deal ${deal} of 3`);
      await page.getByRole("button", { name: card }).click();
    }
    await sees(`Your card is at position 11. It is the ${card}.`);
  }));

test("a double click on a pile answers one deal", () =>
  visit("cards", async (page, sees) => {
    await page.locator(".pile").first().dblclick({ delay: 60 });
    await page.locator('.pile[aria-disabled="false"]').first().waitFor();
    await sees("Deal 2 of 3");
    assert.match(page.url(), /named=1$/);
    await press(page, "Undo");
    await sees("Deal 1 of 3");
  }));

test("the address keeps a shuffle, and one without a shuffle keeps its card", () =>
  visit("cards?n=27&piles=3&position=1&named=1,1,1", async (page, sees) => {
    await sees("It is the ace of spades.");
    await press(page, "Shuffle and start again");
    const pile = () => page.locator(".pile").first().getAttribute("aria-label");
    const shuffled = await pile();
    assert.doesNotMatch(shuffled, /^Pile 1: ace of spades, 3 of diamonds, 5 of clubs/);
    await page.reload();
    assert.equal(await pile(), shuffled);
  }));

for (const reducedMotion of ["no-preference", "reduce"]) {
  test(`cards fly as the wish for motion allows: ${reducedMotion}`, () =>
    visit("cards", async (page, sees) => {
      await sees("Deal 1 of 3");
      assert.equal(await page.evaluate(() => globalThis.flights), reducedMotion === "reduce" ? 0 : 27);
    }, { reducedMotion, prepare: countFlights }));
}

/** Runs in the page. It counts the elements that are animated. */
function countFlights() {
  const flown = new Set();
  const animate = Element.prototype.animate;
  globalThis.flights = 0;
  Element.prototype.animate = function (...flight) {
    globalThis.flights = flown.add(this).size;
    return animate.apply(this, flight);
  };
}
