import assert from "node:assert/strict";
import { test } from "node:test";
import {
  HOSTILE,
  adjust,
  call,
  choose,
  eventually,
  keyFor,
  open,
  press,
  see,
  seeRow,
  server,
  stocked,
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
  assert.equal(await pixelsOf(page, "unserved"), 0);
  await choose(page, "Stock of", "mapper");
  await page.getByLabel("SKU", { exact: true }).fill(HOSTILE);
  await seeRow(page, "Texas", ["Texas", "10", "2"]);
  await seeRow(page, "Ohio", ["Ohio", "0", "–"]);
  await eventually(async () => (await pixelsOf(page, "scale-3")) > 3000, true);
  assert.ok((await pixelsOf(page, "unserved")) > (await pixelsOf(page, "scale-3")));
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
