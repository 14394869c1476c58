"""The verdict, in two cards, so that its first sentence does not wait for the rest."""

from dash import html

from components.cards import Card, Children
from components.robustness import findings_in
from components.scene import Scene


def draw_headline(scene: Scene) -> Children:
    return [html.H2(findings_in(scene).headline)]


def draw_reasons(scene: Scene) -> Children:
    return [html.P(" ".join(findings_in(scene).reasons))] if scene.now.is_divided else []


CARD = Card("verdict", "The verdict", "", draw_headline, order=1)
REASONS_CARD = Card("reasons", "Its reasons", "", draw_reasons, order=3)
