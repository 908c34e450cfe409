// Who is signed in. The key lives in this tab's session storage, and in no URL or cookie.

import { KEY_ITEM, expectProblem, get } from "./api.js";

const [BORROWING_MS, LENDING_MS] = [1000, 30_000];

/** What the console offers to each role, besides the admin. It is the API that enforces it. */
const ABILITIES = /** @satisfies {Record<string, Api.Role[]>} */ ({
  administer: [],
  sell: ["checkout"],
  readStock: ["seller", "warehouse", "logistics"],
  changeStock: ["seller", "warehouse"],
  readEvents: ["seller", "warehouse"],
  readNetwork: ["seller", "logistics"],
  editCatalogue: ["seller"],
  readAvailability: ["checkout", "seller", "logistics", "storefront"],
  readCoverage: ["checkout", "seller", "logistics"],
  findSkus: ["checkout", "seller", "warehouse", "logistics"],
  fulfil: ["checkout", "seller", "warehouse"],
  readShortages: ["seller", "logistics"],
  ownWebhooks: ["seller"],
  readQuotas: ["seller"],
});

/** @typedef {keyof typeof ABILITIES} Ability */

/** @type {{ key?: Api.Key, wasRefused?: boolean }} */
export const session = {};

/** @param {Ability} ability */
export const may = (ability) => ["admin", ...ABILITIES[ability]].includes(session.key?.role ?? "");

/** Takes the key from a link such as `/#key=...` out of the address bar, and says whether there was one. */
export function takeKeyFromLink() {
  const key = location.hash.match(/^#key=(.+)/)?.[1];
  if (!key) return false;
  history.replaceState(null, "", location.pathname);
  sessionStorage.setItem(KEY_ITEM, key);
  return true;
}

/** A tab that a link has just opened starts with empty storage, so it asks the tab that the link was in. */
export function borrowKey() {
  if (sessionStorage.getItem(KEY_ITEM) || !location.hash.startsWith("#/")) return;
  const channel = new BroadcastChannel(KEY_ITEM);
  return new Promise((done) => {
    channel.onmessage = ({ data }) => data.key && done(sessionStorage.setItem(KEY_ITEM, data.key));
    channel.postMessage({ opened: location.href });
    setTimeout(done, BORROWING_MS);
  }).finally(() => channel.close());
}

/** Lends the key once, and only to a tab that opens the link that was last used here. */
export function lendKey() {
  const channel = new BroadcastChannel(KEY_ITEM);
  let used = { href: "", at: 0 };
  for (const type of ["click", "auxclick", "contextmenu"]) {
    addEventListener(type, ({ target }) => {
      const link = target instanceof Element && target.closest("a");
      if (link) used = { href: link.href, at: Date.now() };
    });
  }
  channel.onmessage = ({ data }) => {
    if (data.opened !== used.href || Date.now() - used.at > LENDING_MS) return;
    used = { href: "", at: 0 };
    channel.postMessage({ key: sessionStorage.getItem(KEY_ITEM) });
  };
}

/** Whether this tab has a key that the API knows. */
export async function resume() {
  if (!sessionStorage.getItem(KEY_ITEM)) return false;
  try {
    session.key = await get("/v1/whoami");
    // The key may be revoked while the page is open.
    addEventListener("unauthenticated", () => location.reload(), { once: true });
    return true;
  } catch (error) {
    expectProblem(error, "unauthenticated");
    sessionStorage.removeItem(KEY_ITEM);
    session.wasRefused = true;
    return false;
  }
}

/** @param {string} key */
export async function signIn(key) {
  sessionStorage.setItem(KEY_ITEM, key);
  if (!(await resume())) throw new Error("That key is not valid. It may have been revoked.");
  location.reload();
}

export function signOut() {
  sessionStorage.clear();
  location.replace(location.pathname);
}
