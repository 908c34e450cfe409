import { getAll, path } from "../../core/api.js";
import { place } from "../../core/format.js";
import { inPlainWords } from "../../core/problems.js";
import { lastVisit } from "../../core/route.js";
import { may, session } from "../../core/session.js";
import { doubtBox } from "../../ui/doubts.js";
import { deleteButton, editor, loadRecord } from "../../ui/editor.js";
import { checkbox, field, fieldRow, idInput, input, numberInput, numberOf, textOf } from "../../ui/fields.js";
import { backTo, button, card, heading, linkButton, notice, padded } from "../../ui/parts.js";
import { unknownSeller } from "../../ui/suggestions.js";
import { calendarFields, pickupFields } from "./calendar.js";
import { rateFields } from "./rates.js";
import { reroute } from "./reroute.js";
import { siteFields } from "./site.js";

/** @param {URLSearchParams} params */
export async function warehousePage(params) {
  const [known, mayEdit] = [params.get("id"), may("editCatalogue")];
  const ids = async (/** @type {string} */ route) =>
    may("readNetwork") ? (await getAll(route)).map(({ id }) => String(id)) : [];
  const [loaded, zones, carriers, cards, charts] = await Promise.all([
    /** @type {Promise<import("../../ui/editor.js").Loaded<Api.StoredWarehouse>>} */ (
      loadRecord(known && path`/v1/warehouses/${known}`)
    ),
    ids("/v1/zones"),
    ids("/v1/carriers"),
    ids("/v1/rate-cards"),
    ids("/v1/zone-charts"),
  ]);
  const { record: stored } = loaded;
  const [id, doubts, site] = [
    idInput(known, { required: true, readonly: Boolean(known) }),
    doubtBox("Save it as it is"),
    await siteFields(stored),
  ];
  const sections = [
    identityFields(id, stored),
    site,
    rateFields(stored?.rates, { zones, carriers, cards, charts }),
    calendarFields(stored),
    pickupFields(stored),
  ];

  async function read() {
    // What this form has no field for is kept.
    const body = Object.assign({ ...stored, id: undefined }, ...sections.map((section) => section.read()));
    const isHandedOver = stored && (stored.seller ?? undefined) !== body.seller;
    doubts.raise([
      (!stored || isHandedOver) && (await unknownSeller(body.seller)),
      isHandedOver &&
        `Its stock and its history will be ${body.seller ?? "the platform"}'s, and no longer for sale as ${stored.seller ?? "the platform"}'s.`,
      ...(await site.newDoubts()),
    ]);
    return {
      route: path`/v1/warehouses/${id.value}`,
      body,
      name: body.name ?? id.value,
      then: lastVisit("warehouses"),
    };
  }

  const actions = known && [
    linkButton("Stock", "stock", { warehouse: known }),
    linkButton("Shipments", "shipments", { warehouse: known }),
    may("administer") && button("Re-route", () => reroute(known)),
    mayEdit &&
      deleteButton({
        route: path`/v1/warehouses/${known}`,
        name: known,
        effect: "It must have no stock and no open orders.",
        list: "warehouses",
      }),
  ];
  return [
    backTo("Warehouses", "warehouses"),
    heading(
      stored?.name ?? known ?? "New warehouse",
      stored ? place(stored.location) : "It needs an id and a country.",
      actions,
    ),
    stored?.warnings?.map(({ field, detail }) => notice("warning", inPlainWords(`${field}: ${detail}`))),
    editor(
      { noun: "warehouse", loaded, mayEdit, read },
      sections.map((section) => section.card),
      doubts,
    ),
  ];
}

/** @param {HTMLInputElement} id @param {Api.Warehouse} [stored] */
function identityFields(id, stored) {
  const [name, priority] = [input(stored?.name), numberInput(stored?.priority ?? 0, { min: null })];
  const own = session.key?.seller;
  const seller = idInput(own ?? stored?.seller, { readonly: Boolean(own), placeholder: "The platform" });
  const active = checkbox("Active: orders may be routed here", stored?.active ?? true);
  const fields = fieldRow(
    field("Id", id),
    field("Name", name),
    field("Seller", seller),
    field("Priority", priority, "Lower ships first."),
  );
  return {
    card: card("Details", padded(fields, active)),
    read: () => ({
      name: textOf(name),
      seller: textOf(seller),
      priority: numberOf(priority),
      active: active.box.checked,
    }),
  };
}
