import io
from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest

import commensura
from commensura.clustering.explaining.description import describe
from commensura.clustering.explaining.profile_table import EVERYONE
from commensura.clustering.exporting.delimited import csv_chunks
from commensura.clustering.exporting.segmented import sheet_of
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.recipe import Group
from commensura.clustering.tables.column import GAP_LABEL
from commensura.clustering.tables.reading.options import Derived, Reading
from tests.examples import blobs, source_of, study_of


def customers(rows=600):
    rng, table = np.random.default_rng(2), blobs(rows, 3, heavy=True)
    table["a"] = table["a"].mask(rng.random(rows) < 0.1)
    table["spend"] = (
        (table["b"] * 10 + rng.uniform(0, 50, rows)).round(2).mask(table.index % 9 == 0)
    )
    table["town"] = np.where(table["b"] > 2, "Leeds", rng.choice(["York", "Hull", ""], rows))
    table["card"] = rng.choice(["No", "Yes"], rows)
    table["churn"] = np.where(rng.random(rows) < 0.1 + 0.5 * (table["c"] > 1), "Yes", "No")
    return table


def analysed(study, columns, k=4, groups=(), **more):
    recipe = study.default_recipe(list(columns)).but(k=k, groups=groups)
    return Analysis(reading=study.table.reading, recipe=recipe, baseline=recipe, **more)


def test_every_figure_is_a_group_by_on_the_export():
    study = study_of(customers())
    recipe = (
        study.default_recipe(list("abc")).with_variable("c", outliers="exclude").but(scaler="rank")
    )
    analysis = Analysis(recipe=recipe, baseline=recipe, outcome="churn", value="spend")
    found = describe(study, analysis)
    rows = pd.read_csv(io.BytesIO(b"".join(csv_chunks([sheet_of(study, analysis)]))))
    rows = rows.dropna(subset="segment")
    assert len(rows) == found.customers < 600

    def values_of(each, some=rows):
        return (
            some[each.column].fillna(GAP_LABEL) == each.level if each.level else some[each.column]
        )

    for segment, (_, members) in zip(found.segments, rows.groupby("segment"), strict=True):
        assert (segment.size, {segment.name}) == (len(members), set(members["segment_name"]))
        assert segment.share == pytest.approx(len(members) / len(rows))
        assert segment.value.total == pytest.approx(members["spend"].sum())
        assert segment.value.share == pytest.approx(members["spend"].sum() / rows["spend"].sum())
        assert segment.outcome.mean == pytest.approx((members["churn"] == "Yes").mean())
        assert segment.leading
        for each in segment.leading:
            expected = values_of(each, members).mean(), values_of(each).mean()
            assert (each.mean, each.everyone) == pytest.approx(expected)
        for row in found.profile:
            own, every = values_of(row, members), values_of(row)
            figures = [row.figure(shows, segment.number) for shows in ("means", "index", "totals")]
            assert figures == pytest.approx(
                [own.mean(), 100 * own.mean() / every.mean(), own.sum()]
            )
            assert row.figure("totals", EVERYONE) == pytest.approx(every.sum())
    assert found.outcome.everyone == pytest.approx((rows["churn"] == "Yes").mean())


def test_one_fact_is_told_once_and_by_its_groups_name():
    rng = np.random.default_rng(0)
    wealth, age = 3 * rng.integers(2, size=(2, 400))
    table = pd.DataFrame({name: wealth + rng.normal(size=400) for name in ("meat", "fish", "wine")})
    study = study_of(table.assign(age=age + rng.normal(size=400)))
    groups = (Group(name="Spend", members=tuple(table)),)
    for segment in describe(study, analysed(study, [*table, "age"], groups=groups)).segments:
        told = {frozenset([each.title, *each.repeats]) for each in segment.leading}
        assert told == {frozenset(table), frozenset(["age"])}
        assert "Spend" in segment.sentence
        assert "age" in segment.sentence.split("average", 1)[1].replace("average", "")


@pytest.mark.parametrize("whales", [1, 4])
def test_a_discreet_description_is_the_same_whatever_a_tiny_segments_values(whales):
    def described(spend, town, churn, discreet=True):
        table = customers().assign(a=lambda t: np.log(t["a"]), b=lambda t: np.log(t["b"]))
        table.loc[: whales - 1, ["a", "b", "c", "spend"]] = 1e5, 0, 1e5, spend
        table.loc[: whales - 1, ["town", "churn"]] = town, churn
        study = study_of(table)
        analysis = analysed(study, "abc", outcome="churn", value="spend")
        return describe(study, analysis, discreet=discreet)

    one, other = described(987654, "Tinyville", "Yes"), described(12, "York", "No")
    assert (one.withheld, one.segments[-1].is_withheld) == (whales, True)
    assert asdict(one) == asdict(other)
    whole = described(987654, "Tinyville", "Yes", discreet=False)
    assert whole.segments[-1].value.total == 987654 * whales
    assert [each.name for each in whole.segments[:-1]] == [each.name for each in one.segments[:-1]]


