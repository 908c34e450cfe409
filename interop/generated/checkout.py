"""A checkout through the client that contract.py generates from the OpenAPI document."""

import sys
from io import BytesIO
from typing import TypeVar

from stockroute_client import AuthenticatedClient, models
from stockroute_client.api.network import put_warehouse
from stockroute_client.api.plans import plan
from stockroute_client.api.reservations import confirm, reserve, ship
from stockroute_client.api.stock import import_stock, list_stock
from stockroute_client.types import File

T = TypeVar("T")


def ok(answer: T | models.Problem | None) -> T:
    assert answer is not None and not isinstance(answer, models.Problem), answer
    return answer


def checkout(client: AuthenticatedClient) -> None:
    def levels() -> tuple[int, int, int]:
        [cell] = ok(list_stock.sync("shop", client=client, sku=["LAMP"])).items
        return cell.on_hand, cell.held, cell.committed

    place = models.Address(country="US", postal_code="10001")
    ok(put_warehouse.sync("shop", client=client, body=models.Warehouse(address=place)))
    file = File(BytesIO(b"sku,on_hand\nLAMP,3\n"))
    ok(import_stock.sync(client=client, body=file, warehouse="shop", counted_at="now"))

    lines = [
        models.OrderLine(sku=sku, quantity=n) for sku, n in [("LAMP", 2), ("APRON-BLACK-M", 1)]
    ]
    quote = ok(plan.sync(client=client, body=models.PlanRequest(destination=place, lines=lines)))
    order = models.ReservationRequest(destination=place, lines=lines, reference="order-7")
    hold = ok(reserve.sync(client=client, body=order, idempotency_key="cart-7"))
    assert (hold.status, hold.cost, levels()) == (models.Status.HELD, quote.cost, (3, 2, 0))
    assert ok(reserve.sync(client=client, body=order, idempotency_key="cart-7")).id == hold.id

    refusal = reserve.sync(client=client, body=order)
    assert isinstance(refusal, models.Problem) and refusal.code == models.Code.INSUFFICIENT_STOCK
    assert refusal.shortages == [models.Shortage(sku="LAMP", requested=2, available=1)]

    paid = models.ConfirmRequest(expected_version=hold.version)
    sale = ok(confirm.sync(hold.id, client=client, body=paid))
    assert (sale.status, len(sale.shipments), levels()) == (models.Status.CONFIRMED, 2, (3, 0, 2))
    steps = [ok(ship.sync(sale.id, parcel.id, client=client)) for parcel in sale.shipments]
    assert (steps[-1].status, levels()) == (models.Status.FULFILLED, (1, 0, 0))


if __name__ == "__main__":
    with AuthenticatedClient(base_url=sys.argv[1], token=sys.argv[2]) as session:
        checkout(session)
    print("generated client: quoted, held, confirmed and shipped an order")
