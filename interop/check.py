"""The changelog against others' software. Run it with scripts/interop."""

import json
import os
import shutil
import socket
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote

from confluent_kafka import OFFSET_BEGINNING, Consumer, TopicPartition
from confluent_kafka.admin import AdminClient
from confluent_kafka.cimpl import NewTopic
from standardwebhooks import Webhook, WebhookVerificationError

from servers import call, eventually, free_port, node, running

SKUS = ["MUG-1", "007", 'Tasse "groß"/2']
TOPIC = "inventory.events"


def trade(api: str, rounds: int) -> None:
    """Each round leaves 7 more of every SKU available."""
    call("PUT", f"{api}/warehouses/east", {"address": {"country": "US"}})
    for _ in range(rounds):
        received = [{"sku": sku, "delta": 10} for sku in SKUS]
        call("POST", f"{api}/warehouses/east/adjustments", {"lines": received})
        for quantity, confirm in [(1, False), (2, True)]:
            lines = [{"sku": sku, "quantity": quantity} for sku in SKUS]
            order = {"destination": {"country": "US"}, "lines": lines, "confirm": confirm}
            call("POST", f"{api}/reservations", order)


def events(api: str) -> list[Any]:
    page = call("GET", f"{api}/events?limit=1000")
    assert not page["more"]
    return list(page["items"])


def webhooks(program: str, _tools: Path, folder: Path) -> str:
    received: list[tuple[bytes, dict[str, str]]] = []

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"]))
            received.append((body, dict(self.headers)))
            self.send_response_only(204)
            self.end_headers()

    server = HTTPServer(("127.0.0.1", 0), Receiver)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with node(program, folder, "--webhook-allow", "127.0.0.1/32") as (api, _):
        url = f"http://127.0.0.1:{server.server_port}/"
        verifier = Webhook(call("POST", f"{api}/webhooks", {"url": url})["secret"])
        trade(api, 3)
        feed = events(api)
        eventually("every event is delivered", lambda: len(received) >= len(feed))
    assert [verifier.verify(body, headers) for body, headers in received] == feed
    try:
        verifier.verify(received[0][0] + b" ", received[0][1])
    except WebhookVerificationError:
        return f"{len(feed)} deliveries verified, and an altered one refused"
    raise AssertionError("an altered body verified")


def search(program: str, tools: Path, folder: Path) -> str:
    # OpenSearch writes in its home and will not run as root, so it gets a copy to own.
    home, port = folder / "opensearch", free_port()
    shutil.copytree(tools / "opensearch/libexec/opensearch", home)
    for name in ["plugins", "logs"]:
        (home / name).mkdir(exist_ok=True)
    user = "nobody" if os.getuid() == 0 else None
    if user:
        for path in [folder, *folder.rglob("*")]:
            shutil.chown(path, user)
    env = {
        "PATH": os.environ["PATH"],
        "OPENSEARCH_JAVA_HOME": str(tools / "opensearch/lib/jvm"),
        "OPENSEARCH_JAVA_OPTS": "-Xms512m -Xmx512m",
    }
    settings = [
        "discovery.type=single-node",
        "network.host=127.0.0.1",
        f"http.port={port}",
        f"transport.port={free_port()}",
        "cluster.routing.allocation.disk.threshold_enabled=false",
    ]
    command = [str(home / "bin/opensearch"), *(f"-E{one}" for one in settings)]
    root = f"http://127.0.0.1:{port}"

    def document(sku: str) -> str:
        return f"{root}/products/_doc/{quote(sku, safe='')}"

    def shows(skus: list[str], units: int) -> None:
        wanted = {"title": "Kept", "available": units, "in_stock": units > 0}
        eventually(
            f"{skus} show {units}",
            lambda: all(call("GET", document(sku))["_source"] == wanted for sku in skus),
        )

    with running(command, env=env, user=user, cwd=home):
        eventually("OpenSearch is up", lambda: call("GET", f"{root}/_cluster/health"))
        with node(program, folder, "--search-url", f"{root}/products") as (api, _):
            trade(api, 1)
            sink = f"{api}/sinks/search"
            eventually("the missing index shows", lambda: call("GET", sink)["failure"])
            for sku in SKUS[1:]:
                call("PUT", document(sku), {"title": "Kept"})
            trade(api, 2)
            shows(SKUS[1:], 21)
            call("PUT", document(SKUS[0]), {"title": "Kept"})
            call("POST", f"{sink}/resync")
            shows(SKUS, 21)
            lines = [{"sku": sku, "delta": -21} for sku in SKUS]
            call("POST", f"{api}/warehouses/east/adjustments", {"lines": lines})
            shows(SKUS, 0)
        return f"OpenSearch {call('GET', root)['version']['number']} follows the stock"


def kafka(program: str, tools: Path, folder: Path) -> str:
    port, redis_port = free_port(), free_port()
    brokers = f"127.0.0.1:{port}"
    tansu = [str(tools / "tansu/bin/tansu"), "broker"]
    tansu += [f"--{flag}-url=tcp://{brokers}" for flag in ["listener", "advertised-listener"]]
    redis = ["redis-server", "--bind", "127.0.0.1", "--port", str(redis_port)]
    flags = ["--kafka-brokers", brokers, "--redis-url", f"redis://127.0.0.1:{redis_port}"]

    def listens(port: int) -> bool:
        with socket.create_connection(("127.0.0.1", port)):
            return True

    with running(tansu, cwd=folder), running(redis, cwd=folder):
        eventually("the servers are up", lambda: listens(port) and listens(redis_port))
        admin = AdminClient({"bootstrap.servers": brokers})
        admin.create_topics([NewTopic(TOPIC, 3, 1)])[TOPIC].result()
        consumer = Consumer(
            {"bootstrap.servers": brokers, "group.id": "interop", "enable.auto.commit": False}
        )
        consumer.assign([TopicPartition(TOPIC, n, OFFSET_BEGINNING) for n in range(3)])
        read: list[Any] = []

        def has_read(count: int) -> bool:
            messages = consumer.consume(1000, 0.2)
            read.extend(json.loads(m.value() or "") for m in messages if not m.error())
            return len({event["id"] for event in read}) >= count

        with node(program, folder, *flags) as (api, process):
            trade(api, 5)
            eventually("the first events arrive", lambda: has_read(1))
            trade(api, 20)
            process.kill()
        with node(program, folder, *flags) as (api, _):
            trade(api, 25)
            feed = events(api)
            eventually("every event arrives", lambda: has_read(len(feed)))
            cells = call("GET", f"{api}/warehouses/east/stock")["items"]
        consumer.close()

    once = {event["id"]: event for event in read}
    assert once == {event["id"]: event for event in feed}
    changes = [e["data"] for e in once.values() if e["type"] == "stock.changed"]
    for cell in cells:
        own = [change for change in changes if change["sku"] == cell["sku"]]
        assert [change["version"] for change in own] == list(range(1, cell["version"] + 1))
        for level in ["on_hand", "held", "committed"]:
            assert sum(change["change"][level] for change in own) == cell[level]
    repeats = len(read) - len(once)
    return f"{len(once)} events and {repeats} repeats rebuild all {len(cells)} cells"


def main(program: str, tools: str, *names: str) -> None:
    checks = {check.__name__: check for check in [webhooks, search, kafka]}
    if not set(names) <= set(checks):
        raise SystemExit(f"name any of: {', '.join(checks)}")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            print(f"{name}: {checks[name](program, Path(tools).resolve(), Path(folder))}")


if __name__ == "__main__":
    main(*sys.argv[1:])
