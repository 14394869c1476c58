import json
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job
from commensura.clustering.models.assigning import FAR
from commensura.clustering.models.drift import drift
from commensura.clustering.models.model import model_text, parse_model
from commensura.sample_data import CUSTOMERS
from tests.examples import blobs
from tests.models import (
    CASES,
    EVERYTHING,
    MONEY,
    TOWN,
    applied,
    customers,
    file_of,
    fitted,
    later_customers,
)
from tests.stored import upgraded

MODEL_1 = Path(__file__).parents[2] / "fixtures" / "model-1.json"
OWN_CASES = CASES | {
    "ranks": [*EVERYTHING, ("scaler", "", "rank")],
    "mixed mixture": [*EVERYTHING, ("method", "", "mixture")],
}


@pytest.mark.parametrize("edits", OWN_CASES.values(), ids=OWN_CASES)
def test_a_model_gives_its_own_table_its_labels_back(edits):
    model, now = fitted(edits)
    agrees = applied(model, customers().iloc[:, ::-1]).segments == now.segments
    assert agrees[now.space.assigned].mean() == (model.agreement or 1)
    assert agrees[~now.space.assigned].all()
    assert (model.agreement is None) == (now.recipe.method != "ward")


def test_new_rows_are_measured_with_the_old_statistics():
    model, now = fitted(EVERYTHING)
    richest = customers().nlargest(15, MONEY)
    assert applied(model, richest).segments.tolist() == now.segments[richest.index].tolist()
    assert applied(model, richest[:1]).segments.tolist() == [now.segments[richest.index[0]]]


def test_another_dialect_gives_the_same_segments():
    model, table = fitted(EVERYTHING)[0], later_customers()
    german = table.astype({"code": float}).to_csv(
        index=False, sep=";", decimal=",", date_format="%d.%m.%Y %H:%M:%S"
    )
    german = german.replace(";1,0;", ";1;").replace(";2,0;", ";2;").replace(";3,0;", ";3;")
    assert (
        applied(model, german.encode("cp1252")).segments.tolist()
        == applied(model, table).segments.tolist()
    )


def test_what_the_model_never_saw_is_flagged():
    model = fitted([edit for edit in EVERYTHING if edit[0] not in ("outliers", "log")])[0]
    found = applied(model, later_customers())
    rows = {reason: np.flatnonzero(flags).tolist() for reason, flags in found.reasons.items()}
    assert (rows[f"unseen level: {TOWN}"], rows["unseen level: tier"]) == ([0, 5], [10, 13, 15, 18])
    assert (rows["left out: no value in any variable in use"], found.segments[26]) == ([26], 0)
    assert 27 in rows[FAR] and len(rows[FAR]) < 15


@pytest.mark.parametrize("method", ["kmeans", "mixture"])
def test_an_unseen_level_counts_for_nothing(method):
    table = blobs(300, 2)
    table["kind"] = np.where(table["a"] > 0, "x", "y")
    model, now = fitted([("on", "kind", True), ("method", "", method)], table)
    points, rule = now.space.coordinates[:2].T, now.partition.rule
    if rule:
        scores = [
            multivariate_normal(part.mean[:2], part.covariance[:2, :2]).logpdf(points)
            + part.offset
            + np.linalg.slogdet(part.covariance)[1] / 2
            for part in rule.parts
        ]
        wanted = [now.number_of[label] for label in np.argmax(scores, axis=0)]
    else:
        apart = ((points[:, None] - now.partition.centres[:, :2]) ** 2).sum(axis=2)
        wanted = [now.numbers[group] for group in apart.argmin(axis=1)]
    assert applied(model, table.assign(kind="new")).segments.tolist() == wanted


def test_every_missing_column_is_named():
    with pytest.raises(InputError, match=r"no column called “visits” or “tier”\. If it is “Visit”"):
        applied(
            fitted(EVERYTHING)[0],
            customers().drop(columns="tier").rename(columns={"visits": "Visit"}),
        )


def test_a_date_that_could_be_either_is_read_as_in_the_models_own_file():
    days = "".join(f"{month}/{day}/2024,{month}\n" for month in (1, 12) for day in (1, 2, 20))
    model = fitted([("k", "", 2), ("on", "when", True), ("on", "x", False)], "when,x\n" + days)[0]
    found = applied(model, "when\n1/12/2024\n")
    assert found.segments.tolist() == [1]
    assert any(note.doubtful for note in found.table.notes)


def test_a_version_1_model_opens_whole_and_gives_its_segments():
    model = parse_model(MODEL_1.read_bytes())
    assert json.loads(model_text(model)) == upgraded(MODEL_1.read_bytes())
    counts = np.bincount(applied(model, CUSTOMERS.read_bytes()).segments)
    assert [counts[each.number] for each in model.segments] == [
        each.size for each in model.segments
    ]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:900], "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 99'), "Upgrade"),
        (lambda text: text.replace('"centre": [', '"centre": [1,'), "damaged"),
        (
            lambda text: text.replace("commensura-model", "commensura-recipe"),
            "not a Commensura model",
        ),
    ],
)
def test_a_model_that_cannot_be_opened_is_explained(damage, cause):
    with pytest.raises(InputError, match=cause):
        parse_model(damage(MODEL_1.read_text()))


def test_drift_follows_ids_and_keeps_the_numbers():
    rng, kind = np.random.default_rng(0), np.repeat([0, 1, 2], [150, 100, 50])
    table = blobs(300, 2).assign(
        a=10 * kind + rng.normal(size=300), b=10 * (kind == 1) + rng.normal(size=300)
    )
    table.insert(0, "id", [f"{n:05}" for n in range(300)])
    model = fitted([("k", "", 3)], table)[0]
    later = table[10:].copy()
    later.loc[:119, "a"] += 20
    later.loc[150:249, "b"] += 2
    later["id"] = later["id"].astype(int).replace({299: 999, 298: 297})
    found = Job(drift(model, file_of(later[::-1]), file_of(table))).result()
    old = {each.size: each.number for each in model.segments}
    assert found.tally.sizes == {old[150]: 30, old[100]: 100, old[50]: 160}
    assert (found.movers.moved, found.movers.new, found.movers.gone, found.movers.unmatched) == (
        110,
        1,
        12,
        2,
    )
    assert (found.shifts[0].segment, found.shifts[0].trait.title) == (old[100], "b")
    assert found.shifts[0].z == pytest.approx(2 / table["b"].std())
    assert found.fresh.segments.tolist() == found.assigned.segments.tolist()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{n}113", "{n}.113"),
        ("{n},113", "{n}.113"),
        ("{n}%", "0,{n}"),
        ("0,{n}", "{n}%"),
        ("{yes}", "{true}"),
        ("{one}", "{true}"),
    ],
)
def test_the_same_values_saved_another_way_get_the_same_segments(old, new):
    def saved(form):
        cells = (
            form.format(n=n, yes=["No", "Yes"][n > 50], true=n > 50, one=int(n > 50))
            for n in range(10, 99)
        )
        return "x;y\n" + "".join(f"{cell};{at % 2},5\n" for at, cell in enumerate(cells))

    model, now = fitted([("on", "x", True), ("drag", "x", 5.0)], saved(old))
    assert applied(model, saved(new)).segments.tolist() == now.segments.tolist()


def test_a_stand_in_shows_no_drift_on_its_own_file():
    model = fitted([("method", "", "ward")], blobs(300))[0]
    found = Job(drift(model, file_of(blobs(300)), None)).result()
    assert model.agreement < 1
    assert (found.shifts, {then - now for then, now in found.tally.shares().values()}) == ([], {0})
