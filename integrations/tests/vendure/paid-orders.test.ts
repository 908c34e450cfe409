import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { NEW_YORK, SAN_FRANCISCO, TORONTO } from "../support/shopper";
import { becomes, Site } from "../support/site";

let site: Site;
before(async () => (site = await Site.open({ hasUuids: true })));
after(() => site.close());

test("an address change after payment routes the order anew, at the new price", async () => {
  const mug = await site.variant("MUG", { newark: 1, reno: 1 });
  const order = await site.sell([[mug, 1]]);
  await becomes(() => site.admin.levels(mug), { newark: [1, 1], reno: [1, 0] });
  const paid = (await site.admin.order(order)).shipping;

  await site.admin.modify(order, { updateShippingAddress: SAN_FRANCISCO });
  await becomes(() => site.admin.levels(mug), { newark: [1, 0], reno: [1, 1] });
  const sale = await site.reservation(order);
  assert.equal(sale.destination.postal_code, "94103");
  assert.equal((await site.admin.order(order)).shipping, sale.shipping_cost);
  assert.notEqual(sale.shipping_cost, paid);
  assert.deepEqual(await site.actions(order), ["held", "confirmed", "edited"]);
  assert.deepEqual(await site.admin.movements(mug), ["ALLOCATION 1", "ALLOCATION 1", "RELEASE 1"]);
});

test("a modification that Stockroute would refuse is refused, or flagged if the method does not ask it", async () => {
  const jug = await site.variant("JUG", { newark: 2 });
  const quoted = await site.sell([[jug, 1]]);
  await assert.rejects(site.admin.modify(quoted, { updateShippingAddress: TORONTO }), /Stockroute refuses this: /);

  const flat = await site.sell([[jug, 1]], NEW_YORK, "flat");
  await site.admin.modify(flat, { updateShippingAddress: TORONTO });
  await becomes(() => site.admin.attention(flat), /cannot change the address or the service/);
  await site.admin.modify(flat, { updateShippingAddress: NEW_YORK });
  await becomes(() => site.admin.attention(flat), "");
  for (const order of [quoted, flat]) assert.deepEqual(await site.actions(order), ["held", "confirmed"]);
});

test("a modification's lines and method become one edit, and one that changes neither keeps the price", async () => {
  const [pan, pot] = [await site.variant("PAN", { reno: 2 }), await site.variant("POT", { reno: 2 })];
  const order = await site.sell([[pan, 2]]);
  const paid = (await site.admin.order(order)).shipping;
  await site.admin.modify(order, { updateBillingAddress: TORONTO });
  assert.equal((await site.admin.order(order)).shipping, paid);

  const { items } = await site.admin.ask<{ items: { id: string; code: string }[] }>(
    "{ shippingMethods { items { id code } } }",
  );
  const shippingMethodIds = items.filter(({ code }) => code === "express").map(({ id }) => id);
  await site.admin.modify(order, {
    quantities: [[pan, 1]],
    addItems: [{ productVariantId: pot.id, quantity: 2 }],
    shippingMethodIds,
  });
  await becomes(() => site.admin.levels(pot), { reno: [2, 2] });
  assert.deepEqual(await site.admin.levels(pan), { reno: [2, 1] });
  assert.deepEqual(
    [(await site.reservation(order)).service, (await site.admin.order(order)).shipping],
    ["express", 2500],
  );
  assert.deepEqual(await site.actions(order), ["held", "confirmed", "edited"]);
});

test("units that are added when all has left get a further reservation", async () => {
  const cup = await site.variant("CUP", { newark: 3 });
  const order = await site.sell([[cup, 1]]);
  await site.warehouseShips(order, "newark");
  await becomes(() => site.progress(order), ["Shipped", "Shipped 1"]);
  await site.admin.transition(order, "Modifying");
  const [line] = (await site.admin.order(order)).lines;
  const input = { orderId: order.id, dryRun: false, adjustOrderLines: [{ orderLineId: line?.id, quantity: 3 }] };
  await site.admin.mutate("modifyOrder", "ModifyOrderInput", input, "__typename");
  await becomes(() => site.admin.levels(cup), { newark: [2, 2] });
  const [first, second] = await site.reservations(order);
  assert.deepEqual([second?.replaces, (await site.reservation(order)).id], [first?.id, second?.id]);
});

