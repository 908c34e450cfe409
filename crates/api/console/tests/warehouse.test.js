// A warehouse's day, on a phone and with a scanner.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./browser.js";
import {
  HOSTILE,
  adjust,
  agree,
  call,
  cellOf,
  choose,
  follow,
  keyFor,
  levels,
  open,
  openDialog,
  press,
  reread,
  reserve,
  scan,
  scanQuickly,
  see,
  seeRow,
  server,
  shipmentStep,
  stocked,
  submit,
  type,
  visit,
} from "./desk.js";

/** Its key sees just that warehouse, which has ten each of `A` and `B`. @param {import("node:test").TestContext} t @param {string} id @param {object} [terms] */
async function worker(t, id, terms) {
  await stocked(id, id, 100);
  for (const sku of ["A", "B"]) await adjust(id, 10, sku);
  return open(t, await keyFor({ role: "warehouse", warehouses: [id], ...terms }), PHONE);
}

/** @param {string} seller @param {Record<string, number>} units @param {object} [more] @param {object} [ofEachLine] */
const sell = (seller, units, more, ofEachLine) =>
  reserve(seller, 1, {
    confirm: true,
    lines: Object.entries(units).map(([sku, quantity]) => ({ sku, quantity, seller, ...ofEachLine })),
    ...more,
  });

test("shipments are picked from a printed list, accepted, and shipped as they are scanned", async (t) => {
  const page = await worker(t, "picker");
  const [first, second] = [
    await sell("picker", { A: 2, B: 1 }, { reference: "P-1" }),
    await sell("picker", { A: 3 }, { reference: "P-2" }),
  ];
  await agree(page, "Accept", page.getByRole("row", { name: "P-1" }));
  await press(page, "Pick list");
  await seeRow(page, "5", ["A", "5"]);
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator("button:visible, aside:visible").count(), 0);
  await see(page, "P-2");
  await page.emulateMedia({ media: "screen" });
  await agree(page, "Accept all");
  assert.ok((await reread(first)).shipments[0]?.accepted_at && (await reread(second)).shipments[0]?.accepted_at);

  await follow(page, "← Shipments");
  assert.ok(((await page.getByRole("button", { name: "Ship" }).first().boundingBox())?.height ?? 0) >= 44);
  await openDialog(page, "Ship", page.getByRole("row", { name: "P-1" }));
  await scan(page, "A", "C");
  await see(page, "C is not on this list");
  await scan(page, "b", "B");
  await see(page, "That is one B too many");
  await type(page, { "Tracking number": "TRACK-1" });
  await submit(page, "Mark as shipped");
  await see(page.getByRole("table"), "A: 1 to send, 1 shipped");
  assert.deepEqual(
    [await levels("picker", "A"), await levels("picker", "B")],
    [
      [9, 0, 4],
      [9, 0, 0],
    ],
  );
  assert.deepEqual((await reread(first)).shipments[0]?.tracking, ["TRACK-1"]);
});

test("units that a colleague has just shipped are not shipped again, but another warehouse's step is no obstacle", async (t) => {
  const page = await worker(t, "racer");
  await stocked("racer-2", "racer");
  await adjust("racer-2", 1, "C");
  const order = await sell("racer", { A: 4, C: 1 });
  const [own, other] = ["racer", "racer-2"].map((id) => ({
    ...order,
    shipments: order.shipments.filter((one) => one.warehouse === id),
  }));
  assert.ok(own && other);
  await openDialog(page, "Ship");
  await shipmentStep(own, "ship", 2);
  await type(page, { A: "2" });
  await press(page, "Mark as shipped");
  await see(page, "This shipment has changed");
  assert.deepEqual(await levels("racer", "A"), [8, 0, 2]);

  await submit(page, "Show the latest");
  await see(page, "A: 2 to send, 2 shipped");
  await openDialog(page, "Ship");
  await shipmentStep(other, "ship");
  await submit(page, "Mark as shipped");
  assert.deepEqual(await levels("racer", "A"), [6, 0, 0]);
});

