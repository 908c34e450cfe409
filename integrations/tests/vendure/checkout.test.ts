import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { ERROR } from "../support/graphql";
import { NEW_YORK, type PlacedOrder, SAN_FRANCISCO, TORONTO } from "../support/shopper";
import { becomes, Site } from "../support/site";

let site: Site;
before(async () => (site = await Site.open({ channel: "web" })));
after(() => site.close());

/** Brings the hold's deadline forward, and waits for it to pass. */
async function expire(order: PlacedOrder): Promise<void> {
  const path = { id: (await site.reservation(order)).id };
  await site.api.post("/v1/reservations/{id}/extend", { path, body: { ttl_seconds: 1 } });
  await becomes(() => site.statuses(order), ["expired"]);
}

function sellElsewhere(sku: string, quantity: number, warehouse?: string): Promise<unknown> {
  const destination = { country: "US", postal_code: "10001" };
  return site.api.post("/v1/reservations", {
    body: { destination, lines: [{ sku, quantity, warehouse }], confirm: true },
  });
}

test("a split order goes from cart to delivery", async () => {
  const mug = await site.variant("MUG", { newark: 2, reno: 1 });
  const shopper = site.shopper();
  const order = await shopper.checkOut([[mug, 3]]);
  const hold = await site.reservation(order);
  assert.deepEqual([hold.status, hold.reference, hold.channel], ["held", order.code, "web"]);
  assert.equal((await site.admin.order(order)).shipping, hold.shipping_cost);
  assert.deepEqual(await site.cells(mug), { newark: [2, 2, 0], reno: [1, 1, 0] });

  assert.equal((await shopper.pay()).state, "PaymentSettled");
  await becomes(() => site.admin.levels(mug), { newark: [2, 2], reno: [1, 1] });
  assert.deepEqual(await site.cells(mug), { newark: [2, 0, 2], reno: [1, 0, 1] });
  assert.match(String(await site.admin.notes(order)), /newark sends 2 × MUG, to arrive by 20.*reno sends 1 × MUG/);

  // One parcel is recorded in Vendure, and the other by its warehouse.
  await site.admin.ship(order, [[mug, 1]], { trackingCode: "FROM-RENO" });
  await becomes(() => site.cells(mug), { newark: [2, 0, 2] });
  await site.warehouseShips(order, "newark", { tracking: "FROM-NEWARK" });
  await becomes(() => site.progress(order), ["Shipped", "Shipped 1 FROM-RENO", "Shipped 2 FROM-NEWARK"]);
  for (const parcel of (await site.admin.order(order)).fulfillments) await site.admin.advance(parcel, "Delivered");

  assert.equal((await site.admin.order(order)).state, "Delivered");
  await becomes(() => site.admin.levels(mug), {});
  assert.deepEqual(await site.admin.movements(mug), ["ALLOCATION 1", "ALLOCATION 2", "SALE -1", "SALE -2"]);
  const sale = await site.reservation(order);
  assert.deepEqual([sale.id, sale.status], [hold.id, "fulfilled"]);
  assert.deepEqual(
    sale.shipments.map(({ tracking }) => tracking),
    [["FROM-NEWARK"], ["FROM-RENO"]],
  );
  assert.deepEqual(await site.actions(order), ["held", "confirmed", "shipped", "shipped"]);
  assert.equal(await site.admin.attention(order), "");
});

test("20 shoppers who race for 5 units get 5", async () => {
  const lamp = await site.variant("LAMP", { newark: 3, reno: 2 }, { name: "Brass lamp" });
  const shoppers = Array.from({ length: 20 }, () => site.shopper());
  await Promise.all(shoppers.map((shopper) => shopper.fill([[lamp, 1]])));
  const results = await Promise.allSettled(
    shoppers.map((shopper) => shopper.goTo("ArrangingPayment").then(() => shopper.pay())),
  );

  const paid = results.flatMap((result) => (result.status === "fulfilled" ? result.value.state : []));
  assert.deepEqual(paid, Array<string>(5).fill("PaymentSettled"));
  for (const result of results)
    if (result.status === "rejected") assert.match(String(result.reason), /insufficient stock of Brass lamp/);
  await becomes(() => site.cells(lamp), { newark: [3, 0, 3], reno: [2, 0, 2] });
  await becomes(() => site.admin.levels(lamp), { newark: [3, 3], reno: [2, 2] });
  await becomes(() => site.shopper().stockLevel(lamp), "OUT_OF_STOCK");
});

