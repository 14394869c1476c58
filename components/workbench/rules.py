from dash import html

from commensura.clustering.base.wording import listed, percent
from commensura.clustering.explaining.rules import rules_job
from commensura.components.cards import Card, Children, hint, ready, table
from commensura.components.snapshot import Snapshot
from commensura.components.workbench import named


def draw(snapshot: Snapshot) -> Children:
    rules = ready(rules_job(snapshot.study, snapshot.now))
    right = sum(rule.right_mass for rule in rules) / sum(rule.covered_mass for rule in rules)
    rows = [
        [
            named(rule.segment),
            html.Td(
                [html.Span(each, className="condition") for each in rule.conditions] or "Everyone"
            ),
            f"{rule.covered:,}",
            percent(rule.accuracy),
        ]
        for rule in rules
    ]
    missed = [str(n) for n in snapshot.now.sizes if all(rule.segment != n for rule in rules)]
    return [
        html.P(f"These rules put {percent(right)} of customers in the right segment."),
        table(["Segment", "If all of these hold", "Customers", "Right"], rows, "rules"),
        hint(
            "They are the leaves of a shallow decision tree. A gap counts as the median.",
            f"No short rule finds segment {listed(missed, 20, 'or')}." if missed else "",
        ),
    ]


CARD = Card("rules", "Rules of thumb", "A few short tests that place most customers.", draw)
