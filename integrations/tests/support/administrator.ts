import assert from "node:assert/strict";
import { ERROR, Session, TRANSITION_ERROR } from "./graphql";
import { type Cart, type PlacedOrder, slugOf, type Variant } from "./shopper";

export interface AdminOrder extends PlacedOrder {
  shipping: number;
  lines: { id: string; quantity: number; productVariant: Variant }[];
  fulfillments: {
    id: string;
    state: string;
    trackingCode: string;
    lines: { orderLineId: string; quantity: number }[];
  }[];
  payments: { id: string; amount: number; refunds: { id: string; state: string }[] }[];
  history: { items: { data: { note: string } }[] };
  customFields?: { stockrouteReservation: string | null; stockrouteAttention: string | null };
}

interface Level {
  stockOnHand: number;
  stockAllocated: number;
  stockLocation: { id: string; name: string };
}

const ORDER = `... on Order { id } ${ERROR}`;
const FULFILLMENT = `... on Fulfillment { id } ${ERROR}`;

function operation(code: string, values: Record<string, string | number | boolean> = {}) {
  return { code, arguments: Object.entries(values).map(([name, value]) => ({ name, value: String(value) })) };
}

function named(name: string, more = {}) {
  return { translations: [{ languageCode: "en", name, ...more }] };
}

function largest(payments: AdminOrder["payments"]): string | undefined {
  return payments.toSorted((one, other) => other.amount - one.amount)[0]?.id;
}

/** The shop's staff, through the Admin API. */
export class Administrator extends Session {
  /** A shop without the plugin has none of its fields. */
  hasPlugin = true;

  async signIn(): Promise<this> {
    await this.client.asSuperAdmin();
    return this;
  }

  /** What any shop needs before it can sell: countries, taxes and a way to pay. */
  async openShop(): Promise<void> {
    const memberIds = [];
    for (const code of ["US", "CA"]) {
      memberIds.push(
        (await this.mutate("createCountry", "CreateCountryInput", { code, enabled: true, ...named(code) })).id,
      );
    }
    const { id: zoneId } = await this.mutate("createZone", "CreateZoneInput", { name: "America", memberIds });
    const { id } = await this.ask("{ activeChannel { id } }");
    await this.mutate(
      "updateChannel",
      "UpdateChannelInput",
      { id, defaultTaxZoneId: zoneId, defaultShippingZoneId: zoneId },
      ERROR,
    );
    await this.mutate("createTaxCategory", "CreateTaxCategoryInput", { name: "Goods", isDefault: true });
    for (const [code, automaticSettle] of [
      ["card", true],
      ["authorise", false],
    ] as const) {
      const handler = operation("dummy-payment-handler", { automaticSettle });
      await this.mutate("createPaymentMethod", "CreatePaymentMethodInput", {
        code,
        enabled: true,
        handler,
        ...named(code),
      });
    }
  }

  /** A method whose eligibility and price are Stockroute's. */
  addQuotedShipping(code: string, stockrouteService = ""): Promise<unknown> {
    const calculator = operation("stockroute", { taxRate: 0, includesTax: false });
    const input = {
      code,
      checker: operation("stockroute"),
      calculator,
      fulfillmentHandler: "stockroute",
      customFields: { stockrouteService },
    };
    return this.mutate("createShippingMethod", "CreateShippingMethodInput", { ...input, ...named(code) });
  }

  /** A method that knows nothing of Stockroute. */
  addFlatShipping(code: string): Promise<unknown> {
    const checker = operation("default-shipping-eligibility-checker", { orderMinimum: 0 });
    const calculator = operation("default-shipping-calculator", { rate: 9900, taxRate: 0, includesTax: "auto" });
    const input = { code, checker, calculator, fulfillmentHandler: "manual-fulfillment" };
    return this.mutate("createShippingMethod", "CreateShippingMethodInput", { ...input, ...named(code) });
  }