test("a late payment takes the stock again, from wherever it now is", async () => {
  const vase = await site.variant("VASE", { newark: 1, reno: 1 });
  const shopper = site.shopper();
  const order = await shopper.checkOut([[vase, 1]]);
  await expire(order);
  await sellElsewhere("VASE", 1, "newark");
  await shopper.pay();
  await becomes(() => site.admin.levels(vase), { newark: [1, 0], reno: [1, 1] });
  assert.deepEqual(await site.statuses(order), ["confirmed"]);
});

test("a late payment whose stock is gone is flagged, and is sold when more arrives", async () => {
  const clock = await site.variant("CLOCK", { newark: 1 });
  const shopper = site.shopper();
  const order = await shopper.checkOut([[clock, 1]]);
  await expire(order);
  await sellElsewhere("CLOCK", 1);
  assert.equal((await shopper.pay()).state, "PaymentSettled");
  await becomes(() => site.admin.attention(order), "Stockroute cannot sell 1 × CLOCK: there is not enough of CLOCK.");
  const flagged = await site.admin.ask<{ items: PlacedOrder[] }>(
    "{ orders(options: { filter: { stockrouteAttention: { isNull: false } } }) { items { code } } }",
  );
  assert.deepEqual(flagged.items, [{ code: order.code }]);

  await site.receive("CLOCK", "reno", 1);
  await becomes(() => site.admin.attention(order), "");
  assert.deepEqual(await site.statuses(order), ["confirmed"]);
  assert.equal((await site.admin.notes(order)).filter((note) => note.startsWith("Needs attention")).length, 1);
});

test("a flagged order that is cut down to what there is gets sold", async () => {
  const bowl = await site.variant("BOWL", { newark: 3 });
  const shopper = site.shopper();
  const order = await shopper.checkOut([[bowl, 3]]);
  await expire(order);
  await sellElsewhere("BOWL", 1);
  await shopper.pay();
  await becomes(() => site.admin.attention(order), /cannot sell 3 × BOWL/);
  await site.admin.cancel(order, [[bowl, 1]]);
  await becomes(() => site.admin.attention(order), "");
  assert.deepEqual(await site.statuses(order), ["expired", "confirmed"]);
  assert.deepEqual(await site.cells(bowl), { newark: [3, 0, 3] });
});

test("shipping methods get their eligibility, price and date from quotes", async () => {
  const [near, far] = [await site.variant("NEAR", { newark: 5 }), await site.variant("FAR", { reno: 5 })];
  const shopper = site.shopper();
  const offered = async () => (await shopper.shippingMethods()).map(({ code }) => code);
  await shopper.add(far, 1);
  assert.deepEqual(await offered(), ["flat"]);

  await shopper.sendTo(NEW_YORK);
  const body = { destination: { country: "US", postal_code: "10001" }, lines: [{ sku: "FAR", quantity: 1 }] };
  const quotes = (await site.api.post("/v1/quotes", { body })).items;
  assert.deepEqual(
    (await shopper.shippingMethods()).slice(0, 2).map(({ code, price, metadata }) => [code, price, metadata]),
    quotes.map(({ service, plan, delivers_by }) => [
      service,
      plan?.shipping_cost,
      { shipments: 1, deliversBy: delivers_by },
    ]),
  );
  await shopper.add(near, 1);
  assert.deepEqual(await offered(), ["standard", "flat"]);
  for (const address of [TORONTO, { ...NEW_YORK, postalCode: "nonsense" }]) {
    await shopper.sendTo(address);
    assert.deepEqual(await offered(), ["flat"]);
  }

  const order = await site.shopper().checkOut([[far, 1]], NEW_YORK, "express");
  assert.equal((await site.reservation(order)).service, "express");
});

test("an order that cannot be held says why, and holds nothing", async () => {
  const name = "Tom's {best} <b>jar</b>: 100% $t(x)";
  const [jar, lid] = [await site.variant("JAR", { newark: 2 }, { name }), await site.variant("LID", { newark: 2 })];
  await assert.rejects(site.shopper().checkOut([[jar, 1]], TORONTO, "flat"), /cannot be sent to that address/);
  await assert.rejects(
    site.shopper().checkOut([[jar, 1]], { ...NEW_YORK, postalCode: "{12" }, "flat"),
    /cannot be sent as it is: .*postal_code/,
  );
  await site.api.post("/v1/products", { body: { products: [{ sku: "LID", customer_limit: 1 }] } });
  await assert.rejects(site.shopper().checkOut([[lid, 2]]), /more of a product than one customer may buy/);

  const shopper = site.shopper();
  await shopper.fill([
    [jar, 2],
    [lid, 1],
  ]);
  await sellElsewhere("JAR", 1);
  await assert.rejects(shopper.goTo("ArrangingPayment"), ({ message }: Error) =>
    message.endsWith(`insufficient stock of ${name}`),
  );
  assert.deepEqual(await site.cells(lid), { newark: [2, 0, 0] });
});

