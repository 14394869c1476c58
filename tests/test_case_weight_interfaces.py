"""Case weights on the page, the command line and in Python, and in a saved model."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from commensura import Segmenter
from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.explaining.advice import advise
from commensura.clustering.methods import METHODS
from commensura.command_line import commensura
from commensura.page_state.edits import apply_edit
from commensura.page_state.state import Edit
from tests.examples import after, source_of


def survey(seed=0):
    """Synthetic. The weights favour a high x, so weighted and plain figures differ widely."""
    x, y = np.random.default_rng(seed).normal(size=(2, 200)).round(3)
    ids = [f"r{n}" for n in range(200)]
    return pd.DataFrame({"id": ids, "x": x, "y": y, "people": np.where(x > 0.5, 5, 1) + (y > 1)})


def repeated(frame):
    return frame.loc[frame.index.repeat(frame.people)].drop(columns=["id", "people"])


def test_the_edit_takes_the_column_out_of_the_distance_and_has_a_reverse():
    source = source_of(survey())
    before = after(source, ("on", "people", True))
    weighted = apply_edit(source, before, Edit(kind="case-weight", value="people"))
    assert list(weighted.recipe.weights) == ["x", "y"]
    assert weighted.study_of(source).table.case_weights.max() > 2
    assert apply_edit(source, weighted, Edit(kind="case-weight")).analysis == before.analysis
    with pytest.raises(InputError, match="cannot be negative"):
        apply_edit(source, before, Edit(kind="case-weight", value="x"))


def test_the_command_line_and_python_agree_with_repeated_rows(tmp_path):
    frame = survey()
    frame.to_csv(tmp_path / "in.csv", index=False)
    options = ["fit", str(tmp_path / "in.csv"), "--case-weight", "people", "--json"]
    printed = json.loads(CliRunner().invoke(commensura, options, catch_exceptions=False).stdout)
    fitted = Segmenter(case_weight="people").fit(frame)
    wanted = Segmenter().fit(repeated(frame)).labels_
    assert fitted.labels_.repeat(frame.people).tolist() == wanted.tolist()
    assert printed["sizes"] == np.bincount(fitted.labels_).tolist()
    assert printed["weighted_shares"] == pytest.approx(np.bincount(wanted) / len(wanted))
    array = Segmenter(case_weight=2).fit(frame[["x", "y", "people"]].to_numpy())
    assert array.labels_.tolist() == fitted.labels_.tolist()


def test_a_method_that_cannot_use_case_weights_says_so(monkeypatch):
    monkeypatch.setitem(METHODS, "ward", replace(METHODS["ward"], ignores_case_weights=True))
    source = source_of(survey())
    for column, is_said in (("people", True), ("", False)):
        state = after(source, ("method", "", "ward"), ("case-weight", "", column))
        notes = advise(state.study_of(source).segment(state.recipe))
        assert any(note.code is Code.IGNORES_CASE_WEIGHTS for note in notes) == is_said


@pytest.mark.parametrize(
    "settings", [{"case_weight": "people"}, {"case_weight": "w", "derive": {"w": "people / 3"}}]
)
def test_a_model_needs_no_weights_and_weighting_never_passes_for_drift(settings):
    frame = survey()
    fitted = Segmenter(columns=["x", "y"], **settings).fit(frame)
    bare = frame.drop(columns="people")
    assert fitted.predict(bare).tolist() == fitted.labels_.tolist()
    assert "people" not in fitted.to_sql("survey", "duckdb")
    for later, weights, words in ((frame, frame.people, "then and now"), (bare, None, "no column")):
        drift = fitted.drift(later)
        shares = np.bincount(fitted.labels_, weights) / np.bincount(fitted.labels_, weights).sum()
        assert drift.shifts.empty
        assert drift.segments.share_then.tolist() == pytest.approx(shares)
        assert drift.segments.share_now.tolist() == pytest.approx(shares)
        assert any(words in note for note in drift.notes)
    assert fitted.drift(frame).agreement == pytest.approx(1)


def test_drift_weighs_the_later_rows():
    fitted = Segmenter(columns=["x", "y"], case_weight="people").fit(survey())
    later = survey(1)
    later.loc[:4, "people"] = 0
    drift, labels = fitted.drift(later), fitted.predict(later)
    assert drift.movers["moved"] == (labels != fitted.labels_).sum()
    wanted = np.average(labels != fitted.labels_, weights=later.people)
    assert drift.movers["weighted_share"] == pytest.approx(wanted)
    shift = drift.shifts.iloc[0]
    members = later[labels == shift.segment - 1]
    assert shift.now == pytest.approx(np.average(members[shift.variable], weights=members.people))
