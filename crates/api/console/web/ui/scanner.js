// A scanner is a keyboard that types a code and Enter, wherever the focus happens to be. This brings each scan to the
// field that is meant for it, and leaves the control that had the focus as it was.

/** No person types a whole word with so little time between the keys. */
const SCANNER_GAP_MS = 50;
const SHORTEST_CODE = 3;

/** The keys that have come in quick succession, and what their control held before them.
 * @type {{ control: HTMLInputElement, before: string, text: string, at: number } | undefined} */
let burst;

/**
 * Makes an input the one that gets the scans of its page or its dialog.
 * @param {HTMLInputElement} field @param {() => void} entered
 */
export function takeScans(field, entered) {
  [field.dataset.scanner, field.enterKeyHint] = ["", "enter"];
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    entered();
  });
}

addEventListener("keydown", redirect);

/** @param {KeyboardEvent} event */
function redirect(event) {
  const { target, key, timeStamp } = event;
  const field = (document.querySelector("dialog") ?? document).querySelector("[data-scanner]");
  if (!(field instanceof HTMLInputElement) || field === target || event.ctrlKey || event.metaKey || event.altKey)
    return;
  if (key !== "Enter" && key.length !== 1) return;
  if (!(target instanceof HTMLInputElement) || target.type === "checkbox") {
    if (key === "Enter" && target instanceof HTMLInputElement) event.preventDefault();
    if (key !== " " && key !== "Enter") field.focus();
    return;
  }
  if (burst?.control !== target || timeStamp - burst.at > SCANNER_GAP_MS)
    burst = { control: target, before: target.value, text: "", at: 0 };
  const { before, text } = burst;
  burst = { ...burst, text: text + key, at: timeStamp };
  const moveToField = () => ([target.value, field.value] = [before, text]);

  if (key === "Enter") {
    // It never sends the form, which may still lack scans.
    event.preventDefault();
    burst = undefined;
    if ("keepsScans" in target.dataset) return;
    field.focus();
    if (text.length < SHORTEST_CODE) return;
    moveToField();
    field.dispatchEvent(new KeyboardEvent("keydown", { key }));
  } else if (target.type === "number" && !/\d/.test(key)) {
    moveToField();
    field.focus();
  }
}
