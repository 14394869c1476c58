"""Keeps other sites out, keeps the page from reaching them, and words every failure."""

from dash import Dash
from flask import Flask, Response, abort, jsonify, request
from werkzeug.exceptions import InternalServerError

from commensura.clustering.base.errors import OUT_OF_MEMORY, InputError, disk_failure
from commensura.server import channel_routes, compressing
from commensura.server.room import Room
from commensura.server.store import GoneError

LOOPBACK_NAMES = ["localhost", "127.0.0.1"]
# Python would ask the Windows registry, where other programs leave wrong answers.
ASSET_TYPES = {
    "mjs": "text/javascript",
    "js": "text/javascript",
    "css": "text/css",
    "svg": "image/svg+xml",
}


def register(app: Dash, room: Room | None, framers: tuple[str, ...] = ()) -> None:
    """`framers` are the only origins that may show the page in a frame."""
    server: Flask = app.server
    if room:
        room.guard(server)
        channel_routes.register(server)
        server.after_request(compressing.compress_script)
    else:
        server.config["TRUSTED_HOSTS"] = LOOPBACK_NAMES
    ancestors = " ".join(framers) or "'none'"
    policy = (
        f"default-src 'self'; script-src 'self' {' '.join(app.csp_hashes())}; "
        "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; font-src 'self' data:; "
        f"frame-ancestors {ancestors}; base-uri 'none'; form-action 'none'"
    )

    @server.before_request
    def refuse_other_sites() -> None:
        own = (None, request.host_url[:-1], room and room.origin)
        if request.method == "POST" and request.origin not in own:
            abort(403)

    @server.after_request
    def confine_page(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = policy
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        if request.method == "POST":
            response.headers["Cache-Control"] = "no-store"
        known_type = ASSET_TYPES.get(request.path.rpartition(".")[2])
        if known_type and response.direct_passthrough:  # a file from the disk
            response.mimetype = known_type
        return response

    server.register_error_handler(InputError, _refusal)
    server.register_error_handler(MemoryError, lambda error: _failure(OUT_OF_MEMORY))
    server.register_error_handler(OSError, lambda error: _failure(disk_failure(error)))
    server.register_error_handler(InternalServerError, _fault)


def _refusal(error: InputError) -> Response:
    return jsonify(error=str(error), gone=isinstance(error, GoneError))


def _failure(words: str) -> tuple[Response, int]:
    """The page shows the words of a POST. A script or a stylesheet must not seem to have come."""
    return jsonify(error=words), 200 if request.method == "POST" else 503


def _fault(error: InternalServerError) -> tuple[Response, int]:
    return jsonify(
        error="Commensura hit a fault, and nothing changed. Its terminal has details."
    ), 500
