// The time, as the service has it. A count's time must be by its clock, and a phone's may be wrong.

import { request } from "./api.js";

/** The `Date` header has whole seconds, so it tells nothing of a smaller difference. */
const TRUSTED_SKEW_MS = 3000;

/** Answers a function that gives the present time. */
export async function serviceClock() {
  const { headers } = await request("GET", "/v1/whoami");
  const skew = Date.parse(headers.get("date") ?? "") - Date.now();
  return () => new Date(Date.now() + (Math.abs(skew) > TRUSTED_SKEW_MS ? skew : 0)).toISOString();
}
