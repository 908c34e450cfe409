"""Takes every operation to a success, and checks each answer against the OpenAPI document.

Random requests are mostly refused, and a refusal says nothing of the success's schema.
"""

import json
import urllib.request
from datetime import date, timedelta
from typing import Any

import jsonschema_rs
import schemathesis
from schemathesis.checks import CHECKS, load_all_checks

from servers import DIRECT, KEY, call, eventually

AUTHORIZATION = {"Authorization": f"Bearer {KEY}"}
PLACE = {"country": "US", "postal_code": "10001"}
SKU = "TOUR-MUG"
ORDER = {"destination": PLACE, "lines": [{"sku": SKU, "quantity": 4}], "explain": True}
ONE = {"lines": [{"sku": SKU, "quantity": 1}]}
CONFORMANCE = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]


class Caller:
    """Calls an operation by its id. A keyword is a parameter of its path or its query."""

    def __init__(self, root: str) -> None:
        load_all_checks()
        self.checks: list[Any] = CHECKS.get_by_names(CONFORMANCE)
        self.schema = schemathesis.openapi.from_url(f"{root}/openapi.json")
        self.called: set[str] = set()

    def __call__(self, name: str, body: Any = None, **parameters: Any) -> Any:
        operation = self.schema.find_operation_by_id(name)
        in_path = {k: v for k, v in parameters.items() if f"{{{k}}}" in operation.path}
        query = {k: v for k, v in parameters.items() if k not in in_path}
        content = {} if body is None else {"body": body}
        case = operation.Case(path_parameters=in_path, query=query, **content)
        answer = case.call(headers=AUTHORIZATION)
        assert answer.status_code < 300, f"{name}: {answer.text}"
        case.validate_response(answer, checks=self.checks)
        self.called.add(name)
        return answer.json() if answer.content.startswith(b"{") else None


def network(api: Caller) -> None:
    square = [[[-75, 40], [-73, 40], [-73, 42], [-75, 42], [-75, 40]]]
    areas = [{"country": "US"}, {"geometry": {"type": "Polygon", "coordinates": square}}]
    for name in ["tour", "spare"]:
        api("put_zone", {"include": areas}, id=name)
    rates = [{"zone": "tour", "transit_days": 2}, {"service": "slow", "zone": {"include": areas}}]
    for name in ["tour-1", "tour-2", "spare"]:
        api("put_warehouse", {"address": PLACE, "rates": rates}, id=name)
    api("put_products", {"products": [{"sku": SKU, "weight_kg": 0.4}, {"sku": "SPARE"}]})
    api("get_zone", id="tour")
    api("get_footprint", id="tour")
    api("preview_zone", {"include": areas})
    api("find_place", country="US", postal_code="00000")
    api("put_product", {"sku": "SPARE", "weight_kg": 1}, sku="SPARE")
    api("find_skus", search="spa")
    api("get_warehouse", id="tour-1")
    api("get_product", sku=SKU)
    api("delete_zone", id="spare")
    api("delete_warehouse", id="spare")
    api("delete_product", sku="SPARE")


def stock(api: Caller) -> None:
    def lines(**fields: int) -> dict[str, Any]:
        return {"lines": [{"sku": SKU, **fields}]}

    api("adjust", lines(delta=50), id="tour-1")
    api("count", lines(on_hand=60, expected_on_hand=50), id="tour-1")
    api("configure_stock", lines(safety_stock=1), id="tour-1")
    api("set_thresholds", lines(low_stock_threshold=58), id="tour-1")
    file = f"sku,on_hand\n{SKU},40\n".encode()
    api("list_columns", file)
    for dry_run in ["true", "false"]:
        api("import_stock", file, warehouse="tour-2", counted_at="now", dry_run=dry_run)
    api("delete_cells", {"skus": ["SPARE"]}, id="tour-1")
    api("spread_cell", {}, id="tour-1", sku=SKU)
    api("list_spread_cells")
    api("gather_cell", id="tour-1", sku=SKU)


def paid_order(api: Caller) -> None:
    sale = api("reserve", ORDER | {"confirm": True, "keep_promise": True})["id"]
    for dry_run in [True, False]:
        edited = api("edit", {"add": ONE["lines"], "dry_run": dry_run}, id=sale)
    api("pause", {"reason": "fraud check"}, id=sale)
    api("resume", id=sale)
    first = edited["shipments"][0]
    other = "tour-2" if first["warehouse"] == "tour-1" else "tour-1"
    moved = api("move_shipment", {"warehouse": other}, id=sale, shipment=first["id"])
    api("accept", id=sale, shipment=moved["shipments"][0]["id"])
    file = f"reference,sku,quantity,country,postal_code\nold-1,{SKU},1,US,10001\n".encode()
    assert api("import_orders", file)["imported"] == 1


