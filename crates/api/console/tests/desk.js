// What the tests share: the demo, a browser, and ways to use a page as a person does.

import assert from "node:assert/strict";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { LAPTOP, launch, settled } from "./browser.js";
import { serve } from "./server.js";

/** @import { Locator, Page } from "playwright-core" */

/** Were it ever parsed, it would make elements; were it not escaped in a link, it would end the value. */
export const HOSTILE = `<img src=x onerror="alert(1)"><b>&amp;</b>'/../?a=1&b#%41`;
const PATIENCE_MS = 30_000;

export const [server, browser] = await Promise.all([serve("--demo"), launch()]);
export const { call } = server;
after(() => Promise.all([browser.close(), server.stop()]));

/** @param {Omit<Api.KeyRequest, "name">} key @returns {Promise<string>} */
export const keyFor = async (key) => (await call("POST", "/v1/keys", { name: HOSTILE, ...key })).key;

/**
 * A tab that is signed in. The test fails if its scripts throw, break the policy, or make elements of `HOSTILE`.
 * @param {import("node:test").TestContext} test @param {string} [key] With none, it is signed out.
 */
export async function open(test, key, viewport = LAPTOP) {
  const page = await browser.newPage({ viewport, locale: "en-US" });
  page.setDefaultTimeout(PATIENCE_MS);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(`${error.stack}`));
  page.on("request", (request) => request.url().endsWith("/x") && faults.push("HTML was parsed"));
  page.on("console", (line) => /Content Security Policy|Trusted/.test(line.text()) && faults.push(line.text()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${server.url}/${key ? `#key=${key}` : ""}`);
  await settled(page);
  return page;
}

/** @param {Page} page @param {string} route */
export async function visit(page, route) {
  await page.goto(`${server.url}/#/${route}`);
  await settled(page);
}

/** @param {Page | Locator} within @param {string} name */
export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

/** @param {Page} page @param {string} name */
export async function follow(page, name) {
  await page.getByRole("link", { name, exact: true }).first().click();
  await settled(page);
}

/** @param {Page | Locator} within @param {Record<string, string>} values By label. */
export async function type(within, values) {
  for (const [label, value] of Object.entries(values)) await within.getByLabel(label, { exact: true }).fill(value);
}

/** @param {Page | Locator} within @param {string} name @param {string} option */
export const choose = (within, name, option) =>
  within.getByRole("combobox", { name, exact: true }).selectOption(option);

/** @param {Page | Locator} within @param {string | RegExp} text */
export const see = (within, text) => within.getByText(text).first().waitFor();

/**
 * Waits until the row that has `text` starts with these cells.
 * @param {Page} page
 * @param {string} text
 * @param {string[]} cells
 */
export function seeRow(page, text, cells) {
  const row = page.getByRole("row").filter({ hasText: text }).first();
  return eventually(
    async () => (await row.getByRole("cell").allInnerTexts()).slice(0, cells.length).map((cell) => cell.trim()),
    cells,
  );
}

/** @template T @param {() => Promise<T>} read @param {T} expected */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    if (isDeepStrictEqual(await read(), expected)) return;
    await setTimeout(40);
  }
  assert.deepEqual(await read(), expected);
}

/** A warehouse with a hostile name and ten of a hostile SKU. @param {string} id @param {string} [seller] */
export async function stocked(id, seller, per_shipment = 500) {
  const address = { country: "US", postal_code: "80239" };
  await call("PUT", `/v1/warehouses/${id}`, { name: HOSTILE, seller, address, rates: [{ per_shipment }] });
  await adjust(id, 10);
}

/** @param {string} warehouse @param {number} delta */
export const adjust = (warehouse, delta) =>
  call("POST", `/v1/warehouses/${warehouse}/adjustments`, { lines: [{ sku: HOSTILE, delta }] });

/** @param {string} warehouse @returns {Promise<number[]>} On hand, held and committed. */
export async function levels(warehouse) {
  const { items } = await call("GET", `/v1/warehouses/${warehouse}/stock?sku=${encodeURIComponent(HOSTILE)}`);
  return [items[0].on_hand, items[0].held, items[0].committed];
}

/** @param {string} seller @param {number} quantity @param {object} [more] @returns {Promise<Api.Reservation>} */
export const reserve = (seller, quantity, more) =>
  call("POST", "/v1/reservations", {
    destination: { country: "US", postal_code: "10001" },
    lines: [{ sku: HOSTILE, quantity, seller }],
    ...more,
  });
