import { getAll, path } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { NONE, number, time, words } from "../../core/format.js";
import { session } from "../../core/session.js";
import { ask, askingButton } from "../../ui/dialog.js";
import { doubtBox } from "../../ui/doubts.js";
import { checkbox, field, input, namedOptions, numberInput, numberOf, select, textOf } from "../../ui/fields.js";
import { badge, button, empty, heading, twoLines } from "../../ui/parts.js";
import { revealSecret } from "../../ui/secret.js";
import { listedInput, unknownSeller } from "../../ui/suggestions.js";
import { listing, pageOf } from "../../ui/table.js";
import { loadWarehouses, warehouseRows } from "../../ui/warehouses.js";

const REST_MS = 9000;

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
  ["Name", (key) => [key.name, key.id === session.key?.id && [" ", badge("Yours", "info")]], "name wide"],
  [
    "Role",
    (key) =>
      twoLines(
        badge(words(key.role), key.role === "admin" ? "warning" : "quiet"),
        key.seller ?? key.channel ?? key.warehouses.join(", "),
      ),
  ],
  ["Requests a second", (key) => (key.rate_limit ? number(key.rate_limit) : NONE), "figure"],
  ["Created", (key) => time(key.created_at)],
  ["Actions", revoke, "buttons"],
];

/** @param {URLSearchParams} params */
export async function keysPage(params) {
  const [warehouses, sellers] = await Promise.all([loadWarehouses(), getAll("/v1/sellers")]);
  /** @type {import("../../ui/table.js").FetchPage<Api.Key>} */
  async function fetchPage(page) {
    /** @type {Api.Key[]} */
    const keys = await getAll("/v1/keys");
    return pageOf(
      keys.sort((a, b) => a.name.localeCompare(b.name) || a.created_at.localeCompare(b.created_at)),
      page,
    );
  }
  const whenEmpty = () => empty("No keys yet", "The first admin key is a setting of the program, so it is not listed.");
  const add = button(
    "New key",
    () =>
      create(
        warehouses,
        sellers.map(({ id }) => id),
      ),
    "primary",
  );
  return [
    heading("Keys", "Give each seller and each system its own, with the least role that it needs.", add),
    listing(params, { columns: COLUMNS, fetchPage, whenEmpty, restMs: REST_MS }),
  ];
}

/** @param {import("../../ui/warehouses.js").Warehouses} warehouses @param {string[]} sellers */
function create(warehouses, sellers) {
  const [name, limit] = [input("", { required: true }), numberInput(null, { min: 1 })];
  const [seller, channel] = [
    listedInput("sellers", sellers, "", { required: true }),
    input("", { placeholder: "Any" }),
  ];
  const [own, takesReturns] = [
    warehouseRows(warehouses, [""]),
    checkbox("It may take returns of orders that others sent"),
  ];
  const [meaning, scope, doubts] = [h("span"), h("div", { class: "slot stack" }), doubtBox("It is a new seller")];
  const role = select(namedOptions(Object.keys(ROLES)), "seller", { onchange });
  /** @type {Record<string, import("../../core/dom.js").Children>} */
  const scopes = {
    seller: field("Seller's id", seller),
    warehouse: [own, takesReturns],
    checkout: field("Channel", channel),
  };
  function onchange() {
    fill(meaning, ROLES[/** @type {Api.Role} */ (role.value)]);
    fill(scope, scopes[role.value]);
  }
  onchange();

  /** @type {import("../../ui/form.js").Act} */
  async function act(change) {
    const terms = {
      seller: { seller: textOf(seller) },
      warehouse: { warehouses: own.read(), takes_returns: takesReturns.box.checked },
      checkout: { channel: textOf(channel) },
    }[role.value];
    doubts.raise([await unknownSeller(terms?.seller)]);
    /** @type {Api.Key} */
    const key = await change("POST", "/v1/keys", {
      body: { name: name.value, role: role.value, rate_limit: numberOf(limit), ...terms },
    });
    revealSecret({ title: `The key for ${key.name}`, label: "Key", secret: key.key });
    return "Key created";
  }
  const limitField = field("Requests a second", limit, "By default, 500 for a seller and no limit for others.");
  ask(
    { title: "New key", verb: "Create key", act },
    field("Name", name),
    field("Role", role, meaning),
    scope,
    limitField,
    doubts,
  );
}

/** @param {Api.Key} key */
function revoke({ id, name }) {
  const loss =
    id === session.key?.id ? "You are signed in with it, and will be signed out." : "Whatever uses it stops working.";
  const wording = {
    verb: "Revoke",
    title: `Revoke ${name}?`,
    effect: `${loss} This cannot be undone.`,
    isDanger: true,
    kind: "small danger",
  };
  return askingButton(wording, (change) => change("DELETE", path`/v1/keys/${id}`).then(() => `Revoked ${name}`));
}
