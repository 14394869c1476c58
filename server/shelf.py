"""The tables in memory. An upload belongs to one browser, and is never written to a named file."""

import gc
import secrets
import threading
from collections import OrderedDict
from functools import cached_property

import pyarrow as pa
from flask import Flask, Response, current_app, request

from clustering.errors import InputError
from clustering.source import Source
from sample_data import sample_customers
from server.accounts import is_own_account

SAMPLE = "sample"
COOKIE = "commensura"
UPLOADS_A_BROWSER = 4
CELLS_KEPT = 100_000_000


class GoneError(InputError):
    """The table is not here, or is not this browser's. The two look the same from outside."""


class Shelf:
    def __init__(self, opening: Source | None = None) -> None:
        """`opening` is a file named on the command line, shown in place of the sample."""
        self.opening = opening
        self.opening_key = secrets.token_urlsafe(16)
        self._uploads: OrderedDict[tuple[str, str], Source] = OrderedDict()
        self._lock = threading.Lock()

    def attach(self, server: Flask) -> None:
        server.extensions["shelf"] = self
        server.after_request(_name_the_browser)

    @cached_property
    def sample(self) -> Source:
        return sample_customers()

    def first_key(self) -> str:
        """Other accounts can reach loopback too, so they need the key in the printed link."""
        return self.opening_key if self.opening and is_own_account(request.environ) else SAMPLE

    def add(self, source: Source) -> str:
        browser, key = request.cookies.get(COOKIE), secrets.token_urlsafe(16)
        if not browser:
            raise InputError("Allow cookies for this page, which keep your file yours, and reload.")
        with self._lock:
            self._uploads[browser, key] = source
            for old in [each for each in self._uploads if each[0] == browser][:-UPLOADS_A_BROWSER]:
                del self._uploads[old]
            # The last two stay, so that the table on the screen outlives a new upload.
            while len(self._uploads) > 2 and self._cells() > CELLS_KEPT:
                self._uploads.popitem(last=False)
        return key

    def get(self, key: str) -> Source:
        if key == SAMPLE:
            return self.sample
        if self.opening and self._is_opening(key):
            return self.opening
        place = (request.cookies.get(COOKIE, ""), key)
        with self._lock:
            if place not in self._uploads:
                raise GoneError("That file is no longer in memory. Open it again.")
            self._uploads.move_to_end(place)
            return self._uploads[place]

    def forget(self, key: str) -> None:
        """Drop all of this browser's uploads, and the opening file if `key` is its key."""
        browser = request.cookies.get(COOKIE)
        with self._lock:
            for place in [each for each in self._uploads if each[0] == browser]:
                del self._uploads[place]
        if self._is_opening(key):
            self.opening = None
        gc.collect()
        pa.default_memory_pool().release_unused()

    def _is_opening(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(), self.opening_key.encode())

    def _cells(self) -> int:
        return sum(each.cells for each in self._uploads.values())


def current_shelf() -> Shelf:
    shelf: Shelf = current_app.extensions["shelf"]
    return shelf


def _name_the_browser(response: Response) -> Response:
    if COOKIE not in request.cookies and response.mimetype == "text/html":
        response.set_cookie(COOKIE, secrets.token_urlsafe(32), httponly=True, samesite="Lax")
    return response
