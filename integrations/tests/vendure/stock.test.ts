import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { CurrencyCode } from "@vendure/core";
import { becomes, Site } from "../support/site";

let site: Site;
before(async () => (site = await Site.open({ stockCacheSeconds: 3600, currency: CurrencyCode.JPY })));
after(() => site.close());

function availabilityRequests(): number {
  return site.gateway.seen.filter(({ line }) => line.includes("/v1/availability") && line.includes("CACHED")).length;
}

test("warehouses appear as stock locations, but sellers' do not", async () => {
  const address = { country: "US", postal_code: "60601" };
  await site.api.put("/v1/warehouses/{id}", { path: { id: "kiln" }, body: { address, seller: "kiln", rates: [{}] } });
  await site.receive("VASE", "kiln", 3);
  await site.api.put("/v1/warehouses/{id}", { path: { id: "chicago" }, body: { address, name: "The Loop" } });
  const names = async () =>
    (await site.admin.ask<{ items: { name: string }[] }>("{ stockLocations { items { name } } }")).items
      .map(({ name }) => name)
      .sort();
  await becomes(names, ["Default Stock Location", "The Loop", "newark", "reno"]);
  assert.equal(await site.shopper().stockLevel(await site.admin.addVariant("VASE")), "OUT_OF_STOCK");
});

test("saleable stock is Stockroute's availability, and is not asked for again while it is cached", async () => {
  await site.receive("CACHED", "newark", 9);
  await site.api.patch("/v1/warehouses/{id}/stock", {
    path: { id: "newark" },
    body: { lines: [{ sku: "CACHED", safety_stock: 5 }] },
  });
  const variant = await site.variant("CACHED", {});
  await becomes(() => site.admin.levels(variant), { newark: [9, 0] });
  await assert.rejects(site.shopper().add(variant, 5), /Only 4 items were added/);
  const asked = availabilityRequests();
  for (let views = 0; views < 5; views++) assert.equal(await site.shopper().stockLevel(variant), "IN_STOCK");
  // The feed's reader forgets the figure once, when it hears of the first stock.
  assert.ok(asked > 0 && availabilityRequests() <= asked + 1);
});

test("a SKU that Stockroute cannot have is out of stock, and spoils no other's figure", async () => {
  await site.receive("GOOD", "newark", 1);
  await site.api.patch("/v1/warehouses/{id}/stock", {
    path: { id: "newark" },
    body: { lines: [{ sku: "GOOD", safety_stock: 1 }] },
  });
  for (const sku of ["", "x".repeat(129), "GOOD"]) await site.admin.addVariant(sku, { name: "Odd" });
  const query = `{ products(options: { filter: { name: { eq: "Odd" } } }) { items { variants { stockLevel } } } }`;
  const { items } = await site.shopper().ask<{ items: { variants: { stockLevel: string }[] }[] }>(query);
  assert.deepEqual(
    items.map(({ variants }) => variants[0]?.stockLevel),
    Array<string>(3).fill("OUT_OF_STOCK"),
  );
  assert.doesNotMatch(site.shop?.output ?? "", /last known stock/);
});

test("the search index learns what sells out and what comes back", async () => {
  const lamp = await site.variant("LAMP", { newark: 1 });
  const isInStock = async () => {
    const { items } = await site
      .shopper()
      .ask<{ items: { inStock: boolean }[] }>(`{ search(input: { term: "LAMP" }) { items { inStock } } }`);
    return items[0]?.inStock;
  };
  await becomes(isInStock, true);
  await site.receive("LAMP", "newark", -1);
  await becomes(isInStock, false);
  await site.receive("LAMP", "reno", 1);
  await becomes(isInStock, true);
  assert.deepEqual(await site.admin.movements(lamp), []);
});

/** A variant whose levels Vendure has copied, and a session that has been shown them once. */
async function openForm(sku: string, stock: Record<string, number>) {
  const variant = await site.variant(sku, stock);
  const levels = Object.fromEntries(
    Object.entries(stock).map(([name, units]): [string, [number, number]] => [name, [units, 0]]),
  );
  await becomes(() => site.admin.levels(variant), levels);
  const editor = await site.administrator().signIn();
  await editor.levels(variant);
  return { variant, editor };
}

test("an edit of the figure that was shown is a count", async () => {
  const { variant, editor } = await openForm("PLAIN", { newark: 10 });
  await editor.setStock(variant, { newark: 13, reno: 4 });
  assert.deepEqual(await site.cells(variant), { newark: [13, 0, 0], reno: [4, 0, 0] });
});

test("an edit from a screen that may be stale is refused with the present figure, until it is sent again", async () => {
  const { variant: mug, editor } = await openForm("MUG", { newark: 10 });
  const stranger = await site.administrator().signIn();
  await assert.rejects(stranger.setStock(mug, { newark: 12 }), /now has 10 of MUG in newark/);

  // Two leave while the form is open, and Vendure's own level follows. So does a list in the editor's other tab.
  await site.receive("MUG", "newark", -2);
  await becomes(() => editor.levels(mug), { newark: [8, 0] });
  await assert.rejects(
    editor.setStock(mug, { newark: 15 }),
    /nothing was saved. Stockroute now has 8 of MUG in newark/,
  );
  await assert.rejects(stranger.setStock(mug, { newark: 12 }), /now has 8 of MUG/);
  await editor.levels(mug);
  await assert.rejects(editor.setStock(mug, { newark: 13 }), /now has 8 of MUG/);
  assert.deepEqual(await site.cells(mug), { newark: [8, 0, 0] });
  await editor.setStock(mug, { newark: 13 });
  assert.deepEqual(await site.cells(mug), { newark: [13, 0, 0] });
});

