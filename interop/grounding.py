"""Schemathesis hooks that put real names in most requests, which would else end in 404 or 422."""

import os
import random
from typing import Any

import schemathesis

from servers import call

API = os.environ["API"]
WAREHOUSES = ["edison", "joliet", "reno"]
SKUS = ["ESPRESSO-MACHINE", "COFFEE-BEANS-1KG", "APRON-BLACK-M"]
PLACES = [{"country": "US", "postal_code": "10001"}, {"country": "US"}, {"country": "CA"}]
NAMES: dict[str, list[Any]] = {
    "address": PLACES,
    "country": ["US", "CA"],
    "counted_at": ["now"],
    "destination": PLACES,
    "exclude_warehouses": WAREHOUSES,
    "occurred_at": [None],
    "quantity": [1, 2],
    "reservation": [None],
    "seller": [None],
    "service": ["standard"],
    "sku": SKUS,
    "warehouse": WAREHOUSES,
}


def reserve(confirm: bool) -> Any:
    order = {"destination": PLACES[0], "lines": [{"sku": SKUS[1], "quantity": 3}]}
    return call("POST", f"{API}/reservations", order | {"confirm": confirm})


def ground(value: Any, dice: random.Random, name: str = "") -> Any:
    if isinstance(value, list):
        return [ground(item, dice, name) for item in value]
    if name in NAMES:
        return dice.choice(NAMES[name])
    if isinstance(value, dict):
        return {key: ground(item, dice, key) for key, item in value.items()}
    return value


def ids(method: str, path: str, dice: random.Random) -> dict[str, str]:
    if path.startswith("/v1/reservations/"):
        reservation = dice.choice(RESERVATIONS)
        return {"id": reservation["id"], "shipment": reservation["shipments"][0]["id"]}
    if path.startswith("/v1/sinks/"):
        return {"id": "search"}
    if path == "/v1/warehouses/{id}" and method != "GET":
        # The demo's own must stay as they are, or no later order could be planned.
        return {"id": "fuzzed"}
    if path.startswith("/v1/warehouses/"):
        return {"id": dice.choice(WAREHOUSES), "sku": dice.choice(SKUS)}
    return {}


RESERVATIONS = [reserve(confirm) for confirm in [False, True] * 10]


@schemathesis.hook
def before_call(_context: Any, case: Any, _options: Any) -> None:
    # The same request is grounded in the same way, so that a seed repeats a run.
    dice = random.Random(ascii((case.path, case.path_parameters, case.query, case.body)))
    if dice.random() < 0.25:
        return
    real = ids(case.method.upper(), case.path, dice)
    case.path_parameters = {k: real.get(k, v) for k, v in (case.path_parameters or {}).items()}
    case.query = ground({k: v for k, v in (case.query or {}).items() if k != "after"}, dice)
    case.body = ground(case.body, dice)
