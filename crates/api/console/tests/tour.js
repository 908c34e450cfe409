// A day's trade on the demo, and a link to every page that shows it.

export const CART =
  "country=US&postal_code=60614&sku=ESPRESSO-MACHINE&quantity=1&sku=COFFEE-BEANS-1KG&quantity=2&sku=APRON-BLACK-M&quantity=3";

/** @param {import("./server.js").Server} server */
export async function tour({ call }) {
  const lines = [
    { sku: "ESPRESSO-MACHINE", quantity: 1 },
    { sku: "COFFEE-BEANS-1KG", quantity: 2 },
  ];
  const orders = [];
  for (const [at, postal_code] of ["10001", "02139", "19104", "94103", "60614"].entries()) {
    const order = { destination: { country: "US", postal_code }, lines, reference: `WEB-${10481 + at}` };
    orders.push(await call("POST", "/v1/reservations", order));
  }
  for (const { id } of orders.slice(0, 3)) await call("POST", `/v1/reservations/${id}/confirm`);
  const [{ id, shipments }] = orders;
  const {
    warehouse,
    lines: [{ sku }],
  } = shipments[0];
  await call("POST", `/v1/reservations/${id}/shipments/${shipments[0].id}/ship`, { tracking: "1Z999AA10123456784" });
  await call("POST", "/v1/keys", { name: "Kiln's back office", role: "seller", seller: "kiln" });
  await call("POST", "/v1/keys", { name: "Web checkout", role: "checkout" });

  return {
    map: "map",
    coverage: "map?sku=ESPRESSO-MACHINE&country=US",
    "plan-empty": "plan",
    plan: `plan?${CART}`,
    availability: "availability?country=US",
    stock: `stock?warehouse=${warehouse}`,
    cell: `cell?warehouse=${warehouse}&sku=${sku}`,
    import: "import",
    shipments: `shipments?warehouse=${warehouse}`,
    reservations: "reservations",
    reservation: `reservation?id=${id}`,
    warehouses: "warehouses",
    warehouse: "warehouse?id=edison",
    zones: "zones",
    zone: "zone?id=us-west",
    keys: "keys",
    health: "health",
    reference: "reference",
  };
}
