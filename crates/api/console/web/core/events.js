// Keeps what is on the screen current, by following the feed of events.

import { get, request } from "./api.js";
import { refreshQuietly } from "./refresh.js";

/** However many events come, the views are read again no more often than this. */
const PAUSE_MS = 1000;

const POLL_MS = 10_000;

/** For the roles that have no feed, and for what it does not tell of: settings, and that the key has been revoked. */
export function pollForChanges() {
  setInterval(() => {
    if (document.hidden) return;
    // A refusal of the key signs the tab out, and the views report any other failure.
    get("/v1/whoami").catch(() => {});
    refreshQuietly();
  }, POLL_MS);
}

/** A hidden tab follows nothing, as a browser has only six connections to a host for all its tabs. */
export async function followEvents() {
  for (;;) {
    const round = new AbortController();
    document.addEventListener("visibilitychange", () => round.abort(), { signal: round.signal });
    // A view that fails to load says so itself, and the next round tries again.
    if (!document.hidden) await untilNextEvent(round.signal).catch(() => {});
    round.abort();
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  }
}

/** One event is enough to know that views are stale, so the rest of a busy feed is never fetched.
 * @param {AbortSignal} signal */
async function untilNextEvent(signal) {
  const [query, headers] = [{ after: "now", type: "*" }, { accept: "text/event-stream" }];
  const { body } = await request("GET", "/v1/events", { query, headers, signal });
  // Only now, so that no change falls between what the views read and what the feed tells.
  refreshQuietly();
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let text = ""; reader && !text.includes("data:");) {
    const { value, done } = await reader.read();
    if (done) return;
    text = text.slice(-4) + value;
  }
}
