"""What tells a participant where the presenter is, and takes them there."""

from dash import html

from commensura.components.native import aria, button


def waiting_line() -> html.P:
    return html.P(id="room-status", className="room-status", role="status", hidden=True)


def way_back() -> html.Aside:
    follow = button("Follow the presenter", "", "button primary", id="follow")
    return html.Aside(follow, id="away", className="away", hidden=True, **aria(label="Room"))
