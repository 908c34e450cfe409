// Who is signed in. The key lives in this tab's session storage, and in no URL or cookie.

import { KEY_ITEM, expectProblem, get } from "./api.js";

/** What the console offers to each role, besides the admin. It is the API that enforces it. */
const ABILITIES = /** @satisfies {Record<string, Api.Role[]>} */ ({
  administer: [],
  sell: ["checkout"],
  readStock: ["seller", "warehouse", "logistics"],
  changeStock: ["seller", "warehouse"],
  readEvents: ["seller", "warehouse"],
  readZones: ["seller", "logistics"],
  editWarehouses: ["seller"],
  readAvailability: ["checkout", "seller", "logistics", "storefront"],
  readCoverage: ["checkout", "seller", "logistics"],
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
