import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { becomes, Site } from "../support/site";

let site: Site;
before(async () => (site = await Site.open({ stockCacheSeconds: 3600 })));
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

test("an edit of stock is a count, based on the figure that the administrator was shown", async () => {
  const mug = await site.variant("MUG", { newark: 10 });
  await becomes(async () => (await site.administrator().signIn()).levels(mug), { newark: [10, 0] });
  const [editor, stranger] = [await site.administrator().signIn(), await site.administrator().signIn()];
  await assert.rejects(stranger.setStock(mug, "newark", 12), /Load the stock of MUG again/);
  await editor.levels(mug);

  // Two leave while the form is open, and Vendure's own level follows. So does a list in the editor's other tab.
  await site.receive("MUG", "newark", -2);
  await becomes(() => editor.levels(mug), { newark: [8, 0] });
  await assert.rejects(
    editor.setStock(mug, "newark", 15),
    /newark now has 8 of MUG, and not the 10 that you were shown/,
  );
  await assert.rejects(editor.setStock(mug, "newark", 15), /Load the stock of MUG again/);
  assert.deepEqual([await editor.levels(mug), await site.cells(mug)], [{ newark: [8, 0] }, { newark: [8, 0, 0] }]);

  await editor.setStock(mug, "newark", 13);
  await editor.setStock(mug, "reno", 4);
  assert.deepEqual(await site.cells(mug), { newark: [13, 0, 0], reno: [4, 0, 0] });
});

test("an edit is refused if Stockroute's figure changes before Vendure hears of it", async () => {
  const jug = await site.variant("JUG", { newark: 10 });
  const editor = await site.administrator().signIn();
  await becomes(() => site.admin.levels(jug), { newark: [10, 0] });
  await editor.levels(jug);
  void site.gateway.intercept(/counts$/, () => site.receive("JUG", "newark", -1));
  await assert.rejects(editor.setStock(jug, "newark", 20), /now has 9 of JUG/);
  assert.deepEqual(await site.cells(jug), { newark: [9, 0, 0] });
});

test("a new variant's first stock makes its cell, but overwrites none", async () => {
  const stockLevels = [{ stockLocationId: await site.admin.locationId("reno"), stockOnHand: 7 }];
  assert.deepEqual(await site.cells(await site.admin.addVariant("NEW", { stockLevels })), { reno: [7, 0, 0] });
  await site.receive("KNOWN", "reno", 3);
  await assert.rejects(site.admin.addVariant("KNOWN", { stockLevels }), /reno now has 3 of KNOWN/);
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
  const order = await site.sell([[box, 1]]);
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