def orders(api: Caller) -> None:
    api("plan", ORDER)
    api("quote", ORDER)
    hold = api("reserve", ORDER | {"customer": "ada"})["id"]
    api("extend", {"ttl_seconds": 60}, id=hold)
    api("amend", ORDER, id=hold)
    api("release", id=hold)
    sale = api("reserve", ORDER | {"reference": "order-1"})["id"]
    first = api("confirm", id=sale)["shipments"][0]
    api("ship", ONE | {"tracking": "1Z"}, id=sale, shipment=first["id"])
    api("reject", ONE | {"reason": "damaged"}, id=sale, shipment=first["id"])
    api("cancel", ONE, id=sale)
    api("take_back", ONE | {"warehouse": "tour-1"}, id=sale)
    api("reroute", id=first["warehouse"])
    api("get_reservation", id=sale)
    paid_order(api)
    api("timeline", id=sale)
    api("erase", {"customer": "ada"})
    for name in ["list_stock", "list_movements", "list_shipments"]:
        assert api(name, id=first["warehouse"])["items"], name
    assert api("list_thresholds", id="tour-1")["items"]


def channels(api: Caller) -> None:
    for name in ["tour", "spare"]:
        api("put_channel", {"warehouses": ["tour-1"]}, id=name)
    api("get_channel", id="tour")
    api("delete_channel", id="spare")
    assert api("list_channels")["items"]
    line = {"sku": SKU, "channel": "tour", "protected": 2, "cap": 9}
    api("set_allocations", {"lines": [line]}, id="tour-1")
    assert api("list_allocations", id="tour-1")["items"]
    kit = {"sku": "TOUR-KIT", "components": [{"sku": SKU, "quantity": 2}]}
    api("put_products", {"products": [kit]})
    order = ORDER | {"channel": "tour", "lines": [{"sku": "TOUR-KIT", "quantity": 1}]}
    api("plan", order | {"explain": True})
    api("reserve", order)


def money(api: Caller) -> None:
    assert api("report_fulfillment", group_by="warehouse")["items"]
    api("report_shortages")
    api("export_orders")


def supply(api: Caller) -> None:
    soon = str(date.today() + timedelta(days=3))
    coming = {"lines": [{"sku": "TOUR-NEW", "quantity": 5}]}
    inbound = {"id": "tour-1", "inbound": "PO-1"}
    api("put_inbound", coming | {"expected_on": soon}, **inbound)
    file = f"inbound,sku,quantity,expected_on\nPO-2,{SKU},4,{soon}\n".encode()
    api("import_inbounds", file, warehouse="tour-1")
    preorder = coming | {"destination": PLACE, "wait_until": soon}
    api("plan", preorder)
    api("reserve", preorder | {"confirm": True})
    assert api("list_shipments", id="tour-1", waiting="true")["items"]
    assert api("list_incoming", country="US")["items"]
    api("receive_inbound", {"lines": [{"sku": "TOUR-NEW", "quantity": 2}]}, **inbound)
    api("get_inbound", **inbound)
    api("close_inbound", {}, **inbound)
    api("close_inbound", {}, id="tour-1", inbound="PO-2")
    api("delete_inbound", id="tour-1", inbound="PO-2")
    ends = {"from": "tour-1", "to": "tour-2", "expected_on": soon}
    transfer = api("create_transfer", {"lines": ORDER["lines"]} | ends)["id"]
    api("ship_transfer", ONE, id=transfer)
    api("cancel_transfer", {}, id=transfer)
    api("get_transfer", id=transfer)
    api("change_state", ONE | {"from": "sellable", "to": "damaged"}, id="tour-1")
    for name in ["list_inbounds", "list_transfers", "list_unsellable_movements"]:
        assert api(name, id="tour-1")["items"], name


