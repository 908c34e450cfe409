import { existsSync, readdirSync } from "node:fs";
import { chown, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort, Process } from "./processes";

const DEBIANS_VERSIONS = "/usr/lib/postgresql";
const NOBODY = 65534;

/** A PostgreSQL for the shop. sql.js has one connection, so it can show neither a race nor a crash. */
export class Postgres {
  private constructor(
    readonly port: number,
    private readonly folder: string,
    private readonly process: Process,
  ) {}

  static async start(): Promise<Postgres> {
    const cwd = await mkdtemp(join(tmpdir(), "stockroute-shop-"));
    // PostgreSQL refuses to run as root.
    const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
    if (user) await chown(cwd, user.uid, user.gid);
    const init = ["--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C", "data"];
    await Process.run(program("initdb"), init, { cwd, ...user });
    const port = await freePort();
    const settings = [`--port=${port}`, "--listen_addresses=127.0.0.1", "--unix_socket_directories=", "--fsync=off"];
    const server = new Process(program("postgres"), ["-D", "data", ...settings], { cwd, ...user });
    await server.prints(/ready to accept connections/);
    return new Postgres(port, cwd, server);
  }

  async run(sql: string): Promise<void> {
    await Process.run(program("psql"), [
      "--host=127.0.0.1",
      `--port=${this.port}`,
      "--username=postgres",
      "--command",
      sql,
    ]);
  }

  async remove(): Promise<void> {
    await this.process.stop("SIGINT");
    await rm(this.folder, { recursive: true });
  }
}

function program(name: string): string {
  const versions = existsSync(DEBIANS_VERSIONS) ? readdirSync(DEBIANS_VERSIONS) : [];
  return versions.map((version) => join(DEBIANS_VERSIONS, version, "bin", name)).findLast(existsSync) ?? name;
}
