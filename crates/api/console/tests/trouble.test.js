// Lost answers, and stores that are at fault.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { LAPTOP } from "./browser.js";
import {
  call,
  choose,
  follow,
  loseAnswer,
  open,
  openDialog,
  press,
  see,
  seeRow,
  server,
  submit,
  type,
  visit,
} from "./desk.js";
import { serve } from "./server.js";

/** A node of its own, with a hold open in its console. @param {import("node:test").TestContext} t */
async function nodeWithAHold(t) {
  const node = await serve();
  t.after(() => (node.child.kill("SIGCONT"), node.stop()));
  await node.call("PUT", "/v1/warehouses/east", { address: { country: "US" } });
  await node.call("POST", "/v1/warehouses/east/adjustments", { lines: [{ sku: "A", delta: 5 }] });
  const { id } = await node.call("POST", "/v1/reservations", {
    destination: { country: "US" },
    lines: [{ sku: "A", quantity: 2 }],
  });
  const [page, health] = [await open(t, node.adminKey, LAPTOP, node), await open(t, node.adminKey, LAPTOP, node)];
  await visit(page, `reservation?id=${id}`);
  await visit(health, "health");
  await see(health, "All is well");
  const sold = async () => (await node.call("GET", "/v1/warehouses/east/stock")).items[0].committed;
  return { node, page, health, sold };
}

test("while the database reads but cannot write, health says so, and a confirm that was left may have gone through", async (t) => {
  const { node, page, health, sold } = await nodeWithAHold(t);
  const locker = spawn("sqlite3", [join(node.folder, "ledger.db")]);
  t.after(() => locker.kill());
  locker.stdin.write(".timeout 30000\nBEGIN IMMEDIATE; SELECT 'locked';\n");
  await once(locker.stdout, "data");

  await press(await openDialog(page, "Confirm sale"), "Confirm sale");
  await page.keyboard.press("Escape");
  const message = page.locator(".lasting");
  await see(message, "This may have gone through");
  assert.doesNotMatch(await message.innerText(), /Idempotency/);
  await health.getByText("All is well").waitFor({ state: "detached" });
  await see(health.getByRole("alert"), /ledger/);

  locker.stdin.end();
  await see(health, "All is well");
  await press(message, "Try again");
  await see(page, "Sale confirmed");
  assert.deepEqual([await sold(), await message.count()], [2, 0]);
});

test("a node that is frozen is not shown as well, and a request to it times out", async (t) => {
  const { node, page, health, sold } = await nodeWithAHold(t);
  await openDialog(page, "Confirm sale");
  node.child.kill("SIGSTOP");
  await press(page.getByRole("dialog"), "Confirm sale");
  await see(health, "did not answer in time");
  await see(page, "This may have gone through");
  node.child.kill("SIGCONT");
  await submit(page, "Try again");
  assert.equal(await sold(), 2);
});

test("a save whose answer is lost cannot be edited, and pressing again learns that it worked", async (t) => {
  const page = await open(t, server.adminKey);
  for (const [route, name] of Object.entries({ channel: "First", "channel?id=lost": "Second" })) {
    await visit(page, route);
    await type(page, { ...(route === "channel" && { Id: "lost" }), Name: name });
    await loseAnswer(page, "**/v1/channels/lost");
    await press(page, "Save channel");
    await see(page, "This may have gone through");
    await page.getByLabel("Name").click({ force: true });
    await page.keyboard.type("x");
    assert.equal(await page.getByLabel("Name").inputValue(), name);
    await press(page, "Save channel");
    await seeRow(page, name, [`${name}\nlost`]);
    assert.equal((await call("GET", "/v1/channels/lost")).name, name);
  }
  await visit(page, "channel?id=lost");
  await loseAnswer(page, "**/v1/channels/lost");
  await press(await openDialog(page, "Delete"), "Delete");
  await submit(page, "Try again");
  await see(page, "Deleted lost");
});

test("a key whose answer is lost is made once", async (t) => {
  const page = await open(t, server.adminKey);
  await visit(page, "keys");
  await openDialog(page, "New key");
  await type(page, { Name: "Lost key" });
  await choose(page, "Role", "logistics");
  await loseAnswer(page, "**/v1/keys");
  await press(page, "Create key");
  await see(page, "This may have gone through");
  assert.equal(await page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))), false);
  await submit(page, "Try again");
  await see(page.getByRole("dialog"), /Copy it now|its secret was in the answer that was lost/);
  assert.equal(
    (await call("GET", "/v1/keys?limit=1000")).items.filter((/** @type {Api.Key} */ key) => key.name === "Lost key")
      .length,
    1,
  );
});

test("a list that cannot be fetched says so, and can be tried again", async (t) => {
  const page = await open(t, server.adminKey);
  await page.route("**/v1/zones?*", (route) => route.abort(), { times: 1 });
  await follow(page, "Zones");
  await see(page, "Stockroute did not answer");
  await press(page, "Try again");
  await see(page, "us-west");
});
