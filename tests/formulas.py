"""A synthetic table with gaps and zeros, and seeded random formulas over it."""

import numpy as np
import pandas as pd

from commensura.clustering.models.fitting import model_job
from commensura.clustering.models.model import model_text, parse_model
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.study import Study
from commensura.clustering.tables.preparing import prepared
from commensura.clustering.tables.reading.options import Reading
from tests.examples import table_of

TOWNS = ["Bath", "bath ", "BATH", "O'Hara", "Zoë", "refused", None]


def people(rows=200, seed=0):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "id": range(1001, 1001 + rows),
            "a": rng.integers(-3, 6, rows).astype(float),
            "b c": rng.normal(0, 40, rows).round(2),
            "code": rng.choice([1, 2, 3, 40, -99], rows),
            "town": rng.choice(TOWNS, rows),
            "tier": rng.choice(["Gold", "Silver", "Bronze", None], rows),
            "member": rng.choice([0, 1], rows),
            "joined": pd.Timestamp("1968-01-01")
            + pd.to_timedelta(rng.integers(8000, size=rows) * 6, "h"),
        }
    )
    for name in ("a", "b c", "joined"):
        table[name] = table[name].mask(rng.random(rows) < 0.08)
    return table


def reading_of(formulas=(), filters=(), reading=None):
    reading = reading or Reading()
    for name, formula in dict(formulas).items():
        reading = reading.with_derived(name, formula)
    for condition in filters:
        reading = reading.with_filter(condition)
    return reading


CODED = (
    Reading()
    .with_column("code", missing=("-99",))
    .with_column("town", missing=("Refused",))
    .with_column("tier", kind="ordinal")
)


def prepared_from(content, reading):
    return prepared(table_of(content, **dict(reading.of_the_file())), reading)


def model_of(table, columns):
    """The model as it comes back from its file, with the study and analysis behind it."""
    study = Study(table)
    recipe = study.default_recipe(columns)
    analysis = Analysis(reading=table.reading, recipe=recipe, baseline=recipe)
    return parse_model(model_text(model_job(study, analysis).result())), study, analysis


# Each {kind} is filled with another expression. None is ruled by the last bit of LN or EXP.
GRAMMAR = {
    "n": [
        "({n} + {n})",
        "({n} - {n} - {n})",
        "({n} * {n})",
        "({n} / {n})",
        "-({n})",
        "ABS({n})",
        "SQRT({n})",
        "FLOOR({n})",
        "CEIL({n})",
        "ROUND({n}, 1)",
        "LEAST({n}, {n})",
        "GREATEST({n}, {n}, {n})",
        "COALESCE({n}, {n})",
        "MEAN({n}, {n}, {n})",
        "NULLIF({n}, {n})",
        "CASE WHEN {c} THEN {n} WHEN {c} THEN NULL ELSE {n} END",
        "({d} - {d})",
        "YEAR({d})",
        "MONTH({d})",
        "DAY({d})",
        "(({c}) + 0)",
    ],
    "c": [
        "{n} < {n}",
        "{n} = {n}",
        "{n} >= {n}",
        "{d} > {d}",
        "({c} AND {c})",
        "({c} OR {c})",
        "NOT ({c})",
        "{n} IS NULL",
        "{t} IS NOT NULL",
        "{n} IN (0, 1, {n})",
        "{n} NOT BETWEEN -1 AND {n}",
        "SAME_ANSWER({n}, {n}, {n})",
        "{t} = {t}",
        "{t} NOT IN ('bath', 'GOLD', 'zoë')",
    ],
    "d": ["({d} + {n})", "COALESCE({d}, {d})", "GREATEST({d}, {d})"],
    "t": ["CASE WHEN {c} THEN {t} ELSE {t} END", "COALESCE({t}, {t})", "NULLIF({t}, 'Bath')"],
}
LEAVES = {
    "n": ["a", "A", '"b c"', "code", "member", "SCORE(tier)", "0", "2", "0.5", "1e60"],
    "c": ["a > 0", "member", "tier >= 'silver'", "town = 'Bath'", "TRUE"],
    "d": ["joined", "DATE '1970-03-01'"],
    "t": ["town", "tier", "'Gold'", "'o''hara'"],
}


def random_formula(rng, kind, depth=3):
    if not depth or rng.random() < 0.15:
        return str(rng.choice(LEAVES[kind]))
    first, *rest = str(rng.choice(GRAMMAR[kind])).split("{")
    return first + "".join(random_formula(rng, each[0], depth - 1) + each[2:] for each in rest)
