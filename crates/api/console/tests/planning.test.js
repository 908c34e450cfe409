// Plans, the map, availability and the overview.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  HOSTILE,
  adjust,
  call,
  choose,
  eventually,
  follow,
  keyFor,
  open,
  openDialog,
  press,
  see,
  seeRow,
  server,
  stocked,
  submit,
  type,
  visit,
} from "./desk.js";

/**
 * How many of the map's pixels have a colour of the theme.
 * @param {import("playwright-core").Page} page
 * @param {string} name
 */
const pixelsOf = (page, name) =>
  page.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas, name) => {
    const wanted = parseInt(getComputedStyle(canvas).getPropertyValue(`--${name}`).slice(1), 16) * 256 + 255;
    const image = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
    const pixels = new DataView(image?.data.buffer ?? new ArrayBuffer(0));
    let count = 0;
    for (let at = 0; at < pixels.byteLength; at += 4) count += Number(pixels.getUint32(at) === wanted);
    return count;
  }, name);

test("the plan tester compares the strategies, draws the plan, and says why each warehouse lost", async (t) => {
  await stocked("far-cheap", "planner", 500);
  const near = {
    name: "Near",
    seller: "planner",
    address: { country: "US", postal_code: "08817" },
    rates: [{ per_shipment: 900 }],
  };
  await call("PUT", "/v1/warehouses/near", near);
  await call("PUT", "/v1/warehouses/bare", { ...near, name: "Bare" });
  await call("POST", "/v1/warehouses/near/adjustments", { lines: [{ sku: HOSTILE, delta: 5 }] });

  const page = await open(t, server.adminKey);
  await visit(page, "plan?seller=planner");
  await type(page, { "Postal code": "10001", Units: "2" });
  await page.getByLabel("SKU", { exact: true }).fill(HOSTILE);
  await press(page, "Plan this order");
  await see(page, "Total 5.00");
  assert.deepEqual((await page.locator(".strategies strong").allInnerTexts()).slice(0, 4), [
    "5.00",
    "5.00",
    "5.00",
    "9.00",
  ]);
  await seeRow(page, "Ships 2", [HOSTILE, "Ships 2"]);
  await seeRow(page, "Near", ["Near", "Costs more"]);
  await seeRow(page, "Bare", ["Bare", "Out of stock"]);
  await eventually(async () => (await pixelsOf(page, "route-0")) > 300, true);

  await page.reload();
  await page.getByRole("radio", { name: "Cheapest" }).press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await see(page, "Total 9.00");
  await seeRow(page, "Farther away", [HOSTILE, "Farther away"]);

  await type(page, { Units: "99" });
  await press(page, "Plan this order");
  await see(page, "This order cannot be planned");
});

test("the plan tester gives no reason that did not decide", async (t) => {
  for (const [name, postal_code, per_shipment] of [
    ["Newark", "08817", 100],
    ["Atlanta", "30336", 100],
    ["Reno", "89502", 9000],
  ]) {
    const warehouse = { name, seller: "ties", address: { country: "US", postal_code }, rates: [{ per_shipment }] };
    await call("PUT", `/v1/warehouses/${name}`, warehouse);
    await call("POST", `/v1/warehouses/${name}/adjustments`, { lines: [{ sku: "TIE", delta: 6 }] });
  }
  const page = await open(t, server.adminKey);
  await visit(page, "plan?seller=ties");
  await type(page, { "Postal code": "10001", Units: "12" });
  await page.getByLabel("SKU", { exact: true }).fill("TIE");
  await press(page, "Plan this order");
  await see(page, "Total 2.00");
  await seeRow(page, "Reno", ["Reno"]);
  assert.equal(await page.getByText("Has only").count(), 0);

  await page.getByRole("radio", { name: "Priority" }).check({ force: true });
  await seeRow(page, "Reno", ["Reno", "Same priority, farther away"]);
});

