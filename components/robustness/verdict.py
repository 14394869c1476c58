from dash import html

from components.cards import Card, Children
from components.robustness import findings_in
from components.scene import Scene


def draw(scene: Scene) -> Children:
    first, *rest = findings_in(scene).verdict
    return [html.H2(first), html.P(" ".join(rest))]


CARD = Card("verdict", "The verdict", "", draw)
