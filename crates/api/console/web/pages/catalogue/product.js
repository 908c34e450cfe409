import { path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { commaList } from "../../core/format.js";
import { lastVisit } from "../../core/route.js";
import { session } from "../../core/session.js";
import { doubtBox } from "../../ui/doubts.js";
import { deleteButton, editor, loadRecord } from "../../ui/editor.js";
import { checkbox, field, fieldRow, idInput, input, numberInput, numberOf, textOf } from "../../ui/fields.js";
import { lineRows } from "../../ui/lines.js";
import { backTo, card, heading, padded } from "../../ui/parts.js";
import { lookalikeOf, skuInput, unknownSeller, unknownSkus } from "../../ui/suggestions.js";

/** @param {URLSearchParams} params */
export async function productPage(params) {
  const [known, owner] = [params.get("sku"), session.key?.seller ?? params.get("seller")];
  const routeOf = (/** @type {string} */ sku) => path`/v1/products/${sku}`;
  /** @type {import("../../ui/editor.js").Loaded<Api.Product>} */
  const loaded = await loadRecord(known && routeOf(known), { seller: owner });
  const stored = loaded.record;
  const sku = skuInput(known, { required: true, readonly: Boolean(known) });
  const seller = idInput(owner, { readonly: Boolean(known || owner), placeholder: "The platform" });
  const measure = (/** @type {number | null | undefined} */ value) => numberInput(value, { step: "any" });
  const [weight, length, width, height] = [
    measure(stored?.weight_kg),
    measure(stored?.length_cm),
    measure(stored?.width_cm),
    measure(stored?.height_cm),
  ];
  const [tags, limit] = [
    input(stored?.tags?.join(", ")),
    numberInput(stored?.customer_limit, { min: 1, placeholder: "None" }),
  ];
  const tracked = checkbox(
    "It has stock. Untick this for what is never shipped, such as a gift card.",
    stored?.tracked ?? true,
  );
  const [parts, doubts] = [lineRows(stored?.components ?? [], { noun: "part" }), doubtBox("Save it as it is")];

  async function read() {
    const body = {
      ...stored,
      sku: sku.value.trim(),
      seller: textOf(seller),
      weight_kg: numberOf(weight),
      length_cm: numberOf(length),
      width_cm: numberOf(width),
      height_cm: numberOf(height),
      tags: commaList(tags.value),
      customer_limit: numberOf(limit),
      tracked: tracked.box.checked,
      components: parts.read(),
    };
    const ofNames = stored ? [] : [await lookalikeOf(body.sku), await unknownSeller(body.seller)];
    doubts.raise([...ofNames, ...(await unknownSkus(body.components.map((part) => part.sku))).values()]);
    return {
      route: routeOf(body.sku),
      query: { seller: body.seller },
      body,
      name: body.sku,
      then: lastVisit("products"),
    };
  }

  const details = padded(
    fieldRow(field("Product's SKU", sku), field("Seller", seller)),
    fieldRow(
      field("Weight in kg", weight),
      field("Length in cm", length),
      field("Width in cm", width),
      field("Height in cm", height),
    ),
    fieldRow(
      field("Tags", tags, "Such as hazmat, which a rate may exclude."),
      field("Customer limit", limit, "The most that one customer may buy."),
    ),
    tracked,
  );
  const kit = padded(
    h("p", {}, "With parts it is a kit. It has no stock of its own, and each comes whole from one warehouse."),
    parts,
  );
  const remove =
    known &&
    deleteButton({
      route: routeOf(known),
      query: { seller: owner },
      name: known,
      effect: "Its stock and its orders stay.",
      list: "products",
    });
  return [
    backTo("Products", "products"),
    heading(known ?? "New product", "As it is packed. Orders that are placed already do not change.", remove),
    h(
      "div",
      { class: "narrow-page" },
      editor({ noun: "product", loaded, mayEdit: true, read }, card("Details", details), card("Parts", kit), doubts),
    ),
  ];
}