test("the demo's sample cart has a plan", async (t) => {
  const page = await open(t, server.adminKey);
  await visit(page, "plan");
  await press(page, "Try a sample");
  await see(page, "Proven optimal");
});

test("checkout plans an order, though it may not see the warehouses", async (t) => {
  const page = await open(t, await keyFor({ role: "checkout" }));
  await type(page, { Country: "US", "Postal code": "94103" });
  await page.getByLabel("SKU", { exact: true }).fill("ESPRESSO-MACHINE");
  await page.keyboard.press("Enter");
  await see(page, "Proven optimal");
});

test("logistics sees on the map where a SKU cannot be had", async (t) => {
  const zone = { include: [{ country: "US", subdivisions: ["CO", "TX"] }] };
  const warehouse = { name: HOSTILE, seller: "mapper", address: { country: "US", postal_code: "80239" } };
  await stocked("mapper", "mapper");
  await call("PUT", "/v1/warehouses/mapper", { ...warehouse, rates: [{ zone, transit_days: 2 }] });
  const page = await open(t, await keyFor({ role: "logistics" }));
  await follow(page, "Map");
  assert.equal(await pixelsOf(page, "unserved"), 0);
  await choose(page, "Stock of", "mapper");
  await page.getByLabel("SKU", { exact: true }).fill(HOSTILE);
  await seeRow(page, "Texas", ["Texas", "10", "2"]);
  await seeRow(page, "Ohio", ["Ohio", "0", "–"]);
  await eventually(async () => (await pixelsOf(page, "scale-5")) > 3000, true);
  assert.ok((await pixelsOf(page, "unserved")) > (await pixelsOf(page, "scale-5")));
});

test("logistics sees what a zone gets from two warehouses that each serve half of it", async (t) => {
  const states = (/** @type {string[]} */ ...subdivisions) => ({ include: [{ country: "US", subdivisions }] });
  await call("PUT", "/v1/zones/dakotas", states("ND", "SD"));
  for (const state of ["ND", "SD"]) {
    await stocked(state, "halves");
    const address = { country: "US", subdivision: state };
    await call("PUT", `/v1/warehouses/${state}`, { seller: "halves", address, rates: [{ zone: states(state) }] });
  }
  const page = await open(t, await keyFor({ role: "logistics" }));
  await visit(page, "availability");
  assert.equal(await page.getByLabel("Country").inputValue(), "US");
  await choose(page, "Stock of", "halves");
  await seeRow(page, HOSTILE, [HOSTILE, "In part", "20", "0", "20", "0"]);
  await choose(page, "Or a zone", "dakotas");
  await seeRow(page, HOSTILE, [HOSTILE, "Everywhere", "20", "0", "20", "10"]);

  // Sooner than the answer that the browser has kept goes stale.
  await adjust("ND", -3);
  await press(page, "Refresh");
  await seeRow(page, HOSTILE, [HOSTILE, "Everywhere", "17", "0", "17", "7"]);
});

test("a marker on the map names its warehouse, and opens it", async (t) => {
  await stocked("lonely", "lonely");
  const page = await open(t, await keyFor({ role: "seller", seller: "lonely" }));
  await visit(page, "map");
  await page.locator("canvas").hover();
  await see(page.locator(".tip"), HOSTILE);
  await page.locator("canvas").click();
  await eventually(() => page.locator("h1").innerText(), HOSTILE);
});

test("a storefront looks up what a region can get", async (t) => {
  const page = await open(t, await keyFor({ role: "storefront" }));
  const [{ min_deliverable }] = (await call("GET", "/v1/availability?sku=APRON-BLACK-M&country=US&subdivision=CO"))
    .items;
  await type(page, { Country: "US", "State or province": "CO" });
  await page.getByLabel("SKU", { exact: true }).fill("APRON-BLACK-M");
  await eventually(() => page.locator("td.strong").allInnerTexts(), [min_deliverable.toLocaleString("en-US")]);
});

