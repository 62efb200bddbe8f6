"""Runs Overrelax and its peers as whole commands."""

import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Report = dict[str, Any]

PEERS = Path(__file__).resolve().parent
ROOT = PEERS.parent.parent
SOR = Path(os.environ.get("SOR", ROOT / "sor")).absolute()
STOPPED_SHORT = 3

os.environ.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")


def run(*command: object, accept: tuple[int, ...] = (0,)) -> Report:
    """The command's JSON output, with the whole process's `wall` seconds and `peak` bytes added."""
    words = [str(word) for word in command]
    with tempfile.NamedTemporaryFile("r") as usage:
        timed = ["/usr/bin/time", "-qf", "%e %M", "-o", usage.name, *words]
        done = subprocess.run(timed, capture_output=True, text=True)
        if done.returncode not in accept:
            raise SystemExit(f"{' '.join(words)}\n{done.stderr.strip()}\nexit {done.returncode}")
        wall, kilobytes = map(float, usage.read().split())
    return json.loads(done.stdout) | {"wall": wall, "peak": kilobytes * 1024}


def solve(problem: Path, *options: object) -> Report:
    return run(SOR, "solve", problem, "--json", *options, accept=(0, STOPPED_SHORT))


def seconds(report: Report) -> float:
    """From the inputs in memory to the solution in memory."""
    return float(report["seconds"]["setup"] + report["seconds"]["solve"])


def peer(name: str) -> Path:
    """Builds one of the C programs, if it is stale."""
    subprocess.run(["make", "-s", "-C", PEERS, name], check=True)
    return ROOT / ".build/peers" / name
