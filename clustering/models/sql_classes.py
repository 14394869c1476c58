"""Latent classes as SQLGlot expressions, added up in the order that Python does it."""

from sqlglot import exp

from commensura.clustering.methods.latent_classes import Classes, Item
from commensura.clustering.models.levels import UNSEEN
from commensura.clustering.models.model import Input
from commensura.clustering.models.sql_words import Term, call, cases, double, total


def answer_of(source: Input, item: Item, value: Term) -> Term:
    """Its position among the item's answers. NULL for a gap, or a level that was never seen."""
    if source.levels:
        value = call("NULLIF", value, exp.convert(int(UNSEEN)))
    below = [(value <= double(cut), exp.convert(at)) for at, cut in enumerate(item.cuts)]
    return cases([*below, (exp.not_(value.is_(exp.null())), exp.convert(len(item.cuts)))])


def surprises(classes: Classes, answers: list[Term]) -> list[Term]:
    """For each class, minus the log of its share and of the answers' chances."""

    def surprise(answer: Term, log_chances: tuple[float, ...]) -> Term:
        branches = [(exp.convert(at), double(-each)) for at, each in enumerate(log_chances)]
        return cases(branches, double(0), of=answer.copy())

    return [
        total(
            [
                double(-log_share),
                *map(surprise, answers, (item.log_chances[at] for item in classes.items)),
            ]
        )
        for at, log_share in enumerate(classes.log_shares)
    ]
