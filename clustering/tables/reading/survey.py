"""What a look at a sheet finds before it is loaded. Rows and columns count from 0."""

import io
from collections.abc import Iterable
from dataclasses import dataclass, field
from zipfile import ZIP_DEFLATED, ZipFile

from commensura.clustering.base.arrays import Indices

# The first and the last cell, each as (row, column).
Span = tuple[tuple[int, int], tuple[int, int]]


@dataclass
class Survey:
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[Span] | None = None  # None leaves them to the library
    # Where long gaps were closed: the place on the sheet of each row and column that remains.
    rows: Indices | None = None
    columns: Indices | None = None


def repacked(archive: ZipFile, path: str, content: Iterable[bytes]) -> bytes:
    """The archive, with new content for one member."""
    output = io.BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as copy:
        for name in dict.fromkeys(archive.namelist()):
            with copy.open(name, "w") as member:
                member.writelines(content if name == path else [archive.read(name)])
    return output.getvalue()
