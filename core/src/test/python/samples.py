"""Writes the readers' test files with the libraries that users write theirs with.

Needs numpy, tifffile, imagecodecs, pillow, h5py and netCDF4. The files are kept in the repository,
so the tests need none of them. All files in a folder hold the same array; see SamplesTest.
"""

from pathlib import Path
from typing import Any

import h5py
import netCDF4
import numpy as np
import tifffile
from numpy.typing import NDArray
from PIL import Image

ROOT = Path(__file__).resolve().parents[1] / "resources" / "samples"
COUNTING = np.arange(4 * 5 * 7).reshape(4, 5, 7)
ARRAYS = {
    "counting": COUNTING,
    "signed": COUNTING - 70,
    "halves": 1.5 * COUNTING - 70,
    "wide": 400 * COUNTING,
    "huge": COUNTING + 4_000_000_000,
    "thirds": COUNTING % 3 == 0,
    "page": COUNTING[0],
    "mask": COUNTING[0] % 3 == 0,
}
COLOURS = np.array([[255, 0, 0], [0, 128, 0], [0, 0, 255]], np.uint8)


def place(name: str) -> Path:
    (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
    return ROOT / name


def array(name: str, dtype: str) -> NDArray[Any]:
    return ARRAYS[name.split("/")[0]].astype(dtype)


def tiff(name: str, dtype: str, **options: Any) -> None:
    tifffile.imwrite(place(name), array(name, dtype), photometric="minisblack", **options)


def hdf(name: str, dtype: str, **options: Any) -> None:
    with h5py.File(place(name), "w") as file:
        file.create_dataset("scan/data", data=array(name, dtype), **options)


def write_npy() -> None:
    types = {
        "counting": ["u1", "<u2", ">u4", "<u8"],
        "signed": ["i1", ">i2", "<i4", ">i8"],
        "halves": ["<f2", ">f4", "<f8", ">f8"],
        "huge": ["<u4", ">u8"],
        "thirds": ["bool"],
    }
    for folder, dtypes in types.items():
        for dtype in dtypes:
            name = dtype.replace("<", "little-").replace(">", "big-")
            np.save(place(f"{folder}/{name}.npy"), array(folder, dtype))
    np.save(place("halves/fortran.npy"), np.asfortranarray(array("halves", ">f8")))
    np.save(place("page/fortran.npy"), np.asfortranarray(array("page", "u1")))
    with open(place("counting/version-3.npy"), "wb") as file:
        np.lib.format.write_array(file, array("counting", "u1"), version=(3, 0))
    np.save(place("refused/complex.npy"), COUNTING[0].astype("c8"))
    np.save(place("refused/records.npy"), np.zeros((2, 2), [("k", "f4"), ("c", "f4")]))
    np.save(place("refused/four-axes.npy"), np.zeros((2, 2, 2, 2), "u1"))


def write_tiff() -> None:
    tiff("counting/plain.tif", "u1")
    tiff("counting/imagej-one-directory.tif", "u1", imagej=True, truncate=True, metadata={"axes": "ZYX"})
    tiff("counting/tifffile-one-directory.tif", "u1", truncate=True)
    tiff("counting/big.tif", "u1", bigtiff=True)
    tiff("counting/big-one-directory.tif", "u1", bigtiff=True, imagej=True, truncate=True, metadata={"axes": "ZYX"})
    tiff("counting/ome.tif", "u1", ome=True, metadata={"axes": "ZYX", "UUID": "0"})
    tiff("counting/packbits.tif", "u1", compression="packbits", rowsperstrip=2)
    tiff("counting/tiled.tif", "u1", compression="zlib", tile=(16, 16))
    tiff("counting/twelve-bits.tif", "u2", bitspersample=12)
    tiff("wide/lzw-predictor-2.tif", "<u2", compression="lzw", predictor=2)
    tiff("wide/big-endian-deflate.tif", ">u2", compression="zlib", predictor=2, byteorder=">", rowsperstrip=3)
    tiff("signed/bytes.tif", "i1", compression="zlib")
    tiff("signed/shorts.tif", "i2", compression="lzw")
    tiff("signed/ints.tif", "i4", compression="zlib")
    tiff("huge/ints.tif", "u4", compression="zlib")
    tiff("halves/deflate-predictor-3.tif", "f4", compression="zlib", predictor=3)
    tiff("halves/big-endian.tif", ">f4", byteorder=">")
    tiff("halves/doubles.tif", "f8", compression="zlib")
    tiff("halves/half-floats.tif", "f2", compression="zlib")
    tiff("thirds/one-bit.tif", "bool")
    tiff("thirds/four-bits.tif", "u1", bitspersample=4)
    tifffile.imwrite(place("thirds/white-is-zero.tif"), array("thirds", "bool"), photometric="miniswhite")
    tifffile.imwrite(place("refused/hyperstack.tif"), np.zeros((3, 2, 5, 7), "u1"), imagej=True)
    tifffile.imwrite(place("refused/bands.tif"), array("counting", "u1"), photometric="rgb", planarconfig="separate")
    tifffile.imwrite(place("refused/zstd.tif"), array("page", "u1"), compression="zstd")
    with tifffile.TiffWriter(place("refused/two-sizes.tif")) as file:
        file.write(np.zeros((5, 7), "u1"))
        file.write(np.zeros((3, 3), "u1"))


def write_pictures() -> None:
    grey = Image.fromarray(array("page", "u1"))
    for name in ("grey.png", "grey.bmp", "grey.tif"):
        grey.save(place(f"page/{name}"))
    grey.convert("RGB").save(place("page/grey-as-colour.png"))
    grey.convert("LA").save(place("page/grey-with-alpha.png"))
    Image.fromarray(array("page", "u2")).save(place("page/sixteen-bits.png"))
    mask = Image.fromarray(array("mask", "bool"))
    mask.save(place("mask/one-bit.png"))
    mask.save(place("mask/one-bit.bmp"))
    mask.save(place("mask/fax.tif"), compression="group4")
    indices = (COUNTING[0] % 3).astype("u1")
    palette = Image.fromarray(indices)
    palette.putpalette(COLOURS.tobytes())
    for extension in ("png", "bmp", "tif"):
        palette.save(place(f"colours/palette.{extension}"))
        Image.fromarray(COLOURS[indices]).save(place(f"colours/rgb.{extension}"))
    palette.convert("RGBA").save(place("colours/rgba.png"))
    tifffile.imwrite(place("colours/lzw-tiled.tif"), COLOURS[indices], compression="lzw", tile=(16, 16))
    grey.save(place("refused/jpeg.png"), format="JPEG")


def write_hdf() -> None:
    hdf("halves/contiguous.h5", ">f8")
    hdf("wide/chunked.h5", "u2", chunks=(3, 2, 4), compression="gzip", shuffle=True)
    hdf("thirds/bool.h5", "bool")
    with h5py.File(place("other/two-datasets.h5"), "w") as file:
        file["k"] = array("page", "f4")
        file.create_dataset("sparse", (5, 7), "f4", chunks=(2, 7), fillvalue=9)[0] = 1
    with netCDF4.Dataset(place("other/packed.nc"), "w") as file:
        file.createDimension("y", 5)
        file.createDimension("x", 7)
        file.createVariable("x", "f4", ("x",))[:] = np.arange(7)
        packed = file.createVariable("k", "i2", ("y", "x"), fill_value=-1, zlib=True)
        packed.scale_factor, packed.add_offset = 0.5, -100.0
        packed[:] = np.ma.masked_equal(COUNTING[0], 8)
    with netCDF4.Dataset(place("refused/classic.nc"), "w", format="NETCDF3_CLASSIC") as file:
        file.createDimension("x", 2)


if __name__ == "__main__":
    write_npy()
    write_tiff()
    write_pictures()
    write_hdf()