def test_no_name_tells_which_way_a_tiny_segment_lies():
    def names(far):
        table = blobs(300, 2).assign(c=np.arange(300) % 7 * 1.0)
        table.loc[:1, "c"] = far
        study = study_of(table)
        found = describe(study, analysed(study, "abc"), discreet=True)
        assert found.withheld == 2
        return [(each.name, each.sentence) for each in found.segments]

    assert names(1e6) == names(-1e6)


def test_a_mean_of_under_five_known_values_cannot_be_had_by_subtraction():
    table = pd.DataFrame({"a": np.arange(40) // 20 * 100 + np.arange(40) % 3})
    table["spend"] = [*range(10, 30), 5000, 7000, *[np.nan] * 18]
    study = study_of(table)
    analysis = analysed(study, "a", k=2, outcome="spend", value="spend")
    found = describe(study, analysis, discreet=True)
    [row] = [each for each in found.profile if each.column == "spend"]
    assert row.means == {EVERYONE: 19.5, 1: 19.5}
    assert (found.value.total, found.outcome.everyone, found.outcome.explained) == (390, 19.5, None)
    assert (found.segments[1].value, found.segments[1].outcome) == (None, None)


def test_levels_stay_together_and_yes_no_has_one_row():
    study = study_of(customers())
    titles = [row.title for row in describe(study, analysed(study, "abc")).profile]
    towns = [at for at, title in enumerate(titles) if title.startswith("town: ")]
    assert towns == list(range(towns[0], towns[0] + 4))
    assert (set(titles[:3]), titles.count("card"), len(titles)) == (set("abc"), 1, 10)


def test_only_variables_that_had_no_say_are_tested():
    derived = (Derived(name="twice", formula="2 * c"), Derived(name="more", formula="spend + 1"))
    study = source_of(customers()).study(Reading(derived=derived))
    analysis = analysed(study, ["a", "b", "twice"])
    profile = describe(study, analysis).profile
    assert {row.column for row in profile if not row.is_tested} == {"a", "b", "c", "twice"}
    assert {row.column for row in profile if row.marks} >= {"spend", "more", "town"}
    assert not any(row.marks for row in profile if not row.is_tested or row.column == "card")
    tree = analysis.recipe.directed_at("churn")
    found = describe(study, analysis.but(recipe=tree, baseline=tree))
    assert not any(row.is_tested for row in found.profile if row.column == "churn")
    assert found.outcome.title == "churn"


def test_marks_allow_for_their_number_even_with_long_tails():
    """Each table makes 240 tests of noise, of which a dozen would pass one by one."""
    marked = 0
    for seed in range(20):
        rng = np.random.default_rng(seed)
        noise = np.hstack([rng.lognormal(0, 1.5, (400, 20)), rng.random((400, 10)) < 0.1])
        study = study_of(blobs(400, 2, seed).join(pd.DataFrame(noise.round(3)).add_prefix("x")))
        profile = describe(study, analysed(study, "ab", k=8)).profile
        assert sum(row.is_tested for row in profile) == 30
        marked += any(row.marks for row in profile)
    assert marked <= 2


def test_the_api_gives_the_same_profile(tmp_path):
    table, columns = customers(), ["a", "b", "card"]
    study, model = study_of(table), commensura.Segmenter(columns=columns).fit(table)
    rows = describe(study, analysed(study, columns)).profile
    titles = [f"{row.column}: {row.level}" if row.level else row.column for row in rows]
    for show in ("means", "index", "totals"):
        given = model.profile(show)
        assert list(given)[3:] == titles
        expected = [[row.figure(show, number) for row in rows] for number in given.index]
        assert given[titles].to_numpy() == pytest.approx(np.array(expected))
    differences = model.profile("differences")
    assert differences["a"].isna().all()
    assert (
        differences["spend"][differences["spend"] != 0].to_dict()
        == rows[titles.index("spend")].marks
    )
    model.save(tmp_path / "model.json")
    saved = commensura.load(tmp_path / "model.json").profile()
    assert set(saved) == {"name", "size", "share", "a", "b", "card: Yes"}


@pytest.mark.parametrize("discreet", [False, True])
@pytest.mark.parametrize(
    ("rows", "columns", "k", "target"),
    [
        (3, "b", 3, ""),
        (8, "bc", 2, "churn"),
        (60, "ab", 1, ""),
        (60, ["town"], 3, ""),
        (60, "ab", 3, "town"),
    ],
)
def test_tiny_and_odd_segmentations_are_described_too(rows, columns, k, target, discreet):
    study = study_of(customers().head(rows))
    recipe = analysed(study, columns, k).recipe
    recipe = recipe.directed_at(target) if target else recipe
    found = describe(study, Analysis(recipe=recipe, baseline=recipe), discreet=discreet)
    assert sum(each.size for each in found.segments) == found.customers
    for each in found.segments:
        assert each.is_withheld == (discreet and each.size < 5) == (not each.sentence)
    names = [each.name for each in found.segments if not each.is_withheld]
    assert len(set(names)) == len(names)
