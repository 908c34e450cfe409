import { isProblem, type ProblemError, type Schemas } from "@stockroute/client";
import type { Order } from "@vendure/core";

import { isRefusal, unlessMissing } from "../failures";
import type { Hold, LinkState } from "../orders/order-link.entity";
import { customerOf } from "../orders/order-reader";
import { isSameDestination, isSameRoute } from "../orders/routes";
import type { Settings } from "../settings";
import { Tally } from "../tally";
import { Agreement } from "./agreement";
import type { Demand } from "./demand";
import { sentElsewhere } from "./misdirection";
import { type Step, stepsFor } from "./steps";
import { type Reservation, Supply } from "./supply";

export interface Refusal {
  /** What was refused and why, for a person. */
  text: string;
  /** Whether it may succeed later with no change to the order, as when stock arrives. */
  mayPass: boolean;
}

const UNSOLD: Schemas["Status"][] = ["held", "expired", "released"];

/**
 * One go at bringing Stockroute in line with a paid order. It changes its own copy of the link's state, and writes nothing
 * to Vendure. An outage is thrown; a refusal is collected, and the other steps go on.
 */
export class SaleRun {
  readonly agreement: Agreement;
  readonly refusals: Refusal[] = [];
  private sales: Reservation[] = [];

  constructor(
    private readonly settings: Settings,
    private readonly order: Order,
    readonly demand: Demand,
    readonly state: LinkState,
    private readonly signal: AbortSignal,
  ) {
    this.agreement = new Agreement(state.agreed);
  }

  /** Answers what Stockroute then has, unless it has forgotten a sale. */
  async run(): Promise<Supply | undefined> {
    const { hold } = this.state;
    const isKnown = await this.attempt(
      "find the order's reservation, so its stock must be adjusted by hand",
      async () => {
        this.sales = await Promise.all(this.state.sales.map(({ id }) => this.read(id)));
      },
    );
    if (!isKnown) return undefined;
    if (!hold || (await this.attempt(`sell ${new Tally(hold.units).toString()}`, () => this.confirm(hold)))) {
      if (!new Supply(this.sales).current) await this.adoptSales();
      await this.takeSteps();
    }
    await this.restock();
    const supply = new Supply(this.sales);
    this.agreement.settle(this.demand, supply);
    this.state.agreed = this.agreement.stored;
    this.state.sales = this.sales.map(({ id, version }) => ({ id, version }));
    return supply;
  }

  /** Sells the hold, or else gives it up so that the order is sold anew. */
  private async confirm(hold: Hold): Promise<void> {
    const { api } = this.settings;
    const request = { path: { id: hold.id }, signal: this.signal };
    let reservation = await this.read(hold.id).catch(unlessMissing);
    if (reservation && UNSOLD.includes(reservation.status)) {
      const isAsHeld = this.demand.wanted.equals(new Tally(hold.units)) && isSameRoute(this.demand.route, hold.route);
      // One that has ended is all or nothing, and a parcel that has left must be sold even if the rest cannot.
      const isOfUse =
        reservation.status === "held" ? !this.demand.wanted.isEmpty : isAsHeld && this.demand.parcels.length === 0;
      if (isOfUse) {
        const body = { reacquire: true };
        reservation = await api.post("/v1/reservations/{id}/confirm", { ...request, body }).catch(unlessMissing);
      } else {
        await api.post("/v1/reservations/{id}/release", request).catch(unlessMissing);
        reservation = undefined;
      }
    }
    if (reservation) this.keep(reservation);
    this.state.hold = null;
  }

  /** Finds the sales that the link lacks: those that were loaded, or whose answers were lost. */
  private async adoptSales(): Promise<void> {
    const query = { reference: this.order.code };
    for await (const found of this.settings.api.list("/v1/reservations", { query, signal: this.signal })) {
      if (!UNSOLD.includes(found.status)) this.keep(found);
    }
  }

  private async takeSteps(): Promise<void> {
    const refused = new Set<string>();
    for (;;) {
      const supply = new Supply(this.sales);
      await this.noteMisdirected(supply);
      const step = [...stepsFor(this.demand, supply, this.agreement)].find(({ purpose }) => !refused.has(purpose));
      if (!step) return;
      if (await this.attempt(step.purpose, () => this.take(step))) continue;
      refused.add(step.purpose);
      if (step.isCompound) this.refusals.pop();
    }
  }

