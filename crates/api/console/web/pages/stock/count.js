// Counting one cell. A figure means nothing without its time, so that is asked whenever units have moved lately.

import { get, isRefusal, path } from "../../core/api.js";
import { Caution } from "../../core/change.js";
import { h } from "../../core/dom.js";
import { actorName, number, signed, time, words } from "../../core/format.js";
import { ask } from "../../ui/dialog.js";
import { field, input, numberInput, select, setOptions, textOf } from "../../ui/fields.js";
import { region } from "../../ui/region.js";
import { levelsLeft } from "./parts.js";

/** Nobody enters a count that is older than a shift without thinking of its time. */
const LATELY_MS = 12 * 3600 * 1000;
const MOST_OFFERED = 6;
const [NOW, EARLIER] = ["now", "earlier"];

/** @param {Api.Cell} cell */
export function count({ warehouse, sku }) {
  const [counted, note] = [numberInput(null, { required: true, inputmode: "numeric" }), input("")];
  const countedAt = input("", { type: "datetime-local", step: 1 });
  const timeField = Object.assign(field("Counted at", countedAt), { hidden: true });
  const when = select([], null, {
    required: true,
    onchange: () => (timeField.hidden = !(countedAt.required = when.value === EARLIER)),
  });
  /** What is on the screen. @type {{ on_hand: number, moves: Api.Movement[] } | undefined} */
  let seen;

  const timing = region(async () => {
    seen = await shelfHistory(warehouse, sku);
    const lately = seen.moves.filter((move) => Date.now() - Date.parse(move.time) < LATELY_MS).slice(0, MOST_OFFERED);
    /** @type {[string, string][]} */
    const befores = lately.map((move) => [
      new Date(Date.parse(move.occurred_at) - 1).toISOString(),
      `Before ${describe(move)}`,
    ]);
    setOptions(
      when,
      [["", "Choose…"], [NOW, "Just now"], ...befores, [EARLIER, "At another time…"]],
      lately.length ? "" : NOW,
    );
    const moved = lately.length > 0 && [
      h("p", {}, "Lately:"),
      h(
        "ul",
        { class: "lines" },
        lately.map((move) => h("li", {}, describe(move))),
      ),
    ];
    return h(
      "div",
      { class: "stack tight" },
      h("p", {}, `Stockroute has ${number(seen.on_hand)} on hand.`),
      moved,
      field("When did you count?", when, "What has moved since is applied on top."),
    );
  });

  /** @returns {Promise<never>} */
  async function askAgain() {
    await timing.reload();
    throw new Caution(
      `Meanwhile: ${seen?.moves[0] ? describe(seen.moves[0]) : "the shelf has changed"}. Say again when you counted.`,
    );
  }

  /** @type {import("../../ui/form.js").Act} */
  async function act(change) {
    if (!seen) throw new Error("The shelf's history has to load first.");
    const isNow = when.value === NOW;
    const counted_at = isNow
      ? undefined
      : when.value === EARLIER
        ? new Date(countedAt.value).toISOString()
        : when.value;
    const line = { sku, on_hand: counted.valueAsNumber, expected_on_hand: isNow ? seen.on_hand : undefined };
    /** @type {Api.Cells} */
    const answer = await change("POST", path`/v1/warehouses/${warehouse}/counts`, {
      body: { counted_at, note: textOf(note), lines: [line] },
    }).catch((error) => (isRefusal(error, "count_conflict") ? askAgain() : Promise.reject(error)));
    const [cell] = answer.items;
    if (cell?.result === "skipped")
      throw new Error(`Your count was not saved, as there is a newer one, of ${time(cell.counted_at)}.`);
    return levelsLeft(answer);
  }

  const hint = "Include units that are set aside for orders but have not left.";
  ask(
    { title: `Count ${sku}`, verb: "Save count", act },
    field("Units counted", counted, hint),
    timing,
    timeField,
    field("Note", note),
  );
}

/** What is on hand, and the changes to that, newest first. @param {string} warehouse @param {string} sku */
async function shelfHistory(warehouse, sku) {
  /** @type {Api.PageMovement} */
  const { items } = await get(path`/v1/warehouses/${warehouse}/movements`, { sku, newest_first: true, limit: 1000 });
  return { on_hand: items[0]?.on_hand ?? 0, moves: items.filter((move) => move.change.on_hand) };
}

/** @param {Api.Movement} move */
function describe({ occurred_at, reason, change, on_hand, actor }) {
  const isCount = reason === "counted" || reason === "imported";
  return `${time(occurred_at)}: ${isCount ? `${actorName(actor)} counted ${number(on_hand)}` : `${words(reason)} ${signed(change.on_hand)}`}`;
}
