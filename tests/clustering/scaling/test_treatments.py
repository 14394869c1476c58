import numpy as np
import pandas as pd
import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.sentences import sentence
from commensura.clustering.explaining.advice import advise
from commensura.clustering.results.exchange import exchange_rates
from commensura.clustering.scaling.scalers import SCALERS
from tests.examples import after, blobs, distance, segment, source_of

SPENDER = pd.DataFrame({"a": [*np.arange(100) / 2, 5000], "b": np.arange(101) * 37 % 11})


def result_after(content, *edits):
    source = source_of(content)
    state = after(source, *edits)
    return state.study_of(source).segment(state.recipe)


def test_capping_comes_after_the_log_and_before_the_scaler():
    result = result_after(SPENDER, ("log", "a", True), ("outliers", "a", "cap"))
    capped = np.log1p(SPENDER.a.clip(0.5, 49.5))
    assert result.space.coordinates[0] == pytest.approx((capped - capped.mean()) / capped.std())
    assert "Capping pulls in 2 values in a." in [sentence(each) for each in advise(result)]


def test_an_excluded_row_has_no_segment_and_no_say_in_any_scale():
    result = result_after(SPENDER, ("outliers", "a", "exclude"))
    rest = SPENDER[:-1]
    assert np.flatnonzero(result.segments == 0).tolist() == [100]
    assert (
        pytest.approx(((rest - rest.mean()) / rest.std()).to_numpy()) == result.space.coordinates.T
    )


@pytest.mark.parametrize(
    ("values", "cause"),
    [([0, 1] * 100, "only two values"), ([0] * 198 + [-5, 5], "same for everyone")],
)
def test_a_cap_that_makes_no_sense_is_refused(values, cause):
    with pytest.raises(InputError, match=cause):
        result_after(blobs(200).assign(v=values), ("on", "v", True), ("outliers", "v", "cap"))


@pytest.mark.parametrize("scaler", sorted(set(SCALERS) - {"rank"}))
def test_a_pound_stays_a_pound_among_columns_that_share_a_unit(scaler):
    edits = ("scaler", "", scaler), ("unit", "a", "A"), ("unit", "b", "A")
    assert exchange_rates(result_after(blobs(99) * [1, 30, 5, 5], *edits), "a")[
        "b"
    ] == pytest.approx(1)


def test_the_pooled_scale_is_the_pooled_standard_deviation_or_the_joint_ranks():
    content, edits = "a,b\n0,0\n1,7\n2,14\n", (("unit", "a", "A"), ("unit", "b", "A"))
    assert result_after(content, *edits).space.coordinates[1] == pytest.approx([-1.4, 0, 1.4])
    ranked = result_after(content, *edits, ("scaler", "", "rank")).space.coordinates
    assert 6 * ranked == pytest.approx(np.array([[1.5, 3, 4], [1.5, 5, 6]]))


def test_each_depth_of_a_hierarchy_counts_half_the_last():
    result = segment("kind\nDrinks > Whisky\nDrinks>Gin\nFood > Rye\ndrinks > whisky\n")
    distances = [distance(result, 0, other) for other in (1, 2, 3)]
    assert distances == pytest.approx([0.5 / np.sqrt(1.25), 1, 0])


def test_an_ordinal_is_scaled_as_a_number_in_the_order_set():
    content = "tier,a\nb,1\na,2\nc,3\na,9\n"
    edits = ("read", "tier", "ordinal", "kind"), ("lower", "tier", "c"), ("scaler", "", "range")
    assert result_after(content, *edits).space.coordinates[0].tolist() == [1, 0, 0.5, 0]


def test_a_change_of_kind_keeps_the_weights_and_drops_what_cannot_apply():
    edits = ("drag", "a", 2.0), ("log", "b", True), ("read", "b", "nominal", "kind")
    result = result_after(SPENDER, *edits)
    assert (result.recipe.variable("a").weight, result.recipe.variable("b").log) == (2, False)
    assert result.space.scales["b"].dims == 11


@pytest.mark.parametrize("rows", [12, 60, 100, 101])
@pytest.mark.parametrize("outlier", [6_666_666, -6_666_666])
def test_a_cap_brings_a_lone_outlier_in_to_its_neighbour(rows, outlier):
    table = blobs(rows, 3)
    table.loc[0, "a"] = outlier
    result = result_after(table, ("outliers", "a", "cap"))
    neighbour = (table["a"][1:] * np.sign(outlier)).idxmax()
    assert result.space.coordinates[0, 0] == pytest.approx(result.space.coordinates[0, neighbour])
    assert not any(each.doubtful for each in advise(result))


def test_a_cap_leaves_a_tiny_table_some_spread():
    result = result_after("a,b\n1,5\n2,7\n1000,6\n", ("on", "a", True), ("outliers", "a", "cap"))
    assert result.space.scales["a"].caps == (1, 2)
