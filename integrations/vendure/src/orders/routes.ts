import type { Schemas } from "@stockroute/client";
import type { Order, ShippingMethod } from "@vendure/core";

/** Where an order goes, and by which service. */
export interface Route {
  destination: Schemas["Address"];
  service: string;
}

/** There is none until the order has a country. */
export function routeOf(order: Order, method: ShippingMethod | null): Route | undefined {
  const { countryCode, postalCode, province } = order.shippingAddress;
  if (!countryCode) return undefined;
  return {
    destination: { country: countryCode, postal_code: filled(postalCode), subdivision: filled(province) },
    // A method that the admin tries out before saving it has no custom fields.
    service: filled((method as Partial<ShippingMethod> | null)?.customFields?.stockrouteService) ?? "standard",
  };
}

export function isSameRoute(one: Route | null | undefined, other: Route | null | undefined): boolean {
  return JSON.stringify(one ?? null) === JSON.stringify(other ?? null);
}

export function isSameDestination(one: Route | undefined, other: Route): boolean {
  return JSON.stringify(one?.destination) === JSON.stringify(other.destination);
}

/** Forms send an empty text for a field that was left alone. */
export function filled(text: string | null | undefined): string | undefined {
  return text?.trim() || undefined;
}
