"""Ways of using Overrelax. Each writes its inputs for about so many cells, and returns its command."""

import subprocess
from collections.abc import Callable
from functools import partial
from math import prod
from pathlib import Path

import h5py
import numpy as np
import tifffile
from PIL import Image

from .cases import Shape, blobs
from .programs import ROOT, SOR

Command = list[object]
Saver = Callable[[Path, np.ndarray], object]

CUBE, SQUARE = (1, 1, 1), (1, 1)
ACROSS = "boundary = { x_min.value = 1, x_max.value = 0 }"
GROUNDED = "boundary.default.value = 0"


class Desk:
    """A folder for one command's inputs."""

    def __init__(self, folder: Path, cells: int, seed: int):
        self.folder, self.cells, self.rng = folder, cells, np.random.default_rng(seed)

    def sides(self, *proportions: float) -> Shape:
        """The counts along x, y and z. A negative proportion stands for just that many cells."""
        free = [share for share in proportions if share > 0]
        scale = (self.cells / abs(prod(proportions))) ** (1 / len(free))
        return tuple(round(share * scale if share > 0 else -share) for share in proportions)

    def noise(self, *proportions: float) -> np.ndarray:
        return blobs(self.sides(*proportions)[::-1], 2.5, self.rng)

    def problem(self, sides: Shape, *lines: str, command: str = "solve") -> Command:
        file = self.folder / "problem.toml"
        file.write_text("\n".join((f"grid.cells = {list(sides)}", *lines)))
        return [SOR, command, file, "--json"]

    def save(self, name: str, values: np.ndarray, saver: Saver = np.save) -> Path:
        saver(self.folder / name, values)
        return self.folder / name

    def balls(self, count: int, radius: float, setting: str) -> list[str]:
        centres = self.rng.random((count, 3)).tolist()
        return [f"regions.b{i} = {{ ball = {{ centre = {c}, radius = {radius} }}, {setting} }}" for i, c in enumerate(centres)]


def rough(*proportions: float, lines: tuple[str, ...] = (ACROSS,)) -> Callable[[Desk], Command]:
    """A log-normal k, under the problem's other lines."""

    def use(desk: Desk) -> Command:
        k = np.exp(desk.noise(*proportions))
        desk.save("k.npy", k)
        return desk.problem(k.shape[::-1], 'equation.k.file = "k.npy"', *lines)

    return use


def stretched(desk: Desk) -> Command:
    """Cells that grow a hundredfold along every axis, away from a heated corner."""
    sides = desk.sides(1.1, 1, 0.9)
    growth = [100 ** (1 / cells) for cells in sides]
    return desk.problem(sides, f"grid.growth = {growth}", "regions.hot = { point = [0, 0, 0], source = 1 }", ACROSS)


def axisymmetric(desk: Desk) -> Command:
    """A well that reaches halfway into a layered aquifer."""
    sides = desk.sides(2, 1)
    return desk.problem(
        sides,
        f"grid.size = [500, 30]\ngrid.growth = [{1000 ** (1 / sides[0])}, 1]\ngrid.axisymmetric = true",
        'equation.k = "exp(2 * sin(z))"',
        "regions.well = { box = { r = [0, 0.2], z = [15, 30] }, source = -1 }",
        "boundary.x_max.value = 0",
    )


def regions(desk: Desk, count: int, radius: float) -> Command:
    return desk.problem(desk.sides(*CUBE), "grid.size = 1", ACROSS, *desk.balls(count, radius, "k = 30"))


def heated(desk: Desk, *proportions: float) -> Command:
    """The quickest kind of problem to solve, and so the hardest test of the files."""
    return desk.problem(desk.sides(*proportions), "grid.size = 1", 'equation.f = "sin(9 * x * y) * exp(-x) + y"', GROUNDED)


def tortuosity(desk: Desk, porosity: float, *proportions: float) -> Command:
    noise = desk.noise(*proportions)
    scan = desk.save("scan.tif", (noise > np.quantile(noise, porosity)).astype(np.uint8), deflate)
    return [SOR, "tortuosity", scan, "--label", 0, "--json"]


def capacitance(desk: Desk, *proportions: float) -> Command:
    """Three wires on a substrate."""
    wires = [f"regions.w{i} = {{ box = {{ x = [0.{2 * i}, 0.{2 * i + 1}], y = [0.3, 0.4] }}, value = 1 }}" for i in (1, 2, 3)]
    lines = ("grid.size = 1", 'equation.k = "if(y < 0.3, 4.4, 1)"', "boundary.y.value = 0", *wires)
    return desk.problem(desk.sides(*proportions), *lines, command="capacitance")


