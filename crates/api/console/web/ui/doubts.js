import { Caution } from "../core/change.js";
import { h } from "../core/dom.js";
import { checkbox } from "./fields.js";

/**
 * For what is allowed, but is most likely a slip. The box appears with the first doubt, and covers only the doubts that
 * were shown.
 * @param {string} label
 */
export function doubtBox(label) {
  const insist = checkbox(label);
  const element = h("div", { hidden: true }, insist);
  let shown = "";
  /** @param {(string | false | null | undefined)[]} doubts */
  function raise(doubts) {
    const text = doubts.filter(Boolean).join(" ");
    if (text !== shown) insist.box.checked = false;
    [shown, element.hidden] = [text, !text];
    if (text && !insist.box.checked) throw new Caution(`${text} Correct that, or tick “${label}”.`);
  }
  return Object.assign(element, { raise });
}
