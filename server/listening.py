"""waitress, on loopback or for a room."""

import logging
import re
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

from dash import Dash
from waitress.server import BaseWSGIServer, create_server

from commensura.clustering.base.errors import InputError
from commensura.server.connections import IDLE_SECONDS, most_connections
from commensura.server.guards import LOOPBACK_NAMES
from commensura.server.room import Room, own_address
from commensura.server.store import Store

USUAL_PORT = 8471
EVERYWHERE = "0.0.0.0"
WHOLE_ADDRESS = re.compile(r"(?i)https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?(/[^?#\s]*)?")
# In a room, enough that people waiting for a file to be read do not use them up.
THREADS, ROOM_THREADS = 8, 64


def _listener(host: str, port: int | None) -> socket.socket:
    """On the same port as last time, the browser has its scripts ready, and open pages carry on."""
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, USUAL_PORT))
    return socket.create_server((host, port or 0))


def listen(
    build_app: Callable[[Store, Room | None], Dash],
    store: Store,
    host: str | None = None,
    port: int | None = None,
    room: bool = False,
    public_url: str = "",
) -> tuple[BaseWSGIServer, str]:
    """A server that is ready to run, and the link that opens it. Port 0 is any free one."""
    host = host or (EVERYWHERE if room and not public_url else "127.0.0.1")
    if public_url and not WHOLE_ADDRESS.fullmatch(public_url):
        raise InputError("--public-url takes a whole address, such as https://example.org/room/.")
    try:
        listener = _listener(host, port)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port or 0}: {error.strerror}. Try without --port or "
            "--host."
        ) from None
    address = f"http://{own_address() if host == EVERYWHERE else host}:{listener.getsockname()[1]}/"
    address = public_url.rstrip("/") + "/" if public_url else address
    # Whatever can be reached from beyond this computer has a key.
    keyed = Room(address) if room or public_url or host not in LOOPBACK_NAMES else None
    if keyed:
        store.share()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        build_app(store, keyed).server,
        sockets=[listener],
        threads=ROOM_THREADS if keyed else THREADS,
        connection_limit=most_connections(),
        # A browser keeps several connections open, and idle ones must make way for newcomers.
        channel_timeout=IDLE_SECONDS,
        cleanup_interval=IDLE_SECONDS // 4,
        asyncore_use_poll=sys.platform == "linux",
        url_prefix=urlsplit(public_url).path.rstrip("/"),
        max_request_body_size=store.limits.bytes + 1,
        recv_bytes=1 << 20,
        # One person's files stay in memory, where a full disk cannot stop them.
        inbuf_overflow=1 << 19 if keyed else store.limits.bytes + 1,
        outbuf_overflow=1 << 20 if keyed else store.limits.bytes,
    )
    assert isinstance(server, BaseWSGIServer)
    return server, keyed.link if keyed else address
