// Changing cells by hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  HOSTILE,
  adjust,
  agree,
  call,
  cellOf,
  choose,
  eventually,
  follow,
  levels,
  loseAnswer,
  openDialog,
  press,
  reserve,
  scan,
  see,
  seeRow,
  sellerAtWork,
  shipmentStep,
  submit,
  type,
} from "./desk.js";

test("what happened decides whether an adjustment adds or removes", async (t) => {
  const page = await sellerAtWork(t, "adjuster");
  assert.deepEqual(await page.locator("main option").allTextContents(), [`${HOSTILE} (adjuster)`]);
  for (const [happening, left] of Object.entries({ damaged: 9, lost: 8, found: 9 })) {
    await openDialog(page, "Adjust");
    await choose(page, "What happened", happening);
    await type(page, { Units: "1", Note: HOSTILE });
    await submit(page, "Save adjustment");
    await seeRow(page, HOSTILE, [HOSTILE, String(left)]);
    assert.deepEqual(await levels("adjuster"), [left, 0, 0]);
  }
  await follow(page, HOSTILE);
  assert.equal(await page.locator("h1").innerText(), HOSTILE);
  assert.deepEqual(await page.locator("tbody .change").allInnerTexts(), ["+1", "−1", "−1", "+10"]);
  await see(page.getByRole("table"), HOSTILE);
});

test("a count is asked for its time, and what has shipped since comes off it", async (t) => {
  const page = await sellerAtWork(t, "counter");
  await adjust("counter", 10);
  await shipmentStep(await reserve("counter", 2, { confirm: true }), "ship");
  const dialog = await openDialog(page, "Count");
  await see(dialog.getByRole("list"), "Shipped −2");
  await type(page, { "Units counted": "20" });
  await press(page, "Save count");
  assert.equal(await dialog.locator("select:invalid").count(), 1);
  await dialog.getByRole("combobox", { name: "When did you count?" }).selectOption({ index: 2 });
  await submit(page, "Save count");
  assert.deepEqual(await levels("counter"), [18, 0, 0]);
});

test("a count learns of a colleague's, and is not saved over it unseen", async (t) => {
  const page = await sellerAtWork(t, "recounter");
  const dialog = await openDialog(page, "Count");
  await call("POST", "/v1/warehouses/recounter/counts", { counted_at: "now", lines: [{ sku: HOSTILE, on_hand: 7 }] });
  await type(page, { "Units counted": "6" });
  await choose(page, "When did you count?", "now");
  await press(page, "Save count");
  await see(dialog.getByRole("alert"), "admin counted 7");
  await dialog.getByRole("combobox", { name: "When did you count?" }).selectOption({ index: 2 });
  await press(page, "Save count");
  await see(dialog.getByRole("alert"), "there is a newer one");
  assert.deepEqual(await levels("recounter"), [7, 0, 0]);
  await choose(page, "When did you count?", "now");
  await submit(page, "Save count");
  assert.deepEqual(await levels("recounter"), [6, 0, 0]);
});

test("sold units are removed only when the seller insists, and a lost answer is not acted on twice", async (t) => {
  const page = await sellerAtWork(t, "breaker");
  await reserve("breaker", 8, { confirm: true });
  await openDialog(page, "Adjust");
  await choose(page, "What happened", "damaged");
  await type(page, { Units: "4" });
  await press(page, "Save adjustment");
  await see(page, "You can take 2 units");
  await page.getByLabel("Take them even so").check();
  assert.deepEqual(await levels("breaker"), [10, 0, 8]);

  await loseAnswer(page, "**/adjustments");
  await press(page, "Save adjustment");
  await see(page, "This may have gone through");
  assert.deepEqual(await levels("breaker"), [6, 0, 8]);
  await submit(page, "Save adjustment");
  await see(page, "2 short");
  assert.deepEqual(await levels("breaker"), [6, 0, 8]);
});

test("a setting that is cleared becomes 0, and a colleague's change of another stays", async (t) => {
  const page = await sellerAtWork(t, "setter");
  const set = (/** @type {object} */ line) =>
    call("PATCH", "/v1/warehouses/setter/stock", { lines: [{ sku: HOSTILE, ...line }] });
  await set({ safety_stock: 5, unit_cost: 10 });
  await follow(page, HOSTILE);
  await openDialog(page, "Settings");
  await set({ unit_cost: 70 });
  await type(page, { "Safety stock": "", "Low stock below": "3" });
  await submit(page, "Save settings");
  const { safety_stock, unit_cost } = await cellOf("setter");
  assert.deepEqual([safety_stock, unit_cost], [0, 70]);
  assert.equal((await call("GET", "/v1/warehouses/setter/thresholds")).items[0].low_stock_threshold, 3);
});

test("a SKU that is received in another case is questioned, and its cell can be deleted", async (t) => {
  const page = await sellerAtWork(t, "typist");
  await adjust("typist", 4, "Tasse-Ü");
  await openDialog(page, "Receive stock");
  await scan(page, "tasse-ü", "tasse-ü");
  await press(page, "Add to stock");
  await see(page, "The SKU tasse-ü is not known. Did you mean Tasse-Ü?");
  assert.equal(await cellOf("typist", "tasse-ü"), undefined);
  await page.getByLabel("Make new SKUs").check();
  await submit(page, "Add to stock");
  assert.deepEqual(await levels("typist", "tasse-ü"), [2, 0, 0]);

  await type(page, { Search: "TASSE-ü" });
  await eventually(() => page.locator("tbody a").allInnerTexts(), ["Tasse-Ü", "tasse-ü"]);
  await follow(page, "tasse-ü");
  await agree(page, "Delete");
  await eventually(() => page.locator("tbody a").allInnerTexts(), ["Tasse-Ü"]);
  assert.equal(await cellOf("typist", "tasse-ü"), undefined);
});

test("a seller protects and caps a channel's units, and an edit of one figure leaves the other's count", async (t) => {
  await call("PUT", "/v1/channels/outlet", {});
  const page = await sellerAtWork(t, "sharer");
  await follow(page, HOSTILE);
  await openDialog(page, "Protect or cap");
  await type(page, { Channel: "outlet", Protected: "2", Cap: "6" });
  await submit(page, "Save share");
  await reserve("sharer", 1, { channel: "outlet" });
  await openDialog(page, "Change");
  await type(page, { Protected: "" });
  await submit(page, "Save share");
  await seeRow(page, "outlet", ["outlet", "–", "5 of 6"]);
  const [share] = (await call("GET", "/v1/warehouses/sharer/allocations")).items;
  assert.deepEqual([share.protected, share.cap_left], [null, 5]);
});