test("a rejection says which units moved where and which were cancelled, and its reason is kept", async (t) => {
  const page = await worker(t, "rejecter");
  const spare = { name: "Spare", seller: "rejecter", address: { country: "US" }, rates: [{ per_shipment: 900 }] };
  await call("PUT", "/v1/warehouses/rejecter-2", spare);
  await adjust("rejecter-2", 10, "A");
  const [mixed, lost] = [
    await sell("rejecter", { A: 2, B: 3 }, { reference: "R-1" }),
    await sell("rejecter", { B: 1 }, { reference: "R-2" }),
  ];
  for (const reference of ["R-1", "R-2"]) {
    await openDialog(page, "Reject", page.getByRole("row", { name: reference }));
    await type(page, { Reason: `Flood ${reference}` });
    await press(page, "Reject units");
    await see(page.getByRole("alert"), "tick “Cancel them if no other warehouse can send them”");
    await page.getByLabel("Cancel them if").check();
    await submit(page, "Reject units");
    const outcome = reference === "R-1" ? [`2 × A taken from ${HOSTILE}`, "3 × B cancelled"] : ["1 × B cancelled"];
    assert.deepEqual(await page.getByRole("dialog").getByRole("listitem").allInnerTexts(), outcome);
    await submit(page, "Done");
  }
  assert.deepEqual(
    [await levels("rejecter-2", "A"), await levels("rejecter", "B")],
    [
      [10, 0, 2],
      [10, 0, 0],
    ],
  );

  const admin = await open(t, server.adminKey);
  await visit(admin, `reservation?id=${mixed.id}`);
  for (const text of [`2 × A moved from ${HOSTILE} to Spare`, "3 × B cancelled", "Flood R-1"])
    await see(admin.locator(".timeline"), text);
  await visit(admin, `reservation?id=${lost.id}`);
  await see(admin.locator(".timeline"), "Flood R-2");
});

test("a store makes a pickup ready, hands it over, and takes it back by its reference", async (t) => {
  const page = await worker(t, "store", { takes_returns: true });
  await call("PUT", "/v1/warehouses/store", {
    ...(await call("GET", "/v1/warehouses/store")),
    pickup: { ready_in_hours: 1, keep_days: 3 },
  });
  const order = await sell("store", { A: 2 }, { reference: "COLLECT-1" }, { pickup: "store" });
  await agree(page, "Ready");
  await see(page, "Kept until");
  assert.ok((await reread(order)).shipments[0]?.ready_at);
  await openDialog(page, "Hand over");
  await submit(page, "Mark as collected");
  assert.deepEqual(await levels("store", "A"), [8, 0, 0]);

  await press(page, "Menu");
  await follow(page, "Returns");
  await type(page, { Reference: "collect-1" });
  await openDialog(page, "Take a return");
  await scan(page, "A");
  await submit(page, "Save return");
  await see(page, "2 shipped; 1 of the shipped came back");
  assert.deepEqual(await levels("store", "A"), [9, 0, 0]);
});

test("an inbound is made, received as it is scanned and not twice, and closed", async (t) => {
  const page = await worker(t, "dock");
  await visit(page, "inbounds");
  await press(page, "New inbound");
  await type(page, { Id: "PO-1", Units: "3" });
  await page.getByRole("combobox", { name: "SKU" }).fill("A");
  await press(page, "Save inbound");
  await openDialog(page, "Receive");
  await scan(page, "A", "A");
  await submit(page, "Save receipt");
  assert.deepEqual(await levels("dock", "A"), [12, 0, 0]);

  await openDialog(page, "Receive");
  await call("POST", "/v1/warehouses/dock/inbounds/PO-1/receive");
  await scan(page, "A");
  await press(page, "Save receipt");
  await see(page, "Someone has received 1 × A since you opened this");
  page.once("dialog", (question) => question.dismiss());
  await page.keyboard.press("Escape");
  await see(page.getByRole("dialog"), "1 × A, of 1");
  page.once("dialog", (question) => question.accept());
  await submit(page, "Close");
  await follow(page, "Edit");
  await type(page, { Units: "9" });
  await press(page, "Save inbound");
  await agree(page, "Close inbound");
  const { status, lines } = await call("GET", "/v1/warehouses/dock/inbounds/PO-1");
  assert.deepEqual([status, lines[0].quantity, lines[0].received], ["closed", 9, 3]);
});

