"""Processes on free loopback ports, and a JSON client for them."""

import json
import os
import socket
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

KEY = "interop"
PATIENCE_SECONDS = 180
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def call(method: str, url: str, body: object = None) -> Any:
    headers = {"Authorization": f"Bearer {KEY}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url, data, headers, method=method)
    with DIRECT.open(request, timeout=60) as answer:
        return json.load(answer)


def eventually(what: str, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError):
            if holds():
                return
        time.sleep(0.1)
    raise SystemExit(f"waited in vain until {what}")


@contextmanager
def running(command: list[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def node(program: str, folder: Path, *flags: str) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """A Stockroute that takes orders, and the URL of its /v1."""
    address = f"127.0.0.1:{free_port()}"
    # The caller's own settings could point at a real installation.
    env = {k: v for k, v in os.environ.items() if not k.startswith("STOCKROUTE_")}
    command = [program, "serve", "--listen", address, "--data-dir", str(folder / "data")]
    with running([*command, *flags], env=env | {"STOCKROUTE_ADMIN_KEY": KEY}) as process:
        eventually("the node is ready", lambda: call("GET", f"http://{address}/readyz"))
        yield f"http://{address}/v1", process
