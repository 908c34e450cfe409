// Serves the shop's two APIs and works on its job queues. With --load, it first loads itself into Stockroute.

import { Loader } from "@stockroute/vendure-plugin";
import { TestServer } from "@vendure/testing";
import { config } from "./shop-config";

async function main(): Promise<void> {
  const server = new TestServer(config);
  await server.bootstrap();
  if (process.argv.includes("--load")) await server.app.get(Loader).load();
  console.log("The shop is open");
}

void main();
