"""The verdict, in two cards, so that its first sentence does not wait for the rest."""

from dash import html

from commensura.components.cards import Card, Children
from commensura.components.robustness import findings_in
from commensura.components.snapshot import Snapshot


def draw_headline(snapshot: Snapshot) -> Children:
    return [html.H2(findings_in(snapshot).headline)]


def draw_reasons(snapshot: Snapshot) -> Children:
    return [html.P(" ".join(findings_in(snapshot).reasons))] if snapshot.now.is_divided else []


CARD = Card("verdict", "The verdict", "", draw_headline, order=1)
REASONS_CARD = Card("reasons", "Its reasons", "", draw_reasons, order=3)
