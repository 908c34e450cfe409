import { get, isRefusal, path, send } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { explain, inPlainWords } from "../../core/problems.js";
import { lastVisit } from "../../core/route.js";
import { may } from "../../core/session.js";
import { createMap, spotsOf } from "../../map/map.js";
import { sketcher } from "../../map/sketch.js";
import { doubtBox } from "../../ui/doubts.js";
import { deleteButton, editor, loadRecord } from "../../ui/editor.js";
import { afterTyping, field, idInput } from "../../ui/fields.js";
import { backTo, card, heading, notice, padded } from "../../ui/parts.js";
import { region } from "../../ui/region.js";
import { loadWarehouses } from "../../ui/warehouses.js";
import { areaRows } from "./areas.js";
import { ringsOf, swapped } from "./geojson.js";

/** @param {Api.ZoneSpec} body @returns {Promise<Api.Footprint>} */
const preview = (body) => send("POST", "/v1/zone-previews", { body });

/** @param {URLSearchParams} params */
export async function zonePage(params) {
  const [known, mayEdit] = [params.get("id"), may("administer")];
  /** @type {[import("../../ui/editor.js").Loaded<Api.StoredZone>, import("../../map/map.js").MapView]} */
  const [loaded, map] = await Promise.all([loadRecord(known && path`/v1/zones/${known}`), createMap("The zone")]);
  if (!known) map.fit([...(await loadWarehouses()).values()].map((warehouse) => warehouse.location));
  const { bar, draw } = sketcher(map);
  const [id, doubts] = [idInput(known, { required: true, readonly: Boolean(known) }), doubtBox("Save it as it is")];
  const [include, exclude] = [
    areaRows("area", loaded.record?.include ?? [{}], draw),
    areaRows("exception", loaded.record?.exclude ?? [], draw),
  ];
  const spec = () => ({ include: include.read(), exclude: exclude.read() });
  const areas = h(
    "div",
    { class: "stack", oninput: afterTyping(() => verdict.reload()) },
    h("h2", {}, "Includes"),
    include.element,
    h("h2", {}, "Except"),
    exclude.element,
  );

  let newest = 0;
  const verdict = region(async () => {
    const turn = ++newest;
    if (areas.querySelector(":invalid")) return padded(h("p", {}, "Fill in each area to see the zone."));
    try {
      const footprint = await (mayEdit ? preview(spec()) : get(path`/v1/zones/${id.value}/footprint`));
      if (turn === newest) show(map, spec(), footprint);
      const slips = mayEdit ? await doubtsOf(spec(), footprint) : [];
      return slips.length > 0 && padded(slips.map((slip) => notice("warning", slip)));
    } catch (error) {
      if (turn === newest) map.show({});
      return padded(h("p", {}, `It cannot be drawn. ${explain(error)}`));
    }
  });

  async function read() {
    const body = spec();
    doubts.raise(await doubtsOf(body, await preview(body)));
    return { route: path`/v1/zones/${id.value}`, body, name: id.value, then: lastVisit("zones") };
  }

  const remove =
    known &&
    mayEdit &&
    deleteButton({ route: path`/v1/zones/${known}`, name: known, effect: "No rate may name it.", list: "zones" });
  return [
    backTo("Zones", "zones"),
    heading(
      known ?? "New zone",
      "A place is in the zone if it is in one of its areas, and in none of the exceptions.",
      remove,
    ),
    loaded.record?.warnings?.map(({ field, detail }) => notice("warning", inPlainWords(`${field}: ${detail}`))),
    h(
      "div",
      { class: "split even" },
      card(null, padded(editor({ noun: "zone", loaded, mayEdit, read }, field("Id", id), areas, doubts))),
      card(null, bar, map, verdict),
    ),
  ];
}

/** @param {import("../../map/map.js").MapView} map @param {Required<Api.ZoneSpec>} zone @param {Api.Footprint} footprint */
function show(map, { include, exclude }, footprint) {
  const outlines = (/** @type {Api.Area[]} */ areas, /** @type {string} */ colour) =>
    areas.flatMap(({ geometry }) => (geometry ? ringsOf(geometry) : [])).map((ring) => ({ ring, colour }));
  const shapes = [...outlines(include, "info"), ...outlines(exclude, "bad")];
  map.show({ footprint, shapes }, [["zone", "Postal codes in the zone"]]);
  const spots = [...spotsOf(footprint), ...shapes.flatMap((shape) => shape.ring)];
  if (spots.length) map.fit(spots, 1);
}

/** What is valid, and most likely not meant. @param {Required<Api.ZoneSpec>} zone @param {Api.Footprint} footprint */
async function doubtsOf({ include, exclude }, footprint) {
  const doubts = footprint.points.length ? [] : ["No known place is in this zone."];
  /** @param {Api.Geometry} geometry */
  const placesIn = (geometry) =>
    preview({ include: [{ geometry }] }).then(
      ({ points }) => points.length,
      (error) => (isRefusal(error, "invalid_request") ? 0 : Promise.reject(error)),
    );
  for (const { geometry } of [...include, ...exclude]) {
    if (geometry && (await placesIn(geometry)) <= 1 && (await placesIn(swapped(geometry))) > 1) {
      doubts.push("A polygon holds hardly a known place, and would with its latitudes and longitudes swapped.");
    }
  }
  return doubts;
}
