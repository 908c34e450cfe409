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
  press,
  reserve,
  see,
  seeRow,
  server,
  stocked,
  type,
  visit,
} from "./desk.js";

test("an admin makes a zone and a warehouse that ships to it, and a refusal keeps what was typed", async (t) => {
  const page = await open(t, server.adminKey);
  await visit(page, "zone");
  await type(page, { Id: "rockies", Country: "us", "States or provinces": "CO, XX" });
  await press(page, "Save zone");
  await see(page.getByRole("alert"), "XX");
  await type(page, { "States or provinces": "CO, WY" });
  await press(page, "Save zone");
  await see(page, "Postal codes in the zone");
  assert.deepEqual((await call("GET", "/v1/zones/rockies")).include, [{ country: "US", subdivisions: ["CO", "WY"] }]);

  await visit(page, "warehouse");
  await type(page, { Id: "reno", Name: HOSTILE, Country: "US", "Postal code": "82001", "Per shipment": "650" });
  await choose(page, "Zone", "rockies");
  await press(page, "Save warehouse");
  await see(page, "That id is taken");
  await type(page, { Id: "cheyenne" });
  await press(page, "Save warehouse");
  await seeRow(page, "cheyenne", [`${HOSTILE}\ncheyenne`, "WY 82001, US"]);
  const [{ zone, per_shipment }] = (await call("GET", "/v1/warehouses/cheyenne")).rates;
  assert.deepEqual([zone, per_shipment], ["rockies", 650]);

  await visit(page, "zone?id=rockies");
  await press(page, "Delete");
  await press(page.getByRole("dialog"), "Delete");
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
  await see(page, "changed elsewhere");
  assert.equal((await call("GET", "/v1/warehouses/edison-2")).priority, 7);
});

test("a new key signs in, and revoking it signs its tab out", async (t) => {
  const page = await open(t, server.adminKey);
  await follow(page, "Keys");
  await press(page, "New key");
  await type(page, { Name: "Potter", "Seller's id": "kiln" });
  await press(page, "Create key");
  const key = await page.getByLabel("Key", { exact: true }).inputValue();
  await press(page, "Done");

  const potter = await open(t);
  await type(potter, { "API key": "wrong" });
  await potter.keyboard.press("Enter");
  await see(potter, "That key is not valid");
  await type(potter, { "API key": key });
  await potter.keyboard.press("Enter");
  await see(potter, "VASE-CELADON");

  await press(page.getByRole("row", { name: "Potter" }), "Revoke");
  await press(page, "Revoke key");
  await see(page, "Revoked Potter");
  // The tab follows the feed, which ends with the key.
  await see(potter, "no longer valid");
});

test("an admin finds a reservation, moves it on, and reads its timeline", async (t) => {
  await stocked("timely", "timely");
  await reserve("timely", 2, { reference: HOSTILE, customer: "ada" });
  const page = await open(t, server.adminKey);
  await follow(page, "Reservations");
  await type(page, { Customer: "ada" });
  await eventually(() => page.locator("tbody tr").count(), 1);
  await follow(page, HOSTILE);
  for (const step of ["Confirm sale", "Cancel order"]) {
    await press(page.getByRole("main"), step);
    await press(page.getByRole("dialog"), step);
  }
  await eventually(() => page.locator(".timeline strong").allInnerTexts(), ["Held", "Confirmed", "Cancelled"]);
  await see(page.locator(".timeline"), `2 × ${HOSTILE}`);
  assert.deepEqual(await levels("timely"), [10, 0, 0]);

  await follow(page, "Health");
  await see(page, "All is well");
  await seeRow(page, "Open", ["0", "Open"]);
});

test("the health page shows the busiest cells as they change, and the stores even without them", async (t) => {
  await call("PUT", "/v1/warehouses/rush", { address: { country: "US" }, active: false });
  const receive = () => call("POST", "/v1/warehouses/rush/adjustments", { lines: [{ sku: "HOT", delta: 2 }] });
  for (let times = 0; times < 20; times++) await receive();
  const page = await open(t, server.adminKey);
  await follow(page, "Health");
  await seeRow(page, "HOT", ["HOT\nrush", "20", "40"]);
  await call("PUT", "/v1/warehouses/rush/stock/HOT/spread", { shards: 3 });
  await receive();
  await seeRow(page, "HOT", ["HOT\nrush", "21", "42", "3"]);

  await page.route("**/v1/stock/busiest", (route) => route.abort());
  await page.getByText("Busiest cells").waitFor({ state: "detached" });
  await see(page, "All is well");
});

test("an admin closes a warehouse, re-routes its orders, and sees those that could not move", async (t) => {
  await stocked("flooded", "floods", 100);
  await stocked("dry", "floods", 900);
  await adjust("dry", -7);
  for (const units of [3, 5]) await reserve("floods", units, { confirm: true });
  const page = await open(t, server.adminKey);
  await visit(page, "warehouse?id=flooded");
  await page.getByLabel("Active").uncheck();
  await press(page, "Save warehouse");
  await see(page, "Saved");
  await visit(page, "warehouse?id=flooded");
  await press(page, "Re-route");
  await press(page, "Re-route orders");
  await see(page, "1 shipment could not move");
  assert.deepEqual(
    [await levels("flooded"), await levels("dry")],
    [
      [10, 0, 5],
      [3, 0, 3],
    ],
  );
});