  async addVariant(
    sku: string,
    { name = sku, ...more }: { name?: string; [field: string]: unknown } = {},
  ): Promise<Variant> {
    const product = await this.mutate(
      "createProduct",
      "CreateProductInput",
      named(name, { slug: slugOf(sku), description: "" }),
    );
    const input = [{ productId: product.id, sku, price: 1000, ...named(name), ...more }];
    const [variant] = await this.mutate<Variant[]>(
      "createProductVariants",
      "[CreateProductVariantInput!]",
      input,
      "id sku",
    );
    return variant ?? assert.fail();
  }

  updateVariant({ id }: Variant, changes: object): Promise<unknown> {
    return this.mutate("updateProductVariants", "[UpdateProductVariantInput!]", [{ id, ...changes }]);
  }

  async locationId(wanted: string): Promise<string> {
    const { items } = await this.ask<{ items: Level["stockLocation"][] }>("{ stockLocations { items { id name } } }");
    return items.find(({ name }) => name === wanted)?.id ?? assert.fail(`there is no location ${wanted}`);
  }

  /** Saves one form, with these figures by the locations' names. */
  async setStock(variant: Variant, figures: Record<string, number>): Promise<unknown> {
    const stockLevels = [];
    for (const [name, stockOnHand] of Object.entries(figures))
      stockLevels.push({ stockLocationId: await this.locationId(name), stockOnHand });
    return this.updateVariant(variant, { stockLevels });
  }

  /** The units on hand and allocated, by the names of the locations that have any. */
  async levels({ id }: Variant): Promise<Record<string, [number, number]>> {
    const query =
      "query ($id: ID!) { productVariant(id: $id) { stockLevels { stockOnHand stockAllocated stockLocation { name } } } }";
    const { stockLevels } = await this.ask<{ stockLevels: Level[] }>(query, { id });
    const used = stockLevels.filter((level) => level.stockOnHand || level.stockAllocated);
    return Object.fromEntries(
      used.map((level) => [level.stockLocation.name, [level.stockOnHand, level.stockAllocated]]),
    );
  }

  /** Such as `SALE -2`, sorted. */
  async movements({ id }: Variant): Promise<string[]> {
    const query =
      "query ($id: ID!) { productVariant(id: $id) { stockMovements { items { ... on StockMovement { type quantity } } } } }";
    const { stockMovements } = await this.ask<{ stockMovements: { items: { type: string; quantity: number }[] } }>(
      query,
      { id },
    );
    return stockMovements.items.map(({ type, quantity }) => `${type} ${quantity}`).sort();
  }

  order({ id }: PlacedOrder): Promise<AdminOrder> {
    return this.ask(
      `query ($id: ID!) { order(id: $id) {
        id code state shipping payments { id amount refunds { id state } }
        lines { id quantity productVariant { id sku } }
        fulfillments { id state trackingCode lines { orderLineId quantity } }
        history(options: { filter: { type: { eq: "ORDER_NOTE" } }, sort: { createdAt: ASC } }) { items { data } }
        ${this.hasPlugin ? "customFields { stockrouteReservation stockrouteAttention }" : ""}
      } }`,
      { id },
    );
  }

  async attention(order: PlacedOrder): Promise<string> {
    return (await this.order(order)).customFields?.stockrouteAttention ?? "";
  }

  async notes(order: PlacedOrder): Promise<string[]> {
    return (await this.order(order)).history.items.map(({ data }) => data.note);
  }

  transition({ id }: PlacedOrder, state: string): Promise<unknown> {
    return this.ask(
      `mutation ($id: ID!, $state: String!) { transitionOrderToState(id: $id, state: $state) { ${ORDER} ${TRANSITION_ERROR} } }`,
      { id, state },
    );
  }

