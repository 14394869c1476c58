"""The check's cures, spelt as the options of `fit` that make them."""

import csv
import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from commensura.clustering.explaining.checking.concern import Cure


def options_for(cure: "Cure") -> list[str]:
    given: dict[str, list[tuple[str, ...]]] = {
        "filter": [("--where", condition) for condition in cure.values],
        "cap": [("--outliers", f"{name}=cap") for name in cure.columns],
        "drop-repeats": [("--drop-repeats",)],
        "codes": [("--missing", f"{name}={_joined(cure.values)}") for name in cure.columns],
        "log": [("--log", name) for name in cure.columns],
        "switch-off": [("--weight", f"{name}=0") for name in cure.columns],
        "group": [group_option(name, cure.columns) for name in cure.values],
    }
    return [argument for option in given[cure.action] for argument in option]


def group_option(name: str, members: Sequence[str]) -> tuple[str, str]:
    return "--group", f"{name}={_joined(members)}"


def scale_option(name: str, keys: Sequence[str]) -> tuple[str, str]:
    return "--scale", f"{name}={_joined(keys)}"


def _joined(items: Sequence[str]) -> str:
    """As `items_of` will split it, with quotes around a name that has a comma."""
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(items)
    return line.getvalue()
