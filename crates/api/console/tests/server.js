// The program, on a free port and with a data folder of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));
const PROGRAM = process.env.PROGRAM ?? resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/stockroute");

/** @typedef {Awaited<ReturnType<typeof serve>>} Server */

/** @param {string[]} flags */
export async function serve(...flags) {
  const folder = await mkdtemp(join(tmpdir(), "stockroute-"));
  // The caller's own settings could point at a real installation.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("STOCKROUTE_")));
  const child = spawn(
    PROGRAM,
    ["serve", "--listen", "127.0.0.1:0", "--data-dir", folder, "--webhook-allow", "127.0.0.1/32", ...flags],
    { env },
  );
  const exit = once(child, "close");
  let log = "";
  child.stderr.on("data", (text) => (log += text));

  /** The link that the demo prints, or else the address. @type {string} */
  const link = await new Promise((found, fail) => {
    const wanted = flags.includes("--demo") ? /console: (http\S+)/ : /listening on (http\S+)/;
    createInterface(child.stdout).on("line", (line) => line.match(wanted)?.slice(1).forEach(found));
    exit.then(() => fail(new Error(`${PROGRAM} stopped:\n${log}`)), fail);
  });
  const url = new URL(link).origin;
  const adminKey = (await readFile(join(folder, "admin-key"), "utf8")).trim();

  /** Calls the API as the admin. @param {string} method @param {string} path @param {object | string} [body] */
  async function call(method, path, body) {
    const sent = typeof body === "string" ? body : JSON.stringify(body);
    const response = await fetch(url + path, { method, body: sent, headers: { authorization: `Bearer ${adminKey}` } });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${text}`);
    return text && JSON.parse(text);
  }

  async function stop() {
    child.kill();
    await exit;
    await rm(folder, { recursive: true });
  }

  return { url, link, adminKey, folder, child, call, stop };
}
