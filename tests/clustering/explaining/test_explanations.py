import io
import re

import numpy as np
import pandas as pd
import pytest

from commensura.clustering.choosing.counts import elbow_of, gaps_job, ladder_job
from commensura.clustering.explaining.names import names_of
from commensura.clustering.explaining.profiles import profiles_job, standing_out
from commensura.clustering.explaining.quality import quality_job, size_verdict
from commensura.clustering.explaining.repeats import repeats_in
from commensura.clustering.explaining.rules import rules_job
from commensura.clustering.exporting.delimited import csv_chunks
from commensura.clustering.exporting.segmented import sheet_of
from commensura.clustering.recipes.recipe_file import parse_recipe, recipe_text
from commensura.clustering.tables.column import GAP_LABEL
from tests.examples import HAND, after, blobs, recipe_of, source_of, study_of


def mixed(rows=400):
    rng, table = np.random.default_rng(2), blobs(rows, heavy=True)
    table["a"] = table["a"].mask(rng.random(rows) < 0.1)
    table["town"] = np.where(table["b"] > 2, "Leeds", rng.choice(["York", "Hull", ""], rows))
    table["card"] = rng.integers(2, size=rows)
    return table


def exported(source, state):
    sheet = sheet_of(state.study_of(source), state.analysis)
    return pd.read_csv(io.BytesIO(b"".join(csv_chunks([sheet]))))


@pytest.mark.parametrize("order", [1, -1])
def test_every_profile_figure_is_a_group_by_on_the_export(order):
    source = source_of(mixed().iloc[:, ::order])
    state = after(source, ("log", "b", True), ("outliers", "c", "exclude"), ("drag", "d", 3.0))
    study, rows = state.study_of(source), exported(source, state).dropna(subset="segment")
    traits = profiles_job(study, study.compare(state.analysis).now).result()
    assert len(traits) == 5 + 4
    for trait in traits:
        values = rows[trait.column.name]
        values = (values.fillna(GAP_LABEL) == trait.level).astype(float) if trait.level else values
        groups = values.groupby(rows["segment"])
        assert trait.means == pytest.approx(groups.mean().to_dict())
        z = (groups.mean() - values.mean()) / values.std(ddof=not trait.level)
        assert {n: trait.z(n) for n in trait.means} == pytest.approx(z.to_dict())
        for number, ends in trait.quartiles.items():
            assert ends == pytest.approx(groups.get_group(number).quantile([0.25, 0.75]).tolist())
    ranked = [abs(each.z(1)) for each in standing_out(traits, 1, 9)]
    largest = (
        pd.Series([abs(t.z(1)) for t in traits]).groupby([t.column.name for t in traits]).max()
    )
    assert ranked == pytest.approx(sorted(largest[largest >= 0.1], reverse=True))


@pytest.mark.parametrize("method", ["kmeans", "tree"])
def test_rules_as_they_are_worded_are_as_right_as_they_claim(method):
    table = mixed().assign(outcome=lambda t: t["c"] + 9 * (t["town"] == "York"))
    study = study_of(table)
    recipe = (
        study.default_recipe(["a", "b", "c", "town"])
        .with_variable("b", log=True)
        .but(scaler="rank")
    )
    now = study.segment(
        recipe.directed_at("outcome") if method == "tree" else recipe.times({"town": 3})
    )
    table = table.replace({"town": {"": GAP_LABEL}})
    rules = rules_job(study, now).result()
    for rule in rules:
        holds = np.ones(len(table), bool)
        for name, test in (condition.split(" ", 1) for condition in rule.conditions):
            if name == "town":
                holds &= table[name].map(lambda level, test=test: level in test) != ("not" in test)
            for way, bound in re.findall(r"(over|up to) ([\d.]+)", test.replace(",", "")):
                passes = (table[name] > float(bound)) == (way == "over")
                holds &= np.where(table[name].isna(), test.endswith("or blank"), passes)
        assert (holds.sum(), (now.segments[holds] == rule.segment).sum()) == (
            rule.covered,
            rule.right,
        )
    right = sum(rule.right for rule in rules)
    assert right == len(table) if method == "tree" else right > 0.8 * len(table)


def test_quality_on_hands_points():
    study = study_of(HAND)
    quality = quality_job(study, study.segment(recipe_of(study, scaler="none", k=2))).result()
    whole = quality.overall
    figures = (whole.variance, whole.average_variance, whole.to_centre, whole.between_centres)
    assert figures == pytest.approx((4, 1, 1, 20))
    assert [size_verdict(*each) for each in ((0.04, 3), (0.5, 3), (0.5, 4))] == [
        "small",
        "fine",
        "large",
    ]


