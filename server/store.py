"""The tables in memory. An upload belongs to one browser, and is never written to a named file."""

import secrets
from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from flask import Flask, Response, current_app, request

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import ROOM_LIMITS, USUAL_LIMITS
from commensura.clustering.results.source import Attachment, Source
from commensura.page_state.lessons.catalogue import LESSONS
from commensura.page_state.lessons.definition import Lesson
from commensura.page_state.lessons.finding import OWN_LESSONS
from commensura.page_state.lessons.playing import TABLE_PREFIX, state_at
from commensura.page_state.state import PageState, first_state, state_of
from commensura.sample_data import (
    SURVEY_TYPES,
    sample_customers,
    sample_survey,
    sample_transactions,
)
from commensura.server.accounts import is_own_account
from commensura.server.digests import digest_of
from commensura.server.held_lessons import HeldLesson
from commensura.server.room import Room
from commensura.server.saved_analyses import SavedAnalyses
from commensura.server.uploads import ALONE, IN_A_ROOM, Upload, Uploads

Kind = TypeVar("Kind", Source, Attachment)

SAMPLE, SURVEY, TRANSACTIONS = "sample", "survey", "transactions"
COOKIE = "commensura"
# The longest that browsers allow.
COOKIE_LIFE = timedelta(days=400)


class GoneError(InputError):
    """The table is not here, or is not this browser's. The two look the same from outside."""


class Store:
    def __init__(self, opening: Source | None = None, folder: Path | None = None) -> None:
        """`opening` is shown in place of the sample. Analyses outlive a restart in `folder`."""
        self.opening = opening
        self.opening_key = secrets.token_urlsafe(16)
        self.uploads = Uploads(ALONE)
        self.limits = USUAL_LIMITS
        self.room: Room | None = None
        self._folder = folder
        self._saved = SavedAnalyses(folder and folder / "analyses.sqlite")

    def share(self, room: Room | None = None) -> None:
        self.room = room
        self.uploads, self.limits = Uploads(IN_A_ROOM), ROOM_LIMITS
        # Apart, so that a full room cannot push out the host's own work.
        self._saved = SavedAnalyses(self._folder and self._folder / "room.sqlite")

    @property
    def is_shared(self) -> bool:
        return self.limits.is_shared

    def attach(self, server: Flask) -> None:
        server.extensions["store"] = self
        server.after_request(self._name_the_browser)
        server.teardown_request(lambda error: self.uploads.trim_caches())

    @cached_property
    def sample(self) -> Source:
        return sample_customers(self.limits)

    @cached_property
    def transactions(self) -> Source:
        return sample_transactions(self.limits)

    @cached_property
    def survey(self) -> Source:
        return sample_survey(self.limits)

    def shipped(self, key: str) -> Source | None:
        """A table that is the same wherever Commensura runs."""
        if key.startswith(TABLE_PREFIX) and (lesson := LESSONS.get(key.removeprefix(TABLE_PREFIX))):
            return lesson.source
        if key == SURVEY:
            return self.survey
        if key == TRANSACTIONS:
            return self.transactions
        return self.sample if key == SAMPLE else None

    def first_key(self) -> str:
        """Other accounts can reach loopback too, so they need the key in the printed link."""
        # A room's proxy may run under this very account.
        is_owner = self.opening and not self.is_shared and is_own_account(request.environ)
        return self.opening_key if is_owner else SAMPLE

    def first_state(self, key: str, source: Source) -> PageState:
        if key.startswith(TABLE_PREFIX):
            return state_at(key.removeprefix(TABLE_PREFIX), 0, False)
        state = first_state(source)
        if key != SURVEY:
            return state
        recipe = state.recipe.but(k=SURVEY_TYPES)
        return state_of(source, state.analysis.but(recipe=recipe, baseline=recipe))

    def resumed_state(self, key: str, source: Source) -> PageState | None:
        """Where this browser left this file, if that is not where the file starts."""
        saved = self._is_saved(key) and self._saved.find(self._browser(), digest_of(source))
        if saved and saved != first_state(source).analysis:
            # An upgrade may read the file differently. It then opens on its defaults.
            with suppress(InputError):
                source.study(saved.reading).compare(saved)
                return state_of(source, saved)
        return None

    def remember(self, key: str, source: Source, state: PageState) -> None:
        """Hears of each state that a page is given."""
        if self._is_saved(key):
            self._saved.save(self._browser(), digest_of(source), state.analysis)

    def answering(self) -> AbstractContextManager[object]:
        """Surrounds the work on each answer."""
        return nullcontext()

    def digest(self, key: str, source: Source) -> str:
        """The same for a file whenever it is opened."""
        return digest_of(source) if self.is_own_file(key) else key

    def _is_saved(self, key: str) -> bool:
        return bool(self._browser()) and self.is_own_file(key)

    def is_own_file(self, key: str) -> bool:
        """A lesson's pictures must not take the place of the user's own work on its table."""
        return not (key.startswith(TABLE_PREFIX) or self.shipped(key))

    def add_lesson(self, lesson: Lesson, is_on_shipped_table: bool) -> str:
        """Returns its name."""
        name = self.add(HeldLesson(lesson, is_on_shipped_table))
        OWN_LESSONS[name] = lesson
        return name

    def add(self, upload: Upload) -> str:
        if not (browser := self._browser()):
            raise InputError("Allow cookies for this page, which keep your file yours, and reload.")
        return self.uploads.add(browser, upload)

    def get(self, key: str) -> Source:
        if shipped := self.shipped(key):
            return shipped
        if self.opening and self._is_opening(key):
            return self.opening
        if key.startswith(TABLE_PREFIX):
            return self._own_lesson(key.removeprefix(TABLE_PREFIX)).source
        return self._upload(key, Source)

    def _own_lesson(self, name: str) -> Lesson:
        """A room that is told its name can follow it, unless its table is private."""
        is_owner, lesson = self.uploads.get(self._browser(), name), OWN_LESSONS.get(name)
        if not lesson or (lesson.is_private and not is_owner):
            raise GoneError("There is no such lesson. If it was your own, open its file again.")
        return lesson

    def attachment(self, key: str) -> Attachment:
        try:
            return self._upload(key, Attachment)
        except GoneError as error:
            # The open table is still here, so the page must not start again.
            raise InputError(str(error)) from None

    def _upload(self, key: str, kind: type[Kind]) -> Kind:
        if isinstance(found := self.uploads.get(self._browser(), key), kind):
            return found
        raise GoneError("That file is no longer in memory. Open it again.")

    def forget(self, key: str) -> None:
        """Drop this browser's uploads and analyses, and the opening file if `key` is its key."""
        if self._is_opening(key):
            self.opening = None
        self.uploads.forget(self._browser())
        self._saved.forget(self._browser())

    def _browser(self) -> str:
        return request.cookies.get(COOKIE, "")

    def _name_the_browser(self, response: Response) -> Response:
        """A cookie goes to every port of its host, so the name outlives a change of port."""
        if response.mimetype == "text/html" and response.status_code == 200:
            name = self._browser() or secrets.token_urlsafe(32)
            response.set_cookie(COOKIE, name, COOKIE_LIFE, httponly=True, samesite="Lax")
        return response

    def _is_opening(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(), self.opening_key.encode())


def current_store() -> Store:
    store: Store = current_app.extensions["store"]
    return store
