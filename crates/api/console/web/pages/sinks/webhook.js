import { get, path } from "../../core/api.js";
import { askingButton } from "../../ui/dialog.js";
import { deleteButton } from "../../ui/editor.js";
import { backTo, button, heading } from "../../ui/parts.js";
import { liveRegion } from "../../ui/region.js";
import { condition, deliveries, failureNotice, replayButton } from "./delivery.js";
import { webhookForm } from "./webhook-form.js";
import { eventsOf } from "./webhooks.js";

/** @param {URLSearchParams} params */
export async function webhookPage(params) {
  const route = path`/v1/webhooks/${params.get("id") ?? ""}`;
  const view = liveRegion(async () => {
    /** @type {Api.Webhook} */
    const webhook = await get(route);
    const [verb, effect] = webhook.enabled
      ? ["Disable", "Its events wait until it is enabled again."]
      : ["Enable", "It goes on from where it stopped."];
    const actions = [
      deleteButton({ route, name: "the webhook", effect: "It gets no more events.", list: "webhooks" }),
      askingButton({ verb, title: `${verb} the webhook?`, effect }, (change) =>
        change("PATCH", route, { body: { enabled: !webhook.enabled } }).then(() => `Webhook ${verb.toLowerCase()}d`),
      ),
      replayButton(route),
      button("Edit", () => webhookForm(route, webhook)),
    ];
    return [heading([webhook.url, " ", condition(webhook)], eventsOf(webhook), actions), failureNotice(webhook)];
  });
  return [backTo("Webhooks", "webhooks"), view, deliveries(route)];
}
