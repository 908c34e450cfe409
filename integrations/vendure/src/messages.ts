// What shoppers and administrators are told. A shop translates these as it does Vendure's own.

export const MESSAGES = {
  message: {
    "stockroute-unavailable": "Stock cannot be checked at the moment. Please try again shortly",
    "stockroute-no-address": "A shipping address is needed before payment",
    "stockroute-cannot-ship": "This order cannot be sent to that address by that shipping method",
    "stockroute-customer-limit": "This order has more of a product than one customer may buy",
    "stockroute-refused": "This order cannot be sent as it is: { reason }",
  },
  error: {
    "stockroute-unavailable": "Shipping cannot be quoted at the moment. Please try again shortly",
    "stockroute-refused": "Stockroute refuses this: { reason }",
    "stockroute-already-fulfilled": "A warehouse has just sent some of these units. Load the order again",
    "stockroute-not-a-warehouse":
      'The stock location "{ location }" is no warehouse of Stockroute, so stock there cannot be sold',
    "stockroute-stock-not-read": "Load the stock of { sku } again before you change it",
    "stockroute-stock-changed":
      "{ warehouse } now has { onHand } of { sku }, and not the { seen } that you were shown. Load it again",
    "stockroute-stock-unsettled":
      "Stockroute did not answer, so the stock of { sku } may or may not have changed. Load it again shortly",
  },
};