test("a cancel after part has shipped frees the rest, and a refund with a restock takes the sent part back", async () => {
  const lamp = await site.variant("LAMP", { newark: 1, reno: 2 });
  const order = await site.sell([[lamp, 3]]);
  await site.warehouseShips(order, "reno", { tracking: "1Z" });
  await becomes(() => site.progress(order), ["PartiallyShipped", "Shipped 2 1Z"]);

  await site.admin.cancel(order, [[lamp, 1]]);
  await becomes(() => site.cells(lamp), { newark: [1, 0, 0] });
  assert.deepEqual(await site.statuses(order), ["fulfilled"]);

  // The dashboard's "return to stock" is a cancel and then a refund. A refund alone moves no stock.
  await site.admin.refund(order, 500);
  await site.admin.cancel(order, [[lamp, 1]]);
  await site.admin.refund(order, 1000);
  await becomes(() => site.admin.levels(lamp), { newark: [1, 0], reno: [1, 0] });
  assert.deepEqual(await site.actions(order), ["held", "confirmed", "shipped", "cancelled", "returned"]);
  await becomes(
    () => site.admin.movements(lamp),
    ["ALLOCATION 1", "ALLOCATION 2", "CANCELLATION 1", "RELEASE 1", "SALE -2"],
  );
  assert.equal(await site.admin.attention(order), "");
});

test("a cancel of a whole order of which part has shipped puts each unit back once", async () => {
  const vase = await site.variant("VASE", { newark: 2, reno: 1 });
  const order = await site.sell([[vase, 3]]);
  await site.admin.ship(order, [[vase, 2]]);
  await becomes(() => site.cells(vase), { reno: [1, 0, 1] });
  await site.admin.cancel(order);
  await becomes(() => site.cells(vase), { newark: [2, 0, 0], reno: [1, 0, 0] });
  await becomes(() => site.admin.levels(vase), { newark: [2, 0], reno: [1, 0] });
  assert.deepEqual([(await site.admin.order(order)).state, await site.admin.attention(order)], ["Cancelled", ""]);
});

test("a cancel that crosses a warehouse's parcel restocks nothing, and is flagged", async () => {
  const rug = await site.variant("RUG", { newark: 1 });
  const order = await site.sell([[rug, 1]]);
  const crossed = site.gateway.intercept(/\/cancel$/, () => site.warehouseShips(order, "newark"));
  await Promise.all([site.admin.cancel(order), crossed]);
  await becomes(() => site.admin.attention(order), /^1 × RUG had left before they were cancelled/);
  assert.deepEqual(await site.cells(rug), {});

  const path = { id: (await site.reservation(order)).id };
  await site.api.post("/v1/reservations/{id}/returns", {
    path,
    body: { lines: [{ sku: "RUG", quantity: 1 }], warehouse: "reno" },
  });
  await becomes(() => site.admin.attention(order), "");
  assert.deepEqual(await site.cells(rug), { reno: [1, 0, 0] });
});

test("a cancel of what is being picked is flagged until the parcel is stopped", async () => {
  const mat = await site.variant("MAT", { newark: 1 });
  const order = await site.sell([[mat, 1]]);
  const path = await site.shipment(order, "newark");
  await site.api.post("/v1/reservations/{id}/shipments/{shipment}/accept", { path });
  await site.admin.cancel(order);
  await becomes(() => site.admin.attention(order), /cannot cancel 1 × MAT: .*force/);
  await site.api.post("/v1/reservations/{id}/cancel", { path, body: { force: true } });
  await becomes(() => site.admin.attention(order), "");
  await becomes(() => site.admin.levels(mat), { newark: [1, 0] });
});

