// When a stock file was counted. A file that is mended and sent again is no newer for that: a later time would put
// back what has shipped since.

import { time } from "../../core/format.js";
import { field, input, select } from "../../ui/fields.js";

const LAST_ITEM = "stockroute.count";
const KEPT = "kept";

export function countTime() {
  /** The last file that was counted "just now" in this tab. @type {{ name: string, at: string } | null} */
  let last = JSON.parse(sessionStorage.getItem(LAST_ITEM) ?? "null");
  const countedAt = input("", { type: "datetime-local" });
  const timeField = Object.assign(field("Counted at", countedAt, "Later changes are kept on top."), { hidden: true });
  const onchange = () => (timeField.hidden = when.value !== "earlier");
  const when = select(
    [
      ["", "Choose…"],
      ["now", "Just now"],
      ["earlier", "Earlier…"],
      ["file", "As the file says"],
    ],
    "",
    { onchange },
  );
  const kept = new Option("", KEPT);
  const offerLast = () => last && when.add(Object.assign(kept, { text: `${time(last.at)}, as for ${last.name}` }));
  offerLast();
  let isCarriedOver = false;
  return {
    fields: [field("When was it counted?", when), timeField],
    isGiven: () => Boolean(when.value === "earlier" ? countedAt.value : when.value),
    read: () =>
      ({ now: "now", [KEPT]: last?.at, earlier: countedAt.value && new Date(countedAt.value).toISOString() })[
        when.value
      ],
    /** Whether the file has been given the time of an earlier one of its name. */
    isCarriedOver: () => isCarriedOver && when.value === KEPT,
    /** @param {File} file */
    chosen(file) {
      isCarriedOver = file.name === last?.name && ["", "now", KEPT].includes(when.value);
      // Under another name it may be the same count or a new one, so that is asked.
      if (isCarriedOver || when.value === KEPT) when.value = isCarriedOver ? KEPT : "";
    },
    /** Keeps the time that "just now" turned out to be. @param {File} file @param {string} at */
    keep({ name }, at) {
      sessionStorage.setItem(LAST_ITEM, JSON.stringify((last = { name, at })));
      isCarriedOver = false;
      offerLast();
      if (when.value === "now") when.value = KEPT;
    },
  };
}
