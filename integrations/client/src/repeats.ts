// Sending a request until it is answered: see "Repeating a request" in docs/api.md.

import { setTimeout as sleep } from "node:timers/promises";
import { type Problem, ProblemError, UnsettledError } from "./errors";
import type { Prepared } from "./request";
import type { Reply } from "./routes";

export interface Patience {
  /** How long one try may take. */
  timeoutMs: number;
  /** No try begins later than this after the first. With 0 there is just one. */
  patienceMs: number;
}

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5_000;
/** A proxy's 502 and 504 say that the node gave it no answer. */
const REPEATED_STATUSES = [429, 502, 503, 504];

type Outcome =
  | { kind: "answered"; reply: Reply<unknown> }
  | { kind: "refused"; error: ProblemError }
  | { kind: "unknown"; error: Error; isWorthRepeating: boolean; retryAfterMs: number };

export async function send(request: Prepared, patience: Patience, signal?: AbortSignal): Promise<Reply<unknown>> {
  const lastTry = performance.now() + patience.patienceMs;
  for (let repeats = 0; ; repeats++) {
    signal?.throwIfAborted();
    const outcome = await tryOnce(request, patience.timeoutMs, signal);
    if (outcome.kind === "answered") return outcome.reply;
    if (outcome.kind === "refused") {
      const wasDeletedByEarlierTry = request.method === "DELETE" && repeats > 0 && outcome.error.problem.status === 404;
      if (wasDeletedByEarlierTry) return { data: undefined, status: 204, headers: new Headers() };
      throw outcome.error;
    }
    signal?.throwIfAborted();
    // The random part keeps clients that failed together from coming back together.
    const backoffMs = Math.min(FIRST_PAUSE_MS * 2 ** repeats, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
    const pauseMs = outcome.retryAfterMs + backoffMs;
    if (!outcome.isWorthRepeating || performance.now() + pauseMs > lastTry) {
      const message = `${request.method} ${request.url.pathname} is unsettled: ${describe(outcome.error)}`;
      throw new UnsettledError(message, request.headers.get("idempotency-key") ?? undefined, outcome.error);
    }
    await sleep(pauseMs, undefined, { signal });
  }
}

async function tryOnce({ url, ...request }: Prepared, timeoutMs: number, signal?: AbortSignal): Promise<Outcome> {
  const attempt = new AbortController();
  const giveUp = (): void => {
    attempt.abort(new Error(`no answer in ${timeoutMs} ms`));
  };
  const timer = setTimeout(giveUp, timeoutMs);
  signal?.addEventListener("abort", giveUp);
  try {
    // Following a redirect would turn a POST into a GET, whose 200 would pass for the step's.
    const response = await fetch(url, { ...request, redirect: "manual", signal: attempt.signal });
    return judge(response, await response.text());
  } catch (error) {
    return { kind: "unknown", error: error as Error, isWorthRepeating: true, retryAfterMs: 0 };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}

function judge({ ok, status, headers }: Response, text: string): Outcome {
  const type = headers.get("content-type")?.split(";")[0];
  // A page is a proxy's, such as its login, and never Stockroute's answer.
  if ((ok && type !== "text/html") || status === 304) {
    const hasBody = status !== 204 && status !== 304;
    const data: unknown = hasBody ? (type === "application/json" ? JSON.parse(text) : text) : undefined;
    return { kind: "answered", reply: { data, status, headers } };
  }
  const refusal =
    type === "application/problem+json"
      ? new ProblemError(JSON.parse(text) as Problem, headers.get("x-request-id") ?? undefined)
      : undefined;
  const isWorthRepeating = REPEATED_STATUSES.includes(status) || refusal?.problem.code === "in_progress";
  if (refusal && status < 500 && !isWorthRepeating) return { kind: "refused", error: refusal };
  const error = refusal ?? new Error(`something other than Stockroute answered, with the status ${status}`);
  return { kind: "unknown", error, isWorthRepeating, retryAfterMs: 1000 * (Number(headers.get("retry-after")) || 0) };
}

/** `fetch` says only "fetch failed", and has the reason in its cause. */
function describe(error: Error): string {
  return (error.cause instanceof Error && error.cause.message) || error.message;
}
