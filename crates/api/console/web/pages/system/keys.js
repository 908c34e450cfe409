import { get, path, send } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { NONE, commaList, number, time, words } from "../../core/format.js";
import { session } from "../../core/session.js";
import { ask, openDialog } from "../../ui/dialog.js";
import { field, idInput, input, numberInput, numberOf, select } from "../../ui/form.js";
import { badge, button, card, empty, heading, notice, twoLines } from "../../ui/parts.js";
import { pagedTable } from "../../ui/table.js";

/** @type {Record<Api.Role, string>} */
const ROLES = {
  seller: "Its own warehouses, products, stock and shipments",
  warehouse: "The stock and shipments of the warehouses that you name",
  logistics: "Reads availability, the network, stock and shipments",
  checkout: "Plans, reservations and availability",
  storefront: "Reads availability totals, and nothing else",
  admin: "Everything",
};

/** @type {import("../../ui/table.js").Column<Api.Key>[]} */
const COLUMNS = [
  ["Name", (key) => key.name, "name"],
  [
    "Role",
    (key) =>
      twoLines(
        badge(words(key.role), key.role === "admin" ? "warning" : "quiet"),
        key.seller ?? key.warehouses.join(", "),
      ),
  ],
  ["Requests a second", (key) => (key.rate_limit ? number(key.rate_limit) : NONE), "figure extra"],
  ["Created", (key) => time(key.created_at), "extra"],
  ["Actions", (key) => button("Revoke", () => revoke(key), "small danger"), "buttons"],
];

export async function keysPage() {
  const none = () => empty("No keys yet", "The first admin key is a setting of the program, so it is not listed.");
  return [
    heading(
      "Keys",
      "Give each seller and each system its own, with the least role that it needs.",
      button("New key", create, "primary"),
    ),
    card(
      null,
      pagedTable(COLUMNS, (page) => get("/v1/keys", page), none),
    ),
  ];
}

function create() {
  const [name, limit] = [input("", { required: true }), numberInput(null, { min: 1 })];
  const [seller, warehouses] = [idInput("", { required: true }), input("", { required: true })];
  const [meaning, scope] = [h("span"), h("div", { class: "slot" })];
  const role = select(
    Object.keys(ROLES).map((name) => [name, words(name)]),
    "seller",
    { onchange },
  );
  function onchange() {
    fill(meaning, ROLES[/** @type {Api.Role} */ (role.value)]);
    fill(
      scope,
      role.value === "seller" && field("Seller's id", seller),
      role.value === "warehouse" && field("Warehouses' ids", warehouses, "With commas between them."),
    );
  }
  onchange();

  const act = async (/** @type {string} */ once) => {
    const body = {
      name: name.value,
      role: role.value,
      seller: seller.isConnected ? seller.value : undefined,
      warehouses: warehouses.isConnected ? commaList(warehouses.value) : [],
      rate_limit: numberOf(limit),
    };
    reveal(await send("POST", "/v1/keys", { body, once }));
    return "Key created";
  };
  const limitField = field("Requests a second", limit, "By default, 500 for a seller and no limit for others.");
  ask(
    { title: "New key", verb: "Create key", act },
    field("Name", name),
    field("Role", role, meaning),
    scope,
    limitField,
  );
}

/** @param {Api.Key} key */
function reveal(key) {
  const secret = input(key.key, { readonly: true, class: "secret", onfocus: () => secret.select() });
  const copy = button("Copy", () => navigator.clipboard.writeText(secret.value).then(() => fill(copy, "Copied")));
  openDialog(`The key for ${key.name}`, (close) => [
    notice("warning", "Copy it now. It is not shown again."),
    field("Key", secret),
    h("div", { class: "actions" }, isSecureContext && copy, button("Done", close, "primary")),
  ]);
}

/** @param {Api.Key} key */
function revoke({ id, name }) {
  const act = async () => {
    await send("DELETE", path`/v1/keys/${id}`);
    return `Revoked ${name}`;
  };
  const effect =
    id === session.key?.id ? "You are signed in with it, and will be signed out." : "Whatever uses it stops working.";
  ask(
    { title: `Revoke ${name}?`, verb: "Revoke key", isDanger: true, act },
    h("p", {}, `${effect} This cannot be undone.`),
  );
}
