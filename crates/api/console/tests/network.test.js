// Zones and warehouses.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  HOSTILE,
  adjust,
  call,
  choose,
  eventually,
  follow,
  levels,
  open,
  openDialog,
  press,
  reserve,
  see,
  seeRow,
  server,
  stocked,
  submit,
  type,
  visit,
} from "./desk.js";

test("an admin makes a zone and a warehouse that ships to it, and a refusal keeps what was typed", async (t) => {
  const page = await open(t, server.adminKey);
  await visit(page, "zone");
  await type(page, { Id: "rockies", Country: "us", "States or provinces": "CO, XX" });
  await press(page, "Save zone");
  await see(page.getByRole("alert"), /^Area 1, States or provinces.*XX/);
  await type(page, { "States or provinces": "CO, WY" });
  await see(page, "Postal codes in the zone");
  await press(page, "Save zone");
  await see(page, "Saved rockies");
  assert.deepEqual((await call("GET", "/v1/zones/rockies")).include, [{ country: "US", subdivisions: ["CO", "WY"] }]);

  await visit(page, "warehouse");
  await type(page, { Id: "reno", Name: HOSTILE, Country: "US", "Postal code": "82001", "Per shipment": "650" });
  await choose(page, "Zone", "rockies");
  await press(page, "Save warehouse");
  await see(page, "There is another warehouse of this name already");
  await type(page, { Id: "cheyenne" });
  await press(page, "Save warehouse");
  await seeRow(page, "cheyenne", [`${HOSTILE}\ncheyenne`, "WY 82001, US"]);
  const [{ zone, per_shipment }] = (await call("GET", "/v1/warehouses/cheyenne")).rates;
  assert.deepEqual([zone, per_shipment], ["rockies", 650]);

  await visit(page, "zone?id=rockies");
  await press(await openDialog(page, "Delete"), "Delete");
  await see(page.getByRole("alert"), "cheyenne");
});

test("saving a warehouse keeps all that was not edited, and never overwrites another's edit", async (t) => {
  const { id, location, ...edison } = await call("GET", "/v1/warehouses/edison");
  const inPlace = { ...edison.rates[0], zone: { include: [{ country: "MX" }] } };
  const twin = {
    ...edison,
    active: false,
    holidays: ["2030-01-01"],
    daily_capacity: 9,
    rates: [...edison.rates, inPlace],
  };
  await call("PUT", `/v1/warehouses/${id}-2`, twin);
  const page = await open(t, server.adminKey);
  await visit(page, "warehouse?id=edison-2");
  await page.getByRole("button", { name: "Move this rate up" }).nth(1).click();
  await press(page, "Save warehouse");
  await see(page, "Saved");
  const [first, second, ...rest] = twin.rates;
  assert.deepEqual(await call("GET", "/v1/warehouses/edison-2"), {
    ...twin,
    id: "edison-2",
    location,
    rates: [second, first, ...rest],
  });

  await visit(page, "warehouse?id=edison-2");
  await call("PUT", "/v1/warehouses/edison-2", { ...twin, priority: 7 });
  await press(page, "Save warehouse");
  await see(page, "Someone has changed this since you opened it: Priority");
  await press(page, "Show the latest");
  await eventually(() => page.getByLabel("Priority").inputValue(), "7");
  assert.equal((await call("GET", "/v1/warehouses/edison-2")).priority, 7);
});

test("a postal code that is typed beside an exception's states is excluded too, and the states stay excluded", async (t) => {
  const zone = { include: [{ country: "US" }], exclude: [{ country: "US", subdivisions: ["AK", "HI"] }] };
  await call("PUT", "/v1/zones/ground", zone);
  const page = await open(t, server.adminKey);
  await visit(page, "zone?id=ground");
  await page.getByLabel("Postal codes", { exact: true }).last().fill("10001");
  await press(page, "Save zone");
  await see(page, "United States: AK, HI; United States: 10001");
  assert.deepEqual((await call("GET", "/v1/zones/ground")).exclude, [
    ...zone.exclude,
    { country: "US", postal_codes: ["10001"] },
  ]);

  const exclude = [{ country: "US", subdivisions: ["AK"], postal_codes: ["995*"] }];
  await call("PUT", "/v1/zones/ground", { ...zone, exclude });
  await visit(page, "zone?id=ground");
  await press(page, "Save zone");
  await see(page, "995*, but only within AK");
  assert.deepEqual((await call("GET", "/v1/zones/ground")).exclude, exclude);
});

test("a zone is drawn by clicks and by keys, and is previewed before it is saved", async (t) => {
  const page = await open(t, server.adminKey);
  await visit(page, "zone");
  await type(page, { Id: "drawn" });
  await choose(page, "Kind", "polygon");
  await press(page, "Draw on the map");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  const { width = 0, height = 0 } = (await page.locator("canvas").boundingBox()) ?? {};
  await page.locator("canvas").click({ position: { x: width / 2, y: height / 2 + 50 } });
  await press(page, "Finish");
  await see(page, "Postal codes in the zone");
  await assert.rejects(call("GET", "/v1/zones/drawn"), /not_found/);
  await press(page, "Save zone");
  await see(page, "Saved drawn");
  assert.equal((await call("GET", "/v1/zones/drawn")).include[0].geometry.coordinates[0].length, 4);
  assert.ok((await call("GET", "/v1/zones/drawn/footprint")).points.length > 100);
});

