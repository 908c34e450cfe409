import assert from "node:assert/strict";
import { buffer } from "node:stream/consumers";
import { after, before, test } from "node:test";
import type { Passage } from "../support/gateway";
import { type PlacedOrder, SAN_FRANCISCO, type Variant } from "../support/shopper";
import { becomes, Site } from "../support/site";

let site: Site;
before(async () => (site = await Site.open()));
after(() => site.close());

/** One unit of five is sold, by one confirm, and Vendure has allocated it once. */
async function expectSoldOnce(order: PlacedOrder, variant: Variant): Promise<void> {
  await becomes(() => site.admin.levels(variant), { newark: [5, 1] });
  assert.deepEqual(await site.cells(variant), { newark: [5, 0, 1] });
  assert.deepEqual(await site.statuses(order), ["confirmed"]);
  assert.deepEqual(await site.actions(order), ["held", "confirmed"]);
  assert.deepEqual(await site.admin.movements(variant), ["ALLOCATION 1"]);
}

function failInternally({ response }: Passage): void {
  response.writeHead(500, { "content-type": "application/problem+json" }).end('{"status": 500, "code": "internal"}');
}

const victims = {
  Stockroute: { kill: () => site.stockroute.kill(), restart: () => site.stockroute.restart() },
  "the shop": { kill: () => site.killShop(), restart: () => site.startShop() },
};

for (const [victim, { kill, restart }] of Object.entries(victims)) {
  for (const moment of ["before", "after"]) {
    test(`${victim} is killed just ${moment} the confirm acts, and the sale is made once`, async () => {
      const variant = await site.variant(`${victim} ${moment}`, { newark: 5 });
      const shopper = site.shopper();
      const order = await shopper.checkOut([[variant, 1]]);
      const paid = shopper.pay();
      await site.gateway.intercept(/\/confirm$/, async ({ carryOut }: Passage) => {
        await paid;
        if (moment === "after") assert.equal((await carryOut()).statusCode, 200);
        await kill();
      });
      if (victim === "Stockroute")
        await site.shop?.prints(new RegExp(`Order ${order.id.replace("T_", "")} will be tried again`));
      else assert.deepEqual(await site.statuses(order), [moment === "after" ? "confirmed" : "held"]);
      await restart();
      await expectSoldOnce(order, variant);
    });
  }
}

test("while Stockroute is down, payments and every later step are taken, and checkout says that it cannot go on", async () => {
  const [pan, pot] = [await site.variant("PAN", { newark: 5, reno: 5 }), await site.variant("POT", { reno: 5 })];
  const [paying, browsing] = [site.shopper(), site.shopper()];
  const order = await paying.checkOut([[pan, 4]]);
  await browsing.fill([[pan, 1]]);
  await becomes(() => site.admin.levels(pot), { reno: [5, 0] });
  await site.stockroute.kill();

  assert.equal((await paying.pay()).state, "PaymentSettled");
  await site.admin.ship(order, [[pan, 2]], { trackingCode: "1Z" });
  await site.admin.cancel(order, [[pan, 1]]);
  await site.admin.refund(order, 1000);
  await site.admin.modify(order, {
    updateShippingAddress: SAN_FRANCISCO,
    addItems: [{ productVariantId: pot.id, quantity: 1 }],
  });
  assert.equal(await browsing.stockLevel(pan), "IN_STOCK");
  await assert.rejects(browsing.shippingMethods(), /Shipping cannot be quoted at the moment/);
  await assert.rejects(browsing.goTo("ArrangingPayment"), /Stock cannot be checked at the moment/);
  await assert.rejects(site.admin.setStock(pot, { reno: 9 }), /Nothing was saved/);

  await site.stockroute.restart();
  await becomes(() => site.admin.levels(pan), { newark: [3, 0], reno: [5, 1] });
  assert.deepEqual(
    [await site.cells(pan), await site.cells(pot)],
    [{ newark: [3, 0, 0], reno: [5, 0, 1] }, { reno: [5, 0, 1] }],
  );
  assert.deepEqual(await site.actions(order), ["held", "confirmed", "shipped", "edited"]);
});

