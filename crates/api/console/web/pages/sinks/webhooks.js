import { get, getAll } from "../../core/api.js";
import { words } from "../../core/format.js";
import { may } from "../../core/session.js";
import { button, card, empty, heading, link, twoLines } from "../../ui/parts.js";
import { liveRegion } from "../../ui/region.js";
import { listing, table } from "../../ui/table.js";
import { condition } from "./delivery.js";
import { webhookForm } from "./webhook-form.js";

/** @param {Api.Webhook} webhook */
export const eventsOf = ({ types, warehouses }) =>
  (types.length && !types.includes("*") ? types.join(", ") : "Every event") +
  (warehouses.length ? `, of ${warehouses.join(", ")}` : "");

/** @type {import("../../ui/table.js").Column<Api.Webhook>[]} */
const WEBHOOKS = [
  ["URL", ({ id, url, seller }) => twoLines(link(url, "webhook", { id }), seller), "name wide"],
  ["Gets", eventsOf],
  ["Status", condition],
];

/** @type {import("../../ui/table.js").Column<Api.Sink>[]} */
const SINKS = [
  ["Sink", ({ id }) => link(words(id), "sink", { id }), "name"],
  ["Status", condition],
];

/** @param {URLSearchParams} params */
export async function webhooksPage(params) {
  const whenEmpty = () =>
    empty("No webhooks yet", "Each event is sent to a webhook's URL, signed, and again until it is taken.");
  const others = async () => {
    /** @type {Api.Sink[]} */
    const sinks = (await getAll("/v1/sinks")).filter((sink) => sink.kind !== "webhook");
    return sinks.length
      ? table(SINKS, sinks)
      : empty("None", "Kafka and the search index are set up with the program's flags.");
  };
  return [
    heading(
      "Webhooks",
      "Where events are delivered.",
      button("New webhook", () => webhookForm(), "primary"),
    ),
    listing(params, { columns: WEBHOOKS, fetchPage: (page) => get("/v1/webhooks", page), whenEmpty }),
    may("administer") && card("Other sinks", liveRegion(others)),
  ];
}
