import json

import pandas as pd
import pytest

from commensura.clustering.exporting.segmented import sheet_of
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.robustness.firmness import firmness_job
from tests.examples import after, blobs, source_of


@pytest.mark.parametrize("options", [("--method", "mixture"), ("--target", "a")])
def test_a_method_that_ignores_weights_has_no_firmness(run, tmp_path, options):
    table = blobs(90, 3).to_csv(index=False)
    result = run(
        "robustness", table, *options, "-k", "2", "--draws", "3", "--json", "--out", "o.csv"
    )
    found, out = json.loads(result.stdout), pd.read_csv(tmp_path / "o.csv")
    assert out["segment"].notna().all()
    assert out[["firmness", "runner_up"]].isna().all(axis=None)
    assert (found["firmness"], found["firm_share"]) == (None, None)
    assert [each["firm_share"] for each in found["segments"]] == [None, None]


def test_a_segment_set_aside_has_no_firmness():
    source = source_of(blobs(90, 3))
    state = after(source, ("aside", "", "2"))
    study = state.study_of(source)
    now = study.compare(state.analysis).now
    firmness = firmness_job(study, now, Ranges(draws=5)).result()
    sheet = sheet_of(study, state.analysis, firmness=firmness)
    out = pd.DataFrame({each.name: each.cells.to_pylist() for each in sheet.columns})
    is_aside = (now.segments == now.aside[0]).tolist()
    assert (out["firmness"] == "").tolist() == (out["runner_up"] == "").tolist() == is_aside
    assert pd.to_numeric(out["firmness"]).mean() == pytest.approx(firmness.mean)
