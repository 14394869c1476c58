"""The tables in memory. An upload belongs to one browser, and is never written to a named file."""

import gc
import secrets
import threading
import time
from collections import OrderedDict
from functools import cached_property
from typing import TypeVar

import pyarrow as pa
from flask import Flask, Response, current_app, request

from clustering.errors import InputError
from clustering.lessons.catalogue import LESSONS
from clustering.lessons.playing import TABLE_PREFIX
from clustering.limits import LIMITS
from clustering.source import Attachment, Source
from sample_data import sample_customers, sample_transactions
from server.accounts import is_own_account

Upload = Source | Attachment
Kind = TypeVar("Kind", Source, Attachment)

SAMPLE, TRANSACTIONS = "sample", "transactions"
COOKIE = "commensura"
UPLOADS_A_BROWSER = 4
MOST_UPLOADS = 200
WORTH_COLLECTING = 50_000  # cells
# In a room, an upload that was used this recently is never dropped for someone else's.
IN_USE_SECONDS = 1800


class GoneError(InputError):
    """The table is not here, or is not this browser's. The two look the same from outside."""


class Shelf:
    def __init__(self, opening: Source | None = None) -> None:
        """`opening` is a file named on the command line, shown in place of the sample."""
        self.opening = opening
        self.opening_key = secrets.token_urlsafe(16)
        self._uploads: OrderedDict[tuple[str, str], Upload] = OrderedDict()
        self.is_shared = False
        self._used: dict[tuple[str, str], float] = {}
        self._cells_dropped = 0
        self._lock = threading.Lock()

    def attach(self, server: Flask) -> None:
        server.extensions["shelf"] = self
        server.after_request(_name_the_browser)

    @cached_property
    def sample(self) -> Source:
        return sample_customers()

    @cached_property
    def transactions(self) -> Source:
        return sample_transactions()

    def shipped(self, key: str) -> Source | None:
        """A table that is the same wherever Commensura runs."""
        if key.startswith(TABLE_PREFIX) and (lesson := LESSONS.get(key.removeprefix(TABLE_PREFIX))):
            return lesson.source
        if key == TRANSACTIONS:
            return self.transactions
        return self.sample if key == SAMPLE else None

    def first_key(self) -> str:
        """Other accounts can reach loopback too, so they need the key in the printed link."""
        # A room's proxy may run under this very account.
        is_owner = self.opening and not self.is_shared and is_own_account(request.environ)
        return self.opening_key if is_owner else SAMPLE

    def add(self, source: Upload) -> str:
        browser, key = request.cookies.get(COOKIE), secrets.token_urlsafe(16)
        if not browser:
            raise InputError("Allow cookies for this page, which keep your file yours, and reload.")
        with self._lock:
            own = [each for each in self._uploads if each[0] == browser]
            tables = [each for each in own if isinstance(self._uploads[each], Source)]
            alike = (
                tables
                if isinstance(source, Source)
                else [each for each in own if each not in tables]
            )
            for old in alike[: 1 - UPLOADS_A_BROWSER]:
                self._drop(old)
            self._make_space(source, browser, spared=tables[-1:])
            self._uploads[browser, key], self._used[browser, key] = source, time.monotonic()
        # A dropped table and its jobs refer to each other, so only a collection frees them.
        if self._cells_dropped > WORTH_COLLECTING:
            self._release()
        return key

    def _make_space(self, source: Upload, browser: str, spared: list[tuple[str, str]]) -> None:
        """Drops the least recently used. The table on the uploader's screen is spared."""

        def is_full() -> bool:
            cells = source.cells + sum(each.cells for each in self._uploads.values())
            return cells > LIMITS.cells_kept or len(self._uploads) >= MOST_UPLOADS

        for place in [each for each in self._uploads if each not in spared]:
            in_use = place[0] != browser and time.monotonic() - self._used[place] < IN_USE_SECONDS
            if is_full() and not (self.is_shared and in_use):
                self._drop(place)
        if self.is_shared and is_full():
            raise InputError("The room has no memory left for a file this size. Try a smaller one.")

    def _drop(self, place: tuple[str, str]) -> None:
        self._cells_dropped += self._uploads[place].cells
        del self._uploads[place], self._used[place]

    def _release(self) -> None:
        self._cells_dropped = 0
        gc.collect()
        pa.default_memory_pool().release_unused()

    def get(self, key: str) -> Source:
        if shipped := self.shipped(key):
            return shipped
        if self.opening and self._is_opening(key):
            return self.opening
        return self._upload(key, Source)

    def attachment(self, key: str) -> Attachment:
        try:
            return self._upload(key, Attachment)
        except GoneError as error:
            # The open table is still here, so the page must not start again.
            raise InputError(str(error)) from None

    def _upload(self, key: str, kind: type[Kind]) -> Kind:
        place = (request.cookies.get(COOKIE, ""), key)
        with self._lock:
            if not isinstance(found := self._uploads.get(place), kind):
                is_lesson = key.startswith(TABLE_PREFIX)
                raise GoneError(
                    "There is no such lesson."
                    if is_lesson
                    else "That file is no longer in memory. Open it again."
                )
            self._uploads.move_to_end(place)
            self._used[place] = time.monotonic()
            return found

    def forget(self, key: str) -> None:
        """Drop all of this browser's uploads, and the opening file if `key` is its key."""
        browser = request.cookies.get(COOKIE)
        with self._lock:
            for place in [each for each in self._uploads if each[0] == browser]:
                self._drop(place)
        if self._is_opening(key):
            self.opening = None
        self._release()

    def _is_opening(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(), self.opening_key.encode())


def current_shelf() -> Shelf:
    shelf: Shelf = current_app.extensions["shelf"]
    return shelf


def _name_the_browser(response: Response) -> Response:
    if COOKIE not in request.cookies and response.mimetype == "text/html":
        response.set_cookie(COOKIE, secrets.token_urlsafe(32), httponly=True, samesite="Lax")
    return response
