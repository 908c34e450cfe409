// What the pages that edit a zone or a warehouse share.

import { expectProblem, get, send } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { go } from "../../core/route.js";
import { ask } from "../../ui/dialog.js";
import { button } from "../../ui/parts.js";

/**
 * Saves, unless that would replace what the form was not made from: `PUT` itself overwrites without asking.
 * @param {string} route @param {object | undefined} loaded @param {object} body
 */
export async function saveOver(route, loaded, body) {
  const stored = await get(route).catch((error) => void expectProblem(error, "not_found"));
  if (JSON.stringify(stored) === JSON.stringify(loaded)) return send("PUT", route, { body });
  throw new Error(
    loaded
      ? "Nothing was saved, as this was changed elsewhere after you opened it. Reload the page to see how."
      : "That id is taken. Choose another.",
  );
}

/** @param {string} route @param {string} name @param {string} condition @param {string} list The page to go back to. */
export function deleteButton(route, name, condition, list) {
  const act = async () => {
    await send("DELETE", route);
    go(list);
    return `Deleted ${name}`;
  };
  return button(
    "Delete",
    () => ask({ title: `Delete ${name}?`, verb: "Delete", isDanger: true, act }, h("p", {}, condition)),
    "danger",
  );
}