test("a rejection moves the allocation, and one with nowhere to go is flagged", async () => {
  const bowl = await site.variant("BOWL", { newark: 2, reno: 2 });
  const order = await site.sell([[bowl, 2]]);
  await site.warehouseRejects(order, "newark", { out_of_stock: true, reason: "Cracked" });
  await becomes(() => site.admin.levels(bowl), { reno: [2, 2] });
  assert.match(
    (await site.admin.notes(order)).at(-1) ?? "",
    /reno sends 2 × BOWL.* newark gave up 2 × BOWL \(Cracked\)/,
  );

  await site.warehouseRejects(order, "reno", { lines: [{ sku: "BOWL", quantity: 1 }], otherwise: "cancel" });
  await becomes(() => site.admin.attention(order), /will not send 1 × BOWL, as they were cancelled there/);
  await site.admin.cancel(order, [[bowl, 1]]);
  await becomes(() => site.admin.attention(order), "");
  assert.deepEqual(await site.cells(bowl), { reno: [2, 0, 1] });
});

test("a re-route moves the allocation", async () => {
  const tray = await site.variant("TRAY", { newark: 1, reno: 1 });
  await site.sell([[tray, 1]]);
  await site.receive("TRAY", "newark", -1);
  await site.api.post("/v1/warehouses/{id}/reroute", { path: { id: "newark" }, body: { skus: ["TRAY"] } });
  await becomes(() => site.admin.levels(tray), { reno: [1, 1] });
});

test("a return in a store is noted, and its refund in Vendure does not restock it again", async () => {
  const hat = await site.variant("HAT", { newark: 2 });
  const order = await site.sell([[hat, 2]]);
  await site.admin.ship(order, [[hat, 2]]);
  await becomes(() => site.statuses(order), ["fulfilled"]);
  const path = { id: (await site.reservation(order)).id };
  await site.api.post("/v1/reservations/{id}/returns", {
    path,
    body: { lines: [{ sku: "HAT", quantity: 1 }], warehouse: "reno" },
  });
  await becomes(() => site.admin.notes(order), /1 × HAT came back to reno/);
  await site.admin.cancel(order);
  await becomes(() => site.cells(hat), { newark: [1, 0, 0], reno: [1, 0, 0] });
  assert.equal((await site.reservation(order)).lines[0]?.returned, 2);
});

test("a pending fulfillment moves no stock, and is shipped when its warehouse ships", async () => {
  const box = await site.variant("BOX", { newark: 2 });
  const order = await site.sell([[box, 2]]);
  await site.admin.advance(await site.admin.fulfil(order, [[box, 1]]), "Cancelled");
  await site.admin.fulfil(order, [[box, 2]]);
  await site.warehouseShips(order, "newark", { tracking: "1Z" });
  await becomes(() => site.progress(order), ["Shipped", "Cancelled 1", "Shipped 2 1Z"]);
  assert.deepEqual(await site.actions(order), ["held", "confirmed", "shipped"]);
});

test("a fulfillment that is cancelled after it left is restocked where it came from, and is to be sent again", async () => {
  const fan = await site.variant("FAN", { newark: 2, reno: 1 });
  const order = await site.sell([[fan, 3]]);
  await site.admin.ship(order, [[fan, 2]]);
  const mistake = await site.admin.ship(order, [[fan, 1]]);
  await becomes(() => site.cells(fan), {});
  await site.admin.advance(mistake, "Cancelled");
  await becomes(() => site.admin.levels(fan), { reno: [1, 1] });
  await site.warehouseShips(order, "reno", { tracking: "AGAIN" });
  await becomes(() => site.progress(order), ["Shipped", "Cancelled 1", "Shipped 1 AGAIN", "Shipped 2"]);
  assert.equal(await site.admin.attention(order), "");
});

test("a fulfillment that names another warehouse takes its units from there", async () => {
  const pen = await site.variant("PEN", { newark: 2, reno: 2 });
  const order = await site.sell([[pen, 2]]);
  await assert.rejects(site.admin.fulfil(order, [[pen, 1]], { warehouse: "atlantis" }), /CREATE_FULFILLMENT_ERROR/);
  await site.admin.ship(order, [[pen, 1]], { warehouse: "reno" });
  await becomes(() => site.cells(pen), { newark: [2, 0, 1], reno: [1, 0, 0] });
});

