// Every page and every dialog, on both sizes of screen, in both themes, and by keyboard alone.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { test } from "node:test";
import { LAPTOP, PHONE, settled } from "./browser.js";
import { follow, open, press, see, server, type, visit } from "./desk.js";
import { tour } from "./tour.js";

const AXE = await readFile(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
/** They leave the page, or open something of the browser's. */
const NOT_DIALOGS = /^(Export|Print|Pick list|New inbound|Try a|Next|Previous|Add|Draw|Pick the|Swap|Save|Plan)/;

const pages = Object.values(await tour(server));

/** What axe-core finds that is serious, and whatever is wider than its room. @param {import("playwright-core").Page} page */
async function obstacles(page) {
  const found = await page.evaluate(async () => {
    const { violations } = await Object(window).axe.run(document.querySelector("dialog") ?? document, {
      resultTypes: ["violations"],
    });
    return /** @type {import("axe-core").Result[]} */ (violations)
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`);
  });
  const tooWide = (/** @type {Element[]} */ parts) =>
    parts
      .filter((part) => part.scrollWidth > part.clientWidth)
      .map((part) => `${part.className || part.tagName} is too wide`);
  return [
    ...found,
    ...(await page.locator("html, dialog, .card, .scroll").evaluateAll(tooWide)),
    ...(await page.locator(".notice.bad").allInnerTexts()),
  ];
}

for (const [size, viewport, colorScheme] of /** @type {const} */ ([
  ["laptop", LAPTOP, "light"],
  ["phone", PHONE, "dark"],
])) {
  test(`every page fits a ${size}, and has nothing serious for accessibility in the ${colorScheme} theme`, async (t) => {
    const page = await open(t, server.adminKey, viewport);
    await page.emulateMedia({ colorScheme });
    await page.evaluate(AXE);
    const found = [];
    for (const route of pages) {
      await visit(page, route);
      found.push(...(await obstacles(page)).map((obstacle) => `${route}: ${obstacle}`));
    }
    assert.deepEqual(found, []);
  });
}

test("Tab reaches every control of every page, and each dialog opens by Enter, fits a phone, and gives the focus back", async (t) => {
  const page = await open(t, server.adminKey, PHONE);
  // Live refresh would bring back the rows that are cut below, as other elements than those that are followed.
  await page.addInitScript("window.setInterval = () => 0");
  await page.route(/\/v1\/events\?after=now/, () => {});
  await page.reload();
  await page.evaluate(AXE);
  /** @type {string[]} */
  const found = [];
  const tried = new Set();
  for (const route of pages) {
    await visit(page, route);
    // A long list repeats its first rows, and the reference its first entries.
    await page
      .locator("tbody tr:nth-child(n + 4), .rows > li:nth-child(n + 3), .entry:nth-of-type(n + 2)")
      .evaluateAll((parts) => parts.forEach((part) => part.remove()));
    const controls = await page
      .locator(
        "main :is(a, button, input, select, textarea, summary, canvas):enabled:not([type=radio]:not(:checked)), main :is(a, summary, canvas)",
      )
      .filter({ visible: true })
      .elementHandles();
    await page.locator("main").focus();
    for (const control of controls) {
      const hasFocus = () => control.evaluate((element) => element === document.activeElement);
      // A date or a time has a stop for each of its parts.
      for (let presses = 0; presses < 9 && !(await hasFocus()); presses++) await page.keyboard.press("Tab");
      const [tag, label] = await control.evaluate((element) => [element.nodeName, element.textContent ?? ""]);
      if (!(await hasFocus())) found.push(`${route}: Tab does not reach ${tag} ${label}`);
      const name = `${route.split("?")[0]} ${label}`;
      if (tag !== "BUTTON" || !label || NOT_DIALOGS.test(label) || tried.has(name)) continue;
      tried.add(name);
      await page.keyboard.press("Enter");
      await page.getByRole("dialog").waitFor();
      await settled(page);
      found.push(...(await obstacles(page)).map((obstacle) => `${name}: ${obstacle}`));
      await page.keyboard.press("Escape");
      await page.getByRole("dialog").waitFor({ state: "detached" });
      if (!(await hasFocus())) found.push(`${name}: the focus does not come back`);
    }
  }
  assert.deepEqual(found, []);
  assert.ok(tried.size > 35, `only ${tried.size} dialogs were opened`);
});

test("a phone shows every figure that a laptop does, each with its label", async (t) => {
  const page = await open(t, server.adminKey, PHONE);
  await visit(page, "availability?country=US&sku=MUG-NAVY");
  const labels = (/** @type {Element[]} */ cells) => cells.map((cell) => getComputedStyle(cell, "::before").content);
  assert.deepEqual(
    (await page.locator("td.figure:visible").evaluateAll(labels)).join(),
    '"In the region","Ships to all","Ships to part","Every place gets","Promised days"',
  );
  await press(page, "Menu");
  await follow(page, "Reservations");
  await type(page, { Search: "WEB-3004" });
  await see(page, "1 of the shipped came back");
});

test("the check for obstacles finds a control with no name, and a card that is too wide", async (t) => {
  const page = await open(t, server.adminKey, PHONE);
  await page.evaluate(AXE);
  await page.evaluate(() => {
    const field = document.createElement("input");
    field.style.minWidth = "2000px";
    document.querySelector(".card")?.append(field);
  });
  assert.match((await obstacles(page)).join("\n"), /^label: [^]*card is too wide/);
});
