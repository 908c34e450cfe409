import { send } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { number, time, words } from "../../core/format.js";
import { explain } from "../../core/problems.js";
import { badge, card, code, facts, heading, notice, padded, stats, twoLines } from "../../ui/parts.js";
import { liveRegion } from "../../ui/region.js";
import { table } from "../../ui/table.js";

const POLL_MS = 5000;
/** A node that is well answers this from memory. */
const PATIENCE_MS = 4000;
const REST_MS = 2000;

/** @type {Record<Api.PartitionCondition, import("../../ui/parts.js").Tone>} */
const TONES = { open: "good", rebuilding: "warning", refused: "bad", unavailable: "bad" };

export async function healthPage() {
  const view = liveRegion(async () => {
    /** @type {Api.StatusReport} */
    let status;
    try {
      status = await send("GET", "/v1/status", { patienceMs: PATIENCE_MS });
    } catch (error) {
      return notice("bad", h("strong", {}, "This node cannot be asked how it is"), h("p", {}, explain(error)));
    }
    // These need the ledger to keep up, and the rest of the page matters most when it does not.
    const busiest = isWell(status)
      ? await send("GET", "/v1/stock/busiest", { patienceMs: PATIENCE_MS }).catch(() => null)
      : null;
    return report(status, busiest?.items ?? []);
  }, REST_MS);
  const timer = setInterval(() => (view.isConnected ? view.reloadQuietly() : clearInterval(timer)), POLL_MS);
  return [heading("Health", "The stores, as the node that answers sees them. Checked every five seconds."), view];
}

/** @param {Api.StatusReport} status */
export function isWell({ faults, partitions }) {
  return !faults?.length && partitions.every((partition) => partition.condition === "open");
}

/** @type {import("../../ui/table.js").Column<Api.BusyCell>[]} */
const BUSY_COLUMNS = [
  ["SKU", (cell) => twoLines(cell.sku, cell.warehouse), "name"],
  ["Changes", (cell) => number(cell.changes), "figure"],
  ["Available", (cell) => number(cell.available), "figure"],
  ["Shards", (cell) => number(cell.shards), "figure"],
];

/**
 * @param {Api.StatusReport} status
 * @param {Api.BusyCell[]} busiest
 */
function report(status, busiest) {
  const { partitions, ledger, tables, max_backlog_bytes: max } = status;
  const open = partitions.filter((partition) => partition.condition === "open").length;
  const backlogs = partitions.flatMap((partition) => partition.backlog_entries ?? []);
  /** @type {import("../../ui/table.js").Column<Api.PartitionStatus>[]} */
  const columns = [
    ["Partition", (each) => each.number, "narrow"],
    ["Condition", (each) => twoLines(badge(words(each.condition), TONES[each.condition]), each.fault)],
    ["Entries to relay", (each) => number(each.backlog_entries), "figure"],
    [
      "Backlog used",
      ({ backlog_bytes: value }) =>
        value != null && [h("meter", { value, max, high: max / 2, optimum: 0 }), ` ${number((100 * value) / max)}%`],
      "figure",
    ],
  ];
  return [
    isWell(status) && notice("good", h("strong", {}, "All is well"), h("p", {}, "Holds and sales are being taken.")),
    !!status.faults?.length &&
      notice("bad", h("strong", {}, "This node reports faults"), ...status.faults.map((fault) => h("p", {}, fault))),
    open < partitions.length &&
      notice(
        "bad",
        h("strong", {}, open ? "Some orders cannot be taken" : "No orders can be taken"),
        h("p", {}, "Each partition below gives its cause."),
      ),
    !ledger.up &&
      notice(
        "bad",
        h("strong", {}, "The ledger is down"),
        h("p", {}, "Sales are refused until it is back. Holds are taken until the backlog is full."),
      ),
    tables?.fault &&
      notice(
        "bad",
        h("strong", {}, "The ledger's tables have fallen behind"),
        h(
          "p",
          {},
          "Sales are safe in its log, but searches, history and events have stopped. The node's log says why.",
        ),
      ),
    stats({
      "Partitions open": `${open}/${partitions.length}`,
      Ledger: ledger.up ? "Up" : "Down",
      Backlog: number(backlogs.length ? backlogs.reduce((sum, entries) => sum + entries) : null),
      "Tables behind, in seconds": number(tables?.lag_seconds),
    }),
    card("Redis", table(columns, partitions)),
    busiest.length > 0 && card("Busiest cells in the last minute", table(BUSY_COLUMNS, busiest)),
    card(
      "Installation",
      padded(
        facts({
          Version: status.version,
          Id: code(status.installation),
          Checked: time(status.time),
          "Backlog limit": `${number(max / 2 ** 20)} MiB a partition`,
        }),
      ),
    ),
  ];
}
