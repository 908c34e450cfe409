// Imports, each with its preview.

import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE } from "./browser.js";
import {
  HOSTILE,
  adjust,
  call,
  cellOf,
  choose,
  chooseFile,
  eventually,
  follow,
  levels,
  open,
  press,
  reserve,
  see,
  seeRow,
  sellerAtWork,
  server,
  stocked,
  type,
  visit,
} from "./desk.js";

test("a dropped file changes nothing until its preview is applied, and the table pages and searches", async (t) => {
  const page = await sellerAtWork(t, "filer");
  await follow(page, "Import");
  const rows = Array.from({ length: 60 }, (_, at) => `P-${100 + at},${at}`);
  const text = ["sku,quantity", `"${HOSTILE.replaceAll('"', '""')}",25`, "BAD,many", ...rows].join("\r\n");
  const dataTransfer = await page.evaluateHandle((text) => {
    const dragged = new DataTransfer();
    dragged.items.add(new File([text], "stock.csv"));
    return dragged;
  }, text);
  await page.dispatchEvent(".drop", "drop", { dataTransfer });
  await see(page, "Say when the stock was counted");
  await choose(page, "Warehouse", "filer");
  await choose(page, "When was it counted?", "now");
  await seeRow(page, HOSTILE, ["2", HOSTILE, "filer", "10", "25", "+15"]);
  await seeRow(page, "many", ["3", "Error", "BAD"]);
  assert.deepEqual(await levels("filer"), [10, 0, 0]);
  // Units that leave while the preview is read are not put back, even if it is made again.
  await adjust("filer", -4);
  await choose(page, "SKUs not in the file", "zero");
  await seeRow(page, HOSTILE, ["2", HOSTILE, "filer", "6", "21", "+15"]);
  await adjust("filer", -1);
  await press(page, "Apply 61 changes");
  await see(page, "The file was applied");
  assert.deepEqual(await levels("filer"), [20, 0, 0]);

  await follow(page, "Stock");
  await press(page, "Next");
  await eventually(() => page.locator("tbody tr").count(), 11);
  await type(page, { Search: "P-10" });
  await eventually(() => page.locator("tbody tr").count(), 10);
  await type(page, { Search: "nothing" });
  await see(page, "Nothing matches");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export CSV")]);
  assert.equal(download.suggestedFilename(), "stock-filer.csv");
});

test("a file that is mended and dropped again keeps its first time, even after a visit elsewhere", async (t) => {
  const page = await sellerAtWork(t, "mender");
  await follow(page, "Import");
  await choose(page, "When was it counted?", "now");
  await chooseFile(page, "sku,quantity\nA,20\nB,x");
  await press(page, "Apply 1 change");
  await see(page.getByRole("main"), "The file was applied");
  await adjust("mender", -4, "A");
  await follow(page, "Shipments");
  await follow(page, "Import");
  await chooseFile(page, "sku,quantity\nA,20\nB,5");
  await see(page, "It keeps the time of the last file of this name");
  await press(page, "Apply 1 change");
  await see(page.getByRole("main"), "The file was applied");
  assert.deepEqual(
    [await levels("mender", "A"), await levels("mender", "B")],
    [
      [16, 0, 0],
      [5, 0, 0],
    ],
  );

  await chooseFile(page, "sku,quantity\nA,16", "next-aisle.csv");
  await see(page, "Say when the stock was counted");
});

test("a preview warns of another warehouse than was chosen, and of orders that become short, also on a phone", async (t) => {
  await stocked("west-of", "east-of");
  const page = await sellerAtWork(t, "east-of", PHONE);
  await adjust("east-of", 9, "A");
  await reserve("east-of", 1, { lines: [{ sku: "A", quantity: 5, seller: "east-of" }], confirm: true });
  await visit(page, "import");
  await choose(page, "Warehouse", "west-of");
  await choose(page, "When was it counted?", "now");
  await chooseFile(page, "warehouse,sku,quantity\neast-of,A,2");
  await see(page, "the file's own column sends rows to");
  await see(page, "Orders will be short of 1 SKU");
  await see(page.getByRole("table").last(), "east-of");
  await press(page, "Apply 1 change");
  await see(page, "Nothing was done yet");
  assert.deepEqual(await levels("east-of", "A"), [9, 0, 5]);
  await page.getByLabel("Change the warehouses that the file names").check();
  await press(page, "Apply 1 change");
  await see(page, "Orders are now short");
  assert.deepEqual(await levels("east-of", "A"), [2, 0, 5]);
});