test("a second tab does not overwrite what the first has saved", async () => {
  const { variant, editor } = await openForm("TABS", { newark: 10 });
  await editor.setStock(variant, { newark: 50 });
  await editor.levels(variant);
  await assert.rejects(editor.setStock(variant, { newark: 9 }), /now has 50 of TABS/);
});

test("a form with one stale figure saves none", async () => {
  const { variant, editor } = await openForm("BOTH", { newark: 10, reno: 10 });
  await site.receive("BOTH", "reno", -1);
  await assert.rejects(editor.setStock(variant, { newark: 15, reno: 5 }), /now has 9 of BOTH in reno\./);
  assert.deepEqual(await site.cells(variant), { newark: [10, 0, 0], reno: [9, 0, 0] });
});

test("a figure that changes at the last moment is not overwritten, and the error says how much was saved", async () => {
  const { variant, editor } = await openForm("JUG", { newark: 10, reno: 10 });
  void site.gateway.intercept(/reno\/counts$/, () => site.receive("JUG", "reno", -1));
  await assert.rejects(editor.setStock(variant, { newark: 15, reno: 5 }), /has taken 1 of these 2 figures/);
  await becomes(() => editor.levels(variant), { newark: [15, 0], reno: [9, 0] });
});

test("Vendure shows no stock that Stockroute lacks, after a SKU is changed or its tracking is turned on", async () => {
  const { variant: renamed } = await openForm("OLD", { newark: 10 });
  await site.admin.updateVariant(renamed, { sku: "YOUNG" });
  await becomes(() => site.admin.levels(renamed), {});

  const stockLevels = [{ stockLocationId: await site.admin.locationId("reno"), stockOnHand: 50 }];
  const loose = await site.admin.addVariant("LOOSE", { trackInventory: "FALSE", stockLevels });
  await site.admin.updateVariant(loose, { trackInventory: "TRUE" });
  await becomes(() => site.admin.levels(loose), {});
});

test("a variant whose SKU is spelled with spaces and loose accents has its levels copied", async () => {
  const variant = await site.admin.addVariant(" CAFE\u0301 ");
  for (const units of [1, 2]) {
    await site.receive("CAFÉ", "reno", 1);
    await becomes(() => site.admin.levels(variant), { reno: [units, 0] });
  }
});

test("a warehouse's stock location cannot be deleted", async () => {
  const { variant } = await openForm("STAYS", { newark: 3, reno: 7 });
  const input = {
    id: await site.admin.locationId("reno"),
    transferToLocationId: await site.admin.locationId("newark"),
  };
  const answer = await site.admin.mutate("deleteStockLocation", "DeleteStockLocationInput", input, "result message");
  assert.deepEqual(answer, {
    result: "NOT_DELETED",
    message: "This is Stockroute's warehouse reno. Delete it there first",
  });
  assert.deepEqual(await site.admin.levels(variant), { newark: [3, 0], reno: [7, 0] });
});

test("a new variant's first stock makes its cell, but overwrites none", async () => {
  const stockLevels = [{ stockLocationId: await site.admin.locationId("reno"), stockOnHand: 7 }];
  assert.deepEqual(await site.cells(await site.admin.addVariant("NEW", { stockLevels })), { reno: [7, 0, 0] });
  await site.receive("KNOWN", "reno", 3);
  await assert.rejects(site.admin.addVariant("KNOWN", { stockLevels }), /now has 3 of KNOWN in reno/);
  await assert.rejects(
    site.admin.addVariant("NOWHERE", { stockOnHand: 1 }),
    /"Default Stock Location" is no warehouse/,
  );
});

test("a variant's weight reaches its product, whose other fields stay", async () => {
  const path = { sku: "ANVIL" };
  await site.api.put("/v1/products/{sku}", { path, body: { ...path, tags: ["heavy"] } });
  const anvil = await site.admin.addVariant("ANVIL", { customFields: { kg: 40 } });
  await becomes(async () => (await site.api.get("/v1/products/{sku}", { path })).weight_kg, 40);
  await site.admin.updateVariant(anvil, { customFields: { kg: 42.5 } });
  await becomes(async () => (await site.api.get("/v1/products/{sku}", { path })).weight_kg, 42.5);
  assert.deepEqual((await site.api.get("/v1/products/{sku}", { path })).tags, ["heavy"]);
});

test("when the feed no longer has the shop's cursor, all stock and open orders are read again", async () => {
  const box = await site.variant("BOX", { newark: 3 });
  const order = await site.sell([[box, 1]], undefined, "flat");
  const path = await site.shipment(order, "newark");
  await site.gateway.intercept(/GET \/v1\/events/, async ({ response }) => {
    await site.api.post("/v1/reservations/{id}/shipments/{shipment}/ship", { path });
    response
      .writeHead(409, { "content-type": "application/problem+json" })
      .end('{"status": 409, "code": "invalid_state"}');
  });
  await becomes(() => site.admin.levels(box), { newark: [2, 0] });
  assert.deepEqual(await site.progress(order), ["Shipped", "Shipped 1"]);
});

test("a cost in whole yen becomes a price at Vendure's precision", async () => {
  const { id } = await site.admin.ask("{ activeChannel { id } }");
  await site.admin.mutate(
    "updateChannel",
    "UpdateChannelInput",
    { id, availableCurrencyCodes: ["USD", "JPY"] },
    "__typename",
  );
  const fan = await site.variant("FAN", { reno: 1 });
  await site.admin.updateVariant(fan, { prices: [{ currencyCode: "JPY", price: 90_000 }] });
  const order = await site.shopper("?currencyCode=JPY").fill([[fan, 1]], undefined, "express");
  assert.equal((await site.admin.order(order)).shipping, 250_000);
});
