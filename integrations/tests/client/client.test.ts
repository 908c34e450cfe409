import assert from "node:assert/strict";
import { once } from "node:events";
import { after, before, test } from "node:test";
import {
  isProblem,
  ProblemError,
  Stockroute,
  UnsettledError,
  verifyWebhook,
  WebhookVerificationError,
} from "@stockroute/client";
import { Gateway, type Passage } from "../support/gateway";
import { StockrouteServer } from "../support/stockroute-server";

const destination = { country: "US", postal_code: "10001" };
const path = { id: "newark" };
let server: StockrouteServer;
let gateway: Gateway;
let client: Stockroute;

before(async () => {
  server = await StockrouteServer.start();
  gateway = await Gateway.before(server.url);
  client = new Stockroute({ url: `${gateway.url}/`, key: `${server.key}\n` });
  await client.put("/v1/warehouses/{id}", { path, body: { address: destination } });
});

after(async () => {
  gateway.close();
  await server.remove();
});

function receive(api: Stockroute, sku: string, delta: number) {
  return api.post("/v1/warehouses/{id}/adjustments", { path, body: { lines: [{ sku, delta }] } });
}

async function onHand(sku: string) {
  return (await server.api.get("/v1/warehouses/{id}/stock", { path, query: { sku: [sku] } })).items[0]?.on_hand;
}

function answerWith(status: number, code: string, headers = {}) {
  const problem = JSON.stringify({ status, code, detail: code });
  return ({ response }: Passage) =>
    response.writeHead(status, { "content-type": "application/problem+json", ...headers }).end(problem);
}

async function failureOf(request: Promise<unknown>): Promise<unknown> {
  return request.then(
    () => assert.fail("it succeeded"),
    (error: unknown) => error,
  );
}

test("a request whose answer is lost is repeated, and acts once", async () => {
  const lost = gateway.intercept(/adjustments/, ({ carryOut }) => carryOut());
  await Promise.all([receive(client, "LOST", 5), lost]);
  assert.equal(await onHand("LOST"), 5);
  await receive(client, "LOST", 5);
  assert.equal(await onHand("LOST"), 10);
});

test("503, 429, in_progress, a proxy's 502 and silence are repeated with one key", async () => {
  const faults = [
    answerWith(503, "unavailable"),
    answerWith(429, "rate_limited"),
    answerWith(409, "in_progress"),
    ({ response }: Passage) => response.writeHead(502, { "content-type": "text/html" }).end("<h1>Bad gateway</h1>"),
    ({ response }: Passage) => once(response, "close"),
  ];
  for (const fault of faults) void gateway.intercept(/adjustments/, fault);
  gateway.seen.length = 0;
  await receive(new Stockroute({ url: gateway.url, key: server.key, timeoutMs: 2000 }), "REPEATED", 3);
  assert.ok(gateway.seen.length > faults.length);
  assert.equal(new Set(gateway.seen.map(({ headers }) => headers["idempotency-key"])).size, 1);
  assert.equal(await onHand("REPEATED"), 3);
});

test("when Retry-After is beyond its patience, the error has the key that settles the request", async () => {
  void gateway.intercept(/adjustments/, async (passage) => {
    await passage.carryOut();
    answerWith(503, "unavailable", { "retry-after": "3600" })(passage);
  });
  const error = await failureOf(receive(client, "UNSETTLED", 4));
  assert.ok(error instanceof UnsettledError && !isProblem(error));
  const body = { lines: [{ sku: "UNSETTLED", delta: 4 }] };
  const { idempotencyKey } = error;
  const reply = await client.request("post", "/v1/warehouses/{id}/adjustments", { path, body, idempotencyKey });
  assert.equal(reply.headers.get("idempotent-replayed"), "true");
  assert.equal(await onHand("UNSETTLED"), 4);
});

test("a 500, a redirect and a login page are neither repeated, nor successes, nor refusals", async () => {
  const faults = [
    answerWith(500, "internal"),
    ({ response }: Passage) => response.writeHead(302, { location: "/healthz" }).end(),
    ({ response }: Passage) => response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end("Sign in"),
  ];
  for (const fault of faults) {
    void gateway.intercept(/adjustments/, fault);
    await assert.rejects(receive(client, "NEVER", 1), UnsettledError);
  }
  assert.equal(await onHand("NEVER"), undefined);
});

test("a refusal is thrown at once, with its problem's fields", async () => {
  await receive(client, "SHORT", 2);
  gateway.seen.length = 0;
  const error = await failureOf(
    client.post("/v1/reservations", { body: { destination, lines: [{ sku: "SHORT", quantity: 3 }] } }),
  );
  assert.ok(!isProblem(error, "not_found", "no_plan"));
  assert.ok(isProblem(error, "insufficient_stock"));
  assert.deepEqual(error.problem.shortages[0], { sku: "SHORT", requested: 3, available: 2 });
  assert.match(error.requestId ?? "", /\w/);
  assert.equal(gateway.seen.length, 1);
});