test("what warehouses do while the shop is down reaches it when it is back", async () => {
  const mug = await site.variant("MUG", { newark: 2, reno: 2 });
  const order = await site.sell([[mug, 2]]);
  const { id, shipment } = await site.shipment(order, "newark");
  await site.killShop();
  const body = { lines: [{ sku: "MUG", quantity: 1 }], tracking: "1Z" };
  await site.api.post("/v1/reservations/{id}/shipments/{shipment}/ship", { path: { id, shipment }, body });
  await site.api.post("/v1/reservations/{id}/shipments/{shipment}/reject", { path: { id, shipment } });
  await site.startShop();
  await becomes(() => site.admin.levels(mug), { newark: [1, 0], reno: [2, 1] });
  assert.deepEqual(await site.progress(order), ["PartiallyShipped", "Shipped 1 1Z"]);
});

test("a hold that Stockroute has lost is sold anew, once, though that answer is lost too", async () => {
  const jar = await site.variant("JAR", { newark: 5 });
  const shopper = site.shopper();
  const order = await shopper.checkOut([[jar, 1]]);
  const { id } = await site.reservation(order);
  await site.api.post("/v1/reservations/{id}/release", { path: { id } });
  const forget = ({ response }: Passage) =>
    response.writeHead(404, { "content-type": "application/problem+json" }).end('{"status": 404, "code": "not_found"}');
  void site.gateway.intercept(new RegExp(`GET /v1/reservations/${id}`), forget);
  void site.gateway.intercept(new RegExp(`GET /v1/reservations/${id}`), forget);
  const lost = site.gateway.intercept(/POST \/v1\/reservations$/, async ({ carryOut, response }) => {
    await carryOut();
    response.writeHead(504, { "retry-after": "60" }).end();
  });
  await Promise.all([shopper.pay(), lost]);
  await becomes(() => site.admin.levels(jar), { newark: [5, 1] });
  assert.deepEqual(await site.statuses(order), ["released", "confirmed"]);
});

test("a unit that was added with a lost answer, and then taken off again, is not sent", async () => {
  const cup = await site.variant("CUP", { newark: 5 });
  const order = await site.sell([[cup, 1]], undefined, "flat");
  const modified = site.admin.modify(order, { quantities: [[cup, 2]] });
  await site.gateway.intercept(/\/edit$/, async ({ carryOut, response }) => {
    await Promise.all([carryOut(), modified]);
    await site.admin.cancel(order, [[cup, 1]]);
    response.writeHead(504, { "retry-after": "60" }).end();
  });
  await becomes(() => site.actions(order), ["held", "confirmed", "edited", "cancelled"]);
  assert.deepEqual(await site.cells(cup), { newark: [5, 0, 1] });
});

test("a further reservation whose answer was lost is found, and cancelled with its units", async () => {
  const tin = await site.variant("TIN", { newark: 5 });
  const order = await site.sell([[tin, 1]], undefined, "flat");
  await site.warehouseRejects(order, "newark", { otherwise: "cancel" });
  await becomes(() => site.admin.attention(order), /will not send 1 × TIN/);
  const modified = site.admin.modify(order, { quantities: [[tin, 2]] });
  await site.gateway.intercept(/POST \/v1\/reservations$/, async ({ carryOut, response }) => {
    await Promise.all([carryOut(), modified]);
    await site.admin.cancel(order);
    response.writeHead(504, { "retry-after": "60" }).end();
  });
  await becomes(() => site.statuses(order), ["cancelled", "cancelled"]);
});

test("a fulfillment that is shipped and cancelled before any job runs is not taken for a warehouse's parcel", async () => {
  const fan = await site.variant("FAN", { newark: 5 });
  const order = await site.sell([[fan, 2]]);
  const path = await site.shipment(order, "newark");
  // The job has read the order, and waits for Stockroute meanwhile.
  const waited = site.gateway.intercept(new RegExp(`GET /v1/reservations/${path.id}`), async () => {
    await site.admin.advance(await site.admin.advance(await pending, "Shipped"), "Cancelled");
    const body = { lines: [{ sku: "FAN", quantity: 1 }], tracking: "1Z" };
    await site.api.post("/v1/reservations/{id}/shipments/{shipment}/ship", { path, body });
  });
  const pending = site.admin.fulfil(order, [[fan, 1]]);
  await waited;
  await becomes(() => site.progress(order), ["PartiallyShipped", "Cancelled 1", "Shipped 1 1Z"]);
  assert.deepEqual(await site.cells(fan), { newark: [4, 0, 1] });
});

