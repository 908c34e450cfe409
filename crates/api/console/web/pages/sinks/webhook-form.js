import { get } from "../../core/api.js";
import { edited } from "../../core/change.js";
import { h } from "../../core/dom.js";
import { ask } from "../../ui/dialog.js";
import { checkbox, field, folded, input } from "../../ui/fields.js";
import { region } from "../../ui/region.js";
import { revealSecret } from "../../ui/secret.js";
import { loadWarehouses, warehouseRows } from "../../ui/warehouses.js";

const CLOUD_EVENTS = "application/cloudevents+json";

/** Makes a webhook, or with a route, edits that one. @param {string} [route] @param {Api.Webhook} [stored] */
export function webhookForm(route, stored) {
  const url = input(stored?.url, { type: "url", required: true, placeholder: "https://" });
  const cloudEvents = checkbox("The receiver is a CloudEvents SDK", stored?.content_type === CLOUD_EVENTS);
  /** @type {{ read: () => object, before: object } | undefined} */
  let loaded;
  const narrowing = region(async () => {
    const [{ components }, warehouses] = await Promise.all([get("/openapi.json"), loadWarehouses()]);
    /** @type {string[]} */
    const names = [...components.schemas.EventType.enum, ...components.schemas.NewEventType.enum].sort();
    const types = names.map((name) => ({
      name,
      tick: checkbox(
        name,
        stored?.types.some((type) => type === name),
      ),
    }));
    const rows = warehouseRows(warehouses, stored?.warehouses ?? []);
    function read() {
      const ticked = types.filter(({ tick }) => tick.box.checked).map(({ name }) => name);
      const content_type = cloudEvents.box.checked ? CLOUD_EVENTS : "application/json";
      return { url: url.value, types: ticked.length ? ticked : ["*"], warehouses: rows.read(), content_type };
    }
    loaded = {
      read,
      before: { ...read(), url: stored?.url, content_type: stored?.content_type ?? "application/json" },
    };
    const ticks = h(
      "div",
      { class: "ticks" },
      types.map(({ tick }) => tick),
    );
    return h(
      "div",
      { class: "stack" },
      folded(
        "Only some kinds of event",
        ticks,
        types.some(({ tick }) => tick.box.checked),
      ),
      folded("Only some warehouses", rows, Boolean(stored?.warehouses.length)),
    );
  });

  /** @type {import("../../ui/form.js").Act} */
  async function act(change) {
    if (!loaded) throw new Error("The form has to load first.");
    if (route)
      return change("PATCH", route, { body: edited(loaded.before, loaded.read()) }).then(() => "Webhook saved");
    /** @type {Api.Webhook} */
    const { secret } = await change("POST", "/v1/webhooks", { body: loaded.read() });
    revealSecret({ title: "The secret that signs its deliveries", label: "Secret", secret });
    return "Webhook created";
  }
  ask(
    { title: route ? "Edit the webhook" : "New webhook", verb: "Save webhook", act },
    field("URL", url),
    narrowing,
    cloudEvents,
  );
}
