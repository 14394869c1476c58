"""Cards that fill in when their slow work is done, and the pieces that they share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from dash import html

from commensura.clustering.base.jobs import Job, Result
from commensura.components.native import aria, data
from commensura.components.snapshot import Snapshot

Children = list[Any]


class UnfinishedError(Exception):
    def __init__(self, job: Job[Any]) -> None:
        self.job = job


def ready(job: Job[Result]) -> Result:
    """The job's result. An unfinished job stops the drawing, which is tried again later."""
    if not job.is_done:
        raise UnfinishedError(job)
    return job.result()


@dataclass(frozen=True)
class Card:
    id: str
    title: str
    hint: str
    draw: Callable[[Snapshot], Children]
    follows: tuple[str, ...] = ()  # the Extras that it depends on, and "names" if it writes them
    order: int = 5  # cards are worked on from the lowest, and equals from the top of the page
    stays: bool = False  # in place, though faded, while the same file is read another way

    def body(self) -> html.Div:
        return html.Div(
            [
                html.Div(
                    [html.Span(), html.Progress(max="1", **aria(label="Progress"))],
                    className="working hint",
                ),
                html.Div(id=self.id, className="drawn"),
            ],
            className="fills-in",
            **data(card=self.id, order=self.order, follows=" ".join(self.follows)),
            **data(stays=str(self.stays).lower()),
            **aria(busy="true"),
        )

    def head(self, *controls: Any) -> html.Div:
        return html.Div(
            [html.H2(self.title), html.P(self.hint, className="hint"), *controls],
            className="card-head",
        )

    def layout(self, *controls: Any) -> html.Section:
        return html.Section([self.head(*controls), self.body()], className=f"card {self.id}")

    def folded(self, *beside: "Card", is_open: bool = False) -> html.Details:
        """Nothing is worked out until it is opened."""
        summary = html.Summary(
            [html.H2(self.title), html.Span(self.hint, className="hint")], className="card-head"
        )
        bodies = html.Div([card.body() for card in (self, *beside)], className="unfolded")
        return html.Details([summary, bodies], open=is_open, className=f"card {self.id}")


def hint(*words: str) -> html.P:
    return html.P(" ".join(filter(None, words)), className="hint")


def table(headings: Sequence[Any], rows: Iterable[Sequence[Any]], kind: str = "") -> html.Table:
    """The first cell of a row heads it."""

    def line(cells: Sequence[Any]) -> html.Tr:
        rest = (cell if isinstance(cell, html.Td) else html.Td(cell) for cell in cells[1:])
        return html.Tr([html.Th(cells[0], scope="row"), *rest])

    head = html.Thead(html.Tr([html.Th(each, scope="col") for each in headings]))
    return html.Table([head, html.Tbody(list(map(line, rows)))], className=f"figures {kind}")


def shaded(text: str, strength: float, hint: str = "") -> html.Td:
    """From −1 to 1."""
    return html.Td(text, title=hint, **data(shade=round(5 * max(-1, min(1, strength)))))


def meter(share: float, segment: int = 0) -> html.Progress:
    return html.Progress(
        value=f"{share:.3f}",
        max="1",
        className="meter",
        **data(segment=segment),
        **aria(hidden="true"),
    )
