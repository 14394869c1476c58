"""Python's CSV reader, with no limit on a cell's length.

`csv.field_size_limit` would lift it for the whole process, so this has a copy of the module.
"""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec, module_from_spec

_spec = find_spec("_csv")
assert _spec and _spec.loader
_csv = module_from_spec(_spec)
_spec.loader.exec_module(_csv)
_csv.field_size_limit(2**31 - 1)

MalformedError: type[Exception] = _csv.Error


def rows_of(
    lines: Iterable[str], separator: str = ",", strict: bool = False
) -> Iterator[list[str]]:
    rows: Iterator[list[str]] = _csv.reader(lines, delimiter=separator, strict=strict)
    return rows
