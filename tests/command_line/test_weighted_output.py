"""What the commands and the API give under case weights."""

import json

import pandas as pd
import pytest

from commensura import Segmenter, load
from tests.clustering.explaining.test_weighted_figures import survey

OPTIONS = ("--case-weight", "w", "--use", "a", "--use", "b", "-k", "2")


def test_fit_gives_plain_sizes_beside_weighted_shares(run, tmp_path):
    table = survey().to_csv(index=False)
    found = json.loads(run("fit", table, *OPTIONS, "--json", "--out", "o.csv").stdout)
    weights = pd.read_csv(tmp_path / "o.csv").groupby("segment")["w"]
    assert found["sizes"] == weights.size().tolist()
    assert found["weighted_shares"] == pytest.approx((weights.sum() / weights.sum().sum()).tolist())
    text = run("fit", table, *OPTIONS).stdout
    assert "Weighted share" in text
    assert text.count(f"effective size is {found['effective_size']:.0f} of 240") == 1


def test_a_sweep_gives_weighted_shares(run):
    table = survey()
    copied = table.loc[table.index.repeat(table["w"])]
    own, twice = (
        json.loads(run("sweep", rows.to_csv(index=False), *options, "--vary", "a", "--json").stdout)
        for rows, options in ((table, OPTIONS), (copied, OPTIONS[2:]))
    )
    assert twice["tipping_points"]
    for part in ("tipping_points", "positions"):
        shares = [each["moved"] / len(copied) for each in twice[part]]
        assert [each["weighted_share"] for each in own[part]] == pytest.approx(shares)


def test_a_saved_model_keeps_its_weighted_profile(tmp_path):
    model = Segmenter(3, columns=["a", "b"], case_weight="w").fit(survey())
    model.save(tmp_path / "model.json")
    fitted, saved = model.profile(), load(tmp_path / "model.json").profile()
    assert fitted["share"].tolist() != pytest.approx((fitted["size"] / 240).tolist())
    pd.testing.assert_frame_equal(saved, fitted[saved.columns])
