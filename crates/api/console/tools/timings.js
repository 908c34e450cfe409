// Times the console with 100,000 SKUs in one of 2,000 warehouses. `PROGRAM` should name a release build.

import { LAPTOP, launch, settled } from "../tests/browser.js";
import { serve } from "../tests/server.js";

const [SKUS, WAREHOUSES, RUNS] = [100_000, 2_000, 7];

const [server, browser] = await Promise.all([serve(), launch()]);
try {
  await load();
  const page = await browser.newPage({ viewport: LAPTOP });
  await page.goto(`${server.url}/#key=${server.adminKey}`);
  await settled(page);

  /** @param {string} name @param {string} from A route to start at. @param {() => unknown} act It runs in the page. */
  async function time(name, from, act) {
    const times = [];
    for (let run = 0; run < RUNS; run++) {
      for (const route of ["keys", from]) {
        await page.goto(`${server.url}/#/${route}`);
        await settled(page);
      }
      times.push(Number(await page.evaluate(`(${untilPainted})(${act})`)));
      const [refusal] = await page.locator(".notice.bad").allInnerTexts();
      if (refusal) throw new Error(`${name}: ${refusal}`);
    }
    times.sort((a, b) => a - b);
    console.log(`${name}: median ${times[RUNS >> 1]?.toFixed(0)} ms, slowest ${times.at(-1)?.toFixed(0)} ms`);
  }

  const stock = "stock?warehouse=w0";
  await time("Open the stock table", "keys", () => (location.hash = "/stock?warehouse=w0"));
  await time("Next page", stock, () => document.querySelector(".pager :last-child")?.dispatchEvent(new Event("click")));
  await time("Search for the last SKU", stock, () => {
    const search = /** @type {HTMLInputElement} */ (document.querySelector("[type=search]"));
    search.value = "99999";
    search.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await time("Open availability", "keys", () => (location.hash = "/availability?country=US&subdivision=CO"));
  await time("Open the overview", "keys", () => (location.hash = "/overview"));
  await time("Open the map", "keys", () => (location.hash = "/map"));
  await time("Pan the map 60 times, one a frame", "map", async () => {
    for (let step = 0; step < 60; step++) {
      const key = step % 2 ? "ArrowLeft" : "ArrowRight";
      document.querySelector("canvas")?.dispatchEvent(new KeyboardEvent("keydown", { key }));
      await new Promise(requestAnimationFrame);
    }
  });
  await time("Open the map, coloured by a SKU", "keys", () => (location.hash = "/map?sku=SKU-0&country=US"));
} finally {
  await Promise.all([browser.close(), server.stop()]);
}

/** @param {() => unknown} act */
async function untilPainted(act) {
  const began = performance.now();
  await act();
  await new Promise((next) => setTimeout(next, 5));
  do await new Promise(requestAnimationFrame);
  while (document.querySelector("[aria-busy=true]"));
  await new Promise(requestAnimationFrame);
  return performance.now() - began;
}

async function load() {
  const rows = ["warehouse,sku,on_hand"];
  for (let at = 0; at < WAREHOUSES; at++) {
    // Irrational steps spread them evenly over the United States.
    const address = { country: "US", lat: 31 + ((at * 0.7548777) % 1) * 16, lon: -121 + ((at * 0.5698403) % 1) * 42 };
    const rates = [{ max_km: 500, transit_days: 1 }, { transit_days: 4 }];
    await server.call("PUT", `/v1/warehouses/w${at}`, { name: `Store ${at}`, address, rates });
    rows.push(`w${at},SKU-0,${at % 40}`);
  }
  for (let at = 1; at < SKUS; at++) rows.push(`w0,SKU-${at},${at % 500}`);
  await server.call("POST", "/v1/stock/imports?counted_at=now", rows.join("\n"));
}
