import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Stockroute } from "@stockroute/client";
import { freePort, INTEGRATIONS, Process } from "./processes";

const PROGRAM = resolve(
  INTEGRATIONS,
  "..",
  process.env.PROGRAM ?? join(process.env.CARGO_TARGET_DIR ?? "target", "debug/stockroute"),
);

/** `stockroute serve` with a data folder and a Redis of its own. It keeps its port when it is started again. */
export class StockrouteServer {
  readonly key = "an-admin-key-for-the-integrations-tests";
  readonly url: string;
  readonly api: Stockroute;
  private process?: Process;

  private constructor(
    private readonly port: number,
    private readonly folder: string,
  ) {
    this.url = `http://127.0.0.1:${port}`;
    this.api = new Stockroute({ url: this.url, key: this.key });
  }

  static async start(): Promise<StockrouteServer> {
    const server = new StockrouteServer(await freePort(), await mkdtemp(join(tmpdir(), "stockroute-")));
    await server.restart();
    return server;
  }

  async restart(): Promise<void> {
    const flags = ["--listen", `127.0.0.1:${this.port}`, "--data-dir", this.folder, "--webhook-allow", "127.0.0.1/32"];
    this.process = new Process(PROGRAM, ["serve", ...flags], {
      env: { ...process.env, STOCKROUTE_ADMIN_KEY: this.key },
    });
    await this.process.prints(/listening on/);
  }

  async kill(): Promise<void> {
    await this.process?.stop("SIGKILL");
  }

  async remove(): Promise<void> {
    await this.process?.stop();
    await rm(this.folder, { recursive: true });
  }
}
