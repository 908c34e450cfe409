import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, settled } from "./browser.js";
import { call, follow, keyFor, open, press, see, server, type, visit } from "./desk.js";
import { tour } from "./tour.js";

test("the demo's link signs in, and leaves the key in no URL and no lasting store", async (t) => {
  const page = await open(t);
  await page.goto(server.link);
  await page.getByRole("heading", { name: "Map" }).waitFor();
  assert.equal(page.url(), `${server.url}/#/map`);
  assert.deepEqual(await page.context().storageState(), { cookies: [], origins: [] });
  await press(page, "Sign out");
  await page.getByLabel("API key").waitFor();
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
});

test("each role is offered just the pages that work for it", async (t) => {
  /** @type {[Omit<Api.KeyRequest, "name">, string][]} */
  const menus = [
    [{ role: "seller", seller: "summit" }, "Map, Availability, Stock, Import, Shipments, Warehouses, Zones"],
    [{ role: "warehouse", warehouses: ["reno"] }, "Map, Stock, Import, Shipments, Warehouses"],
    [{ role: "logistics" }, "Map, Availability, Stock, Shipments, Warehouses, Zones"],
    [{ role: "checkout" }, "Plan tester, Availability, Reservations"],
    [{ role: "storefront" }, "Availability"],
  ];
  for (const [key, menu] of menus) {
    const page = await open(t, await keyFor(key));
    assert.equal((await page.locator("nav a").allInnerTexts()).join(", "), `${menu}, API reference`);
    for (const name of menu.split(", ")) {
      await follow(page, name);
      assert.deepEqual(await page.locator(".notice.bad").allInnerTexts(), [], `${key.role}: ${name}`);
    }
    await visit(page, "keys");
    await see(page, "Your key may not open this page");
  }
});

test("every page fits a phone", async (t) => {
  const page = await open(t, server.adminKey, PHONE);
  for (const route of Object.values(await tour(server))) {
    await visit(page, route);
    assert.deepEqual(await page.locator(".notice.bad").allInnerTexts(), [], route);
    const overflows = (/** @type {Element[]} */ parts) =>
      parts.filter((part) => part.scrollWidth > part.clientWidth).length;
    assert.equal(await page.locator("html, .card, .scroll").evaluateAll(overflows), 0, route);
  }
  await press(page, "Menu");
  await follow(page, "Zones");
  await see(page, "us-west");
});

test("a list that cannot be fetched says so, and can be tried again", async (t) => {
  const page = await open(t, server.adminKey);
  await page.route("**/v1/zones?*", (route) => route.abort(), { times: 1 });
  await follow(page, "Zones");
  await see(page, "Stockroute did not answer");
  await press(page, "Try again");
  await see(page, "us-west");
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
});
