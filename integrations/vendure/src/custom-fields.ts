// The fields that the plugin adds to Vendure's entities.

import { type CustomFields, LanguageCode } from "@vendure/core";

declare module "@vendure/core/dist/entity/custom-entity-fields" {
  interface CustomOrderFields {
    stockrouteReservation?: string | null;
    stockrouteAttention?: string | null;
  }
  interface CustomShippingMethodFields {
    stockrouteService?: string | null;
  }
  interface CustomStockLocationFields {
    stockrouteWarehouse?: string | null;
  }
  interface CustomFulfillmentFields {
    stockrouteWarehouse?: string | null;
  }
}

export function english(value: string): { languageCode: LanguageCode.en; value: string }[] {
  return [{ languageCode: LanguageCode.en, value }];
}

export function addCustomFields(fields: Required<CustomFields>): void {
  const shown = { public: false, readonly: true };
  const warehouse = {
    ...shown,
    name: "stockrouteWarehouse",
    type: "string",
    label: english("Stockroute warehouse"),
  } as const;
  fields.Order.push(
    { ...shown, name: "stockrouteReservation", type: "string", label: english("Stockroute reservation") },
    { ...shown, name: "stockrouteAttention", type: "text", label: english("Stockroute needs attention") },
  );
  fields.ShippingMethod.push({
    name: "stockrouteService",
    type: "string",
    public: false,
    label: english("Stockroute service"),
    description: english("The service of the warehouses' rates that this method stands for. If empty, standard."),
  });
  fields.StockLocation.push({ ...warehouse, unique: true });
  fields.Fulfillment.push(warehouse);
}