test("a parcel that leaves for the new address is not flagged, though the edit's answer was lost", async () => {
  const map = await site.variant("MAP", { newark: 1 });
  const order = await site.sell([[map, 1]], undefined, "flat");
  const lost = site.gateway.intercept(/\/edit$/, async ({ carryOut, response }) => {
    await carryOut();
    await site.warehouseShips(order, "newark");
    response.writeHead(504, { "retry-after": "60" }).end();
  });
  await Promise.all([site.admin.modify(order, { updateShippingAddress: SAN_FRANCISCO }), lost]);
  await becomes(() => site.progress(order), ["Shipped", "Shipped 1"]);
  assert.equal(await site.admin.attention(order), "");
});

test("an order that keeps failing is flagged, and is sold when the fault ends", async () => {
  const lid = await site.variant("LID", { newark: 5 });
  const shopper = site.shopper();
  const order = await shopper.checkOut([[lid, 1]]);

  for (let tries = 0; tries < 5; tries++) void site.gateway.intercept(/\/confirm$/, failInternally);
  await shopper.pay();
  await becomes(() => site.admin.notes(order), /Needs attention: Its changes keep failing/);
  await expectSoldOnce(order, lid);
  assert.equal(await site.admin.attention(order), "");
});

test("an order whose jobs began to fail before it was paid is flagged too", async () => {
  const nut = await site.variant("NUT", { newark: 5 });
  const shopper = site.shopper();
  const order = await shopper.checkOut([[nut, 1]]);
  await site.database.run(
    `UPDATE stockroute_order_link SET state = jsonb_set(state::jsonb, '{failures}', '7') WHERE code = '${order.code}'`,
  );
  void site.gateway.intercept(/\/confirm$/, failInternally);
  await shopper.pay();
  await becomes(() => site.admin.notes(order), /Needs attention: Its changes keep failing/);
  await expectSoldOnce(order, nut);
});

test("a feed that cannot be read keeps no failed job from being tried again", async () => {
  const peg = await site.variant("PEG", { newark: 5 });
  const shopper = site.shopper();
  const order = await shopper.checkOut([[peg, 1]]);
  let isBroken = true;
  const breakFeed = () =>
    site.gateway.intercept(/GET \/v1\/events/, (passage) => {
      failInternally(passage);
      if (isBroken) void breakFeed();
    });
  await breakFeed();
  void site.gateway.intercept(/\/confirm$/, failInternally);
  await shopper.pay();
  await becomes(() => site.statuses(order), ["confirmed"]).finally(() => (isBroken = false));
  await expectSoldOnce(order, peg);
});

test("a job that is overtaken by another worker's writes nothing", async () => {
  const pin = await site.variant("PIN", { newark: 5 });
  const shopper = site.shopper();
  const order = await shopper.checkOut([[pin, 1]]);
  await site.startSecondShop();
  const overtaken = site.gateway.intercept(/\/confirm$/, async ({ carryOut, response }) => {
    const answer = await carryOut();
    const body = await buffer(answer);
    await site.database.run(`UPDATE stockroute_order_link SET "leasedUntil" = NULL`);
    await site.admin.transition(order, "Modifying");
    await becomes(() => site.admin.levels(pin), { newark: [5, 1] });
    response.writeHead(200, answer.headers).end(body);
  });
  await Promise.all([shopper.pay(), overtaken]);
  const running = `{ jobs(options: { filter: { state: { eq: "RUNNING" }, queueName: { eq: "stockroute-orders" } } }) { items { data } } }`;
  const isOfThisOrder = ({ data }: { data: { ids: number[] } }) => data.ids.some((id) => `T_${id}` === order.id);
  await becomes(
    async () => (await site.admin.ask<{ items: { data: { ids: number[] } }[] }>(running)).items.filter(isOfThisOrder),
    [],
  );
  await expectSoldOnce(order, pin);
});
