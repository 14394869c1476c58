"""`explore`: the dashboard on a dataframe, in a notebook or from a script."""

import sys
import threading
import webbrowser
from pathlib import Path
from typing import Any

from commensura.api.data import Data, FilePath
from commensura.api.segmenter import Segmenter, analysis_of
from commensura.clustering.results.source import Source
from commensura.clustering.tables.reading.files import bytes_of
from commensura.components.notebook.board import Board
from commensura.components.notebook.jupyter import CellRun, current_run
from commensura.page_state.state import state_of
from commensura.server.board_store import BoardStore

__all__ = ["Board", "explore"]

# The open boards of a notebook, with the runs that made them.
_made_in: dict[Board, CellRun] = {}


def explore(
    frame: Any, recipe: Segmenter | FilePath | dict[str, Any] | None = None, *, height: int = 640
) -> Board:
    """Show the dashboard inline in Jupyter, or open it in a browser from a script.

    It returns at once. The dashboard is served on this computer only, behind a random key, until
    the board is closed, its cell is run again, or Python ends.

    Parameters
    ----------
    frame : dataframe, array or path
        One row a customer. It is never changed, and later changes to it are not shown.
    recipe : Segmenter, path or dict, optional
        Where to start: a `Segmenter`, fitted or not, or a recipe file or its content.
    height : int, default 640
        Of the dashboard in a notebook, in pixels.

    Returns
    -------
    Board
        Its `model` is a fitted `Segmenter` for what the page shows now.

    Raises
    ------
    InputError
        If the table cannot be segmented, or the recipe does not suit it.

    Examples
    --------
    >>> board = commensura.explore(customers)  # doctest: +SKIP
    >>> board.model.variables()  # after a drag  # doctest: +SKIP
    """
    if run := current_run():
        _close_boards_superseded_by(run)
    board = Board(_store_of(Data.of(frame), recipe), height, run)
    if run:
        _made_in[board] = run
        board._ipython_display_()
    else:
        # Some browsers are run in the foreground, and would hold the script up.
        threading.Thread(target=_open_in_browser, args=[board.url], daemon=True).start()
    return board


def _store_of(data: Data, recipe: Segmenter | FilePath | dict[str, Any] | None) -> BoardStore:
    segmenter = recipe if isinstance(recipe, Segmenter) else Segmenter(recipe=recipe)
    analysis = analysis_of(segmenter, data)
    if isinstance(data.rows, Path):
        source = Source(bytes_of(data.rows), data.name, analysis.reading)
    else:
        source = Source(data.rows, "dataframe", analysis.reading)
    return BoardStore(source, state_of(source, analysis))


def _close_boards_superseded_by(run: CellRun) -> None:
    for board, earlier in list(_made_in.items()):
        if run.supersedes(earlier) or not board.is_open:
            board.close()
            del _made_in[board]


def _open_in_browser(link: str) -> None:
    if not webbrowser.open(link):
        print(f"Commensura found no browser. Open this link:\n{link}", file=sys.stderr)
