import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, request, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

export interface Passage {
  /** Such as `POST /v1/reservations`. */
  line: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
  response: ServerResponse;
  /** Has Stockroute carry the request out, without telling the caller. */
  carryOut: () => Promise<IncomingMessage>;
}

type Fault = (passage: Passage) => unknown;

/** A proxy before Stockroute, which does to chosen requests what a network or a crash would. */
export class Gateway {
  readonly seen: Passage[] = [];
  private readonly faults: { pattern: RegExp; fault: Fault; happened: () => void }[] = [];
  private readonly server = createServer((incoming, response) => {
    this.pass(incoming, response).catch(() => response.destroy());
  });

  private constructor(private readonly target: string) {}

  static async before(target: string): Promise<Gateway> {
    const gateway = new Gateway(target);
    await once(gateway.server.listen(0, "127.0.0.1"), "listening");
    return gateway;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Hands the next such request to `fault`, and cuts its connection unless that answers it. Resolves afterwards. */
  intercept(pattern: RegExp, fault: Fault): Promise<void> {
    return new Promise((happened) => this.faults.push({ pattern, fault, happened }));
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private async pass(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = "", url = "", headers } = incoming;
    const body = await buffer(incoming);
    const carryOut = async () => {
      const outgoing = request(this.target + url, { method, headers, agent: false }).end(body);
      return ((await once(outgoing, "response")) as [IncomingMessage])[0];
    };
    const passage = { line: `${method} ${url}`, headers, body, response, carryOut };
    this.seen.push(passage);
    const index = this.faults.findIndex(({ pattern }) => pattern.test(passage.line));
    const [planned] = index < 0 ? [] : this.faults.splice(index, 1);
    if (planned) {
      await planned.fault(passage);
      if (!response.writableEnded) response.destroy();
      planned.happened();
    } else {
      const answer = await carryOut();
      response.writeHead(answer.statusCode ?? 502, answer.headers).end(await buffer(answer));
    }
  }
}