def carriers(api: Caller) -> None:
    days = {"collection_days": ["monday"], "cutoff_times": {"monday": "17:00"}}
    api("put_carrier", days, id="post")
    card = api("import_card", b"kg,1\n5,$4.20\n", id="post", dim_divisor=5000)["card"]
    chart = api("import_chart", b"ZIP,Zone\n100-149,1\n200,-\n", id="post", country="US")["chart"]
    rates = [{"carrier": "post", "card": "post", "chart": "post", "transit_days": 1}]
    hours = [{"days": ["monday"], "opens": "09:00", "closes": "18:00"}]
    pickup = {"pickup": {"ready_in_hours": 2, "keep_days": 7}, "opening_hours": hours}
    api("put_warehouse", {"address": PLACE, "rates": rates} | pickup, id="tour-store")
    api("adjust", {"lines": [{"sku": "TOUR-CUP", "delta": 5}]}, id="tour-store")
    for name in ["list_promises", "list_pickup_stores"]:
        assert api(name, sku="TOUR-CUP", **PLACE)["items"], name
    cup = {"sku": "TOUR-CUP", "quantity": 1}
    order = ORDER | {"lines": [cup | {"pickup": "tour-store"}, cup]}
    api("plan", order)
    sale = api("reserve", order | {"confirm": True})
    api("make_ready", id=sale["id"], shipment=sale["shipments"][0]["id"])
    for kind, body in {"carrier": days, "card": card, "chart": chart}.items():
        api(
            f"put_{kind}", {name: value for name, value in body.items() if name != "id"}, id="spare"
        )
        api(f"get_{kind}", id="spare")
        assert api(f"list_{kind}s")["items"], kind
        api(f"delete_{kind}", id="spare")


def keys_and_sinks(api: Caller, webhook_url: str) -> None:
    key = api("create_key", {"name": "tour", "role": "seller", "seller": "acme"})["id"]
    api("get_key", id=key)
    api("list_keys")
    api("list_sellers")
    api("get_seller", id="acme")
    api("edit_seller", {"suspended": True, "quotas": {"cells": 5, "rates": None}}, id="acme")
    api("revoke_key", id=key)
    api("remove_seller", id="acme")
    hook = api("create_webhook", {"url": webhook_url, "after": "start"})["id"]
    eventually("a delivery is tried", lambda: api("list_webhook_deliveries", id=hook)["items"])
    for name in ["get_webhook", "get_sink", "list_sink_deliveries"]:
        api(name, id=hook)
    api("list_webhooks")
    api("list_sinks")
    api("change_webhook", {"enabled": False}, id=hook)
    api("replay_webhook", {"after": "now"}, id=hook)
    api("replay_sink", {"after": "now"}, id=hook)
    api("delete_webhook", id=hook)
    api("delete_sink", id=api("create_webhook", {"url": webhook_url})["id"])
    api("resync_sink", id="search")


def reports(api: Caller) -> None:
    for name in ["live", "ready", "metrics", "openapi", "status", "whoami", "export_stock"]:
        api(name)
    for name in ["zones", "warehouses", "products", "reservations", "busiest_cells"]:
        assert api(f"list_{name}")["items"], name
    api("get_availability", country="US")
    for layout in ["json", "csv"]:
        api("get_coverage", country="US", sku=SKU, format=layout)
    api("get_delivery_times", country="US", sku=SKU, by_subdivision="true")
    page = api("list_events", limit=1000, type="*")
    while page["more"]:
        page = api("list_events", limit=1000, type="*", after=page["next"])


def event_stream(root: str, document: Any) -> None:
    event = {"$ref": "#/components/schemas/Event", "components": document["components"]}
    headers = AUTHORIZATION | {"Accept": "text/event-stream"}
    request = urllib.request.Request(f"{root}/v1/events?after=start", headers=headers)
    with DIRECT.open(request, timeout=60) as stream:
        assert stream.headers.get_content_type() == "text/event-stream"
        # Each line would restart the timeout, so the keep-alives are counted.
        lines = (line for line, _ in zip(stream, range(10)))
        data = next(line for line in lines if line.startswith(b"data:"))
    jsonschema_rs.validate(event, json.loads(data.removeprefix(b"data:")))


def tour(root: str, webhook_url: str) -> int:
    """How many operations the document has."""
    api, document = Caller(root), call("GET", f"{root}/openapi.json")
    network(api)
    stock(api)
    orders(api)
    supply(api)
    channels(api)
    money(api)
    carriers(api)
    keys_and_sinks(api, webhook_url)
    reports(api)
    event_stream(root, document)
    documented = {
        one["operationId"] for path in document["paths"].values() for one in path.values()
    }
    assert documented == api.called, f"add to the tour: {sorted(documented - api.called)}"
    return len(documented)
