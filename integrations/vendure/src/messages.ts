// What shoppers and administrators are told. A shop translates these as it does Vendure's own.

export const MESSAGES = {
  message: {
    "stockroute-unavailable": "Stock cannot be checked at the moment. Please try again shortly",
    "stockroute-no-address": "A shipping address is needed before payment",
    "stockroute-cannot-ship": "This order cannot be sent to that address by that shipping method",
    "stockroute-customer-limit": "This order has more of a product than one customer may buy",
    "stockroute-refused": "This order cannot be sent as it is: { reason }",
    "stockroute-shipping-priced": "Shipping has now been priced. Please check the total, and try again",
    "stockroute-units-cancelled":
      "Some of these units have been cancelled. Cancel this fulfillment, and make one for what is left",
  },
  error: {
    "stockroute-unavailable": "Shipping cannot be quoted at the moment. Please try again shortly",
    "stockroute-refused": "Stockroute refuses this: { reason }",
    "stockroute-already-fulfilled": "A warehouse has just sent some of these units. Load the order again",
    "stockroute-not-a-warehouse":
      'The stock location "{ location }" is no warehouse of Stockroute, so stock there cannot be sold',
    "stockroute-stock-changed":
      "Your screen may be out of date, so nothing was saved. Stockroute now has { figures }. If your figures are right all the same, save them again",
    "stockroute-stock-not-read": "Nothing was saved, as Stockroute's stock cannot be read: { reason }",
    "stockroute-stock-half-saved":
      "Stockroute has taken { taken } of these { all } figures, and then failed: { reason }. Load the page again shortly, and check them",
  },
};