test("a shopper who goes back to the cart keeps the last units, and the hold follows the cart", async () => {
  const [pan, pot] = [await site.variant("PAN", { newark: 2 }), await site.variant("POT", { reno: 1 })];
  const shopper = site.shopper();
  const order = await shopper.checkOut([[pan, 2]]);
  await shopper.goTo("AddingItems");
  await assert.rejects(site.shopper().add(pan, 1), /INSUFFICIENT_STOCK/);
  await shopper.adjust(pan, 1);
  await becomes(() => site.cells(pan), { newark: [2, 1, 0] });

  await shopper.add(pot, 1);
  await shopper.chooseShipping("standard");
  await shopper.goTo("ArrangingPayment");
  assert.deepEqual([await site.cells(pan), await site.cells(pot)], [{ newark: [2, 1, 0] }, { reno: [1, 1, 0] }]);
  assert.deepEqual(await site.statuses(order), ["held"]);

  await shopper.goTo("AddingItems");
  await shopper.ask(`mutation { removeAllOrderLines { ${ERROR} } }`);
  await becomes(() => site.statuses(order), ["released"]);
  await becomes(async () => (await site.admin.order(order)).customFields?.stockrouteReservation, null);
});

test("a hold is released when its order is cancelled, or an administrator takes it back to the cart", async () => {
  const cup = await site.variant("CUP", { newark: 1 });
  const shopper = site.shopper();
  const order = await shopper.checkOut([[cup, 1]]);
  await site.admin.transition(order, "AddingItems");
  assert.deepEqual(await site.statuses(order), ["released"]);
  await shopper.goTo("ArrangingPayment");
  assert.deepEqual(await site.statuses(order), ["released", "held"]);
  await site.admin.cancel(order);
  await becomes(() => site.statuses(order), ["released", "released"]);
});

test("a declined payment keeps the hold, and an address that changes meanwhile is the one that is sold", async () => {
  const fork = await site.variant("FORK", { newark: 1, reno: 1 });
  const shopper = site.shopper();
  const order = await shopper.checkOut([[fork, 1]]);
  await assert.rejects(shopper.pay({ shouldDecline: true }), /PAYMENT_DECLINED/);
  await shopper.sendTo(SAN_FRANCISCO);
  assert.deepEqual(await site.statuses(order), ["held"]);
  await shopper.pay();
  await becomes(() => site.admin.levels(fork), { newark: [1, 0], reno: [1, 1] });
  assert.equal((await site.reservation(order)).destination.postal_code, "94103");
});

test("a shopper whose hold's answer was lost gets that same hold with the next try", async () => {
  const spoon = await site.variant("SPOON", { newark: 1 });
  const shopper = site.shopper();
  const order = await shopper.fill([[spoon, 1]]);
  void site.gateway.intercept(/POST \/v1\/reservations$/, async ({ carryOut, response }) => {
    await carryOut();
    response.writeHead(504, { "retry-after": "60" }).end();
  });
  await assert.rejects(shopper.goTo("ArrangingPayment"), /Stock cannot be checked at the moment/);
  await shopper.goTo("ArrangingPayment");
  assert.deepEqual(await site.statuses(order), ["held"]);
});

test("variants whose stock Vendure does not track are left out", async () => {
  const card = await site.variant("GIFT-CARD", {}, { trackInventory: "FALSE" });
  const plate = await site.variant("PLATE", { newark: 1 });
  const alone = await site.shopper().buy([[card, 1]]);
  const mixed = await site.sell([
    [card, 1],
    [plate, 1],
  ]);
  assert.deepEqual(
    (await site.reservation(mixed)).lines.map(({ sku }) => sku),
    ["PLATE"],
  );
  await site.admin.ship(mixed, [
    [card, 1],
    [plate, 1],
  ]);
  await becomes(() => site.statuses(mixed), ["fulfilled"]);
  assert.deepEqual(
    [await site.statuses(alone), await site.admin.attention(alone), await site.admin.attention(mixed)],
    [[], "", ""],
  );
});

