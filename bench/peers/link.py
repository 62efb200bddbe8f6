"""Two sites on one machine: network namespaces, joined by a link that delays every frame. Needs root."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

DEVICE = "wan"


@dataclass(frozen=True)
class Site:
    """`enter` goes before a command that is to run there."""

    address: str
    enter: tuple[str, ...] = ()


LOOPBACK = Site("127.0.0.1")


@contextmanager
def site(name: str, address: str) -> Iterator[Site]:
    namespace = f"overrelax-{name}-{os.getpid()}"
    subprocess.run(["ip", "netns", "add", namespace], check=True)
    try:
        made = Site(address, ("ip", "netns", "exec", namespace))
        for command in (
            "ip link set lo up",
            f"ip tuntap add {DEVICE} mode tap",
            f"ip address add {address}/30 dev {DEVICE}",
            f"ip link set {DEVICE} up txqueuelen 10000",
            # The first keeps TCP's window open between rounds. The second is the link's own queue.
            "sysctl -q net.ipv4.tcp_slow_start_after_idle=0 net.unix.max_dgram_qlen=10000",
        ):
            subprocess.run([*made.enter, *command.split()], check=True)
        yield made
    finally:
        subprocess.run(["ip", "netns", "delete", namespace])


@contextmanager
def carrier(where: Site, *command: object) -> Iterator[None]:
    """Part of the link. It goes ahead of the solvers for a core, and lives while its input is open."""
    words = ["nice", "-n", "-15", *where.enter, *map(str, command)]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.kill()


@contextmanager
def two_sites(folder: Path, round_trip_ms: float) -> Iterator[tuple[Site, Site]]:
    """VDE's wirefilter makes the delay, since not every kernel has netem."""
    hub = folder / "hub"
    with ExitStack() as stack:
        near = stack.enter_context(site("near", "10.78.0.1"))
        far = stack.enter_context(site("far", "10.78.0.2"))
        stack.enter_context(carrier(near, "vde_switch", "--hub", "--tap", DEVICE, "--sock", hub))
        time.sleep(0.5)
        stack.enter_context(carrier(far, "wirefilter", "-v", f"{hub}:tap://{DEVICE}", "-d", round_trip_ms / 2))
        subprocess.run([*near.enter, "ping", "-c", "1", "-w", "10", far.address], check=True, capture_output=True)
        yield near, far


def mpirun(near: Site, far: Site, folder: Path) -> tuple[object, ...]:
    """Open MPI with a rank at each site, and no handshake before a large message."""
    # In place of ssh. Under another host name, the ranks do not share memory.
    login = folder / "login"
    login.write_text(f'#!/bin/sh\nshift\nexec {" ".join(far.enter)} unshare --uts sh -c "hostname far; $*"\n')
    login.chmod(0o700)
    settings = {
        "plm_rsh_agent": login,
        "pml": "ob1",
        "btl": "tcp,self",
        "btl_tcp_if_include": DEVICE,
        "oob_tcp_if_include": DEVICE,
        "btl_tcp_eager_limit": 4 << 20,
        "btl_tcp_max_send_size": 4 << 20,
    }
    options = [word for setting in settings.items() for word in ("--mca", *setting)]
    return (*near.enter, "mpirun.openmpi", "--host", f"{near.address},{far.address}", "--bind-to", "none", *options)
