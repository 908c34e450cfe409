// What support does with orders, with a checkout's key.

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
  eventually,
  follow,
  keyFor,
  levels,
  open,
  openDialog,
  press,
  reread,
  reserve,
  scan,
  see,
  seeRow,
  server,
  shipmentStep,
  stocked,
  submit,
  type,
  visit,
} from "./desk.js";

/** @param {import("node:test").TestContext} t @param {{ id: string }} [order] The one to open. */
async function support(t, order) {
  const page = await open(t, await keyFor({ role: "checkout" }));
  if (order) await visit(page, `reservation?id=${order.id}`);
  return page;
}

/** @param {import("playwright-core").Page} page */
const shown = (page) => reread({ id: new URLSearchParams(page.url().split("?")[1]).get("id") ?? "" });

test("the plan on the screen is held, extended, changed and sold, and another is sold at once", async (t) => {
  await stocked("placer", "placer");
  const page = await support(t);
  const cart = `plan?country=US&postal_code=10001&seller=placer&sku=${encodeURIComponent(HOSTILE)}&quantity=2`;
  await visit(page, cart);
  await page.getByRole("radio", { name: "Nearest" }).check({ force: true });
  await openDialog(page, "Hold this order");
  await type(page, { Reference: HOSTILE, Customer: "ada" });
  await submit(page, "Hold");
  await openDialog(page, "Extend");
  await type(page, { "More minutes": "600" });
  await submit(page, "Extend hold");
  const hold = await shown(page);
  assert.deepEqual([hold.status, hold.strategy, hold.reference, hold.customer], ["held", "nearest", HOSTILE, "ada"]);
  assert.ok(Date.parse(hold.expires_at ?? "") > Date.now() + 610 * 60_000);

  await openDialog(page, "Change the cart");
  await type(page, { Units: "3" });
  await submit(page, "Save hold");
  assert.deepEqual([await levels("placer"), (await reread(hold)).strategy], [[10, 3, 0], "nearest"]);
  await agree(page, "Confirm sale");
  await eventually(
    () => page.locator(".timeline strong").allInnerTexts(),
    ["Held", "Extended", "Amended", "Confirmed"],
  );

  await visit(page, cart);
  await type(page, { Units: "9" });
  await page.getByRole("radio", { name: "Nearest" }).check({ force: true });
  assert.equal(await page.getByRole("button", { name: "Sell this order" }).count(), 0);
  await type(page, { Units: "2" });
  await press(page, "Plan this order");
  await openDialog(page, "Sell this order");
  await type(page, { Reference: HOSTILE });
  await press(page.getByRole("dialog"), "Sell");
  await page.getByLabel("Place another").check();
  await submit(page, "Sell");
  assert.deepEqual(await levels("placer"), [10, 0, 5]);
});

test("a provisional hold is marked, and is sold only once its address is complete", async (t) => {
  await stocked("vague", "vague");
  const hold = await reserve("vague", 1, { destination: { country: "US" }, provisional: true });
  const page = await support(t, hold);
  await see(page.locator("h1"), "Provisional");
  assert.equal(await page.getByRole("button", { name: "Confirm sale" }).count(), 0);
  await openDialog(page, "Complete the address");
  await type(page, { "Postal code": "10001" });
  await submit(page, "Save hold");
  await agree(page, "Confirm sale");
  assert.equal((await reread(hold)).status, "confirmed");
});

test("releasing a hold that has just expired says so, and it can be sold again", async (t) => {
  await stocked("tardy", "tardy");
  const page = await support(t);
  const hold = await reserve("tardy", 2, { ttl_seconds: 3 });
  await page.route(`**/v1/reservations/${hold.id}`, (route) => route.fulfill({ json: hold }), { times: 1 });
  await visit(page, `reservation?id=${hold.id}`);
  await openDialog(page, "Release hold");
  await eventually(async () => (await reread(hold)).status, "expired");
  await submit(page, "Release hold");
  await see(page, "The hold had already expired");
  await agree(page, "Sell again");
  assert.deepEqual(await levels("tardy"), [10, 0, 2]);
});

