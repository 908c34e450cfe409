import assert from "node:assert/strict";
import { test } from "node:test";
import {
  HOSTILE,
  adjust,
  call,
  choose,
  eventually,
  follow,
  keyFor,
  levels,
  open,
  press,
  reserve,
  see,
  seeRow,
  stocked,
  type,
} from "./desk.js";

/**
 * A seller with one stocked warehouse of its own name.
 * @param {import("node:test").TestContext} t
 * @param {string} seller
 */
async function sellerAtWork(t, seller) {
  await stocked(seller, seller);
  return open(t, await keyFor({ role: "seller", seller }));
}

test("a seller adjusts and counts, and a count that missed a change is explained and not saved", async (t) => {
  const page = await sellerAtWork(t, "counter");
  assert.deepEqual(await page.locator("main option").allTextContents(), [`${HOSTILE} (counter)`]);
  await press(page, "Adjust");
  await type(page, { Units: "5", Note: HOSTILE });
  await press(page, "Save adjustment");
  await seeRow(page, HOSTILE, [HOSTILE, "15"]);

  await press(page, "Count");
  await adjust("counter", -3);
  await type(page, { "Units counted": "14" });
  await press(page, "Save count");
  await see(page, "On hand went from 15 to 12");
  await see(page, "enter 11");
  assert.deepEqual(await levels("counter"), [12, 0, 0]);
  await type(page, { "Units counted": "11" });
  await press(page, "Save count");
  await seeRow(page, HOSTILE, [HOSTILE, "11"]);

  await follow(page, HOSTILE);
  assert.equal(await page.locator("h1").innerText(), HOSTILE);
  assert.deepEqual(await page.locator("tbody .change").allInnerTexts(), ["−1", "−3", "+5", "+10"]);
  await see(page.getByRole("table"), HOSTILE);
});

test("the stock follows others' changes by itself, also after a lost connection, and keeps what is typed", async (t) => {
  const page = await sellerAtWork(t, "watcher");
  await press(page, "Adjust");
  await type(page, { Units: "1" });
  const onHand = page.locator("tbody tr > :nth-child(2)");
  await adjust("watcher", 5);
  await eventually(() => onHand.innerText(), "15");
  await page.route(/\/v1\/events/, (route) => route.abort(), { times: 1 });
  await Promise.all([page.waitForEvent("requestfailed", (sent) => !sent.existingResponse()), adjust("watcher", 5)]);
  await adjust("watcher", 5);
  await eventually(() => onHand.innerText(), "25");
  assert.equal(await page.getByLabel("Units", { exact: true }).inputValue(), "1");
});

test("sold units are removed only when the seller insists, and a lost answer is not acted on twice", async (t) => {
  const page = await sellerAtWork(t, "breaker");
  await reserve("breaker", 8, { confirm: true });
  await press(page, "Adjust");
  await type(page, { Units: "-4" });
  await press(page, "Save adjustment");
  await see(page, "You can remove 2 units.");
  await page.getByLabel("Remove them even so").check();
  assert.deepEqual(await levels("breaker"), [10, 0, 8]);

  await page.route("**/adjustments", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await press(page, "Save adjustment");
  await see(page, "Stockroute did not answer");
  assert.deepEqual(await levels("breaker"), [6, 0, 8]);
  await press(page, "Save adjustment");
  await see(page, "2 short");
  assert.deepEqual(await levels("breaker"), [6, 0, 8]);
});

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
  await seeRow(page, "many", ["3", "Error"]);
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
  await see(page, "Rows 51 to 61");
  await type(page, { Search: "P-10" });
  await eventually(() => page.locator("tbody tr").count(), 10);
  await type(page, { Search: "nothing" });
  await see(page, "Nothing matches");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export CSV")]);
  assert.equal(download.suggestedFilename(), "stock-filer.csv");
});

test("a warehouse ships part of an order, and what it rejects goes to another", async (t) => {
  await stocked("packer", "packers", 100);
  await stocked("spare", "packers", 900);
  const { id } = await reserve("packers", 3, { confirm: true, reference: "ORDER-1" });
  const page = await open(t, await keyFor({ role: "warehouse", warehouses: ["packer"] }));
  await press(page, "Ship");
  await type(page, { [HOSTILE]: "1", "Tracking number": "TRACK-1" });
  await press(page, "Mark as shipped");
  await see(page.getByRole("table"), `2 × ${HOSTILE}`);
  await press(page, "Reject");
  await press(page, "Reject units");
  await see(page, "Nothing to send");

  assert.deepEqual(
    [await levels("packer"), await levels("spare")],
    [
      [9, 0, 0],
      [10, 0, 2],
    ],
  );
  assert.deepEqual((await call("GET", `/v1/reservations/${id}`)).shipments[0].tracking, ["TRACK-1"]);
});
