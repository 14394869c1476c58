"""What the Jupyter kernel that runs this code knows of its cell and of its server."""

import json
import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from commensura.server.guards import LOOPBACK_NAMES

# An editor has no Jupyter server. No web site can have these schemes.
EDITORS = ("vscode-webview:", "vscode-file:")


@dataclass(frozen=True)
class CellRun:
    cell: str  # the cell's id, or its code where the front end gives none
    run: str
    deleted: tuple[str, ...]  # the cells deleted since the last run of any

    def supersedes(self, earlier: "CellRun") -> bool:
        """Whether the output of the earlier run is gone."""
        return earlier.cell in (self.cell, *self.deleted) and earlier.run != self.run


def current_run() -> CellRun | None:
    """None outside a kernel, as in a script or in IPython's terminal."""
    ipython = sys.modules.get("IPython")
    kernel = getattr(ipython and ipython.get_ipython(), "kernel", None)
    if kernel is None:
        return None
    request = kernel.get_parent()
    metadata = request.get("metadata", {})
    return CellRun(
        cell=metadata.get("cellId") or request.get("content", {}).get("code", ""),
        run=request.get("header", {}).get("msg_id", ""),
        deleted=tuple(metadata.get("deletedCells", ())),
    )


def notebook_origins() -> tuple[str, ...]:
    """Where the notebook's own page comes from. No browser has a say in this."""
    from jupyter_core.paths import jupyter_runtime_dir

    servers = _servers(Path(jupyter_runtime_dir()))
    # Windows gives a kernel no process id for its server, so any of this account's may be it.
    if sys.platform != "win32":
        parent = os.environ.get("JPY_PARENT_PID")
        servers = [each for each in servers if str(each.get("pid")) == parent]
    addresses = [urlsplit(each["url"]) for each in servers]
    origins = {
        f"{address.scheme}://{host}:{address.port}"
        for address in addresses
        for host in (*LOOPBACK_NAMES, address.hostname)
        # A content security policy cannot name an IPv6 address.
        if host and address.port and ":" not in host
    }
    return (*sorted(origins), *EDITORS)


def _servers(folder: Path) -> list[dict[str, Any]]:
    """Each running Jupyter server describes itself in a file that only its account can read."""
    servers = []
    for path in folder.glob("??server-*.json"):
        with suppress(OSError, ValueError):
            servers.append(json.loads(path.read_bytes()))
    return servers
