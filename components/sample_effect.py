"""One line on Explore: how many customers another sample would move."""

from dash import html

from commensura.clustering.base.sentences import sentence
from commensura.clustering.explaining.sampling import sample_effect_job
from commensura.components.cards import Card, Children, hint, ready
from commensura.components.snapshot import Snapshot


def _draw(snapshot: Snapshot) -> Children:
    if not (job := sample_effect_job(snapshot.study, snapshot.now)):
        return []
    note = ready(job)
    if note.doubtful:
        return [html.Div(html.P(sentence(note)), className="concern")]
    return [hint(sentence(note))]


LINE = Card("sample-line", "The sample", "", _draw, order=1)
