"""A demo server against its own OpenAPI document. Run it with scripts/contract."""

import argparse
import json
import os
import random
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from servers import KEY, call, node
from tour import CONFORMANCE, tour

HERE = Path(__file__).resolve().parent
TOOLS = Path(sys.executable).parent
# These take a URL that the server would call. The tour covers them with one of its own.
NOT_FUZZED = ["create_webhook", "change_webhook"]
# The generator knows a text by its media type, and need not format what it writes.
GENERATOR = {
    "content_type_overrides": {"application/openmetrics-text": "text/plain"},
    "post_hooks": [],
}


def run(folder: Path, *command: str | Path, **env: str) -> None:
    env = os.environ | {"PATH": f"{TOOLS}{os.pathsep}{os.environ['PATH']}"} | env
    if subprocess.run(command, cwd=folder, env=env, check=False).returncode:
        raise SystemExit(f"failed: {' '.join(map(str, command[:2]))}")


def generated_client(root: str, folder: Path) -> None:
    # The generator warns of each route or schema that it has to leave out.
    options = ["--meta=none", "--output-path=stockroute_client", "--fail-on-warning"]
    (folder / "generator.json").write_text(json.dumps(GENERATOR))
    options += ["--config=generator.json", f"--url={root}/openapi.json"]
    run(folder, "openapi-python-client", "generate", *options)
    # Its types exist only now, so this is where the checkout is checked against them.
    checkout = HERE / "generated/checkout.py"
    mypy = ["--strict", "--follow-imports=silent", "--cache-dir=/dev/null"]
    run(folder, "mypy", *mypy, checkout, MYPYPATH=str(folder))
    run(folder, sys.executable, checkout, root, KEY, PYTHONPATH=str(folder))


def fuzz(root: str, folder: Path, examples: int, seed: int) -> None:
    options = [
        f"--checks={','.join(CONFORMANCE)}",
        f"--max-examples={examples}",
        f"--seed={seed}",
        "--phases=examples,coverage,fuzzing",
        "--generation-database=none",
        "--suppress-health-check=all",
        "--request-timeout=60",
        "--max-redirects=0",
        f"--header=Authorization: Bearer {KEY}",
        # The event stream has no end. The tour reads its first event.
        "--header=Accept: application/json",
        *(f"--exclude-operation-id={operation}" for operation in NOT_FUZZED),
    ]
    hooks = {"SCHEMATHESIS_HOOKS": "grounding", "PYTHONPATH": str(HERE), "API": f"{root}/v1"}
    run(folder, "schemathesis", "run", f"{root}/openapi.json", *options, **hooks)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/contract")
    parser.add_argument("program", help=argparse.SUPPRESS)
    parser.add_argument("--examples", type=int, default=20, help="random requests an operation")
    parser.add_argument("--seed", type=int, default=random.getrandbits(32))
    flags = parser.parse_args()
    os.environ |= {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}

    with tempfile.TemporaryDirectory() as name, socket.socket() as deaf:
        # It never listens, so the sinks have failures to show and reach nobody.
        deaf.bind(("127.0.0.1", 0))
        folder, nowhere = Path(name), f"http://127.0.0.1:{deaf.getsockname()[1]}/nowhere"
        sinks = ["--webhook-allow", "127.0.0.1/32", "--search-url", nowhere]
        with node(flags.program, folder, "--demo", "--partitions", "2", *sinks) as (api, _):
            root = api.removesuffix("/v1")
            generated_client(root, folder)
            print(f"tour: {tour(root, nowhere)} operations succeed as documented", flush=True)
            fuzz(root, folder, flags.examples, flags.seed)
            assert {hook["url"] for hook in call("GET", f"{api}/webhooks")["items"]} <= {nowhere}
            # Had the key or the node been lost, every later request would have passed as a refusal.
            assert call("GET", f"{api}/status")["ledger"]["up"]


if __name__ == "__main__":
    main()
