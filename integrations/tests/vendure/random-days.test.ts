// Seeded runs of what administrators and warehouses do, while answers are lost. A model says what must be left.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { eventually } from "../support/processes";
import { NEW_YORK, SAN_FRANCISCO } from "../support/shopper";
import { Site } from "../support/site";

const SEEDS = process.env.SEED
  ? [Number(process.env.SEED)]
  : Array.from({ length: Number(process.env.SEEDS ?? 6) }, (_, index) => index + 1);
const STEPS = 10;
const STOCK = 40;
let site: Site;
before(async () => (site = await Site.open({ retrySeconds: 3 })));
after(() => site.close());

/** Whole numbers below a bound, from the Park-Miller generator. */
function dice(seed: number): (bound: number) => number {
  let state = (seed * 104_729) % 2_147_483_647;
  return (bound) => (state = (state * 48_271) % 2_147_483_647) % bound;
}

async function day(seed: number): Promise<void> {
  const roll = dice(seed);
  const variant = await site.variant(`SEED-${seed}`, { newark: STOCK / 2, reno: STOCK / 2 });
  const order = await site.shopper().buy([[variant, 6]], NEW_YORK, "flat");
  const { id } = await site.reservation(order);
  const { admin } = site;
  const model = { open: 6, out: 0, postalCode: NEW_YORK.postalCode };
  const parcels: { id: string; units: number }[] = [];
  const done: string[] = [];

  const settle = () =>
    eventually(async () => {
      const total = (rows: number[][], column: number) => rows.reduce((sum, row) => sum + (row[column] ?? 0), 0);
      const [cells, levels] = [Object.values(await site.cells(variant)), Object.values(await admin.levels(variant))];
      const { fulfillments, customFields } = await admin.order(order);
      const live = fulfillments.filter(({ state }) => state !== "Cancelled");
      const current = (await site.reservations(order)).find(({ status }) => status === "confirmed");
      assert.deepEqual(
        {
          stockroute: [total(cells, 0), total(cells, 2)],
          vendure: [total(levels, 0), total(levels, 1)],
          fulfilled: live.reduce((sum, { lines }) => sum + (lines[0]?.quantity ?? 0), 0),
          postalCode: current?.destination.postal_code ?? model.postalCode,
          attention: customFields?.stockrouteAttention,
        },
        {
          stockroute: [STOCK - model.out, model.open],
          vendure: [STOCK - model.out, model.open],
          fulfilled: model.out,
          postalCode: model.postalCode,
          attention: null,
        },
        `seed ${seed}, after ${done.join(", ")}`,
      );
    });

  const actions = {
    async add() {
      model.open += 1 + roll(2);
      await admin.modify(order, { quantities: [[variant, model.open + model.out]] });
    },
    async cancel() {
      if (model.open < 2) return;
      model.open -= 1;
      await admin.modify(order, { quantities: [[variant, model.open + model.out]] });
    },
    async readdress() {
      const address = roll(2) ? NEW_YORK : SAN_FRANCISCO;
      model.postalCode = address.postalCode;
      await admin.modify(order, { updateShippingAddress: address });
    },
    async ship() {
      // An order that is wholly shipped cannot go back to that state after a modification adds to it.
      const units = Math.min(model.open - 1, 1 + roll(2));
      if (units < 1) return;
      Object.assign(model, { open: model.open - units, out: model.out + units });
      parcels.push({ ...(await admin.ship(order, [[variant, units]])), units });
    },
    async recall() {
      // Nor can one that has nothing shipped go back to "partially shipped".
      const parcel = parcels.length > 1 ? parcels.pop() : undefined;
      if (!parcel) return;
      Object.assign(model, { open: model.open + parcel.units, out: model.out - parcel.units });
      await admin.advance(parcel, "Cancelled");
    },
    async warehouseShips() {
      if (model.open < 2) return;
      // Two parcels that are recorded at once, one on each side, could not be told from one.
      await settle();
      await eventually(async () => {
        const sale = (await site.reservations(order)).find(({ status }) => status === "confirmed") ?? assert.fail();
        const shipment = sale.shipments.find(({ status }) => status === "confirmed") ?? assert.fail();
        const line = shipment.lines.find((each) => each.quantity > each.shipped + each.cancelled)?.line;
        const body = { lines: [{ line, quantity: 1 }], expected_version: sale.version };
        await site.api.post("/v1/reservations/{id}/shipments/{shipment}/ship", {
          path: { id: sale.id, shipment: shipment.id },
          body,
        });
      });
      Object.assign(model, { open: model.open - 1, out: model.out + 1 });
      await settle();
    },
  };

  const all = Object.entries(actions);
  for (let step = 0; step < STEPS; step++) {
    if (roll(3) === 0) {
      const doesAct = roll(2) === 0;
      done.push(doesAct ? "a lost answer" : "a lost request");
      void site.gateway.intercept(new RegExp(`POST /v1/reservations/${id}/`), async ({ carryOut, response }) => {
        if (doesAct) await carryOut();
        response.writeHead(504, { "retry-after": "60" }).end();
      });
    }
    const [name, act] = all[roll(all.length)] ?? assert.fail();
    done.push(name);
    await act();
  }
  await settle();
}

test("both sides end with the model's stock, whatever answers are lost", async () => {
  for (let start = 0; start < SEEDS.length; start += 6) await Promise.all(SEEDS.slice(start, start + 6).map(day));
});