  /** Makes a pending fulfillment. With a `warehouse`, it uses the plugin's handler. */
  async fulfil(
    order: PlacedOrder,
    units: Cart,
    details: { trackingCode?: string; warehouse?: string } = {},
  ): Promise<{ id: string }> {
    const handler = details.warehouse
      ? operation("stockroute", { method: "", trackingCode: "", ...details })
      : operation("manual-fulfillment", { method: "Post", trackingCode: "", ...details });
    return this.mutate(
      "addFulfillmentToOrder",
      "FulfillOrderInput",
      { lines: await this.lines(order, units), handler },
      FULFILLMENT,
    );
  }

  advance({ id }: { id: string }, state: "Shipped" | "Delivered" | "Cancelled"): Promise<{ id: string }> {
    const refusal = "... on FulfillmentStateTransitionError { transitionError }";
    return this.ask(
      `mutation ($id: ID!, $state: String!) { transitionFulfillmentToState(id: $id, state: $state) { ${FULFILLMENT} ${refusal} } }`,
      { id, state },
    );
  }

  async ship(...fulfillment: Parameters<Administrator["fulfil"]>): Promise<{ id: string }> {
    return this.advance(await this.fulfil(...fulfillment), "Shipped");
  }

  /** With no units, all of the order. */
  async cancel(order: PlacedOrder, units?: Cart): Promise<unknown> {
    return this.mutate(
      "cancelOrder",
      "CancelOrderInput",
      { orderId: order.id, lines: units && (await this.lines(order, units)) },
      ORDER,
    );
  }

  async refund(order: PlacedOrder, amount: number): Promise<void> {
    const input = {
      paymentId: largest((await this.order(order)).payments),
      amount,
      lines: [],
      shipping: 0,
      adjustment: 0,
    };
    await this.mutate("refundOrder", "RefundOrderInput", input, ERROR);
    await this.settleRefunds(order);
  }

  /** Modifies the order as the dashboard does: a preview, the change with its refund or its payment, and back. */
  async modify(
    order: PlacedOrder,
    { quantities = [], ...changes }: { quantities?: Cart; [field: string]: unknown },
  ): Promise<void> {
    const { state, payments } = await this.order(order);
    const total = await this.ask<{ totalWithTax: number }>("query ($id: ID!) { order(id: $id) { totalWithTax } }", {
      id: order.id,
    });
    await this.transition(order, "Modifying");
    const input = { orderId: order.id, adjustOrderLines: await this.lines(order, quantities), ...changes };
    const fields = `... on Order { totalWithTax } ${ERROR}`;
    try {
      const preview = await this.mutate<typeof total>(
        "modifyOrder",
        "ModifyOrderInput",
        { ...input, dryRun: true },
        fields,
      );
      const more = preview.totalWithTax - total.totalWithTax;
      const refunds = more < 0 ? [{ paymentId: largest(payments), amount: -more }] : undefined;
      await this.mutate("modifyOrder", "ModifyOrderInput", { ...input, refunds, dryRun: false }, fields);
      await this.settleRefunds(order);
      if (more > 0) {
        await this.transition(order, "ArrangingAdditionalPayment");
        await this.mutate(
          "addManualPaymentToOrder",
          "ManualPaymentInput",
          { orderId: order.id, method: "card", metadata: {} },
          ORDER,
        );
      }
    } finally {
      await this.transition(order, state);
    }
  }

  private async settleRefunds(order: PlacedOrder): Promise<void> {
    for (const { id, state } of (await this.order(order)).payments.flatMap(({ refunds }) => refunds)) {
      if (state === "Pending") await this.mutate("settleRefund", "SettleRefundInput", { id, transactionId: id }, ERROR);
    }
  }

  private async lines(
    order: PlacedOrder,
    units: Cart,
  ): Promise<{ orderLineId: string | undefined; quantity: number }[]> {
    const { lines } = await this.order(order);
    // A variant that stands on several lines is named by a line's id, and no SKU.
    return units.map(([{ id, sku }, quantity]) => ({
      orderLineId: lines.find((line) => (sku ? line.productVariant.id : line.id) === id)?.id,
      quantity,
    }));
  }
}
