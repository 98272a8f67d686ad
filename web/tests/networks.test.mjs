// The view of networks, with its search and its export.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, field, press, visit } from "./visit.mjs";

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
    assert.equal(download.suggestedFilename(), "circulant-312-4-28-39-edges.txt");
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
    assert.ok(await field(page, "Nodes and steps").or(button(page, "Search")).and(page.locator(":focus")).isVisible());
  }));

test("Escape stops a search, whose result says that it is one-way", () =>
  visit("networks?directed=1", async (page, sees) => {
    await page.locator("#search").getByLabel("Nodes").fill("5000");
    await page.locator("#search").getByLabel("Seconds").fill("3600");
    await press(page, "Search");
    await sees("with one-way links");
    await button(page, "Stop").waitFor();
    await page.keyboard.press("Escape");
    await page.getByRole("progressbar").waitFor({ state: "detached" });
    assert.notEqual(await page.locator(".link").first().evaluate((link) => getComputedStyle(link).markerMid), "none");
  }));

test("directed=0 leaves the links two-way", () =>
  visit("networks?directed=0", async (page) => {
    await page.getByRole("heading", { name: "C(32; 1, 7)", exact: true }).waitFor();
    assert.equal(await field(page, "One-way links").isChecked(), false);
  }));

test("a node out of reach leaves the ring in use", () =>
  visit("networks?graph=C(16;2,4)&from=0&to=", async (page, sees) => {
    await page.locator('.reach[data-place="1"]').click();
    await sees("No route leads from 0 to 1");
    for (const place of [0, 4]) await page.locator(`.reach[data-place="${place}"]`).click();
    await sees("From 0 to 4 in 1 hop");
  }));

test("a network too large to draw asks for no click, and an export's error goes with its cause", () =>
  visit("networks?graph=C(1e7;1,5000)&from=&to=", async (page, sees) => {
    await sees("For a route, fill in From and To.");
    await press(page, "Download");
    await sees("The page exports up to");
    await field(page, "Nodes and steps").fill("9 1");
    await page.locator("#export .error").waitFor({ state: "detached" });
  }));

test("a huge degree is refused by its range", () =>
  visit("networks", async (page, sees) => {
    await page.locator("#search").getByLabel("Degree").fill("1e12");
    await press(page, "Search");
    await sees("Degree: the number must be from 2 to 32.");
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

test("a network is placed, and the placement goes with its grid", () =>
  visit("networks?graph=C(16;1,4)", async (page, sees) => {
    await sees("It saves C(16; 1, 4).");
    await press(page, "Place");
    await sees("So the longest wire is as short as it can be.");
    await field(page, "Rows x columns").fill("3x5");
    await press(page, "Place");
    await sees("The grid 3x5 has 15 tiles, too few for 16 nodes.");
    assert.equal(await page.locator("#place figure").count(), 0);
  }));
