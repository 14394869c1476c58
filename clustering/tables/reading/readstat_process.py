"""Runs pyreadstat in a process of its own, since a damaged file can crash its C library."""

import io
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import Limits

# The library finds a step's first row by reading all those before it.
MOST_STEPS = 20
# Each is a Python object until its step is over.
CELLS_A_STEP = 10_000_000

# For each column, its steps: arrays of numbers, or lists of texts.
Pieces = list[list[Any]]


def loaded(
    data: bytes, ending: str, encoding: str | None, limits: Limits
) -> tuple[SimpleNamespace, Pieces] | None:
    """The library's account of the file, and its cells. None if the library failed."""
    child = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((data, ending, encoding, limits)),
        capture_output=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        check=False,
    )
    answer = None if child.returncode else pickle.loads(child.stdout)
    if isinstance(answer, InputError | MemoryError | ImportError):
        raise answer
    return answer


def _load(
    data: bytes, ending: str, encoding: str | None, limits: Limits
) -> tuple[SimpleNamespace, Pieces]:
    import pyreadstat

    read = partial(
        getattr(pyreadstat, f"read_{ending}"),
        disable_datetime_conversion=True,
        output_format="dict",
    )
    # A portable file has no encoding to choose, and the library does not list its missing codes.
    listing = {} if ending == "por" else {"user_missing": True}
    read = partial(read, encoding=encoding) if listing else read
    about = SimpleNamespace(**vars(read(io.BytesIO(data), metadataonly=True, **listing)[1]))
    return about, _pieces(data, read, about, limits)


def _pieces(data: bytes, read: Callable[..., Any], about: Any, limits: Limits) -> Pieces:
    """No step can hold more text than the limit, however it was packed."""
    width, stated = len(about.column_names), about.number_rows or 0
    limits.check(rows=stated, columns=width, packed_cells=stated * width)
    most = stated or min(limits.rows, limits.packed_cells // width) + 1
    step = min(CELLS_A_STEP // width, limits.bytes // max(1, _packed_text_in_a_row(data, about)))
    pieces: Pieces = [[] for _ in about.column_names]
    rows = size = 0
    for _ in range(MOST_STEPS):
        wanted = max(1, min(step, most - rows))
        cells = read(io.BytesIO(data), row_offset=rows, row_limit=wanted)[0]
        for own, name in zip(pieces, about.column_names, strict=True):
            stored_as = about.readstat_variable_types[name]
            if stored_as == "string":
                own.append([each or "" for each in cells.pop(name)])
                size += sum(len(each.encode()) for each in own[-1])
            else:
                # Widened, Stata's 0.1 would be written as 0.10000000149.
                own.append(np.array(cells.pop(name), "f4" if stored_as == "float" else "f8"))
        rows += (count := len(pieces[0][-1]))
        limits.check(size=size, rows=rows, packed_cells=rows * width)
        if rows == most or count < wanted:
            return pieces
    raise InputError(limits.too_many_bytes)


def _packed_text_in_a_row(data: bytes, about: Any) -> int:
    """The most that there can be, in a zsav file or where Stata stores a long text just once."""
    texts = [name for name, kind in about.readstat_variable_types.items() if kind == "string"]
    if data.startswith(b"$FL3"):
        return sum(about.variable_storage_width[name] for name in texts)
    start = data.find(b"<strls>GSO")
    return 0 if start < 0 else len(texts) * max(map(len, data[start:].split(b"\0")))


def _answer() -> object:
    try:
        return _load(*pickle.load(sys.stdin.buffer))
    except (InputError, MemoryError, ImportError) as error:
        return error


if __name__ == "__main__":
    pickle.dump(_answer(), sys.stdout.buffer)
