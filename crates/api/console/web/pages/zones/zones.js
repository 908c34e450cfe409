import { get } from "../../core/api.js";
import { NONE, abridge, distance } from "../../core/format.js";
import { may } from "../../core/session.js";
import { empty, heading, link, linkButton } from "../../ui/parts.js";
import { listing } from "../../ui/table.js";

const COUNTRY_NAMES = new Intl.DisplayNames("en", { type: "region" });

/** @type {import("../../ui/table.js").Column<Api.StoredZone>[]} */
const COLUMNS = [
  ["Zone", ({ id }) => link(id, "zone", { id }), "name wide"],
  ["Includes", (zone) => abridge(zone.include.map(describe), "; "), "wide"],
  ["Except", (zone) => abridge((zone.exclude ?? []).map(describe), "; ") || NONE, "wide"],
];

/** @param {URLSearchParams} params */
export async function zonesPage(params) {
  const whenEmpty = () => empty("No zones yet", "A rate with no zone ships anywhere.");
  return [
    heading(
      "Zones",
      "The places that a rate can ship to.",
      may("administer") && linkButton("New zone", "zone", {}, "primary"),
    ),
    listing(params, { columns: COLUMNS, fetchPage: (page) => get("/v1/zones", page), whenEmpty }),
  ];
}

/** @param {Api.Area} area */
function describe({ country, subdivisions, postal_codes, center, radius_km }) {
  if (center) return `${distance(radius_km ?? 0)} around ${center.lat}, ${center.lon}`;
  const parts = [postal_codes, subdivisions].flatMap((list) => (list?.length ? abridge(list, ", ") : []));
  const name = country ? COUNTRY_NAMES.of(country) : "A polygon";
  return parts.length ? `${name}: ${parts.join(", but only within ")}` : `${name}`;
}
