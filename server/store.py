"""The tables in memory. An upload belongs to one browser, and is never written to a named file."""

import secrets
from functools import cached_property
from typing import TypeVar

from flask import Flask, Response, current_app, request

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import ROOM_LIMITS, USUAL_LIMITS
from commensura.clustering.results.source import Attachment, Source
from commensura.page_state.lessons.catalogue import LESSONS
from commensura.page_state.lessons.playing import TABLE_PREFIX
from commensura.sample_data import sample_customers, sample_transactions
from commensura.server.accounts import is_own_account
from commensura.server.uploads import ALONE, IN_A_ROOM, Upload, Uploads

Kind = TypeVar("Kind", Source, Attachment)

SAMPLE, TRANSACTIONS = "sample", "transactions"
COOKIE = "commensura"


class GoneError(InputError):
    """The table is not here, or is not this browser's. The two look the same from outside."""


class Store:
    def __init__(self, opening: Source | None = None) -> None:
        """`opening` is a file named on the command line, shown in place of the sample."""
        self.opening = opening
        self.opening_key = secrets.token_urlsafe(16)
        self.uploads = Uploads(ALONE)
        self.limits = USUAL_LIMITS

    def share(self) -> None:
        self.uploads, self.limits = Uploads(IN_A_ROOM), ROOM_LIMITS

    @property
    def is_shared(self) -> bool:
        return self.limits.is_shared

    def attach(self, server: Flask) -> None:
        server.extensions["store"] = self
        server.after_request(_name_the_browser)
        server.teardown_request(lambda error: self.uploads.trim_caches())

    @cached_property
    def sample(self) -> Source:
        return sample_customers(self.limits)

    @cached_property
    def transactions(self) -> Source:
        return sample_transactions(self.limits)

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

    def add(self, upload: Upload) -> str:
        if not (browser := request.cookies.get(COOKIE)):
            raise InputError("Allow cookies for this page, which keep your file yours, and reload.")
        return self.uploads.add(browser, upload)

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
        if isinstance(found := self.uploads.get(request.cookies.get(COOKIE, ""), key), kind):
            return found
        if key.startswith(TABLE_PREFIX):
            raise GoneError("There is no such lesson.")
        raise GoneError("That file is no longer in memory. Open it again.")

    def forget(self, key: str) -> None:
        """Drop all of this browser's uploads, and the opening file if `key` is its key."""
        if self._is_opening(key):
            self.opening = None
        self.uploads.forget(request.cookies.get(COOKIE, ""))

    def _is_opening(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(), self.opening_key.encode())


def current_store() -> Store:
    store: Store = current_app.extensions["store"]
    return store


def _name_the_browser(response: Response) -> Response:
    if COOKIE not in request.cookies and response.mimetype == "text/html":
        response.set_cookie(COOKIE, secrets.token_urlsafe(32), httponly=True, samesite="Lax")
    return response
