// The system's own Chromium, or the one that `CHROMIUM` names.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const LAPTOP = { width: 1366, height: 820 };
export const PHONE = { width: 390, height: 800 };

export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));
  if (!executablePath) throw new Error("Chromium is not on PATH; install it, or set CHROMIUM");
  // Its sandbox does not start as root.
  return chromium.launch({ executablePath, chromiumSandbox: process.getuid?.() !== 0, args: ["--disable-gpu"] });
}

/** Waits until nothing on the page is loading, and the map is painted. @param {import("playwright-core").Page} page */
export async function settled(page) {
  await page.locator("main").waitFor();
  await page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
  await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted))));
}
