// Products, channels, carriers, sellers, keys, webhooks and health.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { LAPTOP } from "./browser.js";
import {
  HOSTILE,
  adjust,
  agree,
  call,
  choose,
  eventually,
  follow,
  keyFor,
  open,
  openDialog,
  press,
  see,
  seeRow,
  sellerAtWork,
  server,
  submit,
  type,
  visit,
} from "./desk.js";
import { serve } from "./server.js";

test("a seller makes a kit, finds it, and does not save over a colleague's edit", async (t) => {
  const page = await sellerAtWork(t, "kitter");
  const route = "/v1/products/Kit%2F%C3%9C?seller=kitter";
  await follow(page, "Products");
  await follow(page, "New product");
  await page.getByRole("combobox", { name: "Product's SKU" }).fill(HOSTILE.toUpperCase());
  await press(page, "Save product");
  await see(page, "would be another SKU");
  await page.getByRole("combobox", { name: "Product's SKU" }).fill("Kit/Ü");
  await press(page, "Add part");
  await page.keyboard.insertText(HOSTILE);
  await type(page, { Units: "4", Tags: "fragile" });
  await press(page, "Save product");
  await type(page, { Search: "kit/ü" });
  await see(page.getByRole("table"), `4 × ${HOSTILE}`);
  const kit = await call("GET", route);
  assert.deepEqual([kit.components, kit.tags], [[{ sku: HOSTILE, quantity: 4 }], ["fragile"]]);

  await follow(page, "Kit/Ü");
  await call("POST", "/v1/products", { products: [{ ...kit, customer_limit: 2 }] });
  await type(page, { Units: "5" });
  await press(page, "Save product");
  await see(page, "since you opened it: Customer limit");
  assert.equal((await call("GET", route)).components[0].quantity, 4);
  await agree(page, "Delete");
  await assert.rejects(call("GET", route), /not_found/);
});

test("an admin makes a channel and a carrier", async (t) => {
  const page = await open(t, server.adminKey);
  await follow(page, "Channels");
  await follow(page, "New channel");
  await type(page, { Id: "west", Name: HOSTILE });
  await press(page, "Add warehouse");
  await choose(page, "Warehouse", "reno");
  await press(page, "Save channel");
  await seeRow(page, HOSTILE, [`${HOSTILE}\nwest`, "reno"]);
  assert.deepEqual(await call("GET", "/v1/channels/west"), { id: "west", name: HOSTILE, warehouses: ["reno"] });

  await follow(page, "Carriers");
  await follow(page, "New carrier");
  await type(page, { Id: "pigeon", "Cut-off": "16:30" });
  await page.getByRole("group", { name: "Collects on" }).getByLabel("Sun").uncheck();
  await press(page, "Save carrier");
  await see(page, "Saved pigeon");
  const { collection_days, delivery_days, cutoff_time } = await call("GET", "/v1/carriers/pigeon");
  assert.deepEqual([collection_days.length, delivery_days ?? null, cutoff_time], [6, null, "16:30:00"]);
});

test("an admin changes a seller's quota, which the seller sees, and then suspends and removes it", async (t) => {
  const [own, page] = [await sellerAtWork(t, "tenant"), await open(t, server.adminKey)];
  await visit(page, "seller?id=tenant");
  await openDialog(page, "Change quotas");
  await call("PATCH", "/v1/sellers/tenant", { quotas: { rates: 77 } });
  await type(page, { Cells: "4" });
  await submit(page, "Save quotas");
  const { quotas } = await call("GET", "/v1/sellers/tenant");
  assert.deepEqual([quotas.cells.limit, quotas.rates.limit], [4, 77]);
  await follow(own, "Quotas");
  await seeRow(own, "Cells", ["Cells", "1", "4", "25%"]);

  await agree(page, "Suspend");
  assert.equal((await call("GET", "/v1/sellers/tenant")).suspended, true);
  await openDialog(page, "Remove");
  await type(page, { "Type its id": "tenant" });
  await submit(page, "Remove seller");
  await assert.rejects(call("GET", "/v1/warehouses/tenant"), /not_found/);
});

test("a new key signs in, a mistyped seller is questioned, and revoking a key signs its tab out", async (t) => {
  const page = await open(t, await keyFor({ role: "admin" }));
  const idle = await call("POST", "/v1/keys", { name: "Idle", role: "logistics" });
  const logistics = await open(t, idle.key);
  await call("DELETE", `/v1/keys/${idle.id}`);
  await follow(page, "Keys");
  await see(page, "Yours");
  await openDialog(page, "New key");
  await type(page, { Name: "0 Potter" });
  await page.getByRole("combobox", { name: "Seller's id" }).fill("klin");
  await press(page, "Create key");
  await see(page, "There is no seller klin yet");
  await page.getByRole("combobox", { name: "Seller's id" }).fill("kiln");
  await submit(page, "Create key");
  const key = await page.getByLabel("Key", { exact: true }).inputValue();
  await submit(page, "Done");
  const names = await page
    .locator("td.name")
    .allInnerTexts()
    .then((all) => all.map((name) => name.replace(" Yours", "")));
  assert.deepEqual(
    names,
    names.toSorted((a, b) => a.localeCompare(b)),
  );

  const potter = await open(t);
  await type(potter, { "API key": "wrong" });
  await potter.keyboard.press("Enter");
  await see(potter, "That key is not valid");
  await type(potter, { "API key": key });
  await potter.keyboard.press("Enter");
  await see(potter, "VASE-CELADON");

  await agree(page, "Revoke", page.getByRole("row", { name: "Potter" }));
  // One tab follows the feed, which ends with the key. The other has no feed.
  await see(potter, "no longer valid");
  await see(logistics, "no longer valid");
});

