import numpy as np
import pandas as pd
import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job
from commensura.clustering.choosing.counts import holdings_job
from commensura.clustering.recipes.operations import grouped, weighted
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.results.comparison import compare, jaccard
from commensura.clustering.robustness.findings import Findings
from commensura.clustering.robustness.holding import Holding, first_break_job
from commensura.clustering.robustness.remedies import cured, with_twins_grouped
from commensura.clustering.robustness.verdict import how_far
from commensura.clustering.robustness.why import find_row
from commensura.page_state.remedy_edits import take_remedy
from commensura.page_state.state import Edit, first_state
from tests.examples import blobs, recipe_of, source_of, study_of
from tests.formulas import prepared_from, reading_of


def findings(study, recipe):
    return Findings(study, study.segment(recipe), Ranges(), Job.result)


def normal(rows, columns):
    return np.random.default_rng(1).normal(size=(rows, columns))


def offers_that_are_kept(content, k=None):
    """Each one is taken as its button takes it, and judged afresh."""
    source = source_of(content)
    state = first_state(source)
    state = state.with_recipe(state.recipe.but(k=k or state.recipe.k))
    study = state.study_of(source)
    found = findings(study, state.recipe)
    for offer in found.remedies:
        edit = Edit(kind="remedy", setting=offer.cure, value=str(offer.k))
        then = findings(study, take_remedy(source, state, edit).recipe)
        assert then.to_first_break.weakest == offer.holds_to > found.to_first_break.weakest
    return found.remedies


@pytest.mark.slow
@pytest.mark.reference
def test_the_marketing_table_is_led_to_a_k_whose_segments_all_hold_to_two(public):
    first = offers_that_are_kept((public / "tables/marketing_campaign.csv").read_bytes())[0]
    assert first.action == f"Use {first.k} segments"
    assert first.holds_to >= 2


def test_too_few_segments_are_remedied_with_more():
    corners = 12 * np.array([[0, 0], [0, 1], [1, 0], [1, 1]]).repeat(50, axis=0)
    offers = offers_that_are_kept(pd.DataFrame(corners + normal(200, 2), columns=["a", "b"]), k=3)
    assert offers[0].action == "Use 4 segments"


def test_groups_hidden_by_long_tails_are_offered_logs():
    sizes = np.exp(1.2 * normal(300, 3) + np.repeat([4, 9], 150)[:, None])
    offers = offers_that_are_kept(pd.DataFrame(sizes, columns=list("abc")), k=2)
    assert (offers[0].cure, offers[0].k, offers[0].columns) == ("logs", 2, ("a", "b", "c"))


def test_twins_are_grouped_under_a_free_name_and_the_users_groups_stay():
    base, noise = normal(200, 2), np.random.default_rng(2).normal(0, 0.2, (200, 4))
    table = pd.DataFrame(base[:, [0, 0, 1, 1]] + noise, columns=list("abcd"))
    study = study_of(table)
    recipe = grouped(recipe_of(study), "Like a", ["c", "d"])
    groups = with_twins_grouped(study.segment(recipe)).groups
    assert [(each.name, each.members) for each in groups] == [
        ("Like a", ("c", "d")),
        ("Like a 2", ("a", "b")),
    ]


def test_an_unknown_cure_is_refused():
    study = study_of(blobs(50))
    with pytest.raises(InputError):
        cured(study.segment(recipe_of(study)), "magic")


def test_segments_that_hold_well_are_offered_nothing():
    study = study_of(pd.DataFrame(normal(100, 2) + np.repeat([0, 20], 50)[:, None]).add_prefix("v"))
    found = findings(study, recipe_of(study, k=2))
    assert (found.remedies, found.way_forward, found.first_break) == ([], "", "")


def test_the_weak_spot_names_a_group_and_the_way_that_breaks_the_segment():
    corners = 12 * np.array([[0, 0, 0], [0, 0, 1], [1, 1, 0], [1, 1, 1]]).repeat(50, axis=0)
    study = study_of(pd.DataFrame(corners + normal(200, 3), columns=list("abc")))
    recipe = weighted(grouped(recipe_of(study, k=2), "Pair", ["a", "b"]), "Pair", 1.3)
    found = findings(study, recipe)
    spot = found.weak_spot
    assert (spot.slider, spot.is_heavier) in {("Pair", False), ("c", True)}
    there = compare(found.now, study.segment(weighted(recipe, spot.slider, spot.weight)))
    assert jaccard(there.overlap, spot.segment) == spot.overlap < 0.75
    assert "Just" in found.first_break


def test_every_k_has_the_figure_that_its_own_verdict_gives():
    study = study_of(blobs(40, 2))
    recipe = recipe_of(study, k=3)
    holdings = holdings_job(study, study.segment(recipe), in_full=False).result()
    assert list(holdings) == list(range(2, 11))
    for k in (2, 5):
        numbers = tuple(range(k, 0, -1))
        assert (
            holdings[k].weakest == first_break_job(study, recipe.but(k=k), numbers).result().weakest
        )


@pytest.mark.parametrize(
    ("factors", "tried", "opening"),
    [
        ({1: 1.5, 2: 1.25, 3: None}, 1.5, "Both segments hold, but only to ×1.25"),
        ({1: 1.1, 2: 1.0, 3: 1.0}, 1.1, "Segments 2 and 3 do not hold"),
        ({1: 1.0, 2: 1.0}, 1.1, "No segment holds"),
    ],
)
def test_the_headline(factors, tried, opening):
    assert how_far(Holding(factors, tried)).startswith(opening)


def test_a_search_by_row_counts_the_files_rows():
    table = prepared_from("a,b\n1,5\n2,9\n3,4\n4,8\n5,1\n", reading_of(filters=["a <> 2"]))
    assert find_row(table, "row 5") == 3
    with pytest.raises(InputError, match="Row 2 is left out"):
        find_row(table, "2")
