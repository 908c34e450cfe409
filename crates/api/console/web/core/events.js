// Keeps what is on the screen current, by following the feed of events.

import { request } from "./api.js";
import { refresh } from "./refresh.js";

/** However many events come, the views are read again no more often than this. */
const PAUSE_MS = 1000;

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
  const { body } = await request("GET", "/v1/events", { query: { after: "now" }, accept: "text/event-stream", signal });
  // A reload would cut short one that is under way, or take away the text that is being copied.
  if (document.querySelector("[aria-busy=true]") || getSelection()?.isCollapsed === false) return;
  // Only now, so that no change falls between what the views read and what the feed tells.
  refresh();
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let text = ""; reader && !text.includes("data:");) {
    const { value, done } = await reader.read();
    if (done) return;
    text = text.slice(-4) + value;
  }
}
