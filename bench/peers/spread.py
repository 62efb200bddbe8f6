"""What it costs to spread a job: over ranks, and between two sites."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from . import cases, fleets, link, programs
from .fleets import Fleet, pair
from .programs import Report, seconds
from .trials import CORES, PLAIN_SWEEPS, RACES, Trials

ROUND_TRIP_MS = 20
WAN_RACES = ("poisson3d", "electrodes", "porous")
SWEEPS = 1024


def costs(report: Report) -> str:
    """The terms of the cost model."""
    compute = max(solver["compute"] for solver in report["solvers"])
    return f"compute {compute:.2f} s, {report['rounds']:.0f} rounds, {report['bytes'] / 1e6:.0f} MB each way"


def ranks(trials: Trials, name: str) -> None:
    """Two one-thread ranks against one process with two threads: as commands, then as a fleet's solvers."""
    file = trials.problem(cases.FAMILIES[name], RACES[name][0])
    mpirun = ("mpirun.openmpi", "-n", CORES, programs.SOR)

    def compare(what: str, split: Callable[[], Report], whole: Callable[[], Report]) -> None:
        pairs = [(split(), whole()) for _ in range(trials.runs)]
        if len({report["sha256"] for both in pairs for report in both}) > 1:
            raise SystemExit(f"{name}: the solutions differ")
        ranked, threaded = (median(map(seconds, side)) for side in zip(*pairs))
        print(f"{what:8} {ranked / threaded:.2f} times as long  ranks {ranked:.2f} s, threads {threaded:.2f} s")

    compare(
        "solve",
        partial(programs.run, *mpirun, "solve", file, "--json", "--threads", 1),
        partial(programs.solve, file, "--threads", CORES),
    )
    with fleets.fleet(link.LOOPBACK, trials.folder, (*mpirun, "solver-mpi", "--threads", 1)) as cluster:
        cluster.submit(file)
        with fleets.fleet(link.LOOPBACK, trials.folder, (programs.SOR, "solver", "--threads", CORES)) as workstation:
            workstation.submit(file)
            compare("submit", partial(cluster.submit, file), partial(workstation.submit, file))


def loopback(trials: Trials, names: list[str]) -> None:
    """Two one-thread solvers against one process with two threads, job after job."""
    with pair(link.LOOPBACK, link.LOOPBACK, trials.folder) as fleet:
        for name in names:
            file = trials.problem(cases.FAMILIES[name], RACES[name][0])
            for _ in range(trials.runs):
                split, whole = seconds(fleet.submit(file)), seconds(programs.solve(file, "--threads", CORES))
                print(f"{name:11} {split / whole:.2f} times as long  solvers {split:.2f} s, threads {whole:.2f} s")


def races(trials: Trials, names: list[str]) -> Iterator[float]:
    """Against hypre, with one core at each site."""
    with link.two_sites(trials.folder, ROUND_TRIP_MS) as sites, pair(*sites, trials.folder) as fleet:
        reports: list[Report] = []

        def ours(file: Path, *options: object) -> Report:
            reports.append(fleet.submit(file, *options))
            return reports[-1]

        for name in names:
            yield trials.against_hypre(name, ours, link.mpirun(*sites, trials.folder))
            print(f"{'':19}{costs(reports[-1])}")


def sweeps(trials: Trials, name: str) -> None:
    """Plain SOR between the sites, against the same fleet on loopback."""
    file = trials.problem(cases.FAMILIES[name], RACES[name][0])

    def timed(fleet: Fleet, where: str) -> float:
        fleet.submit(file, *PLAIN_SWEEPS, SWEEPS // 8)  # Or the solvers' measuring on joining would count as rounds.
        reports = [fleet.submit(file, *PLAIN_SWEEPS, SWEEPS) for _ in range(trials.runs)]
        report = sorted(reports, key=seconds)[trials.runs // 2]
        print(f"{where:9} {SWEEPS} sweeps in {seconds(report):.2f} s  {costs(report)}")
        return seconds(report)

    with pair(link.LOOPBACK, link.LOOPBACK, trials.folder) as fleet:
        close = timed(fleet, "loopback")
    with link.two_sites(trials.folder, ROUND_TRIP_MS) as sites, pair(*sites, trials.folder) as fleet:
        apart = timed(fleet, f"{ROUND_TRIP_MS} ms")
    print(f"{name} keeps {close / apart:.0%} of its rate")
