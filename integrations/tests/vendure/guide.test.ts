// Follows docs/vendure.md in a project outside the checkout, which runs on sql.js.

import assert from "node:assert/strict";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Administrator } from "../support/administrator";
import { freePort, INTEGRATIONS, Process } from "../support/processes";
import { Shopper } from "../support/shopper";
import { becomes, makeWarehouses } from "../support/site";
import { StockrouteServer } from "../support/stockroute-server";

/** The code blocks under the guide's heading "Install". */
async function installSteps(): Promise<string[]> {
  const guide = await readFile(join(INTEGRATIONS, "../docs/vendure.md"), "utf8");
  const section = guide.split(/^## /m).find((text) => text.startsWith("Install")) ?? "";
  return [...section.matchAll(/^```\w+\n(.*?)^```/gms)].map(([, code]) => code ?? "");
}

test("the packed plugin works in another project, by the steps of its guide", async (t) => {
  const [folder, port, stockroute] = await Promise.all([
    mkdtemp(join(tmpdir(), "shop-")),
    freePort(),
    StockrouteServer.start(),
  ]);
  let shop: Process | undefined;
  t.after(async () => {
    await shop?.stop("SIGKILL");
    if (process.env.SHOP_LOG) console.log(shop?.output);
    await Promise.all([stockroute.remove(), rm(folder, { recursive: true })]);
  });
  // `npm test` tells its children of this workspace, and a reader's shell does not.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_(config_local_prefix|package|lifecycle)/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    SHOP: folder,
    PORT: String(port),
    STOCKROUTE_URL: stockroute.url,
    STOCKROUTE_KEY: stockroute.key,
  };
  const run = (commands: string, cwd = folder) => Process.run("bash", ["-ec", commands], { cwd, env });
  const start = async (more = {}) => {
    shop = new Process(process.execPath, ["dist/index.js"], { cwd: folder, env: { ...env, ...more } });
    await shop.prints(/The shop is open/);
  };
  const admin = new Administrator(`http://127.0.0.1:${port}/admin-api`);
  const shopper = () => new Shopper(`http://127.0.0.1:${port}/shop-api`);

  // The shop as it is before: five mugs, of which one is sold.
  await cp(join(INTEGRATIONS, "tests/shop-project"), folder, { recursive: true });
  await run("npm ci --no-audit --no-fund --prefer-offline && npm run build");
  await start({ FIRST_START: "true" });
  await (await admin.signIn()).openShop();
  await admin.addFlatShipping("flat");
  const mug = await admin.addVariant("MUG", { stockOnHand: 5 });
  const earlier = await shopper().buy([[mug, 1]], undefined, "flat");
  await shop?.stop();
  await makeWarehouses(stockroute.api);

  const [pack = "", install = "", entry = "", migrate = "", load = "", printed] = await installSteps();
  // The tests themselves run from what that command installs.
  await run(pack.replace(/^npm ci\n/m, ""), join(INTEGRATIONS, ".."));
  await run(install);
  const [, imports = "", plugin = ""] = /^(import .*?;\n).*?plugins: \[\n(.*)\n\s*\],/s.exec(entry) ?? [];
  const configFile = join(folder, "src/vendure-config.ts");
  await writeFile(
    configFile,
    imports + (await readFile(configFile, "utf8")).replace("// More plugins go here.", plugin),
  );
  await run(migrate);
  assert.equal(await run(load), printed);

  await start();
  await admin.addQuotedShipping("standard");
  await stockroute.api.post("/v1/warehouses/{id}/adjustments", {
    path: { id: "reno" },
    body: { lines: [{ sku: "MUG", delta: 1 }] },
  });
  await becomes(() => admin.levels(mug), { "Default Stock Location": [5, 1], reno: [1, 0] });
  await becomes(async () => (await shopper().add(mug, 5)).state, "AddingItems");
  const order = await shopper().buy([[mug, 5]]);
  await becomes(() => admin.levels(mug), { "Default Stock Location": [5, 5], reno: [1, 1] });
  await admin.ship(order, [[mug, 5]]);
  await admin.ship(earlier, [[mug, 1]]);
  await becomes(() => admin.levels(mug), {});
  const { items } = await stockroute.api.get("/v1/reservations");
  assert.deepEqual(
    items.map(({ reference, status }) => [reference, status]),
    [
      [earlier.code, "fulfilled"],
      [order.code, "fulfilled"],
    ],
  );
});
