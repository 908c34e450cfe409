#!/usr/bin/env node
// stockroute-vendure-load: runs the `Loader` with a shop's own config.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { bootstrapWorker, DefaultLogger, LogLevel, type VendureConfig } from "@vendure/core";
import { reasonOf } from "../failures";
import { StockroutePlugin } from "../plugin";
import { Loader, type LoadReport } from "./loader";

const USAGE = `Loads a Vendure shop's stock, weights and open orders into Stockroute.

Usage: stockroute-vendure-load CONFIG [--dry-run] [--location NAME=WAREHOUSE]...

  CONFIG      The built module that exports the shop's config, such as dist/vendure-config.js
  --dry-run   Say what would be loaded, and change nothing
  --location  Which warehouse a stock location is, where its name does not say`;

const OPTIONS = {
  "dry-run": { type: "boolean", default: false },
  location: { type: "string", multiple: true },
  help: { type: "boolean", short: "h" },
} as const;

async function main(): Promise<string> {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (values.help) return USAGE;
  const [file, ...others] = positionals;
  if (file === undefined || others.length > 0) throw new Error(`Name one config.\n\n${USAGE}`);
  const locations = Object.fromEntries((values.location ?? []).map(parseLocation));

  const { app } = await bootstrapWorker({
    ...(await readConfig(file)),
    logger: new DefaultLogger({ level: LogLevel.Error }),
  });
  try {
    return describe(await app.get(Loader).load({ dryRun: values["dry-run"], locations }), values["dry-run"]);
  } finally {
    await app.close();
  }
}

/** A location's name may have `=` in it, and a warehouse's id may not. */
function parseLocation(text: string): [string, string] {
  const at = text.lastIndexOf("=");
  if (at < 1) throw new Error(`--location ${text} must be NAME=WAREHOUSE`);
  return [text.slice(0, at), text.slice(at + 1)];
}

async function readConfig(file: string): Promise<VendureConfig> {
  if (file.endsWith(".ts")) throw new Error(`Build the shop, and name the JavaScript that ${file} becomes`);
  const { config } = (await import(pathToFileURL(resolve(file)).href)) as { config?: VendureConfig };
  if (!config) throw new Error(`${file} exports nothing named config`);
  if (!config.plugins?.includes(StockroutePlugin)) throw new Error(`The plugins in ${file} lack StockroutePlugin`);
  return config;
}

function describe({ locations, cells, weights, orders, warnings }: LoadReport, isDryRun: boolean): string {
  const loaded = isDryRun ? "would be loaded" : "loaded";
  return [
    ...Object.entries(locations).map(([name, id]) => `"${name}" is the warehouse ${id}.`),
    `Stock levels: ${cells.loaded} ${loaded}, ${cells.kept} already there.`,
    `Weights: ${weights} ${loaded}.`,
    `Open orders: ${orders.loaded} ${loaded}${isDryRun ? "" : ` (${orders.short} short)`}, ${orders.kept} already there.`,
    ...warnings.map((warning) => `Warning: ${warning}`),
    ...(isDryRun ? ["This was a dry run, and changed nothing."] : []),
  ].join("\n");
}

// Another plugin's timers may outlive the worker, so the process is ended once all is written.
main().then(
  (text) => process.stdout.write(`${text}\n`, () => process.exit(0)),
  (error: unknown) => process.stderr.write(`${reasonOf(error)}\n`, () => process.exit(1)),
);
