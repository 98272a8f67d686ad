// The built page, opened from disk and used as a visitor would.
import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import AxeBuilder from "@axe-core/playwright";
import { chromium } from "playwright-core";

const FILE = new URL("../dist/index.html", import.meta.url);
const VIEWS = ["watch", "balling", "cards", "networks"];

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
after(() => browser.close());

/** Runs a visit, which must raise no error and make no request. */
async function visit(hash, use, options = {}) {
  const context = await browser.newContext(options);
  const [page, faults] = [await context.newPage(), []];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => /^(data|blob):/.test(request.url()) || request.url().startsWith(FILE.href) || faults.push(request.url()));
  await page.goto(`${FILE}#${hash}`);
  await use(page, (text) => page.locator("section:visible").getByText(text).first().waitFor());
  await context.close();
  assert.deepEqual(faults, []);
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const field = (page, name) => page.locator("section:visible").getByLabel(name).first();

test("it is one small file", () => assert.ok(statSync(FILE).size < 2_000_000));

test("the watch is set by keyboard, and Back undoes a press", () =>
  visit("watch?n=47&k=11&to=35", async (page, sees) => {
    for (const [name, times] of [["+11", 3], ["+1", 2]]) {
      await page.getByRole("button", { name, exact: true }).focus();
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

test("a game of balling is played and ranked", () =>
  visit("balling?n=5&max_stride=4&stride=2", async (page, sees) => {
    await sees("Stride 2 wins 6 balls, which ranks 3 of 4");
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

test("a network is typed, routed, searched for and downloaded", () =>
  visit("networks", async (page, sees) => {
    await field(page, "Nodes and steps").fill("64 1 14");
    await sees("3.777778");
    for (const place of [0, 27]) await page.locator(`.reach[data-place="${place}"]`).click();
    await sees("From 0 to 27 in 3 hops: 0 → 63 → 13 → 27");
    await page.locator("#search").getByLabel("Nodes").fill("312");
    await press(page, "Search");
    await sees("proven optimal");
    await press(page, "Show this network");
    await page.getByRole("heading", { name: "C(312; 4, 28, 39)" }).waitFor();
    await field(page, "Format").selectOption("edges");
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
    assert.equal(readFileSync(await download.path(), "utf8").trim().split("\n").length, 312 * 3);
  }));

test("a long search leaves the page in use, and keeps its best when stopped", () =>
  visit("networks", async (page, sees) => {
    for (const [name, value] of [["Nodes", "5000"], ["Degree", "14"], ["Seconds", "3600"]]) {
      await page.locator("#search").getByLabel(name).fill(value);
    }
    await press(page, "Search");
    await sees("unproven");
    await field(page, "Nodes and steps").fill("9 1");
    await sees("2.500000");
    await press(page, "Stop");
    assert.equal(await page.getByRole("progressbar").count(), 0);
    await sees("C(5000;");
  }));

/**
 * Runs in the page. It lists the networks that a search hands over, in `handedOver`, and holds back
 * the search's last answer, so that Stop can be pressed however fast the machine is.
 */
function watchSearches() {
  globalThis.handedOver = [];
  globalThis.Worker = class extends Worker {
    constructor(source) {
      super(source);
      let isSearching = false;
      this.addEventListener("message", (event) => {
        if ("interim" in event.data) {
          isSearching = true;
          globalThis.handedOver.push(event.data.interim);
        }
        if (isSearching && "reply" in event.data) event.stopImmediatePropagation();
      });
    }
  };
}

/** Runs in the page. Tells whether the search has found a smaller diameter than its first guess has. */
function hasImproved() {
  const diameters = globalThis.handedOver.map(({ figures }) => Number(figures.diameter));
  return diameters.at(-1) < diameters[0];
}

/** Each of these searches takes a different method. */
const STOPPED_SEARCHES = [
  { name: "degree 4", n: "10^12", degree: "4", hash: "networks" },
  { name: "degree 5", n: "10^12", degree: "5", hash: "networks" },
  { name: "five directed steps", n: "5000", degree: "5", hash: "networks?graph=64+1+14&directed=1" },
];

for (const { name, n, degree, hash } of STOPPED_SEARCHES) {
  test(`Stop keeps the best network so far at ${name}`, () =>
    visit(hash, async (page) => {
      await page.evaluate(watchSearches);
      const search = page.locator("#search");
      await search.getByLabel("Nodes").fill(n);
      await search.getByLabel("Degree").fill(degree);
      await search.getByLabel("Seconds").fill("3600");
      await press(page, "Search");
      await page.waitForFunction(hasImproved);
      await press(page, "Stop");
      assert.equal(await page.getByRole("progressbar").count(), 0);

      const best = await page.evaluate(() => globalThis.handedOver.at(-1));
      assert.equal(best.figures.directed, hash.includes("directed"));
      const kept = await search.getByRole("status").innerText();
      assert.ok(kept.startsWith(`${best.signature} has diameter ${best.figures.diameter} `), kept);
      assert.match(kept, /unproven/);
    }));
}

for (const [colorScheme, width] of [["light", 360], ["dark", 360], ["light", 1280], ["dark", 1280]]) {
  test(`every view is accessible and fits ${width} px in ${colorScheme}`, () =>
    visit("", async (page) => {
      for (const view of VIEWS) {
        await page.locator(`nav a[href^="#${view}"]`).click();
        await page.locator(`#${view} .verdict`).waitFor();
        await page.locator(`#${view} figure`).waitFor({ state: "attached" });
        await page.locator(`#${view} details`).evaluate((details) => (details.open = true));
        const { violations } = await new AxeBuilder({ page }).analyze();
        assert.deepEqual(violations.map(({ id, nodes }) => `${view}: ${id}: ${nodes[0].html}`), []);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
      }
    }, { colorScheme, viewport: { width, height: 800 } }));
}
