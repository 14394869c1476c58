"""waitress on loopback."""

import logging

from waitress.server import BaseWSGIServer, create_server

from app import build_app
from clustering.errors import InputError
from clustering.limits import MOST_BYTES
from server.guards import LOOPBACK_NAMES
from server.shelf import Shelf


def listen(shelf: Shelf, host: str = "127.0.0.1", port: int = 0) -> tuple[BaseWSGIServer, str]:
    """A server that is ready to run, and the link that opens it. Port 0 is any free one."""
    if host not in LOOPBACK_NAMES:
        raise InputError("Commensura serves this computer only. Use --host 127.0.0.1 or localhost.")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    flask_app = build_app(shelf).server
    try:
        server = create_server(
            flask_app,
            host="127.0.0.1",
            port=port,
            threads=8,
            max_request_body_size=MOST_BYTES + 1,
            recv_bytes=1 << 20,
        )
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {port}: {error.strerror}. Leave out --port for a free one."
        ) from None
    assert isinstance(server, BaseWSGIServer)
    _, port = server.getsockname()  # type: ignore[assignment]
    key = f"#file={shelf.opening_key}" if shelf.opening else ""
    return server, f"http://{host}:{port}/{key}"
