// How a webhook or another sink is doing, and sending it events again.

import { get } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { number, plural, time } from "../../core/format.js";
import { inPlainWords } from "../../core/problems.js";
import { ask } from "../../ui/dialog.js";
import { field, input, select } from "../../ui/fields.js";
import { badge, button, card, empty, notice } from "../../ui/parts.js";
import { pagedTable } from "../../ui/table.js";

/** @param {Api.Standing} sink */
export function condition({ enabled, failure, lag }) {
  if (!enabled) return badge("Disabled", "quiet");
  return failure ? badge("Failing", "bad") : badge(lag ? `${number(lag)} behind` : "Up to date", lag ? "info" : "good");
}

/** @param {Api.Standing} sink */
export const failureNotice = ({ failure }) =>
  failure &&
  notice(
    "bad",
    h("strong", {}, `Failing since ${time(failure.since)}, after ${plural(failure.attempts, "attempt")}`),
    h(
      "p",
      {},
      inPlainWords(failure.error),
      failure.retry_at ? ` The next is at ${time(failure.retry_at)}.` : " It has been given up.",
    ),
  );

/** @type {import("../../ui/table.js").Column<Api.Delivery>[]} */
const DELIVERIES = [
  ["When", (delivery) => time(delivery.time), "wide"],
  ["Of", (delivery) => delivery.event ?? delivery.sku, "name wide"],
  ["Answer", (delivery) => delivery.status],
  ["Outcome", ({ error }) => (error ? inPlainWords(error) : badge("Delivered", "good"))],
];

/** @param {string} route The sink's. */
export const deliveries = (route) =>
  card(
    "Deliveries",
    pagedTable(
      DELIVERIES,
      (page) => get(`${route}/deliveries`, page),
      () => empty("Nothing has been sent yet"),
    ),
  );

/** @param {string} route */
export const replayButton = (route) => button("Replay", () => replay(route));

/** @param {string} route */
function replay(route) {
  const event = input("");
  const eventField = Object.assign(field("Event's id", event), { hidden: true });
  const onchange = () => (eventField.hidden = !(event.required = from.value === "event"));
  const from = select(
    [
      ["", "Choose…"],
      ["event", "After an event"],
      ["start", "The start of the history"],
      ["now", "Now: skip all that is waiting"],
    ],
    "",
    { required: true, onchange },
  );
  /** @type {import("../../ui/form.js").Act} */
  async function act(change) {
    await change("POST", `${route}/replay`, {
      body: { after: from.value === "event" ? event.value.trim() : from.value },
    });
    return from.value === "now" ? "What was waiting has been skipped" : "The events are being sent again";
  }
  ask(
    { title: "Send events again", verb: "Replay events", act },
    field("Go on from", from, "The receiver gets some events a second time."),
    eventField,
  );
}