test("what is shipped for a flagged order comes off the shelves, though the rest cannot be sold", async () => {
  const [gone, here] = [await site.variant("GONE", { newark: 1 }), await site.variant("HERE", { newark: 1 })];
  const shopper = site.shopper();
  const order = await shopper.checkOut([
    [gone, 1],
    [here, 1],
  ]);
  await expire(order);
  await sellElsewhere("GONE", 1);
  await shopper.pay();
  await becomes(() => site.admin.attention(order), /not enough of GONE/);
  await site.admin.ship(order, [[here, 1]]);
  await becomes(() => site.cells(here), {});
  await site.receive("GONE", "reno", 1);
  await becomes(() => site.admin.attention(order), "");
  assert.deepEqual(await site.cells(gone), { newark: [1, 0, 1], reno: [1, 0, 1] });
});

test("a cart that sells out keeps its shipping method, is told of the shortage, and never ships for nothing", async () => {
  const kite = await site.variant("KITE", { newark: 1 });
  const shopper = site.shopper();
  const order = await shopper.fill([[kite, 1]]);
  await sellElsewhere("KITE", 1);
  assert.deepEqual((await shopper.shippingMethods())[0]?.metadata, { soldOut: ["KITE"] });
  await shopper.chooseShipping("standard");
  await assert.rejects(shopper.goTo("ArrangingPayment"), /insufficient stock of KITE/);

  await site.receive("KITE", "reno", 1);
  await assert.rejects(shopper.goTo("ArrangingPayment"), /Shipping has now been priced/);
  await shopper.goTo("ArrangingPayment");
  assert.equal((await site.admin.order(order)).shipping, (await site.reservation(order)).shipping_cost);
  assert.deepEqual(await site.statuses(order), ["held"]);
});

test("a method that Stockroute prices cannot be had in another currency", async () => {
  const { id } = await site.admin.ask("{ activeChannel { id } }");
  await site.admin.mutate("updateChannel", "UpdateChannelInput", { id, availableCurrencyCodes: ["USD", "EUR"] }, ERROR);
  const hat = await site.variant("HAT", { newark: 1 });
  await site.admin.updateVariant(hat, { prices: [{ currencyCode: "EUR", price: 900 }] });
  const shopper = site.shopper("?currencyCode=EUR");
  await shopper.fill([[hat, 1]], NEW_YORK, "flat");
  assert.deepEqual(
    (await shopper.shippingMethods()).map(({ code }) => code),
    ["flat"],
  );
  const { items } = await site.admin.ask<{ items: { id: string; code: string }[] }>(
    "{ shippingMethods { items { id code } } }",
  );
  const standard = items.find(({ code }) => code === "standard");
  const choose = `mutation ($id: ID!) { setOrderShippingMethod(shippingMethodId: [$id]) { ${ERROR} } }`;
  await assert.rejects(shopper.ask(choose, { id: standard?.id }), /INELIGIBLE_SHIPPING_METHOD/);
});

test("a customer who signs in elsewhere finds the cart with its held units, and a guest's cart joins it", async () => {
  const [drum, horn] = [await site.variant("DRUM", { newark: 2 }), await site.variant("HORN", { newark: 1 })];
  const [email, password] = ["ada@shop.example", "a long password"];
  const input = { emailAddress: email, firstName: "Ada", lastName: "Shopper" };
  await site.admin.ask(
    `mutation ($input: CreateCustomerInput!) { createCustomer(input: $input, password: "${password}") { ${ERROR} } }`,
    { input },
  );
  const atHome = await site.shopper().signIn(email, password);
  await atHome.add(drum, 2);
  await atHome.sendTo(NEW_YORK);
  await atHome.chooseShipping("standard");
  const order = await atHome.goTo("ArrangingPayment");
  await atHome.goTo("AddingItems");

  const atWork = site.shopper();
  await atWork.add(horn, 1);
  await atWork.ask(`mutation { login(username: "${email}", password: "${password}") { ${ERROR} } }`);
  await atWork.adjust(drum, 1);
  await becomes(() => site.cells(drum), { newark: [2, 1, 0] });
  await atWork.chooseShipping("standard");
  await atWork.goTo("ArrangingPayment");
  await atWork.pay();
  await becomes(() => site.statuses(order), ["confirmed"]);
  assert.deepEqual([await site.cells(drum), await site.cells(horn)], [{ newark: [2, 0, 1] }, { newark: [1, 0, 1] }]);
});
