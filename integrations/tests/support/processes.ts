// Child processes, free ports, and waiting for what another process does.

import { type ChildProcess, spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const INTEGRATIONS = resolve(__dirname, "../../..");
const PATIENCE_MS = 90_000;

// The caller's own settings could point at a real installation, and Vendure would report each start to its makers.
for (const name of Object.keys(process.env)) {
  if (name.startsWith("STOCKROUTE_")) Reflect.deleteProperty(process.env, name);
}
process.env.VENDURE_DISABLE_TELEMETRY = "true";

export class Process {
  /** All that it has printed. */
  output = "";
  readonly exit: Promise<number | null>;
  private readonly child: ChildProcess;

  constructor(program: string, args: string[], options: SpawnOptions = {}) {
    this.child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.on("data", (text: Buffer) => (this.output += text.toString()));
    }
    const killWithTheTests = () => this.child.kill("SIGKILL");
    process.on("exit", killWithTheTests);
    this.exit = once(this.child, "exit").then(async ([code]) => {
      process.off("exit", killWithTheTests);
      // Its own children may keep the pipes open.
      await Promise.race([once(this.child, "close"), sleep(200)]);
      return code as number | null;
    });
  }

  /** Runs a program to its end, and answers what it printed. */
  static async run(program: string, args: string[], options?: SpawnOptions): Promise<string> {
    const running = new Process(program, args, options);
    if ((await running.exit) !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${running.output}`);
    return running.output;
  }

  async prints(pattern: RegExp): Promise<void> {
    const stopped = this.exit.then(() => true);
    const deadline = Date.now() + PATIENCE_MS;
    while (!pattern.test(this.output)) {
      if ((await Promise.race([stopped, sleep(20, false)])) || Date.now() > deadline) {
        throw new Error(`${this.child.spawnfile} did not print ${String(pattern)}:\n${this.output}`);
      }
    }
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    this.child.kill(signal);
    await this.exit;
  }
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Tries a check until it passes, and throws its last failure if it never does. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + Number(process.env.TEST_PATIENCE_MS ?? PATIENCE_MS);
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}
