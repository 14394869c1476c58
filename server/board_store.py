"""The tables of a board, which has one user, and what their page shows now."""

import threading
from contextlib import AbstractContextManager
from dataclasses import dataclass

from flask import Response

from commensura.clustering.results.source import Source
from commensura.page_state.state import PageState
from commensura.server.store import Store


@dataclass(frozen=True)
class Shown:
    key: str
    source: Source
    state: PageState


class BoardStore(Store):
    """The entrance has admitted whoever asks, and the caller's code decides where they start."""

    def __init__(self, source: Source, state: PageState) -> None:
        super().__init__(source)
        self._shown = Shown(self.opening_key, source, state)
        self._answering = threading.Lock()

    @property
    def shown(self) -> Shown:
        """Waits for an edit that is being answered."""
        with self._answering:
            return self._shown

    def answering(self) -> AbstractContextManager[object]:
        return self._answering

    def first_key(self) -> str:
        return self._shown.key

    def first_state(self, key: str, source: Source) -> PageState:
        return self._shown.state if key == self._shown.key else super().first_state(key, source)

    def resumed_state(self, key: str, source: Source) -> None:
        return None

    def remember(self, key: str, source: Source, state: PageState) -> None:
        self._shown = Shown(key, source, state)

    def digest(self, key: str, source: Source) -> str:
        return key

    def _browser(self) -> str:
        return "owner"

    def _name_the_browser(self, response: Response) -> Response:
        return response
