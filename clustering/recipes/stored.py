"""The JSON files that users keep: each names its format and version."""

import json
from collections.abc import Callable
from typing import Any

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.frozen import Frozen

VERSION = 3

Fields = dict[str, Any]


def stored_text(what: str, value: Frozen) -> str:
    heading = {"format": f"commensura-{what}", "version": VERSION}
    return (
        json.dumps(
            heading | value.model_dump(exclude_none=True, context="file"),
            indent=2,
            ensure_ascii=False,
        )
        + "\n"
    )


def stored_fields(
    what: str, text: str | bytes, before_version_3: Callable[[Fields], Fields] = dict
) -> Fields:
    """As the present version has them."""
    try:
        document = json.loads(text)
        # A lone surrogate would pass here, and fail wherever it was written out.
        json.dumps(document, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.pop("format", None) != f"commensura-{what}":
        raise InputError(f"This is not a Commensura {what}, or it is damaged. Save it again.")
    version = document.pop("version", None)
    if version not in range(1, VERSION + 1):
        raise InputError(
            f"This {what} has format version {str(version)[:20]}, and this Commensura reads "
            f"up to version {VERSION}. Upgrade Commensura."
        )
    return before_version_3(document) if version < 3 else document


def read_as_typed(analysis: Any) -> Any:
    """Before version 3 nothing was taken for a survey's, and spelling could order an ordinal.

    Whatever is damaged is left for validation to name.
    """
    if not isinstance(analysis, dict) or not isinstance(analysis.get("reading", {}), dict):
        return analysis
    reading = analysis.get("reading", {}) | {"answers": "as-typed"}
    if isinstance(columns := reading.get("columns"), list):
        reading["columns"] = [
            each | {"order": each.get("order") or []}
            if isinstance(each, dict) and each.get("kind") == "ordinal"
            else each
            for each in columns
        ]
    return with_equals_by_row(analysis | {"reading": reading})


def with_equals_by_row(document: Fields) -> Fields:
    """Marks every recipe in it, in place.

    Names, numbers and segments set aside go by a segment's place in the order of size, and before
    version 3 the first row decided between equal sizes.
    """
    parts: list[Any] = [document]
    for part in parts:
        if isinstance(part, list):
            parts += part
        elif isinstance(part, dict):
            parts += part.values()
            if "variables" in part:
                part["equals_by_row"] = True
    return document
