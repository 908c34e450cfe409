// What holds for every page and every role.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, settled } from "./browser.js";
import { call, follow, keyFor, open, openDialog, press, scan, see, server, submit, type, visit } from "./desk.js";
import { serve } from "./server.js";

test("the demo's link signs in, and leaves the key in no URL and no lasting store", async (t) => {
  const page = await open(t);
  await page.goto(server.link);
  await page.getByRole("heading", { name: "Overview" }).waitFor();
  assert.equal(page.url(), `${server.url}/#/overview`);
  assert.deepEqual(await page.context().storageState(), { cookies: [], origins: [] });
  await press(page, "Sign out");
  await page.getByLabel("API key").waitFor();
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
});

test("each role is offered just the pages that work for it", async (t) => {
  const work = "Shipments, Stock, Count a shelf, Import, Inbounds, Transfers";
  /** @type {[Omit<Api.KeyRequest, "name">, string][]} */
  const menus = [
    [
      { role: "seller", seller: "summit" },
      `Overview, Map, Availability, ${work}, Products, Channels, Warehouses, Zones, Carriers, Quotas, Webhooks`,
    ],
    [{ role: "warehouse", warehouses: ["reno"] }, `Overview, Map, ${work}, Warehouses`],
    [
      { role: "logistics" },
      "Overview, Map, Availability, Shipments, Stock, Inbounds, Transfers, Channels, Warehouses, Zones, Carriers",
    ],
    [{ role: "checkout" }, "Availability, Plan tester, Reservations"],
    [{ role: "storefront" }, "Availability"],
  ];
  for (const [key, menu] of menus) {
    const page = await open(t, await keyFor(key));
    assert.equal((await page.locator("aside nav a").allInnerTexts()).join(", "), `${menu}, API reference`);
    for (const name of menu.split(", ")) {
      await follow(page, name);
      assert.deepEqual(await page.locator(".notice.bad").allInnerTexts(), [], `${key.role}: ${name}`);
    }
    await visit(page, "keys");
    await see(page, "Your key may not open this page");
  }
});

test("an empty installation leads step by step to a first order", async (t) => {
  const node = await serve();
  t.after(node.stop);
  const page = await open(t, node.adminKey, LAPTOP, node);
  await follow(page, "Add a warehouse");
  await type(page, { Id: "east", Country: "US", "Postal code": "08817" });
  await press(page, "Save warehouse");
  await see(page, "Saved east");
  await follow(page, "Overview");
  await follow(page, "Put in stock");
  await openDialog(page, "Receive stock");
  await scan(page, "MUG");
  await press(page, "Add to stock");
  await page.getByLabel("Make new SKUs").check();
  await submit(page, "Add to stock");
  await follow(page, "Overview");
  assert.equal(await page.getByText("Done", { exact: true }).count(), 2);
  await follow(page, "Place a first order");
  await press(page, "Try a sample");
  await openDialog(page, "Sell this order");
  await submit(page, "Sell");
  assert.equal((await node.call("GET", "/v1/reservations")).items[0].status, "confirmed");
  await follow(page, "Overview");
  await see(page, "Orders a day");
});

test("the reference has every route, with its fields", async (t) => {
  const page = await open(t, server.adminKey);
  await follow(page, "API reference");
  const { paths } = await call("GET", "/openapi.json");
  assert.equal(await page.locator(".method").count(), Object.values(paths).flatMap(Object.keys).length);
  await type(page, { Search: "/counts" });
  await page.getByText("List keys").waitFor({ state: "detached" });
  await page.getByText("/v1/warehouses/{id}/counts").click();
  await settled(page);
  await page.getByText("lines", { exact: true }).first().click();
  await see(page, "The count is refused unless on_hand is this.");

  await type(page, { Search: "reserve" });
  await page.getByText("/v1/reservations", { exact: true }).last().click();
  await see(page, "For the roles: admin, checkout.");
  await see(page, "A header. The same key");
  const example = (await page.locator("pre").innerText()).match(/-d '(.*)'/)?.[1];
  assert.equal((await call("POST", "/v1/reservations", example)).status, "held");
});
