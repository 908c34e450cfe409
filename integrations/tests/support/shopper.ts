import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { ERROR, Session, TRANSITION_ERROR } from "./graphql";

export const NEW_YORK = { streetLine1: "1 Main Street", postalCode: "10001", province: "NY", countryCode: "US" };
export const SAN_FRANCISCO = { ...NEW_YORK, postalCode: "94103", province: "California" };
export const TORONTO = { ...NEW_YORK, postalCode: "M5V 2T6", province: "", countryCode: "CA" };

export interface Variant {
  id: string;
  sku: string;
}

/** Variants with their quantities. */
export type Cart = [Variant, number][];

export interface PlacedOrder {
  id: string;
  code: string;
  state: string;
}

const ORDER = `... on Order { id code state } ${ERROR}`;

/** A guest with a cart, through the Shop API. */
export class Shopper extends Session {
  add(variant: Variant, quantity: number, engraving?: string): Promise<PlacedOrder> {
    const more = engraving ? `, customFields: { engraving: "${engraving}" }` : "";
    return this.ask(
      `mutation ($id: ID!, $quantity: Int!) { addItemToOrder(productVariantId: $id, quantity: $quantity${more}) { ${ORDER} } }`,
      { id: variant.id, quantity },
    );
  }

  async adjust(variant: Variant, quantity: number): Promise<PlacedOrder> {
    const { lines } = await this.ask<{ lines: { id: string; productVariant: Variant }[] }>(
      "{ activeOrder { lines { id productVariant { id } } } }",
    );
    const id = lines.find(({ productVariant }) => productVariant.id === variant.id)?.id;
    return this.ask(
      `mutation ($id: ID!, $quantity: Int!) { adjustOrderLine(orderLineId: $id, quantity: $quantity) { ${ORDER} } }`,
      { id, quantity },
    );
  }

  async signIn(email: string, password: string): Promise<this> {
    await this.client.asUserWithCredentials(email, password);
    return this;
  }

  sendTo(address: object): Promise<PlacedOrder> {
    return this.mutate("setOrderShippingAddress", "CreateAddressInput", address, ORDER);
  }

  shippingMethods(): Promise<{ id: string; code: string; price: number; metadata: unknown }[]> {
    return this.ask("{ eligibleShippingMethods { id code price metadata } }");
  }

  async chooseShipping(wanted: string): Promise<PlacedOrder> {
    const { id } =
      (await this.shippingMethods()).find(({ code }) => code === wanted) ?? assert.fail(`${wanted} is not offered`);
    return this.ask(`mutation ($id: ID!) { setOrderShippingMethod(shippingMethodId: [$id]) { ${ORDER} } }`, { id });
  }

  /** Everything before payment is arranged. */
  async fill(cart: Cart, address: object = NEW_YORK, method = "standard"): Promise<PlacedOrder> {
    for (const [variant, quantity] of cart) await this.add(variant, quantity);
    const customer = { emailAddress: `${randomUUID()}@shop.example`, firstName: "A", lastName: "Shopper" };
    await this.mutate("setCustomerForOrder", "CreateCustomerInput", customer, ORDER);
    await this.sendTo(address);
    return this.chooseShipping(method);
  }

  goTo(state: "ArrangingPayment" | "AddingItems" | "Cancelled"): Promise<PlacedOrder> {
    return this.ask(
      `mutation ($state: String!) { transitionOrderToState(state: $state) { ${ORDER} ${TRANSITION_ERROR} } }`,
      { state },
    );
  }

  async checkOut(...cart: Parameters<Shopper["fill"]>): Promise<PlacedOrder> {
    await this.fill(...cart);
    return this.goTo("ArrangingPayment");
  }

  pay(metadata = {}, method = "card"): Promise<PlacedOrder> {
    return this.mutate("addPaymentToOrder", "PaymentInput", { method, metadata }, ORDER);
  }

  async buy(...cart: Parameters<Shopper["fill"]>): Promise<PlacedOrder> {
    await this.checkOut(...cart);
    return this.pay();
  }

  async stockLevel({ sku }: Variant): Promise<string | undefined> {
    const product = await this.ask<{ variants: { stockLevel: string }[] }>(
      "query ($slug: String) { product(slug: $slug) { variants { stockLevel } } }",
      { slug: slugOf(sku) },
    );
    return product.variants[0]?.stockLevel;
  }
}

export function slugOf(sku: string): string {
  return `p${Buffer.from(sku).toString("hex")}`;
}
