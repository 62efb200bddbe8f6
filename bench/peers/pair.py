"""A fleet of two one-thread solvers, with the coordinator beside the first."""

import re
import socket
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from . import programs
from .link import Site
from .programs import Report


@dataclass(frozen=True)
class Pair:
    near: Site
    state: Path
    http: str

    def submit(self, problem: Path, *options: object) -> Report:
        """The report, with the job's `rounds` and the `bytes` that each solver sent."""
        fleet = ("--join", self.state / "operator.token", "--solvers", 2, "--balance", "equal")
        command = (*self.near.enter, programs.SOR, "submit", problem, "--json", *fleet, *options)
        rounds, relayed = self.traffic()
        report = programs.run(*command, accept=(0, programs.STOPPED_SHORT))
        rounds_now, relayed_now = self.traffic()
        return report | {"rounds": rounds_now - rounds, "bytes": (relayed_now - relayed) / 2}

    def traffic(self) -> list[float]:
        fetch = ["curl", "--silent", "--retry-connrefused", "--retry", "5", "--noproxy", "*", f"{self.http}/metrics"]
        metrics = subprocess.check_output([*self.near.enter, *fetch], text=True)
        values = dict(re.findall(r"^overrelax_(\w+) (\S+)$", metrics, re.MULTILINE))
        return [float(values[name]) for name in ("round_seconds_count", "overlap_bytes_total")]


@contextmanager
def daemon(where: Site, log: Path, *words: object) -> Iterator[None]:
    command = [*where.enter, str(programs.SOR), *map(str, words)]
    with log.open("a") as output, subprocess.Popen(command, stderr=output) as process:
        try:
            yield
        finally:
            process.kill()


@contextmanager
def pair(near: Site, far: Site, folder: Path) -> Iterator[Pair]:
    state, log = Path(mkdtemp(dir=folder)), folder / "fleet.log"
    with socket.create_server(("127.0.0.1", 0)) as spare:
        http = f"127.0.0.1:{spare.getsockname()[1]}"
    with ExitStack() as stack:
        listen = ("--listen", f"{near.address}:0", "--http", http)
        stack.enter_context(daemon(near, log, "coordinator", "--state", state, *listen))
        for where in (near, far):
            stack.enter_context(daemon(where, log, "solver", "--join", state / "solver.token", "--threads", 1))
        yield Pair(near, state, http)
