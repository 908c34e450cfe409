// One shop, from before the plugin until after the load. Each test goes on from the one before.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { INTEGRATIONS, Process } from "../support/processes";
import { NEW_YORK, type PlacedOrder, SAN_FRANCISCO, type Shopper, type Variant } from "../support/shopper";
import { becomes, Site } from "../support/site";

const LOCATION = ["--location", "Default Stock Location=newark"];
let site: Site;
let mug: Variant, odd: Variant, jar: Variant;
let open: PlacedOrder, partlySent: PlacedOrder, delivered: PlacedOrder, misaddressed: PlacedOrder;
let paying: Shopper;

before(async () => {
  site = await Site.prepare({ hasUuids: true });
  const { admin } = site;
  admin.hasPlugin = false;
  await site.startShop();
  await (await admin.signIn()).openShop();
  await admin.addFlatShipping("standard");
  const reno = await admin.mutate("createStockLocation", "CreateStockLocationInput", { name: "Reno" });
  mug = await admin.addVariant("MUG", { stockOnHand: 20, customFields: { kg: 0.4 } });
  odd = await admin.addVariant(`=1+1, "007"; 'x`, { stockLevels: [{ stockLocationId: reno.id, stockOnHand: 5 }] });
  jar = await admin.addVariant("JAR", { stockOnHand: 8 });
  await admin.addVariant("GIFT-CARD", { stockOnHand: 99, trackInventory: "FALSE" });
  await site.receive("JAR", "newark", 6);

  open = await site.shopper().buy(
    [
      [mug, 2],
      [odd, 1],
    ],
    SAN_FRANCISCO,
  );
  partlySent = await site.shopper().buy([[mug, 3]]);
  await admin.ship(partlySent, [[mug, 1]]);
  delivered = await site.shopper().buy([[mug, 4]]);
  await admin.advance(await admin.ship(delivered, [[mug, 4]]), "Delivered");
  await admin.cancel(delivered, [[mug, 1]]);
  misaddressed = await site.shopper().buy([[jar, 1]], { ...NEW_YORK, postalCode: "nowhere" });
  paying = site.shopper();
  await paying.checkOut([[jar, 2]]);
  assert.deepEqual(await admin.levels(mug), { "Default Stock Location": [16, 4] });

  // The plugin's tables are made, as a migration would.
  await site.killShop();
  admin.hasPlugin = true;
  await site.startShop();
  await site.shop?.prints(/has not been loaded into Stockroute/);
  await site.killShop();
});
after(() => site.close());

function load(...flags: string[]): Promise<string> {
  return loadIn(site.env, flags);
}

function loadIn(env: NodeJS.ProcessEnv, flags: string[]): Promise<string> {
  const [command, config] = [
    join(INTEGRATIONS, "vendure/dist/load/command.js"),
    join(__dirname, "../support/shop-config.js"),
  ];
  return Process.run(process.execPath, ["--no-deprecation", command, config, ...flags], { env });
}

test("a shop whose stock would be lost is refused, and a dry run changes nothing", async () => {
  await assert.rejects(
    load(),
    /"Default Stock Location" has stock, but is no warehouse. Say which it is, with --location/,
  );
  await assert.rejects(load("--location", "Default Stock Location=reno"), /cannot both be the warehouse reno/);
  const env = { ...site.env, SHOP: site.env.SHOP?.replace(site.stockroute.key, "wrong") };
  await assert.rejects(loadIn(env, []), /Check StockroutePlugin's url and key/);
  assert.match(
    await load(...LOCATION, "--dry-run"),
    /2 would be loaded, 1 already there.*Open orders: 3 would be loaded/s,
  );
  assert.deepEqual([await site.cells(mug), await site.statuses(open)], [{}, []]);
});

test("stock, weights and open orders are loaded, and a second run adds nothing", async () => {
  const printed = (await load(...LOCATION)).split("\n");
  assert.deepEqual(printed.slice(0, 6), [
    '"Default Stock Location" is the warehouse newark.',
    '"Reno" is the warehouse reno.',
    "Stock levels: 2 loaded, 1 already there.",
    "Weights: 1 loaded.",
    "Open orders: 2 loaded (0 short), 0 already there.",
    "Warning: newark keeps its 6 of JAR, where Vendure had 8.",
  ]);
  assert.match(printed[6] ?? "", new RegExp(`^Warning: Order ${misaddressed.code} is not loaded: .*postal`));
  assert.match(
    await load(),
    /Stock levels: 0 loaded, 3 already there.\nWeights: 0 loaded.\nOpen orders: 0 loaded .0 short., 2 already/,
  );

  assert.deepEqual([await site.cells(mug), await site.cells(odd)], [{ newark: [16, 0, 4] }, { reno: [5, 0, 1] }]);
  assert.equal((await site.api.get("/v1/products/{sku}", { path: { sku: "MUG" } })).weight_kg, 0.4);
  assert.deepEqual(await site.cells({ sku: "GIFT-CARD" }), {});
});

test("loaded orders go on as any other, and one that could not be loaded is flagged", async () => {
  await site.startShop();
  await becomes(() => site.admin.attention(misaddressed), /cannot sell 1 × JAR: .*postal_code/);
  await becomes(() => site.actions(open), ["imported"]);
  assert.deepEqual(await site.admin.levels(mug), { "Default Stock Location": [16, 4] });

  await site.warehouseShips(partlySent, "newark");
  await becomes(() => site.progress(partlySent), ["Shipped", "Shipped 1", "Shipped 2"]);
  await site.admin.cancel(open);
  await becomes(() => site.admin.levels(mug), { "Default Stock Location": [14, 0] });
  await site.admin.modify(misaddressed, { updateShippingAddress: NEW_YORK });
  await becomes(() => site.admin.attention(misaddressed), "");
  await paying.pay();
  await becomes(() => site.admin.levels(jar), { "Default Stock Location": [6, 3] });
  assert.deepEqual(await site.cells(jar), { newark: [6, 0, 3] });
});

test("units that left before the load are restocked once when they come back", async () => {
  void site.gateway.intercept(/adjustments$/, async ({ carryOut, response }) => {
    await carryOut();
    response.writeHead(504, { "retry-after": "60" }).end();
  });
  await site.admin.cancel(delivered, [[mug, 2]]);
  await becomes(() => site.cells(mug), { newark: [16, 0, 0] });
  await site.admin.cancel(delivered);
  await site.admin.cancel(partlySent);
  await becomes(() => site.admin.levels(mug), { "Default Stock Location": [20, 0] });
  assert.deepEqual(await site.statuses(delivered), []);
});
