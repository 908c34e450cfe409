// Nothing moves under the hand, and nothing is lost by moving about.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, settled } from "./browser.js";
import {
  adjust,
  browser,
  call,
  eventually,
  follow,
  levels,
  open,
  openDialog,
  press,
  reserve,
  see,
  sellerAtWork,
  server,
  shipmentStep,
  submit,
  type,
  visit,
} from "./desk.js";

/** A seller at its work list, which has these orders. @param {import("node:test").TestContext} t @param {string} seller @param {number} count */
async function atWorkList(t, seller, count) {
  const page = await sellerAtWork(t, seller);
  await adjust(seller, count);
  const orders = [];
  for (let at = 0; at < count; at++)
    orders.push(await reserve(seller, 1, { confirm: true, reference: `${seller}-${at}` }));
  orders.sort((a, b) => a.id.localeCompare(b.id));
  await visit(page, "shipments");
  return { page, orders, rows: page.locator("tbody tr") };
}

test("the stock follows others' changes by itself, also after a lost connection, and keeps what is typed", async (t) => {
  const page = await sellerAtWork(t, "watcher");
  await openDialog(page, "Adjust");
  await type(page, { Units: "1" });
  const onHand = page.locator("tbody tr > :nth-child(2)");
  await adjust("watcher", 5);
  await eventually(() => onHand.innerText(), "15");
  await page.route(/\/v1\/events/, (route) => route.abort(), { times: 1 });
  await Promise.all([page.waitForEvent("requestfailed", (sent) => !sent.existingResponse()), adjust("watcher", 5)]);
  await adjust("watcher", 5);
  await eventually(() => onHand.innerText(), "25");
  assert.equal(await page.getByLabel("Units", { exact: true }).inputValue(), "1");
});

test("the focus stays on its own order's button, and never goes to another's", async (t) => {
  const {
    page,
    orders: [first, second],
    rows,
  } = await atWorkList(t, "focus", 3);
  assert.ok(first && second);
  await rows.nth(1).getByRole("button", { name: "Ship" }).focus();
  await shipmentStep(first, "ship");
  await eventually(() => rows.count(), 2);
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: `Ship ${second.reference}` }).waitFor();
  await page.keyboard.press("Escape");
  await shipmentStep(second, "ship");
  await eventually(() => rows.count(), 1);
  await page.keyboard.press("Enter");
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("rows do not move under the pointer or a selection, a sign says so, and a slow click is not swallowed", async (t) => {
  const {
    page,
    orders: [first, second],
    rows,
  } = await atWorkList(t, "pointer", 3);
  assert.ok(first && second);
  await rows.nth(1).getByRole("button", { name: "Ship" }).hover();
  await page.mouse.down();
  await shipmentStep(first, "ship");
  await see(page, "This page has changed");
  assert.equal(await rows.count(), 3);
  await page.mouse.up();
  await page.getByRole("heading", { name: `Ship ${second.reference}` }).waitFor();
  await page.mouse.move(0, 0);
  await page.keyboard.press("Escape");
  await eventually(() => rows.count(), 2);

  await rows.first().selectText();
  await shipmentStep(second, "ship");
  await see(page, "This page has changed");
  assert.equal(await rows.count(), 2);
  await press(page, "Show");
  await eventually(() => rows.count(), 1);
});

test("a last page that has been worked off gives way to the one before", async (t) => {
  const { page, rows } = await atWorkList(t, "pager", 51);
  await press(page, "Next");
  await eventually(() => rows.count(), 1);
  await openDialog(page, "Ship");
  await submit(page, "Mark as shipped");
  await eventually(() => rows.count(), 50);
  assert.deepEqual(await levels("pager"), [60, 0, 50]);
});

test("going back finds the search and the page, by the link and by the browser", async (t) => {
  const page = await open(t, server.adminKey);
  await visit(page, "stock?warehouse=edison");
  await type(page, { Search: "e" });
  await eventually(async () => page.url().includes("search=e"), true);
  await settled(page);
  await press(page, "Next");
  await see(page, "Page 2");
  const sku = await page.locator("tbody a").first().innerText();
  for (const goBack of [() => page.goBack(), () => follow(page, "← Stock")]) {
    await follow(page, sku);
    await goBack();
    await see(page, "Page 2");
    assert.deepEqual(
      [await page.locator("tbody a").first().innerText(), await page.getByLabel("Search").inputValue()],
      [sku, "e"],
    );
  }
});

test("going back finds a search that was typed just before a row was opened", async (t) => {
  const page = await open(t, server.adminKey);
  await visit(page, "stock?warehouse=edison");
  // No timer runs, so the pause after typing is never over.
  await page.evaluate(() => Object.assign(window, { keptTimer: setTimeout, setTimeout: () => 0 }));
  await type(page, { Search: "e" });
  await page.locator("tbody a").first().click();
  await page.evaluate(() => Object.assign(window, { setTimeout: Reflect.get(window, "keptTimer") }));
  await follow(page, "← Stock");
  assert.equal(await page.getByLabel("Search").inputValue(), "e");
});

test("leaving a form with edits asks first", async (t) => {
  const page = await open(t, server.adminKey);
  await visit(page, "warehouse?id=reno");
  await type(page, { Name: "Edited" });
  page.once("dialog", (question) => question.dismiss());
  await follow(page, "Zones");
  await eventually(
    async () => [page.url().split("#")[1], await page.getByLabel("Name").inputValue()],
    ["/warehouse?id=reno", "Edited"],
  );
  page.once("dialog", (question) => question.accept());
  await follow(page, "Zones");
  await see(page, "us-west");
  assert.equal((await call("GET", "/v1/warehouses/reno")).name, "Reno, NV");
});

test("a link that is opened in a new tab is signed in, and an address that is typed into one is not", async (t) => {
  const context = await browser.newContext({ viewport: LAPTOP });
  t.after(() => context.close());
  const page = await context.newPage();
  await page.goto(server.link);
  const [tab] = await Promise.all([
    context.waitForEvent("page"),
    page.getByRole("link", { name: "Zones" }).click({ modifiers: ["ControlOrMeta"] }),
  ]);
  await see(tab, "us-west");
  const stranger = await context.newPage();
  await stranger.goto(`${server.url}/#/keys`);
  await stranger.getByLabel("API key").waitFor();
});

test("one long reference does not squeeze a list's other columns", async (t) => {
  const { page, rows } = await atWorkList(t, "wordy", 1);
  await reserve("wordy", 1, { confirm: true, reference: "X".repeat(250) });
  await eventually(() => rows.count(), 2);
  assert.ok(((await rows.first().getByRole("cell").first().boundingBox())?.width ?? Infinity) < 320);
  assert.equal(await page.locator(".scroll").evaluate((table) => table.scrollWidth > table.clientWidth), false);
});
