"""A table inside a gzip or zip file."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from gzip import BadGzipFile, GzipFile
from lzma import LZMAError
from pathlib import PurePosixPath
from shutil import copyfileobj
from typing import BinaryIO, cast
from zipfile import BadZipFile, ZipFile, ZipInfo, is_zipfile

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import Limits
from commensura.clustering.base.wording import listed, quoted

GZIP, ZIP = b"\x1f\x8b", b"PK\x03\x04"
# Members that make a zip file a workbook.
OF_A_WORKBOOK = {"[Content_Types].xml", "content.xml"}
TABLE_ENDINGS = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".parquet", ".sav", ".zsav", ".dta")
DAMAGED = "This archive is damaged or cut short. Get it again."
STEP_BYTES = 1 << 22


@contextmanager
def unpacked(file: BinaryIO) -> Iterator[BinaryIO]:
    """The file inside, unpacked as it is read, or the file itself if it is not packed."""
    try:
        yield _inside(file)
    except (BadGzipFile, BadZipFile, EOFError, LZMAError, zlib.error):
        raise InputError(DAMAGED) from None


def whole_of(file: BinaryIO, limits: Limits) -> bytes:
    """A packed file is measured a step at a time first, since it may misstate its size."""
    size = file.seek(0)
    while step := len(file.read(STEP_BYTES)):
        limits.check(size=(size := size + step))
    file.seek(0)
    copyfileobj(file, whole := io.BytesIO(), STEP_BYTES)
    return whole.getvalue()


def unpacked_bytes(data: bytes, limits: Limits) -> bytes:
    file = io.BytesIO(data)
    with unpacked(file) as inside:
        return data if inside is file else whole_of(inside, limits)


def _inside(file: BinaryIO) -> BinaryIO:
    opening = file.read(len(ZIP))
    is_zip = opening == ZIP and is_zipfile(file)
    file.seek(0)
    if opening.startswith(GZIP):
        return cast(BinaryIO, GzipFile(fileobj=file, mode="rb"))
    try:
        archive = ZipFile(file) if is_zip else None
        if archive and not OF_A_WORKBOOK.intersection(archive.namelist()):
            return cast(BinaryIO, archive.open(_only_table(archive)))
    except InputError:
        raise
    except RuntimeError:
        raise InputError(
            "This zip file has a password, or is packed in an unusual way. Unpack it first."
        ) from None
    except (ValueError, OSError):
        raise InputError(DAMAGED) from None
    file.seek(0)
    return file


def _only_table(archive: ZipFile) -> ZipInfo:
    # A Mac adds a hidden twin of each file.
    files = [
        each
        for each in archive.infolist()
        if not each.is_dir() and not PurePosixPath(each.filename).name.startswith(".")
    ]
    tables = [each for each in files if each.filename.lower().endswith(TABLE_ENDINGS)]
    # A .txt file may be a second table, unless it is the usual kind of note.
    notes = ("readme", "licen", "copying")
    tables += [
        each
        for each in files
        if each.filename.lower().endswith(".txt")
        and not PurePosixPath(each.filename.lower()).name.startswith(notes)
    ]
    choices = tables or files
    if len(choices) != 1:
        held = listed([quoted(each.filename) for each in choices]) if choices else "no file"
        raise InputError(f"This zip file holds {held}. Unpack it, and choose one table.")
    return choices[0]
