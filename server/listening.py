"""waitress, on loopback or for a room."""

import logging
import re
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import WSGIApplication

from dash import Dash
from waitress import wasyncore
from waitress.server import BaseWSGIServer, create_server

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import Limits
from commensura.server.connections import IDLE_SECONDS, most_connections
from commensura.server.guards import LOOPBACK_NAMES
from commensura.server.room import Room, own_address
from commensura.server.room_server import RoomServer
from commensura.server.store import Store

USUAL_PORT = 8471
EVERYWHERE = "0.0.0.0"
WHOLE_ADDRESS = re.compile(r"(?i)https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?(/[^?#\s]*)?")
# In a room, enough that people waiting for a file to be read do not use them up.
THREADS, ROOM_THREADS = 8, 64
# Not registered with `logging`, whose settings belong to the program.
ONLY_ERRORS = logging.Logger("waitress", logging.ERROR)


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
        store.share(keyed)
    app = build_app(store, keyed).server
    server = _server(app, listener, store.limits, urlsplit(public_url).path.rstrip("/"))
    return server, keyed.link if keyed else address


class BackgroundServer:
    """On a free port of loopback, in threads that end with the program."""

    def __init__(self, app: WSGIApplication, limits: Limits) -> None:
        listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = listener.getsockname()[1]
        self._sockets: dict[int, Any] = {}
        self._server = _server(app, listener, limits, sockets_by_file=self._sockets)
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="commensura", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Returns once the port is closed."""
        self._closing.set()
        # The loop may have seen the flag already, and closed the trigger.
        with suppress(OSError):
            self._server.pull_trigger()
        self._thread.join()

    def _run(self) -> None:
        while not self._closing.is_set():
            wasyncore.loop(1, sys.platform == "linux", self._sockets, count=1)
        # Requests under way finish first, since each ends by waking this loop.
        self._server.task_dispatcher.shutdown()
        wasyncore.close_all(self._sockets)


def _server(
    app: WSGIApplication,
    listener: socket.socket,
    limits: Limits,
    url_prefix: str = "",
    sockets_by_file: dict[int, Any] | None = None,
) -> BaseWSGIServer:
    settings: dict[str, Any] = {
        "threads": ROOM_THREADS if limits.is_shared else THREADS,
        "connection_limit": most_connections(),
        # A browser keeps several connections open, and idle ones must make way for newcomers.
        "channel_timeout": IDLE_SECONDS,
        "cleanup_interval": 1,
        "asyncore_use_poll": sys.platform == "linux",
        "url_prefix": url_prefix,
        "max_request_body_size": limits.bytes + 1,
        "recv_bytes": 1 << 20,
        # One person's files stay in memory, where a full disk cannot stop them.
        "inbuf_overflow": 1 << 19 if limits.is_shared else limits.bytes + 1,
        "outbuf_overflow": 1 << 20 if limits.is_shared else limits.bytes,
    }
    server = (
        RoomServer(app, listener, **settings)
        if limits.is_shared
        else create_server(app, map=sockets_by_file, sockets=[listener], **settings)
    )
    assert isinstance(server, BaseWSGIServer)
    # waitress warns whenever requests queue, as they do while a page loads.
    server.task_dispatcher.logger = server.task_dispatcher.queue_logger = ONLY_ERRORS
    if isinstance(server, RoomServer):
        server.channel_dispatcher.logger = server.channel_dispatcher.queue_logger = ONLY_ERRORS
    return server