test("a seller makes a webhook, sees its delivery, replays, edits, disables and deletes it", async (t) => {
  /** @type {string[]} */
  const paths = [];
  const receiver = createServer((request, answer) => (paths.push(request.url ?? ""), answer.end())).listen(
    0,
    "127.0.0.1",
  );
  t.after(() => receiver.close());
  await once(receiver, "listening");
  const url = `http://127.0.0.1:${Object(receiver.address()).port}`;
  const page = await sellerAtWork(t, "hooked");
  await follow(page, "Webhooks");
  await openDialog(page, "New webhook");
  await type(page, { URL: `${url}/first` });
  await page.getByText("Only some kinds of event").click();
  await page.getByLabel("stock.changed").check();
  await submit(page, "Save webhook");
  assert.match(await page.getByLabel("Secret", { exact: true }).inputValue(), /^whsec_/);
  await submit(page, "Done");
  await adjust("hooked", 1);
  await eventually(async () => paths, ["/first"]);
  await follow(page, `${url}/first`);
  await page.mouse.move(0, 0);
  await see(page, "Delivered");

  await openDialog(page, "Edit");
  await type(page, { URL: `${url}/second` });
  await submit(page, "Save webhook");
  await openDialog(page, "Replay");
  await choose(page, "Go on from", "start");
  await submit(page, "Replay events");
  await eventually(async () => paths, ["/first", "/second", "/second"]);
  await agree(page, "Disable");
  const own = async () =>
    (await call("GET", "/v1/webhooks")).items.filter((/** @type {Api.Webhook} */ one) => one.seller === "hooked");
  assert.deepEqual(
    (await own()).map((/** @type {Api.Webhook} */ one) => [one.enabled, one.types]),
    [[false, ["stock.changed"]]],
  );
  await agree(page, "Delete");
  assert.deepEqual(await own(), []);
});

test("an admin sees that the search index takes nothing, and has it sent everything once it does", async (t) => {
  let [isUp, bodies] = [false, ""];
  const index = createServer(async (request, answer) => {
    const body = await text(request);
    const items = body.match(/"update"/g)?.map(() => ({ update: { status: 200 } }));
    bodies += body;
    answer.writeHead(isUp ? 200 : 500, { "content-type": "application/json" }).end(JSON.stringify({ items }));
  }).listen(0, "127.0.0.1");
  await once(index, "listening");
  const node = await serve("--demo", "--search-url", `http://127.0.0.1:${Object(index.address()).port}/products`);
  t.after(() => node.stop().then(() => index.close()));
  const sink = () => node.call("GET", "/v1/sinks/search");
  await eventually(async () => Boolean((await sink()).failure), true);
  const page = await open(t, node.adminKey, LAPTOP, node);
  await page.getByRole("link", { name: "1 Failing" }).click();
  await follow(page, "Search");
  await see(page, "Failing since");
  isUp = true;
  await eventually(() => sink().then(({ failure, lag }) => !failure && !lag), true);
  await page.reload();
  await see(page, "Up to date");
  bodies = "";
  await agree(page, "Send everything");
  await eventually(async () => bodies.includes("MUG-NAVY"), true);
});

test("the health page shows the busiest cells as they change, and the stores even without them", async (t) => {
  await call("PUT", "/v1/warehouses/rush", { address: { country: "US" }, active: false });
  const receive = () => call("POST", "/v1/warehouses/rush/adjustments", { lines: [{ sku: "HOT", delta: 2 }] });
  for (let times = 0; times < 20; times++) await receive();
  const page = await open(t, server.adminKey);
  await follow(page, "Health");
  await page.mouse.move(0, 0);
  await seeRow(page, "Open", ["0", "Open"]);
  await seeRow(page, "HOT", ["HOT\nrush", "20", "40"]);
  await call("PUT", "/v1/warehouses/rush/stock/HOT/spread", { shards: 3 });
  await receive();
  await seeRow(page, "HOT", ["HOT\nrush", "21", "42", "3"]);

  await page.route("**/v1/stock/busiest", (route) => route.abort());
  await page.getByText("Busiest cells").waitFor({ state: "detached" });
  await see(page, "All is well");
});
