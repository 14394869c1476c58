"""A state on shipped data, packed into the end of a link. It holds settings and no rows."""

import base64
import json
import zlib
from typing import Any

from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.stored import with_equals_by_row
from commensura.page_state.state import PageState

VERSION = 3
MOST_UNPACKED_BYTES = 1_000_000


def packed(table: str, state: PageState) -> str:
    return squeezed({"table": table, "state": state.model_dump(exclude_none=True)})


def squeezed(document: dict[str, object]) -> str:
    code = base64.urlsafe_b64encode(zlib.compress(json.dumps(document).encode())).decode()
    return f"{VERSION}.{code.rstrip('=')}"


def unpacked(text: str) -> tuple[str, PageState]:
    version, _, code = text.partition(".")
    if version.isdecimal() and version not in map(str, range(1, VERSION + 1)):
        raise InputError("This link comes from a newer Commensura. Upgrade to open it.")
    try:
        deflated = base64.urlsafe_b64decode(code + "==")
        document = json.loads(zlib.decompressobj().decompress(deflated, MOST_UNPACKED_BYTES))
        state = _from_version_1(document["state"]) if version == "1" else document["state"]
        if version in ("1", "2"):
            state = _from_version_2(state)
        return str(document["table"]), PageState.checked(state)
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, zlib.error):
        raise InputError("This link is damaged or cut short. Copy the whole of it again.") from None


def _from_version_1(state: dict[str, Any]) -> dict[str, Any]:
    """It called the analysis `work`, and kept the reference variable with the view."""
    state["analysis"] = state.pop("work") | {"reference": state["view"].pop("reference", "")}
    return state


def _from_version_2(state: dict[str, Any]) -> dict[str, Any]:
    """A link holds each recipe on the shelf as text."""
    for candidate in state["analysis"].get("shelf", ()):
        candidate["recipe"] = json.loads(candidate["recipe"])
    return with_equals_by_row(state)
