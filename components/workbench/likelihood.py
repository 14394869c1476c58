"""BIC at each number of segments, for the methods that have a likelihood."""

from dash import html

from commensura.clustering.explaining.likelihood import favoured, likelihoods_job
from commensura.clustering.methods.likeliest import Likeliest
from commensura.components.cards import Card, Children, hint, ready
from commensura.components.snapshot import Snapshot
from commensura.components.workbench.choosing import opinion


def draw(snapshot: Snapshot) -> Children:
    if not isinstance(snapshot.now.partition.rule, Likeliest):
        return []
    found, k = ready(likelihoods_job(snapshot.study, snapshot.now)), snapshot.state.recipe.k
    best, curve = favoured(found), {each: found[each].bic for each in found}
    about = hint(
        "Lower is better: a segment must explain enough to pay for its parameters.",
        f"At {k}, the log-likelihood is {found[k].log_likelihood:,.1f} and BIC is "
        f"{found[k].bic:,.1f}.",
        "It is still falling, as it does in large samples: look for where it flattens."
        if best == max(found)
        else "",
    )
    return [
        html.H2("How many segments fit best?"),
        opinion("Misfit, with a penalty for size (BIC)", "BIC", curve, best, k),
        about,
    ]


CARD = Card("likelihood", "How many segments fit best?", "", draw, order=6)
