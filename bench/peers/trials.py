"""The comparisons. Each prints a line for a case."""

import os
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import prod
from pathlib import Path
from statistics import median

import numpy as np

from . import cases, model, programs
from .programs import Report

# The width that is timed, and the fastest for it of the settings in hypre.c.
RACES = {
    "poisson2d": (4096, "pfmg-jacobi"),
    "poisson3d": (256, "pfmg-jacobi"),
    "electrodes": (3000, "pfmg"),
    "inclusions": (192, "pfmg-galerkin"),
    "porous": (200, "amg-pmis"),
    "aquifer": (360, "pfmg-galerkin"),
}

# The family, a width past any cache, and the sweeps that Overrelax runs.
SWEEPS = {
    "2d-const": (cases.poisson2d, 4096, 1024),
    "2d-var": (cases.with_rough_k(cases.poisson2d), 4096, 384),
    "3d-const": (cases.poisson3d, 256, 1024),
    "3d-var": (cases.with_rough_k(cases.poisson3d), 256, 384),
}

# The widths over which a solve's cost for a cell should hold.
WIDTHS = {"poisson2d": (512, 4096, 12000), "poisson3d": (64, 256, 512)}

CORES = 2
RESIDUAL = 1e-8
OMEGA = 1.5
PLAIN_SWEEPS = ("--method", "sor", "--omega", OMEGA, "--threads", CORES, "--tolerance", 0, "--max-iterations")


