import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import parametrize_with_checks

import commensura
from commensura import InputError, Segmenter
from commensura.clustering.methods import METHODS

INCOME, AGE = "Income (£)", "Age (years)"


@parametrize_with_checks([Segmenter()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_importing_the_package_loads_no_library():
    program = (
        "import sys, commensura; assert 'Segmenter' in dir(commensura)\n"
        "assert not {'dash', 'numpy', 'pandas'} & set(sys.modules)\n"
        "commensura.Segmenter; assert not {'dash', 'flask', 'plotly'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.fixture
def gappy(customers):
    customers.loc[::50, INCOME] = np.nan
    customers.loc[::70, "Lives in"] = None
    customers.loc[7, [INCOME, AGE, "Lives in"]] = None
    return customers.set_axis(customers.index[::-1] // 2)


@pytest.mark.parametrize(
    "convert",
    [
        lambda frame: frame.astype({"Lives in": "category"}),
        pd.DataFrame.convert_dtypes,
        pl.from_pandas,
        lambda frame: pa.Table.from_pandas(frame, preserve_index=False),
    ],
)
def test_every_kind_of_frame_gives_the_same_segments_and_keeps_its_type(gappy, convert):
    unfitted, frame = Segmenter(columns=[INCOME, AGE, "Lives in"]), convert(gappy)
    labels = clone(unfitted).fit(gappy).labels_
    model = unfitted.fit(frame)
    assert np.flatnonzero(labels == -1).tolist() == [7]
    assert model.labels_.tolist() == model.predict(frame).tolist() == labels.tolist()
    for assigned in (model.assign(frame), model.assign()):
        assert type(assigned) is type(frame)
        assert pa.table(assigned)["segment"].to_pylist() == [n + 1 or None for n in labels]


def test_assigning_keeps_the_index_and_changes_nothing(gappy):
    gappy["segment"] = "theirs"
    before = gappy.copy()
    assigned = Segmenter().fit(gappy).assign(gappy)
    pd.testing.assert_frame_equal(gappy, before)
    pd.testing.assert_frame_equal(assigned[before.columns], before)
    assert list(assigned.columns[-3:]) == ["segment_2", "segment_name", "segment_note"]
    assert f"{INCOME} took the median" in assigned["segment_note"].iloc[50]


@pytest.mark.parametrize("wrap", [np.asarray, pl.DataFrame, lambda a: pd.DataFrame(a, copy=False)])
def test_a_later_change_to_the_input_does_not_reach_the_model(wrap):
    values = np.asfortranarray(np.random.default_rng(0).normal(size=(200, 2)))
    expected, given = Segmenter().fit(wrap(values.copy())).profile(), wrap(values)
    model = Segmenter().fit(given)
    (given.iloc if isinstance(given, pd.DataFrame) else given)[0, 0] = 1e6
    pd.testing.assert_frame_equal(model.profile(), expected)


def test_an_array_uses_every_column_that_varies_and_names_them_by_position():
    rng = np.random.default_rng(0)
    array = np.c_[rng.normal(size=(90, 2)), np.arange(90), rng.integers(2, size=90), np.ones(90)]
    model = Segmenter(weights={1: 3}).fit(array)
    assert model.variables()["weight"].to_dict() == {"x0": 1, "x1": 3, "x2": 1, "x3": 1}
    assert (model.assign(array)["segment"] == model.labels_ + 1).all()


def test_columns_go_by_name_in_a_frame_and_by_position_in_an_array(customers, model):
    assert (model.predict(customers.iloc[:, ::-1]) == model.labels_).all()
    assert (model.predict(customers.to_numpy()) == model.labels_).all()


def test_it_ends_a_pipeline(customers):
    keep = FunctionTransformer(lambda frame: frame[[INCOME, AGE]])
    labels = make_pipeline(keep, Segmenter(3)).fit(customers).predict(customers)
    assert (labels == Segmenter(3, columns=[INCOME, AGE]).fit_predict(customers)).all()


@pytest.mark.parametrize("method", METHODS)
def test_a_pickle_predicts_alike_and_holds_no_rows(customers, method):
    target = "Loyalty card" if method == "tree" else None
    model = Segmenter(method=method, target=target).fit(customers)
    pickled = pickle.dumps(model)
    assert b"SYN-" not in pickled and customers[INCOME][:2].to_numpy(float).tobytes() not in pickled
    assert len(pickled) < model.labels_.nbytes + 40_000
    again = pickle.loads(pickled)
    assert (again.labels_ == model.labels_).all()
    assert (again.predict(customers) == model.predict(customers)).all()
    with pytest.raises(InputError, match=r"plot\(\) needs the customers"):
        again.plot()


def test_a_loaded_model_describes_and_repeats_itself(customers, folder):
    model = Segmenter(5, "iqr", weights={AGE: 3}).fit(customers)
    model.save("model.json")
    loaded = commensura.load("model.json")
    profile = loaded.profile()
    pd.testing.assert_frame_equal(profile, model.profile()[profile.columns])
    means = customers.groupby(model.labels_ + 1)[AGE].mean()
    assert profile[AGE].tolist() == pytest.approx(means.tolist())
    assert (clone(loaded).fit(customers).labels_ == model.labels_).all()


def test_only_the_parameters_that_are_given_overrule_a_recipe(customers):
    recipe = Segmenter(6, "range", "ward", random_state=3).fit(customers).recipe_
    assert Segmenter(recipe=recipe).fit(customers).recipe_ == recipe
    changed = Segmenter(4, recipe=recipe).fit(customers).recipe_["recipe"]
    assert changed == recipe["recipe"] | {"k": 4}


def test_an_unfitted_model_says_so():
    with pytest.raises(NotFittedError):
        Segmenter().profile()


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ({"n_clusters": 2.5}, "“n_clusters” must be a whole number"),
        ({"n_clusters": 0}, "from 1 to 20"),
        ({"scaler": "standard"}, "no scaler called “standard”"),
        ({"method": "tree"}, "needs an outcome"),
        ({"columns": ["Chlidren"]}, "Did you mean “Children”"),
        ({"columns": []}, "“columns” needs 1 or more"),
        ({"weights": {AGE: -1}}, "must be a positive number"),
        ({"weights": {AGE: None}}, "must be a number"),
        ({"weights": [1, 2]}, "“weights”"),
        ({"recipe": "absent.json"}, "Cannot read absent.json"),
        ({"recipe": {"k": 3}}, "not a Commensura recipe"),
        ({"recipe": 3}, "recipe takes the path"),
        ({"random_state": -1}, "seed"),
        ({"outliers": {AGE: "drop"}}, "keep, cap or exclude"),
        ({"reading": {"kinds": {}}}, "no reading option called “kinds”"),
        ({"reading": {"kind": "nominal"}}, "kind takes a dict"),
        ({"reading": {"order": {"Lives in": ["Town", "City"]}}}, "leaves out “Village”"),
    ],
)
def test_a_bad_parameter_is_named_without_a_flag(customers, parameters, words):
    with pytest.raises(InputError, match=words) as refusal:
        Segmenter(**parameters).fit(customers)
    assert isinstance(refusal.value, ValueError) and "--" not in str(refusal.value)


@pytest.mark.parametrize(
    "data",
    [None, {"a": [1, 2]}, pd.DataFrame(), pd.DataFrame({"a": []}), pd.Series([1, 2]), "absent.csv"],
)
def test_what_is_not_a_table_is_refused(data, model):
    for use in (Segmenter().fit, model.predict):
        with pytest.raises(InputError):
            use(data)


def test_a_missing_column_is_named(customers, model):
    with pytest.raises(InputError, match="no column called “Children”"):
        model.predict(customers.drop(columns="Children"))


def test_formulas_and_filters_keep_a_label_for_every_raw_row(customers):
    parameters = {"derive": {"A visit": '"Yearly spend (£)" / 7'}, "where": "Children < 3"}
    reading = {"missing": {"Visits a month": [8]}}
    model = Segmenter(weights={"A visit": 2}, reading=reading, **parameters).fit(customers)
    assert ((model.labels_ == -1) == (customers["Children"] >= 3)).all()
    assert (pickle.loads(pickle.dumps(model)).predict(customers) == model.labels_).all()
    for assigned in (model.assign(), model.assign(customers)):
        assert (assigned["segment"].fillna(0) == model.labels_ + 1).all()
        assert assigned["A visit"][0] == pytest.approx(2698 / 7)
        assert "Visits a month took the median" in assigned["segment_note"][1]