test("the plan tester takes a state and coordinates, and says that a SKU is mistyped and not that it is out of stock", async (t) => {
  const page = await open(t, server.adminKey);
  await visit(page, "plan");
  const sku = page.getByRole("combobox", { name: "SKU" });
  const suggestions = () =>
    page.locator("#skus option").evaluateAll((options) => options.map((option) => option.getAttribute("value")));
  await sku.fill("espresso");
  await eventually(suggestions, ["ESPRESSO-MACHINE"]);
  await adjust("reno", 1, "ESPRESSO-CUP");
  await sku.fill("espresso-");
  await eventually(suggestions, ["ESPRESSO-CUP", "ESPRESSO-MACHINE"]);

  await page.getByText("Coordinates").click();
  await type(page, { "State or province": "NV", Latitude: "39.5", Longitude: "-119.8" });
  await sku.fill("espresso-machine");
  await press(page, "Plan this order");
  await see(page.getByRole("alert"), "The SKU espresso-machine is not known. Did you mean ESPRESSO-MACHINE?");
  assert.equal(await page.getByText("Out of stock", { exact: true }).count(), 0);
  await sku.fill("ESPRESSO-CUP");
  await press(page, "Plan this order");
  await see(page.getByRole("table").first(), /^[0-5] km$/);
});

test("the map and availability count handling days as a plan does, and show what is slower than a threshold", async (t) => {
  const rates = [
    { zone: { include: [{ country: "US", subdivisions: ["CO"] }] }, transit_days: 1 },
    { transit_days: 2 },
  ];
  await stocked("handler", "handler");
  await call("PUT", "/v1/warehouses/handler", {
    seller: "handler",
    address: { country: "US", postal_code: "80239" },
    rates,
    handling_days: 3,
  });
  const question = `seller=handler&country=US&sku=${encodeURIComponent(HOSTILE)}`;
  assert.equal((await call("GET", `/v1/delivery-times?${question}&subdivision=CO`)).items[0].days, 4);
  const page = await open(t, await keyFor({ role: "logistics" }));
  await visit(page, "map?sku=mug-sage");
  await see(page, "Did you mean MUG-SAGE?");
  await visit(page, `map?${question}`);
  await seeRow(page, "Colorado", ["Colorado", "10", "4"]);
  await seeRow(page, "Texas", ["Texas", "10", "5"]);
  await eventually(async () => (await pixelsOf(page, "scale-3")) > 1000, true);
  await type(page, { "Slower than": "4" });
  await see(page, "Over 4 days in 62 of 63");
  await eventually(async () => (await pixelsOf(page, "slow")) > (await pixelsOf(page, "scale-4")), true);

  await visit(page, "availability?seller=handler&country=US&subdivision=CO&over=3");
  await seeRow(page, HOSTILE, [HOSTILE, "Everywhere", "10", "10", "0", "10", "4"]);
  await see(await openDialog(page, "From where"), "All of it");
  await submit(page, "Done");
  await type(page, { "Slower than": "4" });
  await see(page, "Nothing takes over 4 days");
});

test("the overview's figures are the report's", async (t) => {
  const page = await open(t, await keyFor({ role: "logistics" }));
  const [from, to] = [-6, 0].map((days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10));
  const { totals, items } = await call("GET", `/v1/reports/fulfillment?from=${from}&to=${to}`);
  await choose(page, "The last", "7");
  await eventually(() => page.locator(".stats dd").first().innerText(), String(totals.orders));
  const chart = await page.getByRole("img", { name: /^Orders a day/ }).getAttribute("aria-label");
  assert.deepEqual(
    chart?.match(/[1-9]\d*(?= order)/g)?.map(Number),
    items.map((/** @type {Api.FulfillmentItem} */ day) => day.orders),
  );
  await see(page, "RUG-BLACK");
  await see(page.getByRole("navigation", { name: "Needs attention" }), "Late shipments");
});
