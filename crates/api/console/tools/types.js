// Writes api.d.ts from the program's OpenAPI document, so that the type check fails when the API moves away.

import { writeFile } from "node:fs/promises";
import openapiTS, { astToString } from "openapi-typescript";
import { serve } from "../tests/server.js";

const server = await serve();
try {
  const options = { rootTypes: true, rootTypesNoSchemaPrefix: true, defaultNonNullable: false };
  const types = astToString(await openapiTS(await server.call("GET", "/openapi.json"), options));
  await writeFile(new URL("../api.d.ts", import.meta.url), `${types}\nexport as namespace Api;\n`);
} finally {
  await server.stop();
}