test("units are cancelled in part, and are then shown as cancelled and never as shipped", async (t) => {
  await stocked("canceller", "canceller");
  const order = await reserve("canceller", 5, { confirm: true });
  await shipmentStep(order, "ship", 2);
  await shipmentStep(order, "accept");
  const page = await support(t, order);
  await openDialog(page, "Cancel units");
  await type(page, { [HOSTILE]: "1" });
  await press(page, "Cancel these units");
  await see(page.getByRole("alert"), "tick “Even if picking has begun”");
  await page.getByLabel("Even if picking has begun").check();
  await submit(page, "Cancel these units");
  await seeRow(page, "Seller: canceller", [`${HOSTILE}\nSeller: canceller`, "5", "2 to send, 2 shipped, 1 cancelled"]);
  await openDialog(page, "Cancel units");
  await press(page, "All of them");
  await page.getByLabel("Even if picking has begun").check();
  await submit(page, "Cancel these units");
  assert.deepEqual(await levels("canceller"), [8, 0, 0]);
  await see(page.getByRole("table").first(), `${HOSTILE}: 2 shipped, 3 cancelled`);

  const gone = await reserve("canceller", 1, { confirm: true });
  await call("POST", `/v1/reservations/${gone.id}/cancel`);
  const seller = await open(t, await keyFor({ role: "seller", seller: "canceller" }), PHONE);
  for (const [status, fate] of Object.entries({ shipped: "2 shipped, 3 cancelled", cancelled: "1 cancelled" })) {
    await visit(seller, `shipments?status=${status}`);
    await see(seller, `${HOSTILE}: ${fate}`);
    assert.doesNotMatch(await seller.getByRole("table").innerText(), /Ships |×/);
  }
});

test("a paid order is paused, edited after a preview, moved, resumed and returned", async (t) => {
  await stocked("editor", "editors", 100);
  await stocked("other-editor", "editors", 900);
  await adjust("editor", 5, "EXTRA");
  const order = await reserve("editors", 3, { confirm: true });
  const page = await support(t, order);
  await openDialog(page, "Pause");
  await type(page, { Reason: "Fraud check" });
  await submit(page, "Pause order");
  assert.equal((await reread(order)).pause_reason, "Fraud check");
  assert.equal(await page.getByRole("button", { name: "Ship" }).count(), 0);

  await openDialog(page, "Edit");
  await press(page, "Add line");
  await page.getByRole("combobox", { name: "SKU" }).fill("EXTRA");
  await type(page, { "Postal code": "94103", Units: "50", Seller: "editors" });
  await press(page, "Preview");
  await see(page.getByRole("alert"), "EXTRA: 5 of 50 to be had");
  await type(page, { Units: "1" });
  await press(page, "Preview");
  await see(page, "1 × EXTRA added at editor");
  assert.equal((await reread(order)).lines.length, 1);
  await submit(page, "Save edit");
  const { destination, lines } = await reread(order);
  assert.deepEqual([destination.subdivision, lines[1]?.sku], ["CA", "EXTRA"]);

  await openDialog(page, "Move");
  await type(page, { [HOSTILE]: "2", EXTRA: "0" });
  await choose(page, "Send from", "other-editor");
  await submit(page, "Move units");
  await see(page.locator(".timeline"), `2 × ${HOSTILE} moved from editor to other-editor`);
  await openDialog(page, "Resume");
  await submit(page, "Resume order");
  await shipmentStep(await reread(order), "ship");

  await press(page, "Refresh");
  await openDialog(page, "Take a return");
  await scan(page, "extra");
  await choose(page, "The units are", "damaged");
  await submit(page, "Save return");
  assert.deepEqual(
    [(await cellOf("editor", "EXTRA")).unsellable, await levels("other-editor")],
    [{ damaged: 1 }, [10, 0, 2]],
  );
});

test("a new postal code is not saved beside the old coordinates unseen", async (t) => {
  await stocked("pinned", "pinned");
  const order = await reserve("pinned", 1, {
    confirm: true,
    destination: { country: "US", postal_code: "10001", lat: 40.75, lon: -74 },
  });
  const page = await support(t, order);
  await openDialog(page, "Edit");
  await type(page, { "Postal code": "94103" });
  await press(page, "Preview");
  await see(page, /coordinates are \d+ km from/);
  await type(page, { Latitude: "", Longitude: "" });
  await press(page, "Preview");
  await submit(page, "Save edit");
  assert.ok((await reread(order)).destination.lon < -120);
});