@dataclass
class Trials:
    folder: Path
    width: int | None
    seed: int
    runs: int

    def problem(self, family: cases.Family, width: int) -> Path:
        return cases.write(family, self.width or width, self.seed, self.folder / "problem")

    @property
    def out(self) -> Path:
        return self.folder / "u.npy"

    def accuracy(self, name: str, method: str) -> bool:
        """Whether default settings come within 1e-6 of the range. Plain SOR may give up on floating conductors."""
        family = cases.FAMILIES[name]
        file = self.problem(family, cases.SMALL[family])
        report = programs.solve(file, "--method", method, "--out", self.out)
        exact = model.assemble(file).exact()
        u = np.load(self.out).reshape(exact.shape)
        error = np.nanmax(abs(u - exact)) / (np.nanmax(exact) - np.nanmin(exact))
        print(f"{name:11} {report['status']:16} {report['iterations']:7} iterations  error {error:.1e}")
        if report["status"] != "converged":
            return method == "sor" and name in ("contrast", "inclusions")
        return error <= 1e-6 and np.array_equal(np.isnan(u), np.isnan(exact))

    def race(self, name: str) -> float:
        """Two threads against two ranks."""

        def ours(file: Path, *options: object) -> Report:
            return programs.solve(file, "--threads", CORES, *options)

        return self.against_hypre(name, ours, ("mpirun.openmpi", "-n", CORES))

    def against_hypre(self, name: str, ours: Callable[..., Report], mpirun: Sequence[object]) -> float:
        """hypre's time for set-up and solve over ours, to a true residual of 1e-8 of the right side's 2-norm."""
        width, setting = RACES[name]
        file = self.problem(cases.FAMILIES[name], width)
        system = model.assemble(file)
        system.write(self.folder / "system")

        def attempt(*options: object) -> tuple[Report, float]:
            report = ours(file, "--out", self.out, *options)
            u = np.load(self.out).reshape(system.free.shape)
            return report, float(np.linalg.norm(system.residual(u)) / np.linalg.norm(system.rhs))

        default, residual = attempt()
        if default["status"] != "converged" or not residual < 0.1:
            raise SystemExit(f"{name}: {default['status']} under default settings, with a residual of {residual:.0e}")
        # Overrelax stops on the error, so the iterations for this residual are found from below.
        iterations = max(1, int(default["iterations"] * np.log(RESIDUAL) / np.log(residual)) - 1)
        ratios: list[float] = []
        while len(ratios) < self.runs:
            report, residual = attempt("--tolerance", 0, "--max-iterations", iterations)
            if not residual <= RESIDUAL:
                iterations += 1
                if iterations > 3 * default["iterations"] + 10:
                    raise SystemExit(f"{name}: the residual stays at {residual:.0e}")
                continue
            rival = programs.run(*mpirun, programs.peer("hypre"), self.folder / "system", setting, RESIDUAL)
            if rival["residual"] is None or rival["residual"] > 2 * RESIDUAL:
                raise SystemExit(f"{name}: hypre stopped at a residual of {rival['residual']}")
            mine = programs.seconds(report)
            theirs = rival["setup_s"] + rival["solve_s"]
            ratios.append(theirs / mine)
        print(
            f"{name:11} {median(ratios):5.2f}x  ours {mine:.2f} s, {iterations} iterations"
            f" (whole command {report['wall']:.2f} s, {report['peak'] / 1e9:.2f} GB)"
            f"  hypre {theirs:.2f} s, {rival['iterations']} iterations, {rival['peak_rss_bytes'] / 1e9:.2f} GB"
        )
        return median(ratios)

    def check_sweeps(self) -> None:
        """Makes sure that what is timed is the textbook's iteration."""
        file = cases.write(cases.with_rough_k(cases.poisson3d), 45, self.seed, self.folder / "problem")
        programs.solve(file, *PLAIN_SWEEPS, 37, "--out", self.out)
        if not np.allclose(np.load(self.out), model.assemble(file).relax(OMEGA, 37), rtol=1e-10, atol=0):
            raise SystemExit("37 iterations are not 37 red-black SOR sweeps in double precision")

    def sweeps(self, name: str) -> float:
        return self.sweeps_against_c(name, *SWEEPS[name][1:], 40)

    def sweeps_against_c(self, name: str, width: int, count: int, their_count: int) -> float:
        """Our cell updates a second over those of vectorised C."""
        file = self.problem(SWEEPS[name][0], width)
        n = self.width or width
        nz = n if name.startswith("3d") else 1
        os.environ.update(OMP_NUM_THREADS=str(CORES), OMP_PROC_BIND="true")
        ratios: list[float] = []
        for _ in range(self.runs):
            report = programs.solve(file, *PLAIN_SWEEPS, count)
            mine = n * n * nz * report["iterations"] / report["seconds"]["solve"]
            theirs = programs.run(programs.peer("sor"), n, n, nz, their_count, name[3:])["updates_per_s"]
            ratios.append(mine / theirs)
        print(f"{name:9} {median(ratios):5.2f}x  ours {mine / 1e9:.2f}, C {theirs / 1e9:.2f} billion updates/s")
        return median(ratios)

    def in_cache(self) -> None:
        """The sweeps on 512², for so long that compiling does not count."""
        self.sweeps_against_c("2d-const", 512, 100_000, 20_000)

    def scaling(self, name: str) -> None:
        family = cases.FAMILIES[name]
        for width in WIDTHS[name]:
            cells = width ** int(name[-2])
            file = self.problem(family, width)
            reports = [programs.solve(file, "--threads", CORES) for _ in range(self.runs)]
            nanos = median(map(programs.seconds, reports)) / cells * 1e9
            print(f"{name} {width:6} wide  {reports[0]['iterations']} iterations  {nanos:.0f} ns a cell")

    def memory(self, name: str) -> None:
        """Peak bytes a cell, beyond those of the same command on a tiny grid."""
        family, width = SWEEPS[name][:2] if name in SWEEPS else (cases.FAMILIES[name], RACES[name][0])
        options = (*PLAIN_SWEEPS, 64) if name in SWEEPS else ("--threads", CORES)
        own = programs.solve(cases.write(family, 32, self.seed, self.folder / "tiny"), *options)["peak"]
        file = self.problem(family, width)
        cells = prod(tomllib.loads(file.read_text())["grid"]["cells"])
        print(f"{name:11} {(programs.solve(file, *options)['peak'] - own) / cells:.0f} bytes a cell")
