import { fill, h } from "../core/dom.js";
import { tell } from "./dialog.js";
import { field, input } from "./fields.js";
import { button, notice } from "./parts.js";

/** For what the API shows only once. @param {{ title: string, label: string, secret?: string | null }} made */
export function revealSecret({ title, label, secret }) {
  if (!secret)
    return tell(
      title,
      notice("warning", "It was made, but its secret was in the answer that was lost. Remove it, and make another."),
    );
  const text = input(secret, { readonly: true, class: "secret", onfocus: () => text.select() });
  const copy = button("Copy", () => navigator.clipboard.writeText(secret).then(() => fill(copy, "Copied")));
  tell(
    title,
    notice("warning", "Copy it now. It is not shown again."),
    field(label, text),
    isSecureContext && h("div", {}, copy),
  );
}