def java_api(desk: Desk) -> Command:
    find = ("bash", "-c", 'source scripts/jdk.sh; find_jdk; ./sor --version >/dev/null; echo "$JAVA_HOME"')
    jdk = Path(subprocess.check_output(find, cwd=ROOT, text=True).strip()) / "bin"
    classes = f"{desk.folder}:{ROOT}/cli/target/lib/*"
    source = ROOT / "bench/src/main/java/org/overrelax/bench/api/InMemory.java"
    subprocess.run([jdk / "javac", "-nowarn", "-cp", classes, "-d", desk.folder, source], check=True)
    java = [jdk / "java", "--add-modules=jdk.incubator.vector", f"@{ROOT}/scripts/jvm.options", "-cp", classes]
    return [*java, "org.overrelax.bench.api.InMemory", *desk.sides(1.1, 1, 0.9)]


def deflate(file: Path, values: np.ndarray) -> None:
    tifffile.imwrite(file, values, compression="zlib", photometric="minisblack")


def hdf5(file: Path, values: np.ndarray) -> None:
    with h5py.File(file, "w") as out:
        out.create_dataset("f", data=values, compression="gzip", compression_opts=1)


def picture(file: Path, values: np.ndarray) -> None:
    Image.fromarray((values > 0).astype(np.uint8) * 255).save(file)


def esri(file: Path, values: np.ndarray) -> None:
    header = f"ncols {values.shape[1]}\nnrows {values.shape[0]}\nxllcorner 0\nyllcorner 0\ncellsize 1"
    np.savetxt(file, values, "%.6g", header=header, comments="")


def reading(desk: Desk, name: str, saver: Saver, proportions: Shape) -> Command:
    f = desk.noise(*proportions)
    desk.save(name, f, saver)
    return desk.problem(f.shape[::-1], f'equation.f.file = "{name}"', GROUNDED)


def writing(desk: Desk, extension: str) -> Command:
    return [*heated(desk, *CUBE), "--out", desk.folder / f"u.{extension}"]


READERS: dict[str, tuple[str, Saver, Shape]] = {
    "npy": ("f.npy", lambda file, f: np.save(file, f.astype(float)), CUBE),
    "npy-fortran": ("f.npy", lambda file, f: np.save(file, np.asfortranarray(f, float)), CUBE),
    "tif": ("f.tif", tifffile.imwrite, CUBE),
    "tif-deflate": ("f.tif", lambda file, f: deflate(file, (f > 0).astype(np.uint8)), CUBE),
    "h5": ("f.h5", hdf5, CUBE),
    "png": ("f.png", picture, SQUARE),
    "bmp": ("f.bmp", picture, SQUARE),
    "asc": ("f.asc", esri, SQUARE),
    "csv": ("f.csv", partial(np.savetxt, delimiter=","), SQUARE),
}

USES: dict[str, Callable[[Desk], Command]] = {
    "solve-formula": lambda desk: heated(desk, *CUBE),
    "solve-regions": partial(regions, count=60, radius=0.08),
    "solve-many-regions": partial(regions, count=1000, radius=0.045),
    "solve-2d": rough(1.3, 1),
    "solve-3d": rough(1.3, 1, 0.7),
    "solve-sheet": rough(1.3, 1, -3),
    "solve-rod": rough(-5, -7, 1),
    "solve-strip": rough(1, -9),
    "solve-periodic": rough(1.3, 1, 0.7, lines=('boundary.default = "periodic"', 'equation.c = 1e-4\nequation.f = "x"')),
    "solve-stretched": stretched,
    "solve-axisymmetric": axisymmetric,
    "tortuosity-3d": lambda desk: tortuosity(desk, 0.4, 1.1, 1, 0.9),
    "tortuosity-2d": lambda desk: tortuosity(desk, 0.6, 1.3, 1),
    "tortuosity-tight": lambda desk: tortuosity(desk, 0.17, *CUBE),
    "tortuosity-empty": lambda desk: tortuosity(desk, 0.02, *CUBE),
    "capacitance-2d": lambda desk: capacitance(desk, 1.3, 1),
    "capacitance-3d": lambda desk: capacitance(desk, 1.3, 1, 0.7),
    "java-api": java_api,
    **{f"read-{key}": partial(reading, name=n, saver=s, proportions=p) for key, (n, s, p) in READERS.items()},
    **{f"write-{key}": partial(writing, extension=key) for key in ("npy", "tif", "vtk", "vti", "vtr", "csv", "png")},
}
