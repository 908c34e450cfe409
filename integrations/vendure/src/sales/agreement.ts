import type { LinkState } from "../orders/order-link.entity";
import { isSameRoute, type Route } from "../orders/routes";
import { Tally } from "../tally";
import type { Demand } from "./demand";
import type { Supply } from "./supply";

/**
 * Tells a change that Vendure made from one that was made in Stockroute, by what Vendure has asked for since the two last
 * agreed. If Vendure wants three and Stockroute has two, one is added only if Vendure has gone up from two. Otherwise a
 * warehouse has cancelled it, which is for a person.
 *
 * It is a range, and is stored before any step is sent, as a step whose answer is lost may or may not have acted. No step
 * goes past what Vendure wants now, so none is taken twice.
 */
export class Agreement {
  private fewest: Tally;
  private most: Tally;
  /** The route that Stockroute is last known to have been given. */
  route: Route | null;
  private isRouteInDoubt: boolean;

  constructor(stored: LinkState["agreed"]) {
    this.fewest = new Tally(stored.fewest);
    this.most = new Tally(stored.most);
    this.route = stored.route;
    this.isRouteInDoubt = stored.isRouteInDoubt;
  }

  get stored(): LinkState["agreed"] {
    return { fewest: [...this.fewest], most: [...this.most], route: this.route, isRouteInDoubt: this.isRouteInDoubt };
  }

  /** Stockroute may from now on have these units, and this route. */
  include(units: Tally, route: Route | undefined): void {
    this.fewest = this.fewest.atMost(units);
    this.most = this.most.atLeast(units);
    this.isRouteInDoubt ||= !isSameRoute(route, this.route);
  }

  toAdd(demand: Demand, supply: Supply): Tally {
    return demand.asked.beyond(this.fewest).atMost(demand.wanted.beyond(supply.kept));
  }

  toRemove(demand: Demand, supply: Supply): Tally {
    const comingBack = demand.returned.beyond(supply.returned);
    return this.most.beyond(demand.asked).atMost(supply.kept.beyond(demand.wanted).beyond(comingBack));
  }

  newRoute(demand: Demand): Route | undefined {
    return this.isRouteInDoubt || !isSameRoute(demand.route, this.route) ? demand.route : undefined;
  }

  /** Stockroute has taken a step. */
  record(change: { added?: Tally; removed?: Tally; route?: Route }): void {
    this.fewest = this.fewest.plus(change.added ?? new Tally());
    this.most = this.most.beyond(change.removed ?? new Tally());
    if (change.route) [this.route, this.isRouteInDoubt] = [change.route, false];
  }

  /** Narrows the range to what Vendure asks for now, but for the changes that Stockroute has yet to take. */
  settle(demand: Demand, supply: Supply): void {
    const notBackYet = demand.recalled.beyond(supply.returned);
    const [toAdd, toRemove] = [this.toAdd(demand, supply), this.toRemove(demand, supply)];
    this.fewest = demand.asked.beyond(toAdd).beyond(notBackYet);
    this.most = demand.asked.plus(toRemove);
  }
}
