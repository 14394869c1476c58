"""Names the formats that are not read, and says what to do with each."""

import re

from commensura.clustering.base.errors import InputError

NOT_A_TABLE = "This file is not a table of data. Use a CSV, xlsx, Parquet, SPSS or Stata file."
RESAVE = "Open it in a spreadsheet, and save it as xlsx or CSV."
EXPORT = "Export its table as CSV or xlsx."
BY_OPENING_BYTES = {
    rb"\0{12}\xc2\xea\x81\x60": f"This is a SAS file, which cannot be read. {EXPORT}",
    rb"SQLite format 3\0": f"This is an SQLite database, which cannot be read. {EXPORT}",
    rb"BZh\d1AY&SY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|\x1f\x8b|.{257}ustar[\0 ]": (
        "This is an archive, and only one table in a zip or gzip file is read. Unpack it first."
    ),
}
BY_OPENING_TEXT = {
    r"version https://git-lfs": (
        "This file is not a table of data: it is a Git LFS pointer to one. "
        "Download the real file, or run “git lfs pull”."
    ),
    r"\s*<\?xml.*urn:schemas-microsoft-com:office:spreadsheet": (
        f"This is an XML Spreadsheet 2003 file, whatever its name says. {RESAVE}"
    ),
    r"\s*(<[?!a-z]|MIME-Version:).*<table[\s>]|\s*<table[\s>]": (
        f"This is a web page (HTML) with a table in it, whatever its name says. {RESAVE}"
    ),
    r'\s*(<[?!]|<html|<svg|%PDF|\{\\rtf|\[?\s*\{\s*")': NOT_A_TABLE,
}


def refuse_other_binaries(data: bytes) -> None:
    for pattern, message in BY_OPENING_BYTES.items():
        if re.match(pattern, data, re.DOTALL):
            raise InputError(message)


def refuse_other_documents(head: str) -> None:
    for pattern, message in BY_OPENING_TEXT.items():
        if re.match(pattern, head, re.IGNORECASE | re.DOTALL):
            raise InputError(message)
