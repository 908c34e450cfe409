// The service's own sentences, as the screen puts them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { HOSTILE, call, levels, open, reserve, see, server, stocked, visit } from "./desk.js";

/** What only a program could act on. */
const API_WORDING = /[`[\]=]|"\w+":|\b[a-z]+_[a-z]+\b|Idempotency/;

test("a refusal names the screen's fields and choices, and keeps a user's own text", async (t) => {
  const page = await open(t, server.adminKey);
  const inPlainWords = (/** @type {string} */ detail) =>
    page.evaluate(
      async ([module, detail]) => (await import(String(module))).inPlainWords(detail),
      ["./console/core/problems.js", detail],
    );
  /** @param {string} route @param {object | string} body */
  const refusalOf = (route, body) =>
    call("POST", route, body).then(
      () => assert.fail(`${route} took it`),
      (error) => inPlainWords(JSON.parse(error.message.slice(error.message.indexOf("{"))).detail),
    );
  const [destination, mug] = [
    { country: "US", postal_code: "10001" },
    { sku: "COFFEE-BEANS-1KG", quantity: 1 },
  ];
  const { id } = await call("POST", "/v1/reservations", { destination, lines: [mug] });
  await call("POST", `/v1/reservations/${id}/release`);

  /** @type {[string, object | string, RegExp][]} */
  const cases = [
    ["/v1/plans", { destination, lines: [mug, { ...mug, quantity: 0 }] }, /^Line 2, Units: /],
    [
      "/v1/plans",
      { destination, lines: [mug, { ...mug, sku: "ESPRESSO-MACHINE" }], max_shipments: 1 },
      /raise “Most shipments”/,
    ],
    ["/v1/plans", { destination, lines: [mug], deliver_by: "2020-01-01" }, /later “Deliver by”/],
    ["/v1/plans", { destination: { country: "US", lat: 1 }, lines: [mug] }, /^Longitude: /],
    ["/v1/stock/imports?counted_at=now", "sku,qty\nA,1", /choose it as the “Warehouse column”/],
    ["/v1/stock/imports?counted_at=now&warehouse=reno&missing=zero", "sku,qty\nA,1", /raise “Most to zero”/],
    [`/v1/reservations/${id}/confirm`, {}, /released|Sell again/],
  ];
  for (const [route, body, expected] of cases) {
    const text = await refusalOf(route, body);
    assert.match(text, expected);
    assert.doesNotMatch(text, API_WORDING);
  }
  assert.equal(await inPlainWords("my_sku is `on_hand`"), "my_sku is “on_hand”.");
});

test("a far date has its year, and a shipment that a count had seen says why nothing left the shelf", async (t) => {
  const page = await open(t, server.adminKey);
  await stocked("far", "far");
  await call("PUT", "/v1/warehouses/far/inbounds/PO", {
    expected_on: "2099-01-31",
    lines: [{ sku: "A", quantity: 1 }],
  });
  await visit(page, "inbounds?warehouse=far");
  await see(page, "Jan 31, 2099");

  const { id, shipments } = await reserve("far", 1, { confirm: true });
  const occurred_at = new Date().toISOString();
  await setTimeout(5);
  await call("POST", "/v1/warehouses/far/counts", { lines: [{ sku: HOSTILE, on_hand: 9, expected_on_hand: 10 }] });
  await call("POST", `/v1/reservations/${id}/shipments/${shipments[0]?.id}/ship`, { occurred_at });
  await visit(page, `cell?${new URLSearchParams({ warehouse: "far", sku: HOSTILE })}`);
  await see(page, "Before a count, which had taken them off");
  assert.deepEqual(await levels("far"), [9, 0, 0]);
});