test("a FeatureCollection is taken, and coordinates that are swapped are questioned", async (t) => {
  const ring = [
    [-75, 40],
    [-73, 40],
    [-73, 42],
    [-75, 40],
  ];
  const geometry = { type: "Polygon", coordinates: [ring.map((point) => point.toReversed())] };
  const page = await open(t, server.adminKey);
  await visit(page, "zone");
  await choose(page, "Kind", "polygon");
  await type(page, {
    Id: "pasted",
    GeoJSON: JSON.stringify({ type: "FeatureCollection", features: [{ type: "Feature", properties: {}, geometry }] }),
  });
  await press(page, "Save zone");
  await see(page.locator("form").getByRole("alert"), "latitudes and longitudes swapped");
  await press(page, "Swap latitudes and longitudes");
  await press(page, "Save zone");
  await see(page, "Saved pasted");
  assert.deepEqual((await call("GET", "/v1/zones/pasted")).include, [
    { geometry: { type: "Polygon", coordinates: [ring] } },
  ]);
});

test("an address that would misplace a warehouse is questioned, and its point is shown", async (t) => {
  const address = { country: "US", postal_code: "89502", lat: 39.5, lon: -119.8 };
  await call("PUT", "/v1/warehouses/placed", { address, active: false });
  const page = await open(t, server.adminKey);
  await visit(page, "warehouse?id=placed");
  await see(page, "It is placed at its coordinates");
  const right = { "Postal code": "89502", "State or province": "", Latitude: "39.5", Longitude: "-119.8" };
  /** @type {[Record<string, string>, RegExp][]} */
  const slips = [
    [{ Longitude: "119.8" }, /coordinates are \d+ km from/],
    [{ "Postal code": "10001" }, /coordinates are \d+ km from/],
    [{ "State or province": "NY" }, /89502 is in NV/],
    [{ "Postal code": "00000", Latitude: "", Longitude: "" }, /postal code like 00000/],
  ];
  for (const [slip, warning] of slips) {
    await type(page, { ...right, ...slip });
    await press(page, "Save warehouse");
    await see(page.getByRole("alert").filter({ hasText: "Nothing was done yet" }), warning);
    await see(page.locator(".site"), warning);
  }
  assert.deepEqual((await call("GET", "/v1/warehouses/placed")).address, address);
  await see(page, "in the middle of its country");
  await page.getByLabel("Save it as it is").check();
  await page.getByLabel("Customers can collect").check();
  await press(page, "Save warehouse");
  await see(page, "Saved placed");
  const saved = await call("GET", "/v1/warehouses/placed");
  assert.deepEqual([saved.address.postal_code, saved.pickup], ["00000", { ready_in_hours: 2, keep_days: 7 }]);
});

test("handing a warehouse to a mistyped seller is questioned", async (t) => {
  const page = await open(t, server.adminKey);
  await visit(page, "warehouse?id=kent");
  await type(page, { Seller: "klin" });
  await press(page, "Save warehouse");
  await see(page, "There is no seller klin yet. Its stock and its history will be klin's");
  assert.equal((await call("GET", "/v1/warehouses/kent")).seller ?? null, null);
});

test("a re-route says truly what it will move, and its orders can be worked through", async (t) => {
  await stocked("flooded", "floods", 100);
  await stocked("dry", "floods", 900);
  await adjust("dry", -7);
  for (const units of [3, 5]) await reserve("floods", units, { confirm: true, reference: `WET-${units}` });
  const page = await open(t, server.adminKey);
  await visit(page, "warehouse?id=flooded");
  await page.getByLabel("Active").uncheck();
  await press(await openDialog(page, "Re-route"), "Re-route orders");
  await see(page, "Save the warehouse first");
  await page.reload();
  await see(await openDialog(page, "Re-route"), "only the units that it is short of");
  await call("PUT", "/v1/warehouses/flooded", { ...(await call("GET", "/v1/warehouses/flooded")), active: false });
  await press(page, "Re-route orders");
  await see(page, "Someone has opened or closed this warehouse");
  assert.deepEqual(await levels("flooded"), [10, 0, 8]);

  await submit(page, "Show the latest");
  await see(await openDialog(page, "Re-route"), "all its open orders move");
  await submit(page, "Re-route orders");
  await see(page.locator(".card", { hasText: "1 shipment moved" }), "WET-3");
  await see(page.locator(".card", { hasText: "1 shipment could not move" }), "WET-5");
  assert.deepEqual(
    [await levels("flooded"), await levels("dry")],
    [
      [10, 0, 5],
      [3, 0, 3],
    ],
  );
  await follow(page, "WET-5");
  await page.goBack();
  await see(page, "1 shipment could not move");
  await follow(page, "All stuck orders");
  await see(page, "WET-5");
});
