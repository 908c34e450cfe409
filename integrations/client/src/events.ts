import type { Schemas } from "./routes";

type Kind<Prefix extends string, Data> = Omit<Schemas["Event"], "type" | "data"> & {
  type: Extract<Schemas["Event"]["type"], `${Prefix}.${string}`>;
  data: Data;
};

/** An event whose `type`, once it is checked, tells what its `data` is. */
export type StockrouteEvent =
  | Kind<"stock", Schemas["StockEvent"]>
  | Kind<"reservation", Schemas["Reservation"]>
  | Kind<"inbound" | "transfer" | "allocation" | "unsellable", Schemas["SupplyEvent"]>;

export type EventPage = Omit<Schemas["EventPage"], "items"> & { items: StockrouteEvent[] };
