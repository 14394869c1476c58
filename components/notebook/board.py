"""A dashboard that runs beside the caller's code."""

import math
import threading
from contextlib import suppress
from importlib import import_module
from importlib.resources import files
from time import monotonic
from typing import Any, Self

from dash import Dash, html
from jinja2 import Template

from commensura.api.segmenter import Segmenter, segmenter_of
from commensura.components.dashboard import build_app
from commensura.components.notebook import done
from commensura.components.notebook.jupyter import CellRun, current_run, notebook_origins
from commensura.server.board_store import BoardStore
from commensura.server.entrance import Entrance
from commensura.server.listening import BackgroundServer

CLOSED = "This dashboard is closed. Run commensura.explore again for a new one."


class Board:
    """An open dashboard, as `commensura.explore` returns it.

    A ``with`` block closes it at the end. In a notebook, a cell that ends in it shows it again.
    """

    def __init__(self, store: BoardStore, height: int, run: CellRun | None) -> None:
        self._store, self._height = store, height
        self._finished = threading.Event()
        self._outputs: dict[CellRun | None, Any] = {}  # IPython's display handles
        self._entrance = Entrance(notebook_origins() if run else ())
        app = build_app(store, entrance=self._entrance)
        app.layout.className += " board"
        if not run:
            self._add_done_button(app)
        self._server = BackgroundServer(self._entrance.before(app.server), store.limits)
        self._is_open = True

    @property
    def model(self) -> Segmenter:
        """A fitted `Segmenter` for what the page shows now, with its segments' numbers and names.

        Later drags do not change it: read ``model`` again. A closed board gives its last one.
        """
        shown = self._store.shown
        study = shown.state.study_of(shown.source)
        return segmenter_of(study, shown.state.analysis, shown.source.plan)

    @property
    def url(self) -> str:
        """The link that opens the dashboard on this computer. It holds the key."""
        return f"http://127.0.0.1:{self._server.port}/?key={self._entrance.key}"

    @property
    def is_open(self) -> bool:
        """Whether the dashboard is still being served."""
        return self._is_open

    def wait(self, timeout: float | None = None) -> Segmenter:
        """Wait for the user to press Done, or Ctrl+C, and return `model`.

        A notebook's board has no Done button: interrupt the kernel, or use the next cell.

        Parameters
        ----------
        timeout : float, optional
            The most seconds to wait.
        """
        deadline = monotonic() + (math.inf if timeout is None else timeout)
        with suppress(KeyboardInterrupt):
            # In short waits, because Windows holds Ctrl+C back during one.
            while self._is_open and monotonic() < deadline and not self._finished.wait(0.1):
                pass
        self._finished.clear()
        return self.model

    def close(self) -> None:
        """Stop the server, and take the dashboard and its key out of the notebook."""
        if not self._is_open:
            return
        self._is_open = False
        self._server.close()
        for output in self._outputs.values():
            output.update({"text/plain": CLOSED}, raw=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<commensura.Board, {'open' if self._is_open else 'closed'}>"

    def _repr_html_(self) -> str:
        if not self._is_open:
            return CLOSED
        template = Template(
            (files(__package__) / "output.html").read_text("utf-8"), autoescape=True
        )
        return str(template.render(link=self.url, port=self._server.port, height=self._height))

    def _ipython_display_(self) -> None:
        """Once in each run of a cell, though `explore` and the cell's last line may both ask."""
        run = current_run()
        if run is None:
            print(repr(self))
        elif run not in self._outputs:
            display = import_module("IPython.display").display
            output = {"text/html": self._repr_html_(), "text/plain": repr(self)}
            self._outputs[run] = display(output, raw=True, display_id=True)

    def _add_done_button(self, app: Dash) -> None:
        header = next(part for part in app.layout.children if isinstance(part, html.Header))
        header.children = [*header.children, done.layout()]
        done.register(app, self._finished)
