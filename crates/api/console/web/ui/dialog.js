import { h } from "../core/dom.js";
import { refresh } from "../core/refresh.js";
import { form, submitButton } from "./form.js";
import { button, toast } from "./parts.js";

/** @import { Children } from "../core/dom.js" */

/** @param {string} title @param {(close: () => void) => Children} content */
export function openDialog(title, content) {
  const dialog = h("dialog", { "aria-label": title });
  dialog.onclose = () => dialog.remove();
  dialog.append(
    h(
      "div",
      { class: "stack" },
      h("h2", {}, title),
      content(() => dialog.close()),
    ),
  );
  document.body.appendChild(dialog).showModal();
}

/**
 * Asks before a change. `act` answers with what it did, or with nothing to keep the dialog open.
 * @param {{ title: string, verb: string, isDanger?: boolean, act: (once: string) => Promise<string | void> }} change
 * @param {Children[]} fields
 */
export function ask({ title, verb, isDanger, act }, ...fields) {
  openDialog(title, (close) => {
    const submit = async (/** @type {string} */ once) => {
      const done = await act(once);
      if (!done) return;
      close();
      toast(done);
      refresh();
    };
    const buttons = [button("Close", close), submitButton(verb, isDanger ? "primary danger" : "primary")];
    return form(submit, h("div", { class: "stack" }, ...fields), buttons);
  });
}
