import { h } from "./core/dom.js";
import { session, signIn } from "./core/session.js";
import { field, input, submitButton } from "./ui/fields.js";
import { form } from "./ui/form.js";
import { code, notice } from "./ui/parts.js";

export const brand = () => h("div", { class: "brand" }, h("img", { src: "console/icon.svg", alt: "" }), "Stockroute");

export function signInPage() {
  const printable = { pattern: "\\s*[!-~]+\\s*", title: "A key is ASCII, with no spaces" };
  const key = input("", { type: "password", required: true, autofocus: true, ...printable });
  const hint = ["Ask your admin for one. The first is in the data folder, or in ", code("STOCKROUTE_ADMIN_KEY"), "."];
  return h(
    "main",
    { class: "sign-in stack" },
    brand(),
    h("h1", {}, "Sign in"),
    session.wasRefused && notice("warning", "The key that this tab had is no longer valid."),
    form(() => signIn(key.value.trim()), field("API key", key, hint), submitButton("Sign in")),
    h("small", {}, "The key is kept in this tab until you close it."),
  );
}
