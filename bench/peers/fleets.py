"""Small fleets of real processes."""

import re
import socket
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from . import programs
from .link import Site
from .programs import Report


@dataclass(frozen=True)
class Fleet:
    near: Site
    state: Path
    http: str
    solvers: int

    @property
    def options(self) -> tuple[object, ...]:
        return ("--join", self.state / "operator.token", "--solvers", self.solvers, "--balance", "equal")

    def submit(self, problem: Path, *options: object) -> Report:
        """The report, with the job's `rounds` and the `bytes` that each solver sent."""
        command = (*self.near.enter, programs.SOR, "submit", problem, "--json", *self.options, *options)
        rounds, relayed = self.traffic()
        report = programs.run(*command, accept=(0, programs.STOPPED_SHORT))
        rounds_now, relayed_now = self.traffic()
        return report | {"rounds": rounds_now - rounds, "bytes": (relayed_now - relayed) / self.solvers}

    def traffic(self) -> list[float]:
        fetch = ["curl", "--silent", "--retry-connrefused", "--retry", "5", "--noproxy", "*", f"{self.http}/metrics"]
        metrics = subprocess.check_output([*self.near.enter, *fetch], text=True)
        values = dict(re.findall(r"^overrelax_(\w+) (\S+)$", metrics, re.MULTILINE))
        return [float(values[name]) for name in ("round_seconds_count", "overlap_bytes_total")]


@contextmanager
def daemon(log: Path, *command: object) -> Iterator[None]:
    with log.open("a") as output, subprocess.Popen(list(map(str, command)), stderr=output) as process:
        try:
            yield
        finally:
            process.terminate()


@contextmanager
def fleet(near: Site, folder: Path, *solvers: Sequence[object]) -> Iterator[Fleet]:
    """A coordinator at the near site, and a solver for each command."""
    state, log = Path(mkdtemp(dir=folder)), folder / "fleet.log"
    with socket.create_server(("127.0.0.1", 0)) as spare:
        http = f"127.0.0.1:{spare.getsockname()[1]}"
    with ExitStack() as stack:
        listen = ("--listen", f"{near.address}:0", "--http", http)
        stack.enter_context(daemon(log, *near.enter, programs.SOR, "coordinator", "--state", state, *listen))
        for command in solvers:
            stack.enter_context(daemon(log, *command, "--join", state / "solver.token"))
        yield Fleet(near, state, http, len(solvers))


def pair(near: Site, far: Site, folder: Path) -> AbstractContextManager[Fleet]:
    """A one-thread solver at each site."""
    return fleet(near, folder, *((*site.enter, programs.SOR, "solver", "--threads", 1) for site in (near, far)))
