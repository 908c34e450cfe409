// Writes the client's types from the program's OpenAPI document. With --check, fails if they differ from it.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import openapiTS, { astToString } from "openapi-typescript";
import { INTEGRATIONS } from "../tests/support/processes";
import { StockrouteServer } from "../tests/support/stockroute-server";

const TYPES = join(INTEGRATIONS, "client/src/api.ts");
const HEADING = "// Generated from the OpenAPI document by `npm run types`. Do not edit.\n\n";

async function main(): Promise<void> {
  const server = await StockrouteServer.start();
  const document = await (await fetch(`${server.url}/openapi.json`)).text().finally(() => server.remove());
  const types = HEADING + astToString(await openapiTS(document, { defaultNonNullable: false }));
  if (!process.argv.includes("--check")) {
    await writeFile(TYPES, types);
  } else if ((await readFile(TYPES, "utf8")) !== types) {
    console.error(`${TYPES} is stale. Run \`npm run types\` in integrations/.`);
    process.exitCode = 1;
  }
}

void main();
