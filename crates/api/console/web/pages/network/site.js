// A warehouse's address, with the point that every distance will be measured from.

import { get } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { place } from "../../core/format.js";
import { explain } from "../../core/problems.js";
import { may } from "../../core/session.js";
import { createMap } from "../../map/map.js";
import { addressFields, doubtsOf } from "../../ui/address.js";
import { afterTyping } from "../../ui/fields.js";
import { card, notice, padded } from "../../ui/parts.js";
import { region } from "../../ui/region.js";

/** @type {Record<Api.Precision, string>} */
const PRECISIONS = {
  coordinates: "at its coordinates",
  postal_code: "at its postal code",
  postal_prefix: "near postal codes that begin alike",
  subdivision: "in the middle of its state or province",
  country: "in the middle of its country",
};

/** @param {Api.StoredWarehouse} [stored] */
export async function siteFields(stored) {
  const [address, map] = [addressFields(stored?.address ?? {}), await createMap("Where the warehouse is")];
  const fields = h("div", { class: "stack", oninput: afterTyping(() => verdict.reload()) }, address.fields);
  /** @returns {Promise<Api.FoundPlace>} */
  const locate = async () =>
    may("readCoverage") || !stored ? get("/v1/places", address.read()) : { ...stored.location, warnings: [] };

  let newest = 0;
  const verdict = region(async () => {
    const turn = ++newest;
    if (fields.querySelector(":invalid")) return;
    try {
      const found = await locate();
      if (turn === newest) {
        map.show({ markers: [{ ...found, colour: "accent", radius: 6, label: place(found) }] });
        map.fit([found], 20);
      }
      return h(
        "div",
        { class: "stack tight" },
        h("p", {}, `It is placed ${PRECISIONS[found.precision]}.`),
        doubtsOf(found).map((doubt) => notice("warning", doubt)),
      );
    } catch (error) {
      return h("p", {}, `It cannot be placed. ${explain(error)}`);
    }
  });
  return {
    card: card("Address", h("div", { class: "site" }, padded(fields, verdict), map)),
    read: () => ({ address: address.read() }),
    newDoubts: address.newDoubts,
  };
}
