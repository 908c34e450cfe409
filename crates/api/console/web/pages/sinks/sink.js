// Kafka, or the search index.

import { get, path } from "../../core/api.js";
import { words } from "../../core/format.js";
import { askingButton } from "../../ui/dialog.js";
import { deleteButton } from "../../ui/editor.js";
import { backTo, heading } from "../../ui/parts.js";
import { liveRegion } from "../../ui/region.js";
import { condition, deliveries, failureNotice, replayButton } from "./delivery.js";

/** @param {URLSearchParams} params */
export async function sinkPage(params) {
  const route = path`/v1/sinks/${params.get("id") ?? ""}`;
  const view = liveRegion(async () => {
    /** @type {Api.Sink} */
    const sink = await get(route);
    const resync = {
      verb: "Send everything",
      title: "Send every SKU again?",
      effect: "Use this after the index has been made anew.",
    };
    const actions = [
      deleteButton({
        route,
        name: `the sink ${sink.id}`,
        effect: "For one that no node is set up for any more. Its place in the history is forgotten.",
        list: "webhooks",
      }),
      replayButton(route),
      sink.kind === "search" &&
        askingButton(resync, (change) => change("POST", `${route}/resync`).then(() => "Every SKU is being sent")),
    ];
    return [
      heading([words(sink.id), " ", condition(sink)], "It is set up with the program's flags.", actions),
      failureNotice(sink),
    ];
  });
  return [backTo("Webhooks", "webhooks"), view, deliveries(route)];
}