test("a shipment that leaves while the order is being modified waits for the administrator", async () => {
  const ink = await site.variant("INK", { newark: 1 });
  const order = await site.sell([[ink, 1]]);
  await site.admin.transition(order, "Modifying");
  await site.warehouseShips(order, "newark");
  await becomes(() => site.admin.movements(ink), ["ALLOCATION 1", "SALE -1"]);
  assert.deepEqual(await site.progress(order), ["Modifying"]);
  await site.admin.transition(order, "PaymentSettled");
  await becomes(() => site.progress(order), ["Shipped", "Shipped 1"]);
});

test("a kit is sold, fulfilled and cancelled in whole kits", async () => {
  await site.receive("TOP", "newark", 3);
  await site.receive("LEG", "newark", 12);
  const components = [
    { sku: "TOP", quantity: 1 },
    { sku: "LEG", quantity: 4 },
  ];
  await site.api.post("/v1/products", { body: { products: [{ sku: "TABLE", components }] } });
  const table = await site.variant("TABLE", {});
  const order = await site.sell([[table, 3]]);
  await site.admin.ship(order, [[table, 1]]);
  await becomes(() => site.cells({ sku: "LEG" }), { newark: [8, 0, 8] });
  await site.admin.cancel(order, [[table, 1]]);
  await becomes(() => site.cells({ sku: "LEG" }), { newark: [8, 0, 4] });
  await site.warehouseShips(order, "newark");
  await becomes(() => site.progress(order), ["Shipped", "Shipped 1", "Shipped 1"]);
});

test("an order keeps the SKU that it was sold with", async () => {
  const cap = await site.variant(" CAP\u0301 ", {});
  const sku = "CAP\u0301".normalize("NFC");
  await site.receive(sku, "newark", 2);
  await becomes(() => site.shopper().stockLevel(cap), "LOW_STOCK");
  const order = await site.sell([[cap, 2]]);
  await site.admin.updateVariant(cap, { sku: "RENAMED" });
  await site.admin.cancel(order, [[cap, 1]]);
  await becomes(() => site.cells({ sku }), { newark: [2, 0, 1] });
  assert.equal(await site.admin.attention(order), "");
});

test("of one variant on two lines, a return of the first leaves the second to be sent", async () => {
  const ring = await site.variant("RING", { newark: 5 });
  const shopper = site.shopper();
  await shopper.add(ring, 1, "Ada");
  const order = await shopper.buy([[ring, 1]]);
  const first = { id: (await site.admin.order(order)).lines[0]?.id ?? "", sku: "" };
  await site.admin.ship(order, [[first, 1]]);
  await site.admin.cancel(order, [[first, 1]]);
  await becomes(() => site.actions(order), ["held", "confirmed", "shipped", "returned"]);
  assert.deepEqual(await site.cells(ring), { newark: [5, 0, 1] });
  await site.warehouseShips(order, "newark", { tracking: "SECOND" });
  await becomes(() => site.progress(order), ["Shipped", "Shipped 1", "Shipped 1 SECOND"]);
  assert.equal(await site.admin.attention(order), "");
});

test("a pending fulfillment whose units were cancelled cannot be shipped, and the order counts as shipped", async () => {
  const bag = await site.variant("BAG", { newark: 5 });
  const order = await site.sell([[bag, 2]]);
  await site.admin.ship(order, [[bag, 1]]);
  const pending = await site.admin.fulfil(order, [[bag, 1]]);
  await site.admin.cancel(order, [[bag, 1]]);
  await assert.rejects(site.admin.advance(pending, "Shipped"), /these units have been cancelled/);
  await becomes(() => site.cells(bag), { newark: [4, 0, 0] });
  await site.admin.advance(pending, "Cancelled");
  await becomes(() => site.progress(order), ["Shipped", "Cancelled 1", "Shipped 1"]);
});

