import { get, path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { go, href } from "../../core/route.js";
import { may } from "../../core/session.js";
import { createMap } from "../../map/map.js";
import { field, form, idInput, submitButton } from "../../ui/form.js";
import { backTo, card, empty, heading, padded, toast } from "../../ui/parts.js";
import { region } from "../../ui/region.js";
import { areaRows } from "./areas.js";
import { deleteButton, saveOver } from "./editor.js";
import { spotsOf } from "./overview.js";

/** @param {URLSearchParams} params */
export async function zonePage(params) {
  const known = params.get("id");
  /** @type {Api.StoredZone | undefined} */
  let stored = known ? await get(path`/v1/zones/${known}`) : undefined;
  const id = idInput(known, { required: true, readonly: Boolean(known) });
  const [include, exclude] = [areaRows("area", stored?.include ?? [{}]), areaRows("exception", stored?.exclude ?? [])];
  const picture = region(async () => (known ? drawing(known) : empty("Save the zone to see it on the map")));

  async function save() {
    stored = await saveOver(path`/v1/zones/${id.value}`, stored, { include: include.read(), exclude: exclude.read() });
    toast(`Saved ${id.value}`);
    if (known) picture.reload();
    else go("zone", { id: id.value });
  }

  const mayEdit = may("administer");
  const fields = [field("Id", id), h("h3", {}, "Includes"), include, h("h3", {}, "Except"), exclude];
  const editor = form(
    save,
    h("fieldset", { class: "stack", disabled: !mayEdit }, fields),
    mayEdit && submitButton("Save zone"),
  );
  const remove = known && mayEdit && deleteButton(path`/v1/zones/${known}`, known, "No rate may name it.", "zones");
  return [
    backTo("Zones", href("zones")),
    heading(
      known ?? "New zone",
      "A place is in the zone if it is in one of its areas, and in none of the exceptions.",
      remove,
    ),
    h("div", { class: "split even" }, card(null, padded(editor)), card(null, picture)),
  ];
}

/** @param {string} id */
async function drawing(id) {
  /** @type {[Api.Footprint, Awaited<ReturnType<typeof createMap>>]} */
  const [footprint, map] = await Promise.all([get(path`/v1/zones/${id}/footprint`), createMap("The zone")]);
  if (!footprint.points.length) return empty("No known place is in this zone", "Check its areas and exceptions.");
  map.show({ footprint }, [["zone", "Postal codes in the zone, as it is saved"]]);
  map.fit(spotsOf(footprint), 1);
  return map;
}