test("what is left of a kit that has partly shipped is cancelled", async (t) => {
  await stocked("kit-left", "kit-left");
  await call("PUT", "/v1/products/PAIR", {
    sku: "PAIR",
    seller: "kit-left",
    components: [{ sku: HOSTILE, quantity: 2 }],
  });
  const order = await reserve("kit-left", 1, {
    confirm: true,
    lines: [{ sku: "PAIR", quantity: 1, seller: "kit-left" }],
  });
  await call("POST", `/v1/reservations/${order.id}/shipments/${order.shipments[0]?.id}/ship`, {
    lines: [{ sku: HOSTILE, quantity: 1 }],
  });
  const page = await support(t, order);
  await openDialog(page, "Cancel units");
  await press(page, "All of them");
  await submit(page, "Cancel these units");
  assert.deepEqual(await levels("kit-left"), [9, 0, 0]);
});

test("an order's page says that it is short, or that its warehouse is closed", async (t) => {
  await stocked("blocked", "blocked");
  const order = await reserve("blocked", 9, { confirm: true });
  await call("POST", "/v1/warehouses/blocked/counts", { counted_at: "now", lines: [{ sku: HOSTILE, on_hand: 1 }] });
  await call("PUT", "/v1/warehouses/blocked", { ...(await call("GET", "/v1/warehouses/blocked")), active: false });
  const page = await open(t, server.adminKey);
  await visit(page, `reservation?id=${order.id}`);
  await see(page, `A shelf lacks some of its units: ${HOSTILE} at`);
  await see(await support(t, order), "A warehouse that is to send it is not active");
});

test("a step on an order that a colleague has changed does nothing, and the page then shows the order as it is", async (t) => {
  await stocked("contested", "contested");
  const order = await reserve("contested", 3, { confirm: true });
  const page = await support(t, order);
  await openDialog(page, "Cancel units");
  await call("POST", `/v1/reservations/${order.id}/cancel`, { lines: [{ line: 0, quantity: 1 }] });
  await type(page, { [HOSTILE]: "1" });
  await press(page, "Cancel these units");
  await see(page, "Someone has changed this order since you opened it.");
  await submit(page, "Show the latest");
  await see(page, "2 to send, 1 cancelled");
  assert.deepEqual(await levels("contested"), [10, 0, 2]);
});

test("an order is found by its short id, and by its reference or customer in another case", async (t) => {
  await stocked("findable", "findable");
  const [named, nameless] = [
    await reserve("findable", 1, { reference: "Größe-7", customer: "Ada@Example" }),
    await reserve("findable", 1),
  ];
  const [page, shortId] = [await support(t), nameless.id.slice(-8)];
  await follow(page, "Reservations");
  for (const [text, found] of Object.entries({
    "größe-7": named.reference,
    [shortId]: shortId,
    "ada@EXAMPLE": named.reference,
  })) {
    await type(page, { Search: text });
    await eventually(() => page.locator("tbody a").allInnerTexts(), [found]);
  }
});

test("each list of orders that need someone has those that the API finds, and the overview leads to it", async (t) => {
  const page = await open(t, server.adminKey);
  const lists = {
    Late: "late=true&status=confirmed",
    Short: "blocked=short",
    Stuck: "blocked=stuck",
    Waiting: "blocked=waiting",
    Paused: "paused=true",
  };
  for (const [title, query] of Object.entries(lists)) {
    /** @type {Api.PageReservation} */
    const { items } = await call("GET", `/v1/reservations?${query}&newest_first=true`);
    assert.ok(items.length > 0, title);
    await visit(page, "overview");
    await page.getByRole("link", { name: `${items.length} ${title}` }).click();
    await eventually(
      () => page.locator("main tbody a").allInnerTexts(),
      items.map(({ id, reference }) => reference ?? id.slice(-8)),
    );
  }
});