test("a parcel that the order has no line left for is noted with its tracking code", async () => {
  const sock = await site.variant("SOCK", { newark: 2 });
  const order = await site.sell([[sock, 2]]);
  const lines = [{ sku: "SOCK", quantity: 1 }];
  await site.warehouseShips(order, "newark", { lines });
  await site.api.post("/v1/reservations/{id}/returns", {
    path: await site.shipment(order, "newark"),
    body: { lines, warehouse: "reno" },
  });
  await becomes(() => site.progress(order), ["PartiallyShipped", "Shipped 1"]);
  await site.admin.cancel(order, [[sock, 1]]);
  await site.warehouseShips(order, "newark", { tracking: "1Z" });
  await becomes(() => site.admin.notes(order), /newark has shipped 1 × SOCK \(1Z\), which no fulfillment shows/);
  assert.deepEqual([(await site.admin.order(order)).state, await site.cells(sock)], ["Shipped", { reno: [1, 0, 0] }]);
});

test("an address change that crosses a warehouse's parcel is flagged until the order is delivered", async () => {
  const mop = await site.variant("MOP", { newark: 1 });
  const order = await site.sell([[mop, 1]]);
  await site.admin.transition(order, "Modifying");
  await site.warehouseShips(order, "newark");
  const input = { orderId: order.id, dryRun: false, updateShippingAddress: SAN_FRANCISCO };
  await site.admin.mutate("modifyOrder", "ModifyOrderInput", input, "__typename");
  await site.admin.transition(order, "PaymentSettled");
  await becomes(() => site.progress(order), ["Shipped", "Shipped 1"]);
  assert.match(await site.admin.attention(order), /^1 × MOP had left for the old address/);
  for (const parcel of (await site.admin.order(order)).fulfillments) await site.admin.advance(parcel, "Delivered");
  await becomes(() => site.admin.attention(order), "");
});

test("an authorised payment sells; the order is shipped once it is settled, and flagged if it is cancelled", async () => {
  const toy = await site.variant("TOY", { newark: 2 });
  const authorise = async () => {
    const shopper = site.shopper();
    await shopper.checkOut([[toy, 1]]);
    const order = await shopper.pay({}, "authorise");
    await becomes(() => site.statuses(order), ["confirmed"]);
    return { order, id: (await site.admin.order(order)).payments[0]?.id };
  };
  const [kept, withdrawn] = [await authorise(), await authorise()];
  await site.warehouseShips(kept.order, "newark");
  await becomes(() => site.progress(kept.order), ["PaymentAuthorized", "Shipped 1"]);
  await site.admin.ask("mutation ($id: ID!) { settlePayment(id: $id) { __typename } }", { id: kept.id });
  await becomes(() => site.progress(kept.order), ["Shipped", "Shipped 1"]);

  await site.admin.ask("mutation ($id: ID!) { cancelPayment(id: $id) { __typename } }", { id: withdrawn.id });
  await becomes(
    () => site.admin.attention(withdrawn.order),
    /payment was withdrawn, and Stockroute will still send 1 × TOY/,
  );
  await site.admin.cancel(withdrawn.order);
  await becomes(() => site.admin.attention(withdrawn.order), "");
});

test("an order whose warehouse is closed, or has lost its units, is flagged until that is mended", async () => {
  const [near, far] = [await site.variant("SHORT", { newark: 1 }), await site.variant("STUCK", {})];
  const [path, body] = [{ id: "chicago" }, { address: { country: "US", postal_code: "60601" } }];
  await site.api.put("/v1/warehouses/{id}", { path, body });
  await site.receive("STUCK", "chicago", 1);
  await becomes(() => site.admin.levels(far), { chicago: [1, 0] });
  const [short, stuck] = [await site.sell([[near, 1]]), await site.sell([[far, 1]])];
  await site.receive("SHORT", "newark", -1);
  await site.api.put("/v1/warehouses/{id}", { path, body: { ...body, active: false } });
  await becomes(() => site.admin.attention(short), /too few units/);
  await becomes(() => site.admin.attention(stuck), /not active/);
  await site.receive("SHORT", "newark", 1);
  await site.admin.cancel(stuck);
  for (const order of [stuck, short]) await becomes(() => site.admin.attention(order), "");
});