def test_an_outsider_is_found_with_its_cause():
    table = blobs(900)
    table.loc[17, "c"] = 16
    study = study_of(table)
    [outsider] = quality_job(study, study.segment(study.default_recipe())).result().furthest
    assert (outsider.row, outsider.column) == (17, "c")


def opinions(study, **settings):
    now = study.segment(recipe_of(study, **settings))
    ladder = ladder_job(study, now).result()
    assert ladder.sizes[now.recipe.k] == now.sizes
    peak = max(ladder.silhouettes, key=ladder.silhouettes.get)
    return elbow_of(ladder.objectives), peak, gaps_job(study, now).result().best


def test_three_groups_get_three_votes_and_one_blob_a_gap_of_one():
    blob = np.random.default_rng(0).normal(size=(300, 2))
    assert opinions(study_of(pd.DataFrame(blob, columns=["a", "b"])))[2] == 1
    grouped = blob + 9 * np.eye(3)[np.arange(300) % 3, :2]
    assert opinions(study_of(pd.DataFrame(grouped, columns=["a", "b"]))) == (3, 3, 3)


@pytest.mark.reference
def test_ruspini_has_four_groups(public_study):
    assert opinions(public_study("ruspini.csv"), scaler="none") == (4, 4, 4)


def test_repeated_variables_can_be_dropped_or_share_a_weight():
    a, b, c, d = np.random.default_rng(0).normal(size=(4, 300))
    source = source_of(pd.DataFrame({"a": a, "plus": a + b / 2, "minus": c / 2 - a, "d": d}))
    study = after(source).study_of(source)
    [repeat] = repeats_in(study.space(after(source).recipe))
    assert (repeat.columns[0], set(repeat.columns)) == ("a", {"a", "plus", "minus"})
    kept = after(source, ("keep-first", "", repeat.columns))
    assert {each.column for each in kept.recipe.in_use} == {"a", "d"}
    shared = after(source, ("group", "", repeat.columns))
    assert study.segment(shared.recipe).shares["d"] == pytest.approx(0.5)


def test_a_name_follows_its_segment_through_a_drag_a_pin_and_into_the_export():
    source = source_of(blobs(400))
    edits = [("name", "", " =Big  spenders", "2"), ("drag", "a", 1.3)]
    before, dragged = (exported(source, after(source, *each)) for each in (edits[:1], edits))
    pinned = after(source, *edits, ("pin",))
    named = [
        each["segment_name"] == "'=Big spenders"
        for each in (before, dragged, exported(source, pinned))
    ]
    assert (named[0] == (before["segment"] == 2)).all()
    assert ((named[0] == named[1]).mean() > 0.9, (named[1] == named[2]).all()) == (True, True)
    assert parse_recipe(recipe_text(pinned.analysis)) == pinned.analysis


def test_a_name_keeps_its_customers_when_the_numbers_swap():
    source = source_of(blobs(400))
    start = [("k", "", 7), *(("name", "", f"Name {n}", str(n)) for n in range(1, 8))]
    before, renumbered = exported(source, after(source, *start)), 0
    for weight in (0.8, 0.9, 1.1, 1.2):
        now = exported(source, after(source, *start, *(("drag", each, weight) for each in "ab")))
        kept = {each: (now[each] == before[each]).mean() for each in ("segment", "segment_name")}
        assert kept["segment_name"] >= max(0.7, kept["segment"])
        renumbered += kept["segment_name"] > kept["segment"]
    assert renumbered


def test_suggested_names_say_what_is_high_and_low():
    study = study_of("Spend (£),Age\n1,70\n2,71\n90,20\n95,22\n99,19\n")
    names = names_of(study.segment(recipe_of(study, k=2)), {})
    assert names == {1: "Low age, high spend", 2: "High age, low spend"}


def test_a_segment_set_aside_stays_whole_and_the_rest_is_clustered_afresh():
    table = blobs(500, heavy=True)
    source = source_of(table)
    plain, state = after(source), after(source, ("aside", "", "3"), ("drag", "a", 4.0))
    study = state.study_of(source)
    was_aside, now = study.segment(plain.recipe).segments == 3, study.compare(state.analysis).now
    assert ((now.segments == 3) == was_aside).all()
    assert (now.aside, len(now.sizes)) == ([3], 5)
    rest = study_of(table[~was_aside])
    alone = rest.segment(recipe_of(rest, {"a": 4}))
    assert len(set(zip(alone.segments, now.segments[~was_aside], strict=True))) == 4
    assert parse_recipe(recipe_text(state.analysis)) == state.analysis
    back = after(source, ("aside", "", "3"), ("aside", "", "1"), ("bring-back", "", "0"))
    assert back.recipe == plain.recipe