test("a transfer is scanned together, sent in part, and received at the other end", async (t) => {
  const page = await worker(t, "sender");
  await stocked("receiver", "sender");
  await visit(page, "transfers");
  await openDialog(page, "New transfer");
  await scan(page, "A", "A", "B");
  await page.getByRole("combobox", { name: "To" }).fill("receiver");
  await submit(page, "Create transfer");
  await openDialog(page, "Send");
  await scan(page, "A", "A");
  await submit(page, "Mark as sent");
  await agree(page, "Cancel the rest");
  await see(page, "B: 1 cancelled");

  const other = await open(t, await keyFor({ role: "warehouse", warehouses: ["receiver"] }), PHONE);
  await visit(other, "inbounds");
  await follow(other, "Transfer from sender");
  await openDialog(other, "Receive");
  await press(other, "All of them");
  await submit(other, "Save receipt");
  assert.deepEqual(
    [await levels("sender", "A"), await levels("sender", "B"), await levels("receiver", "A")],
    [
      [8, 0, 0],
      [10, 0, 0],
      [2, 0, 0],
    ],
  );
});

test("scanned units change their state", async (t) => {
  const page = await worker(t, "sorter");
  await visit(page, "stock");
  await openDialog(page, "Change state");
  await scan(page, "A", "B", "A");
  await page.keyboard.type("B");
  await choose(page, "To", "quality_control");
  await press(page, "Move units");
  await see(page, "B has not been added");
  await page.getByRole("combobox", { name: "Scan or type a SKU" }).press("Enter");
  await submit(page, "Move units");
  for (const sku of ["A", "B"]) assert.deepEqual((await cellOf("sorter", sku)).unsellable, { quality_control: 2 });
});

test("a shelf is counted while it ships, and each SKU goes by the time of its own scan", async (t) => {
  const page = await worker(t, "shelf");
  await visit(page, "count");
  await scan(page, "A", "A", "A");
  await shipmentStep(await sell("shelf", { A: 1, B: 1 }), "ship");
  await scan(page, "B");
  await page.getByLabel("B", { exact: true }).fill("7");
  await page.keyboard.press("Enter");
  assert.deepEqual(await levels("shelf", "A"), [9, 0, 0]);
  await press(page, "Save count");
  await see(page, "The count was saved");
  assert.deepEqual(
    [await levels("shelf", "A"), await levels("shelf", "B")],
    [
      [2, 0, 0],
      [7, 0, 0],
    ],
  );
});

test("a scan reaches its field from wherever the focus is, changes nothing there, and never sends the form", async (t) => {
  await stocked("wool-store", "stray");
  const page = await worker(t, "stray", { warehouses: ["stray", "wool-store"] });
  for (const sku of ["CUP2", "4006381", "wool-hat"]) await adjust("stray", 1, sku);
  await visit(page, "count?warehouse=stray");
  await scan(page, "A");
  for (const code of ["CUP2", "4006381"]) {
    await page.getByLabel("A", { exact: true }).fill("200");
    await scanQuickly(page, code);
  }
  await page.getByRole("combobox", { name: "Warehouse" }).focus();
  await scanQuickly(page, "wool-hat");
  await press(page, "Save count");
  await see(page, "200 × A is far more than Stockroute has");
  await page.getByLabel("The count is right").check();
  await scanQuickly(page, "CUP2");
  assert.deepEqual(await levels("stray", "A"), [10, 0, 0]);
  await press(page, "Save count");
  await see(page, "The count was saved");
  const counted = await Promise.all(["A", "CUP2", "4006381", "wool-hat"].map((sku) => cellOf("stray", sku)));
  assert.deepEqual(
    counted.map((cell) => [cell.on_hand, Boolean(cell.counted_at)]),
    [200, 2, 1, 1].map((units) => [units, true]),
  );

  await visit(page, "stock?warehouse=stray");
  await openDialog(page, "Receive stock");
  await type(page, { Note: "Dented" });
  await scanQuickly(page, "CUP2");
  await submit(page, "Add to stock");
  const [last] = (await call("GET", "/v1/warehouses/stray/movements?newest_first=true")).items;
  assert.deepEqual([last.sku, last.on_hand, last.note], ["CUP2", 3, "Dented"]);
});
