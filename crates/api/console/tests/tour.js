// A link to every page, with the demo's own orders and what it lacks to fill the others.

const CART =
  "country=US&postal_code=60614&sku=ESPRESSO-MACHINE&quantity=1&sku=COFFEE-BEANS-1KG&quantity=2&sku=APRON-BLACK-M&quantity=3";

/** @param {import("./server.js").Server} server */
export async function tour({ call, url }) {
  const orderId = async (/** @type {string} */ reference) =>
    (await call("GET", `/v1/reservations?reference=${reference}`)).items[0].id;
  const lines = [{ sku: "MUG-RUST", quantity: 6 }];
  await call("POST", "/v1/keys", { name: "Kiln's back office", role: "seller", seller: "kiln" });
  await call("POST", "/v1/keys", { name: "Web checkout", role: "checkout" });
  await call("PUT", "/v1/channels/market", { name: "The marketplace", warehouses: ["edison", "reno"] });
  await call("PATCH", "/v1/warehouses/edison/allocations", {
    lines: [{ sku: "MUG-WHITE", channel: "market", cap: 30 }],
  });
  await call("PUT", "/v1/products/MUG-SET", { sku: "MUG-SET", components: lines });
  const transfer = await call("POST", "/v1/transfers", {
    from: "edison",
    to: "soho",
    expected_on: "2099-01-01",
    lines,
  });
  const webhook = await call("POST", "/v1/webhooks", { url: `${url}/nowhere`, types: ["stock.low"] });
  await call("PATCH", `/v1/webhooks/${webhook.id}`, { enabled: false });
  const first = async (/** @type {string} */ list) => (await call("GET", `/v1/${list}`)).items[0].id;

  return {
    overview: "overview",
    map: "map",
    coverage: "map?sku=ESPRESSO-MACHINE&country=US",
    threshold: "map?sku=MUG-NAVY&country=US&over=5",
    availability: "availability?country=US&subdivision=CO",
    "plan-empty": "plan",
    plan: `plan?${CART}`,
    reservations: "reservations",
    reservation: `reservation?id=${await orderId("WEB-3005")}`,
    rejected: `reservation?id=${await orderId("WEB-3007")}`,
    hold: `reservation?id=${await orderId("WEB-3017")}`,
    "order-import": "order-import",
    shipments: "shipments?warehouse=edison",
    "pick-list": "pick-list?warehouse=edison",
    stock: "stock?warehouse=edison",
    cell: "cell?warehouse=edison&sku=MUG-WHITE",
    count: "count?warehouse=edison",
    import: "import",
    inbounds: "inbounds?warehouse=edison",
    inbound: "inbound?warehouse=edison&id=PO-1042",
    "inbound-editor": "inbound-editor?warehouse=edison&id=PO-1042",
    "inbound-import": "inbound-import",
    transfers: `transfers?warehouse=${transfer.from}`,
    products: "products?search=mug",
    product: "product?sku=MUG-SET",
    channels: "channels",
    channel: "channel?id=market",
    warehouses: "warehouses",
    warehouse: "warehouse?id=edison",
    store: "warehouse?id=soho",
    rerouted: "rerouted?warehouse=edison",
    zones: "zones",
    zone: "zone?id=us-west",
    carriers: "carriers",
    carrier: `carrier?id=${await first("carriers")}`,
    "rate-card": `rate-card?id=${await first("rate-cards")}`,
    "zone-chart": `zone-chart?id=${await first("zone-charts")}`,
    sellers: "sellers",
    seller: "seller?id=kiln",
    keys: "keys",
    webhooks: "webhooks",
    webhook: `webhook?id=${webhook.id}`,
    health: "health",
    reference: "reference",
  };
}