test("columns are named in the preview, advice names the screen's settings, and a file that is saved again still applies", async (t) => {
  const [page, folder] = [await sellerAtWork(t, "namer"), await mkdtemp(join(tmpdir(), "stockroute-"))];
  t.after(() => rm(folder, { recursive: true }));
  const file = join(folder, "lager.csv");
  await writeFile(file, "Ware;Zahl\nA;3\nA;4\n");
  await follow(page, "Import");
  await choose(page, "When was it counted?", "now");
  await page.locator("[type=file]").setInputFiles(file);
  await see(page.getByRole("alert"), "unless you choose them above");
  await choose(page, "SKU column", "Ware");
  await choose(page, "Quantity column", "Zahl");
  await see(page, "set “Repeated rows” to “Add up, as bins”");
  await writeFile(file, "Ware;Zahl\nA;1000\n");
  await page.getByText("More settings").click();
  await choose(page, "Repeated rows", "sum");
  await press(page, "Apply 1 change");
  await see(page.getByRole("main"), "The file was applied");
  assert.deepEqual(await levels("namer", "A"), [7, 0, 0]);
});

test("an admin imports open orders", async (t) => {
  await stocked("mover", "mover");
  await adjust("mover", 1, "A");
  const page = await open(t, server.adminKey);
  await follow(page, "Reservations");
  await follow(page, "Import orders");
  await chooseFile(page, "reference,sku,quantity,country,seller\nOLD-1,A,2,US,mover\nOLD-2,A,x,US,mover");
  await see(page, "The shelves lack units for 1 order");
  await seeRow(page, "Error", ["3", "Error"]);
  assert.deepEqual(await levels("mover", "A"), [1, 0, 0]);
  await press(page, "Import 1 order");
  await see(page.getByRole("main"), "The file was applied");
  assert.deepEqual(await levels("mover", "A"), [1, 0, 2]);
});

test("a seller imports purchase orders", async (t) => {
  const page = await sellerAtWork(t, "buyer");
  await follow(page, "Inbounds");
  await follow(page, "Import inbounds");
  await chooseFile(page, "PO,sku,quantity,ETA,warehouse\nPO-7,A,12,2099-01-31,buyer");
  await press(page, "Save 1 inbound");
  await see(page.getByRole("main"), "The file was applied");
  assert.equal((await cellOf("buyer", "A")).incoming, 12);
});

test("an admin imports a rate card and a zone chart, and not over a colleague's", async (t) => {
  const page = await open(t, server.adminKey);
  await follow(page, "Carriers");
  await follow(page, "Import a rate card");
  await type(page, { Id: "freight", "Dimensional divisor": "139" });
  await chooseFile(page, "Weight (lb),Zone 2,Zone 3\n1,10.20,10.65\n2,11.05,11.90");
  await seeRow(page, "2 lb", ["2 lb", "11.05", "11.90"]);
  await press(page, "Save rate card");
  await follow(page, "freight");
  const card = await call("GET", "/v1/rate-cards/freight");
  assert.deepEqual([card.prices, card.dim_divisor], [{ 2: [1020, 1105], 3: [1065, 1190] }, 139]);

  await chooseFile(page, "Weight (lb),Zone 2\n1,99");
  await see(page, "It replaces the one that is in use");
  await call("PUT", "/v1/rate-cards/freight", { ...card, dim_divisor: 166 });
  await press(page, "Save rate card");
  await see(page, "Someone has changed this");
  assert.deepEqual((await call("GET", "/v1/rate-cards/freight")).prices, card.prices);

  await visit(page, "zone-chart");
  await type(page, { Id: "from-reno", Country: "US" });
  await chooseFile(page, "Dest. ZIP,Ground\n100-199,3\n900-961,2");
  await press(page, "Save zone chart");
  await seeRow(page, "from-reno", ["from-reno", "Ground (US)", "2"]);
  assert.deepEqual((await call("GET", "/v1/zone-charts/from-reno")).rows[1], { from: "900", to: "961", zones: ["2"] });
});
