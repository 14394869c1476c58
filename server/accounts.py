"""Whether a loopback connection comes from the account that started the app."""

import os
import platform
from collections.abc import Mapping
from pathlib import Path

SOCKETS = Path("/proc/net/tcp")
ESTABLISHED = "01"


def is_own_account(environ: Mapping[str, str]) -> bool:
    """Only Linux tells. Elsewhere the answer is no, and the printed link is the way in."""
    if not SOCKETS.exists():
        return False
    ends = [f"0100007F:{int(environ.get(end, 0)):04X}" for end in ("REMOTE_PORT", "SERVER_PORT")]
    sockets = (line.split() for line in SOCKETS.read_text().splitlines())
    return any(
        each[1:4] == [*ends, ESTABLISHED] and each[7] == str(os.getuid()) for each in sockets
    )


def may_be_own_account(environ: Mapping[str, str]) -> bool:
    """Yes wherever the system cannot tell. Under WSL the browser runs outside Linux."""
    can_tell = SOCKETS.exists() and "microsoft" not in platform.release().lower()
    return not can_tell or is_own_account(environ)
