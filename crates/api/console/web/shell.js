// The frame around every page: the menu, and who is signed in.

import { fill, h } from "./core/dom.js";
import { followEvents, pollForChanges } from "./core/events.js";
import { CURRENCY_ITEM, words } from "./core/format.js";
import { refresh, refreshQuietly } from "./core/refresh.js";
import { currentRoute, href, noteVisit } from "./core/route.js";
import { lendKey, may, session, signOut } from "./core/session.js";
import { HOMES, PAGES } from "./pages.js";
import { brand } from "./sign-in.js";
import { field, optionsOf, select } from "./ui/fields.js";
import { hasUnsavedEdits } from "./ui/form.js";
import { waitingSign } from "./ui/hand.js";
import { icon } from "./ui/icons.js";
import { hasOpenOutcome, messages } from "./ui/messages.js";
import { button, empty, iconButton, twoLines } from "./ui/parts.js";
import { region } from "./ui/region.js";

export function shell() {
  const main = h("main", { tabindex: -1 });
  const nav = h("nav", { "aria-label": "Pages", onclick: () => (toggle.ariaExpanded = "false") });
  /** @type {HTMLButtonElement} */
  const toggle = iconButton("menu", "Menu", () => (toggle.ariaExpanded = String(toggle.ariaExpanded !== "true")));

  function show() {
    if (!currentRoute().page) history.replaceState(null, "", href(HOMES[session.key?.role ?? "storefront"]));
    const { page: name, params } = currentRoute();
    const page = PAGES.get(name);
    document.title = `${page?.title ?? "Not found"} · Stockroute`;
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    toggle.ariaExpanded = "false";
    fill(nav, menu(page?.under ?? name));
    if (!page) fill(main, empty("There is no such page", "Choose one from the menu."));
    else if (!isOpen(page)) fill(main, empty("Your key may not open this page", "Ask your admin for another role."));
    else
      fill(
        main,
        region(() => page.draw(params)),
      );
  }

  addEventListener("hashchange", ({ oldURL }) => {
    if (hasUnsavedEdits() && !confirm("Leave this page, and lose the edits that are not saved?"))
      return history.pushState(null, "", oldURL);
    noteVisit(new URL(oldURL).hash);
    show();
    main.focus();
    scrollTo(0, 0);
  });
  addEventListener("redraw", show);
  addEventListener("beforeunload", (event) => (hasUnsavedEdits() || hasOpenOutcome()) && event.preventDefault());
  document.addEventListener("visibilitychange", () => document.hidden || refreshQuietly());
  // A map has to be painted again in the new colours.
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refresh);
  if (may("readEvents")) followEvents();
  pollForChanges();
  lendKey();
  show();
  const top = h("div", { class: "top" }, brand(), iconButton("refresh", "Refresh", refresh), toggle);
  const skip = button("Skip to the page", () => main.focus(), "skip");
  return h("div", { class: "shell" }, skip, h("aside", {}, top, nav, account()), main, waitingSign, messages);
}

/** @param {import("./pages.js").PageEntry} page */
const isOpen = (page) => (!page.needs || may(page.needs)) && (page.isFor?.() ?? true);

/** @param {string} current */
function menu(current) {
  let lastGroup = "";
  return [...PAGES].flatMap(([name, page]) => {
    if (!page.menu || !isOpen(page)) return [];
    const [group, symbol] = page.menu;
    const title = group !== lastGroup && h("small", {}, group);
    lastGroup = group;
    return [title, h("a", { href: href(name), "aria-current": name === current && "page" }, icon(symbol), page.title)];
  });
}

function account() {
  const { name = "", role = "", seller } = session.key ?? {};
  const currencies = optionsOf(Intl.supportedValuesOf("currency"));
  const onchange = () => {
    localStorage.setItem(CURRENCY_ITEM, currency.value);
    location.reload();
  };
  const currency = select([["", "0.00"], ...currencies], localStorage.getItem(CURRENCY_ITEM), { onchange });
  const who = twoLines(name, seller ? `${words(role)} · ${seller}` : words(role));
  return h(
    "footer",
    {},
    field("Show money as", currency),
    h("div", { class: "account" }, h("div", {}, who), button("Sign out", signOut, "small")),
  );
}