  /** Remembers what left for the old address while Vendure, which did not know of that, changed it. */
  private async noteMisdirected(supply: Supply): Promise<void> {
    const { route } = this.agreement;
    if (!route || isSameDestination(this.demand.route, route)) return;
    const units = await sentElsewhere(this.settings.api, this.demand, supply, this.signal);
    if (!units.isEmpty) this.state.misdirected = { units: [...units], route };
  }

  private async take(step: Step): Promise<void> {
    try {
      this.keep(await this.send(step));
      this.agreement.record(step.change ?? {});
    } catch (error) {
      if (step.kind === "sell" || !isProblem(error, "version_conflict")) throw error;
      this.keep(await this.read(step.of.id));
    }
  }

  private send(step: Step): Promise<Reservation> {
    const { api, terms } = this.settings;
    const { signal, order } = this;
    if (step.kind === "sell") {
      const body = { ...terms, ...step.route, lines: step.units.lines(), confirm: true, reference: order.code };
      // The key covers a sale that is still on its way, and so is not yet found by its reference.
      const idempotencyKey = `vendure-sale-${encodeURIComponent(order.code)}-${order.createdAt.getTime()}-${this.sales.length}`;
      const replaces = this.sales.at(-1)?.id;
      return api.post("/v1/reservations", {
        body: { ...body, customer: customerOf(order), replaces },
        idempotencyKey,
        signal,
      });
    }
    // With the version, a step that was worked out from an older reading does nothing.
    const at = <Body>(body: Body): { body: Body; signal: AbortSignal } => ({
      body: { ...body, expected_version: step.of.version },
      signal,
    });
    const path = { id: step.of.id };
    switch (step.kind) {
      case "edit":
        return api.post("/v1/reservations/{id}/edit", { path, ...at(step.body) });
      case "cancel":
        return api.post("/v1/reservations/{id}/cancel", { path, ...at(step.body) });
      case "returns":
        return api.post("/v1/reservations/{id}/returns", { path, ...at(step.body) });
      case "ship":
        return api.post("/v1/reservations/{id}/shipments/{shipment}/ship", {
          path: { ...path, shipment: step.shipment },
          ...at(step.body),
        });
      case "move":
        return api.post("/v1/reservations/{id}/shipments/{shipment}/move", {
          path: { ...path, shipment: step.shipment },
          ...at(step.body),
        });
    }
  }

  /** Units that left before Stockroute had the order are on no reservation, so they come back as adjustments. */
  private async restock(): Promise<void> {
    const { order, signal } = this;
    for (const [index, restock] of this.state.restocks.entries()) {
      const { sku, quantity, warehouse, isDone } = restock;
      if (isDone) continue;
      const purpose = `restock ${quantity} × ${sku}`;
      if (warehouse === null) {
        this.refusals.push({
          text: `Stockroute cannot ${purpose}: they left from none of its warehouses.`,
          mayPass: false,
        });
        continue;
      }
      const body = { reason: "returned", note: `Order ${order.code}`, lines: [{ sku, delta: quantity }] };
      const idempotencyKey = `vendure-restock-${encodeURIComponent(order.code)}-${index}`;
      restock.isDone = await this.attempt(purpose, () =>
        this.settings.api.post("/v1/warehouses/{id}/adjustments", {
          path: { id: warehouse },
          body,
          idempotencyKey,
          signal,
        }),
      );
    }
  }

  /** Answers whether Stockroute did it. */
  private async attempt(purpose: string, work: () => Promise<unknown>): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      this.refusals.push({
        text: `Stockroute cannot ${purpose}: ${causeOf(error)}.`,
        mayPass: !["not_found", "invalid_request"].includes(error.problem.code),
      });
      return false;
    }
  }

  private read(id: string): Promise<Reservation> {
    return this.settings.api.get("/v1/reservations/{id}", { path: { id }, signal: this.signal });
  }

  private keep(sale: Reservation): void {
    const index = this.sales.findIndex(({ id }) => id === sale.id);
    this.sales[index < 0 ? this.sales.length : index] = sale;
  }
}

/** A shortage is given without its figures, which would make a new note each time that they change. */
function causeOf(error: ProblemError): string {
  if (!isProblem(error, "insufficient_stock")) return (error as Error).message;
  return `there is not enough of ${error.problem.shortages.map(({ sku }) => sku).join(", ")}`;
}
