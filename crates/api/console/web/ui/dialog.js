import { h } from "../core/dom.js";
import { submitButton } from "./fields.js";
import { form } from "./form.js";
import { noteFocus } from "./hand.js";
import { button } from "./parts.js";

/** @import { Children } from "../core/dom.js" */

/** @param {string} title @param {(close: () => void, leave: () => void) => Children} content `leave` asks before it drops scans. */
export function openDialog(title, content) {
  const [dialog, refocus] = [h("dialog", { "aria-label": title }), noteFocus()];
  const mayClose = () =>
    !dialog.querySelector("[data-unsaved]") || confirm("Close this, and lose what has been scanned?");
  dialog.oncancel = (event) => void (mayClose() || event.preventDefault());
  dialog.onclose = () => {
    dialog.remove();
    refocus();
  };
  dialog.append(
    h(
      "div",
      { class: "stack" },
      h("h2", {}, title),
      content(
        () => dialog.close(),
        () => mayClose() && dialog.close(),
      ),
    ),
  );
  document.body.appendChild(dialog).showModal();
}

/** Shows something, and asks nothing. @param {string} title @param {Children[]} content */
export const tell = (title, ...content) =>
  openDialog(title, (close) => [content, h("div", { class: "actions" }, button("Done", close, "primary"))]);

/**
 * Asks before a change. `act` answers with what it did, or with nothing to keep the dialog open.
 * @param {{ title: string, verb: Children, isDanger?: boolean, act: import("./form.js").Act }} question
 * @param {Children[]} fields
 */
export function ask({ title, verb, isDanger, act }, ...fields) {
  openDialog(title, (close, leave) => {
    /** @type {import("./form.js").Act} */
    async function actAndClose(change) {
      const done = await act(change);
      if (done) close();
      return done;
    }
    const buttons = [button("Close", leave), submitButton(verb, isDanger ? "primary danger" : "primary")];
    return form(actAndClose, fields, buttons, { title, showLatest: close });
  });
}

/**
 * A button for a change that needs no more than a yes.
 * @param {{ verb: string, title: string, effect: string, isDanger?: boolean, kind?: string }} wording
 * @param {import("./form.js").Act} act
 */
export const askingButton = ({ verb, title, effect, isDanger, kind }, act) =>
  button(
    verb,
    () => ask({ title, verb, isDanger, act }, h("p", {}, effect)),
    kind ?? (isDanger ? "danger" : undefined),
  );
