import { Webhook } from "standardwebhooks";
import type { StockrouteEvent } from "./events";

export { WebhookVerificationError } from "standardwebhooks";

/**
 * The event of a delivery. `body` must be its very bytes, and not JSON that was parsed and written again.
 *
 * @throws WebhookVerificationError if the signature is wrong, or more than five minutes from now.
 */
export function verifyWebhook(
  secret: string,
  body: string | Uint8Array,
  headers: Headers | Record<string, string | string[] | undefined>,
): StockrouteEvent {
  const entries = headers instanceof Headers ? [...headers] : Object.entries(headers);
  const texts = entries.filter((entry): entry is [string, string] => typeof entry[1] === "string");
  return new Webhook(secret).verify(Buffer.from(body).toString(), Object.fromEntries(texts)) as StockrouteEvent;
}
