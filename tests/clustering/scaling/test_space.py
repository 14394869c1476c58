import numpy as np
import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import Limits
from commensura.clustering.base.sentences import sentence
from commensura.clustering.explaining.advice import advise
from commensura.clustering.results.exchange import exchange_rates
from commensura.clustering.scaling.scalers import SCALERS
from tests.examples import blobs, distance, recipe_of, segment, study_of

VALUES = np.array([-2.0, 1, 1, 4, 16])
MIXED = "a,b,home\n1,10,flat\n2,30,house\n4,20,boat\n9,70,\n1,10,house\n"


@pytest.mark.parametrize(
    ("scaler", "expected"),
    [
        ("none", VALUES),
        ("zscore", (VALUES - 4) / np.sqrt(49.5)),
        ("range", (VALUES + 2) / 18),
        ("mad", (VALUES - 1) / (1.4826 * 3)),
        ("iqr", (VALUES - 1) / (3 / 1.349)),
        ("max", VALUES / 16),
        ("sum", VALUES / 4.8),
        ("rank", [0.2, 0.5, 0.5, 0.8, 1]),
    ],
)
def test_each_scaler_follows_its_definition(scaler, expected):
    assert SCALERS[scaler].fit(VALUES).measure(VALUES) == pytest.approx(expected)


@pytest.mark.parametrize("scaler", ["mad", "iqr"])
def test_zero_spread_falls_to_the_mean_absolute_deviation_and_says_so(scaler):
    result = segment("a,b\n0,1\n0,5\n0,2\n0,9\n50,4\n", scaler=scaler)
    assert result.space.coordinates[0, -1] == pytest.approx(50 / (1.2533 * 10))
    assert any("one value of a," in sentence(advice) for advice in advise(result))


@pytest.mark.parametrize("scaler", sorted(set(SCALERS) - {"none"}))
def test_a_change_of_unit_changes_nothing(scaler):
    frame = blobs(300)
    pence = frame.assign(a=frame.a * 100)
    assert (segment(frame, scaler=scaler).segments == segment(pence, scaler=scaler).segments).all()


@pytest.mark.parametrize("scaler", SCALERS)
def test_a_mismatch_costs_the_median_standard_deviation(scaler):
    result = segment(MIXED, {"home": 3}, scaler=scaler)
    cost = 1 if scaler == "none" else np.median(result.space.coordinates[:2].std(axis=1, ddof=1))
    assert distance(result, 0, 4) == pytest.approx(3 * cost)
    assert result.space.scales["home"].dims == 4, "a gap is its own level"


def test_shares_go_by_the_square_of_the_weight():
    assert segment(blobs(50, 3), {"a": 2}).shares == pytest.approx(
        {"a": 4 / 6, "b": 1 / 6, "c": 1 / 6}
    )


def test_a_gap_takes_the_median_and_a_row_of_gaps_has_no_segment():
    result = segment("id,a,b\nk,1,5\nl,2,\nm,9,6\nn,,\no,4,10\n", scaler="none")
    assert result.space.coordinates[1].tolist() == [5, 6, 6, 10]
    assert (result.segments == 0).tolist() == [False, False, False, True, False]
    assert "The median fills 1 gap in b." in [sentence(advice) for advice in advise(result)]


def test_the_log_keeps_signs_and_its_rate_is_quoted_at_the_median():
    study = study_of("a,b\n-9,1\n0,5\n9,2\n99,7\n999,4\n")
    result = study.segment(recipe_of(study, scaler="none").with_variable("a", log=True))
    assert result.space.coordinates[0] == pytest.approx(np.log(10) * np.array([-1, 0, 1, 2, 3]))
    assert exchange_rates(result, "b")["a"] == pytest.approx(1 / 10)


def test_the_rate_between_evenly_spread_ranks_is_the_ratio_of_their_steps():
    rows = "".join(f"{3 * n},{75 * (n * 7 % 101)}\n" for n in range(101))
    assert exchange_rates(segment("a,b\n" + rows, scaler="rank"), "b")["a"] == pytest.approx(25)


def test_a_weight_does_not_rebuild_the_space():
    study = study_of(blobs(50))
    assert (
        study.segment(recipe_of(study)).space
        is study.segment(recipe_of(study, {"b": 3}, k=2)).space
    )


def test_a_space_past_the_limit_is_refused():
    study = study_of(MIXED, limits=Limits(coordinates=20))
    with pytest.raises(InputError, match="limit of 20"):
        study.segment(recipe_of(study, {"home": 1}))
