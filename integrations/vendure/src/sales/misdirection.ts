import type { Schemas, Stockroute } from "@stockroute/client";
import { isRefusal } from "../failures";
import { Tally } from "../tally";
import type { Demand } from "./demand";
import { match } from "./matching";
import type { Supply } from "./supply";

/**
 * The units that Vendure does not know to have left, and that went to another place than its address. A new address gives
 * the shipments new ids, so the history tells which address each was for, even if the edit's answer was lost.
 */
export async function sentElsewhere(
  api: Stockroute,
  demand: Demand,
  supply: Supply,
  signal: AbortSignal,
): Promise<Tally> {
  const unrecorded = match(demand.parcels, supply).onlyInStockroute;
  if (unrecorded.length === 0 || !demand.route) return new Tally();
  const { country, postal_code, subdivision } = demand.route.destination;
  const query = { country, postal_code: postal_code ?? undefined, subdivision: subdivision ?? undefined };
  const wanted = await api.get("/v1/places", { query, signal }).catch((error: unknown) => {
    if (!isRefusal(error)) throw error;
  });

  const destinations = new Map<string, Schemas["Place"]>();
  for (const { id } of supply.sales) {
    for await (const { reservation } of api.list("/v1/reservations/{id}/events", { path: { id }, signal })) {
      for (const shipment of reservation.shipments)
        if (!destinations.has(shipment.id)) destinations.set(shipment.id, reservation.destination);
    }
  }
  const isWanted = (place: Schemas["Place"] | undefined): boolean =>
    (["country", "subdivision", "postal_code"] as const).every((field) => place?.[field] === wanted?.[field]);
  return Tally.sum(
    unrecorded.filter(({ shipment }) => !isWanted(destinations.get(shipment.id))).map(({ units }) => units),
  );
}