test("a delete whose answer is lost succeeds, and one of nothing does not", async () => {
  const gone = { path: { sku: "GONE" } };
  await client.put("/v1/products/{sku}", { ...gone, body: { sku: "GONE" } });
  void gateway.intercept(/DELETE/, ({ carryOut }) => carryOut());
  await client.delete("/v1/products/{sku}", gone);
  await assert.rejects(client.delete("/v1/products/{sku}", gone), ProblemError);
});

test("text in a path or a query stays text", async () => {
  const sku = "a/b?c=d&e#f %41+$& é";
  await client.put("/v1/products/{sku}", { path: { sku }, body: { sku } });
  await receive(client, sku, 7);
  assert.equal((await client.get("/v1/products/{sku}", { path: { sku } })).sku, sku);
  assert.equal(await onHand(sku), 7);
  await assert.rejects(client.get("/v1/products/{sku}", { path: { sku: ".." } }), /path.sku cannot be/);
});

test("a file goes in and comes out as text, and a list goes through its pages", async () => {
  const skus = Array.from({ length: 7 }, (_, index) => `PAGED-${index}`);
  const body = ["warehouse,sku,on_hand", ...skus.map((sku) => `newark,${sku},1`)].join("\n");
  assert.equal((await client.post("/v1/stock/imports", { body, query: { counted_at: "now" } })).applied, 7);
  assert.match(await client.get("/v1/stock/export"), /PAGED-6/);
  const listed = [];
  for await (const cell of client.list("/v1/warehouses/{id}/stock", { path, query: { search: "PAGED", limit: 3 } })) {
    listed.push(cell.sku);
  }
  assert.deepEqual(listed, skus);
});

test("the feed is followed through a killed server, with no event missed or repeated", async () => {
  const stop = new AbortController();
  const pages = client.follow({ after: "now", type: ["stock.changed"], limit: 2, pollMs: 20, signal: stop.signal });
  assert.deepEqual((await pages.next()).value?.items, []);
  const figures: number[] = [];
  const following = (async () => {
    for await (const { items } of pages) {
      figures.push(...items.map((event) => (event.type === "stock.changed" ? event.data.on_hand : NaN)));
      if (figures.includes(6)) stop.abort();
    }
  })();
  for (let units = 1; units <= 6; units++) {
    if (units === 4) await server.kill().then(() => server.restart());
    await receive(server.api, "FOLLOWED", 1);
  }
  await following;
  assert.deepEqual(figures, [1, 2, 3, 4, 5, 6]);
});

test("a webhook's delivery is verified, and an altered one is not", async () => {
  const hook = await client.post("/v1/webhooks", { body: { url: `${gateway.url}/hook`, types: ["stock.changed"] } });
  const delivered = gateway.intercept(/POST \/hook/, ({ response }) => response.end());
  await receive(client, "HOOKED-é", 1);
  await delivered;
  const { body, headers } = gateway.seen.find(({ line }) => line === "POST /hook") ?? assert.fail();
  const secret = hook.secret ?? "";
  assert.equal(verifyWebhook(secret, body, headers).subject, "newark/HOOKED-é");
  assert.equal(
    verifyWebhook(secret, String(body), new Headers(headers as Record<string, string>)).type,
    "stock.changed",
  );
  assert.throws(
    () => verifyWebhook(secret, String(body).replace("HOOKED", "FORGED"), headers),
    WebhookVerificationError,
  );
  assert.throws(() => verifyWebhook(secret, body, {}), WebhookVerificationError);
});

test("a bad url or key is named, and the key is not shown", () => {
  for (const url of ["localhost:8080", `${server.url}/v1/`])
    assert.throws(() => new Stockroute({ url, key: "k" }), /url must be like/);
  assert.throws(() => new Stockroute({ url: server.url, key: undefined as unknown as string }), /key is missing/);
  assert.throws(
    () => new Stockroute({ url: server.url, key: "sec\nret" }),
    ({ message }: Error) => !message.includes("sec"),
  );
});

test("what the types refuse, the server refuses too", async () => {
  // @ts-expect-error: an order needs its lines.
  await assert.rejects(client.post("/v1/plans", { body: { destination } }), ProblemError);
  // @ts-expect-error: there is no such field.
  await assert.rejects(client.post("/v1/plans", { body: { destination, lines: [], sevrice: "" } }), /sevrice/);
  // @ts-expect-error: the route needs an id.
  await assert.rejects(client.get("/v1/reservations/{id}"), /path.id/);
  // @ts-expect-error: the route has no such method.
  await assert.rejects(client.delete("/v1/plans"), ProblemError);
});
