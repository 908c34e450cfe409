// What the tests of one file share: the demo, a browser, and ways to use a page as a person does.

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
export async function open(test, key, viewport = LAPTOP, { url } = server) {
  const page = await browser.newPage({ viewport, locale: "en-US", timezoneId: "UTC" });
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
  await page.goto(`${url}/${key ? `#key=${key}` : ""}`);
  await settled(page);
  return page;
}

/** @param {Page} page @param {string} route */
export async function visit(page, route) {
  await page.goto(new URL(`/#/${route}`, page.url()).href);
  await settled(page);
}

/** @param {Page | Locator} within @param {string} name */
export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

/** Opens a dialog by a button, and answers it. @param {Page} page @param {string} name @param {Locator | Page} within */
export async function openDialog(page, name, within = page.getByRole("main")) {
  await press(within, name);
  await page.getByRole("dialog").waitFor();
  await settled(page);
  return page.getByRole("dialog");
}

/** Sends the open dialog, and waits until that has been done. @param {Page} page @param {string} verb */
export async function submit(page, verb) {
  const dialog = await page.getByRole("dialog").last().elementHandle();
  await press(page.getByRole("dialog").last(), verb);
  await dialog?.waitForElementState("hidden");
  await settled(page);
}

/** For a change that needs no more than a yes. @param {Page} page @param {string} verb @param {Locator} [within] */
export async function agree(page, verb, within) {
  await openDialog(page, verb, within);
  await submit(page, verb);
}

/** As a scanner does, into whatever has the focus. @param {Page} page @param {string[]} skus */
export async function scan(page, ...skus) {
  for (const sku of skus) await page.keyboard.type(`${sku}\n`);
}

/** As quickly as a scanner, however busy the machine is. @param {Page} page @param {string} code */
export async function scanQuickly(page, code) {
  const [keyboard, began] = [await page.context().newCDPSession(page), Date.now() / 1000];
  for (const [at, text] of [...code, "\r"].entries()) {
    const key = text === "\r" ? "Enter" : text;
    await keyboard.send("Input.dispatchKeyEvent", { type: "keyDown", key, text, timestamp: began + at / 1000 });
  }
}

/** @param {Page} page @param {string} text */
export async function chooseFile(page, text, name = "file.csv") {
  await page.locator("[type=file]").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
}

/** The next change to this route is made, and its answer never comes. @param {Page} page @param {string} route */
export async function loseAnswer(page, route) {
  let isLost = false;
  await page.route(route, async (held) => {
    if (isLost || held.request().method() === "GET") return held.fallback();
    isLost = true;
    await held.fetch();
    await held.abort();
  });
}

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
export const see = (within, text) => within.getByText(text).filter({ visible: true }).first().waitFor();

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

/** A seller with one stocked warehouse of its own name. @param {import("node:test").TestContext} test @param {string} seller */
export async function sellerAtWork(test, seller, viewport = LAPTOP) {
  await stocked(seller, seller);
  return open(test, await keyFor({ role: "seller", seller }), viewport);
}

/** @param {string} warehouse @param {number} delta */
export const adjust = (warehouse, delta, sku = HOSTILE) =>
  call("POST", `/v1/warehouses/${warehouse}/adjustments`, { lines: [{ sku, delta }] });

/** @param {string} warehouse @returns {Promise<Api.Cell>} */
export const cellOf = async (warehouse, sku = HOSTILE) =>
  (await call("GET", `/v1/warehouses/${warehouse}/stock?sku=${encodeURIComponent(sku)}`)).items[0];

/** @param {{ id: string }} order @returns {Promise<Api.Reservation>} */
export const reread = ({ id }) => call("GET", `/v1/reservations/${id}`);

/** A step on an order's first shipment, by someone else. @param {Api.Reservation} order @param {string} step @param {number} [quantity] */
export const shipmentStep = ({ id, shipments }, step, quantity) =>
  call("POST", `/v1/reservations/${id}/shipments/${shipments[0]?.id}/${step}`, {
    lines: quantity && [{ line: 0, quantity }],
  });

/** @param {string} warehouse @returns {Promise<number[]>} On hand, held and committed. */
export async function levels(warehouse, sku = HOSTILE) {
  const { on_hand, held, committed } = await cellOf(warehouse, sku);
  return [on_hand, held, committed];
}

/** @param {string} seller @param {number} quantity @param {object} [more] @returns {Promise<Api.Reservation>} */
export const reserve = (seller, quantity, more) =>
  call("POST", "/v1/reservations", {
    destination: { country: "US", postal_code: "10001" },
    lines: [{ sku: HOSTILE, quantity, seller }],
    ...more,
  });
