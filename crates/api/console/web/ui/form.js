// The one way that a form is sent, and that it meets a refusal, a stale version, a lost answer or a timeout.

import { Caution, changer, isOutdated } from "../core/change.js";
import { fill, h } from "../core/dom.js";
import { explain } from "../core/problems.js";
import { redrawPage, refresh } from "../core/refresh.js";
import { keepInSight, toast } from "./messages.js";
import { button, notice } from "./parts.js";

/** @import { Children } from "../core/dom.js" */
/** @typedef {(change: import("../core/change.js").Change) => Promise<string | void>} Act Answers with what it did. */
/**
 * @typedef {object} FormOptions
 * @property {string} [title] Names it, if it is left before its outcome is known.
 * @property {boolean} [isGuarded] Leaving the page asks before dropping what was typed.
 * @property {() => void} [showLatest] For when it was made from what has changed since.
 */

/**
 * A form that is sent once at a time, and that keeps what was typed when it is refused.
 * @param {Act} act @param {Children} fields @param {Children} buttons @param {FormOptions} options
 */
export function form(act, fields, buttons, { title = "Your change", isGuarded, showLatest = redrawPage } = {}) {
  const [inputs, outcome] = [h("div", { class: "slot stack" }, fields), h("div", { class: "slot" })];
  /** Sends the request again, while it is not known to have acted. @type {(() => void) | undefined} */
  let repeat;

  /** @param {import("./parts.js").Tone} tone @param {string | false} headline @param {unknown} error @param {Children} [remedy] */
  function report(tone, headline, error, remedy) {
    fill(outcome, notice(tone, headline && h("strong", {}, headline), h("p", {}, explain(error)), remedy));
    outcome.scrollIntoView({ block: "nearest" });
  }

  /** Nothing can be edited meanwhile, as an edit would make it another request. @param {unknown} cause @returns {Promise<void>} */
  const untilAskedAgain = (cause) =>
    new Promise((resume) => {
      repeat = () => {
        [repeat, element.ariaBusy] = [undefined, "true"];
        fill(outcome);
        resume();
      };
      [inputs.inert, element.ariaBusy] = [true, "false"];
      const again = button("Try again", repeat);
      report("warning", "This may have gone through", cause, [
        h("p", {}, "Try again to find out. It cannot be done twice."),
        again,
      ]);
      if (element.isConnected) again.focus();
    });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (repeat || element.ariaBusy === "true") return repeat?.();
    element.ariaBusy = "true";
    fill(outcome);
    /** @type {(() => void) | undefined} */
    let settle;
    try {
      const done = await act((...request) => {
        settle ??= keepInSight(title, element, outcome);
        return changer(untilAskedAgain)(...request);
      });
      delete element.dataset.unsaved;
      if (done) toast(done);
    } catch (error) {
      if (isOutdated(error))
        report("warning", "Nothing was done", error, element.isConnected && button("Show the latest", showLatest));
      else
        report(error instanceof Caution ? "warning" : "bad", error instanceof Caution && "Nothing was done yet", error);
    }
    [inputs.inert, element.ariaBusy] = [false, "false"];
    settle?.();
    // A refusal, too, may mean that the page is behind.
    if (settle || outcome.firstChild) refresh();
  }

  const element = h("form", { class: "stack", onsubmit }, inputs, outcome, h("div", { class: "actions" }, buttons));
  if (isGuarded) element.addEventListener("input", () => markUnsaved(element));
  return element;
}

/** Leaving this control's form will ask first. @param {Element} control */
export const markUnsaved = (control) => control.closest("form")?.setAttribute("data-unsaved", "");

export const hasUnsavedEdits = () => document.querySelector("[data-unsaved]") !== null;

/** Tells the form around a control of an edit that no key or click on an input made. @param {Element} control */
export const noteEdit = (control) => control.dispatchEvent(new Event("input", { bubbles: true }));
