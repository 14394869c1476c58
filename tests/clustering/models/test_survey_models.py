"""A survey's model reads a later wave as it read the first, in Python and in SQL."""

import json

import numpy as np
import pandas as pd

from commensura.clustering.base.jobs import Job
from commensura.clustering.models.drift import drift
from commensura.clustering.models.model import model_text, parse_model
from tests.models import applied, file_of, fitted

AGREE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree", "Don't know"]
HEARD = ["Radio", "Radio ads", "Zoë's 100%", "Poster"]


def wave(seed=0, rows=200):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            **{f"word{at}": rng.choice(AGREE, rows) for at in range(2)},
            **{f"member{at}": rng.choice(["Yes", "No"], rows) for at in range(2)},
            "coded": rng.choice([1, 2, 3, 4, 5, -99], rows),
            "clean": rng.integers(1, 6, rows),
            "ends": rng.choice(["Not at all likely", "2", "3", "5 - Very", "Refused"], rows),
            "heard": ["; ".join(np.array(HEARD)[rng.random(4) < 0.4]) for _ in range(rows)],
        }
    )


def later_wave():
    later = wave(seed=1)
    later.loc[:19, "clean"] = 99
    later.loc[20:39, "ends"] = ["4 - Quite", " NOT AT ALL likely", "Meh", "-1 (odd)"] * 5
    later.loc[40:59, "heard"] = ["poster;RADIO", "TV; Radio ads", "TV", None] * 5
    return later


def test_the_model_repeats_its_own_segments():
    model, now = fitted([], wave())
    assert len(model.inputs) == 11
    np.testing.assert_array_equal(applied(model, wave()).segments, now.segments)


def test_a_later_wave_is_read_by_the_model_and_not_guessed_at():
    model, _ = fitted([], wave())
    found = applied(model, later_wave())
    table = found.prepared
    assert np.isnan(table["clean"].values[:20]).all()
    np.testing.assert_array_equal(table["ends"].values[20:24], [4, 1, np.nan, -1])
    assert table["heard: Radio"].values[40:44].tolist() == [1, 0, 0, 0]
    assert [note.values["cells"] for note in found.table["ends"].notes] == [("Meh",)]
    # Alone, these rows show no scale and only one option.
    np.testing.assert_array_equal(
        applied(model, later_wave()[41:43]).segments, found.segments[41:43]
    )


def test_sql_gives_the_labels_of_apply(database):
    model, _ = fitted([], wave())
    later = later_wave().assign(row=range(200))
    rows = sorted(database(model, later)[1], key=lambda row: row[-2])
    assert [row[-1] for row in rows] == applied(model, later).segments.tolist()


def test_drift_clusters_the_same_wave_afresh_into_the_same_segments():
    model, now = fitted([], wave())
    found = Job(drift(model, file_of(wave()), None)).result()
    np.testing.assert_array_equal(found.fresh.segments, now.segments)


def test_a_model_from_before_codes_were_gaps_keeps_its_labels():
    model, now = fitted([("read", "", "as-typed", "answers")], wave()[["coded", "clean"]])
    older = json.loads(model_text(model)) | {"version": 2}
    del older["work"]["reading"]["answers"]
    found = applied(parse_model(json.dumps(older)), wave())
    assert found.prepared["coded"].present.min() == -99
    np.testing.assert_array_equal(found.segments, now.segments)
