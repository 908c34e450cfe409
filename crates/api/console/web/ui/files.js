// Files, in and out. One that comes in is always previewed, and is applied with the very settings that were previewed.

import { LONG_PATIENCE_MS, request } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { number } from "../core/format.js";
import { explain, inPlainWords } from "../core/problems.js";
import { field, input, select, submitButton, textOf } from "./fields.js";
import { form } from "./form.js";
import { icon } from "./icons.js";
import { toast } from "./messages.js";
import { badge, button, card, notice, padded } from "./parts.js";
import { region } from "./region.js";
import { longTable } from "./table.js";

/** @import { Query } from "../core/api.js" */
/** @import { Children } from "../core/dom.js" */

/** @param {string} label @param {string} route @param {() => { name: string, query?: Query }} describe */
export function downloadButton(label, route, describe) {
  async function download() {
    const { name, query } = describe();
    const response = await request("GET", route, { query, patienceMs: LONG_PATIENCE_MS });
    const file = URL.createObjectURL(await response.blob());
    h("a", { href: file, download: name }).click();
    URL.revokeObjectURL(file);
  }
  return button(label, () => download().catch((error) => toast(explain(error))));
}

/**
 * @param {{ hint: string, settings: Children, chosen?: (file: File) => unknown }} wording
 * @param {(file: File, applyButton: ReturnType<typeof applier>) => Promise<Children>} preview
 */
export function fileImport({ hint, settings, chosen }, preview) {
  const outcome = h("div", { class: "slot stack" });
  /** @type {{ file?: File, values?: string }} */
  let shown = {};
  const values = () =>
    JSON.stringify([...controls.querySelectorAll("input, select")].map((control) => Object(control).value));
  /** @param {File} file */
  function show(file) {
    shown = { file, values: values() };
    fill(
      outcome,
      region(() => preview(file, applier(outcome))),
    );
  }
  // A text field tells of its change when it is left, which may be by the click that applies the file.
  const onchange = (/** @type {Event} */ { target }) =>
    shown.file && (target instanceof HTMLSelectElement || shown.values !== values()) && show(shown.file);
  /** @type {HTMLElement} */
  const controls = h("div", { class: "stack", onchange }, settings);
  const drop = dropZone(hint, (file) => {
    chosen?.(file);
    show(file);
  });
  return [card(null, padded(drop, controls)), outcome];
}

/** @param {HTMLElement} outcome */
const applier =
  (outcome) =>
  /** @param {string} label @param {(change: import("../core/change.js").Change) => Promise<Children>} apply @param {Children} [fields] */
  (label, apply, fields) => {
    /** @type {import("./form.js").Act} */
    async function act(change) {
      fill(outcome, await apply(change));
      return "The file was applied";
    }
    return form(act, fields, submitButton(label), { title: "Apply the file" });
  };

/** @param {string} hint @param {(file: File) => void} take */
function dropZone(hint, take) {
  const [title, detail] = [h("strong", {}, "Drop a file here, or choose one"), h("small", {}, hint)];
  /** @param {FileList | null | undefined} files */
  async function choose(files) {
    const file = files?.[0];
    if (!file) return;
    // The browser refuses to read a file that has been saved again since, so what is previewed is a copy.
    const bytes = await file.arrayBuffer().catch(() => null);
    fill(title, file.name);
    fill(
      detail,
      bytes
        ? `${number(Math.ceil(file.size / 1000))} kB. Drop or choose it again after you edit it.`
        : "It cannot be read. Choose a file.",
    );
    picker.value = "";
    if (bytes) take(new File([bytes], file.name));
  }
  /** @param {DragEvent} event */
  function drag(event) {
    event.preventDefault();
    zone.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") choose(event.dataTransfer?.files);
  }
  const picker = h("input", { type: "file", class: "unseen" });
  picker.onchange = () => choose(picker.files);
  const zone = h(
    "label",
    { class: "drop", ondragover: drag, ondragleave: drag, ondrop: drag },
    icon("upload"),
    title,
    detail,
    picker,
  );
  return zone;
}

/** What any file may need said of it. */
export function fileSettings() {
  const [encoding, sheet] = [input("", { placeholder: "utf-8" }), input("")];
  return {
    fields: [field("Encoding", encoding), field("Sheet", sheet)],
    read: () => ({ encoding: textOf(encoding), sheet: textOf(sheet) }),
  };
}

export const datesPicker = () =>
  select([
    ["", "Not given"],
    ["day_first", "Day first: 31/01/2027"],
    ["month_first", "Month first: 01/31/2027"],
  ]);
export const decimalPicker = () =>
  select([
    ["", "Not given"],
    ["point", "Point: 1,234.0"],
    ["comma", "Comma: 1.234,0"],
  ]);

/** The head of a preview, or of its result. @param {boolean} isPreview @param {Children[]} lines @param {Children} [action] */
export function fileVerdict(isPreview, lines, action) {
  const title = h("strong", {}, isPreview ? "Preview: nothing has changed yet" : "The file was applied");
  return notice(
    isPreview ? "info" : "good",
    h(
      "div",
      { class: "stack tight" },
      title,
      lines.map((line) => line && h("p", {}, line)),
      action,
    ),
  );
}

/** @param {{ used_columns?: Api.UsedColumn[], ignored_columns: string[] }} report */
export const columnsRead = ({ used_columns, ignored_columns }) => [
  used_columns && `Columns used: ${used_columns.map((column) => column.title).join(", ")}.`,
  ignored_columns.length > 0 && ` Ignored: ${ignored_columns.join(", ")}.`,
];

/** @type {Record<string, import("./parts.js").Tone>} */
const NOTE_TONES = { Error: "bad", Warning: "warning" };

/** @param {Record<string, Api.RowNote[]>} notesByKind @param {Api.RowSku[]} [skus] */
export function rowNotes(notesByKind, skus) {
  const notes = Object.entries(notesByKind).flatMap(([kind, notes]) => notes.map((note) => ({ ...note, kind })));
  const skuOfRow = new Map(skus?.map(({ row, sku }) => [row, sku]));
  /** @type {import("./table.js").Column<typeof notes[0]>[]} */
  const columns = [
    ["Row", (note) => note.row, "narrow"],
    ["Kind", (note) => badge(note.kind, NOTE_TONES[note.kind] ?? "quiet"), "narrow"],
    ["Reason", (note) => inPlainWords(note.reason), "wide"],
  ];
  if (skuOfRow.size) columns.splice(2, 0, ["SKU", (note) => skuOfRow.get(note.row), "name"]);
  return notes.length > 0 && card("Rows to look at", longTable(columns, notes));
}
