import json
import re

import pandas as pd
import pytest

from tests.examples import CAVIAR, blobs

RAW = ("--scaler", "none", "-k", "2")


def test_sweep_locates_the_caviar_cliff(run):
    found = json.loads(run("sweep", CAVIAR, *RAW, "--vary", "caviar", "--json").stdout)
    assert found["tipping_points"] == [{"weight": 1.753, "moved": 1}]
    assert "1.753" in run("sweep", CAVIAR, *RAW, "--vary", "caviar").stdout


def test_a_group_has_tipping_points(run):
    options = (*RAW, "--group", "Treats=caviar", "--vary", "Treats", "--json")
    found = json.loads(run("sweep", CAVIAR, *options).stdout)
    assert found["tipping_points"] == [{"weight": 1.753, "moved": 1}]


def test_robustness_exports_firmness_and_a_runner_up(run, tmp_path):
    options = ("--out", "out.csv", "--range", "a=1", "--range", "3", "--also-scaler", "rank")
    content = blobs(200).to_csv(index=False, sep=";", decimal=",")
    found = json.loads(run("robustness", content, *options, "--json").stdout)
    out = pd.read_csv(tmp_path / "out.csv", sep=";", decimal=",")
    assert list(out.columns[-3:]) == ["segment", "firmness", "runner_up"]
    assert out["firmness"].mean() == pytest.approx(found["firmness"])
    assert (out["runner_up"] != out["segment"]).all()
    assert found["moved_by_weight"]["a"] == 0
    assert (
        run("robustness", content, *options).stdout.replace("\n", " ").startswith(found["verdict"])
    )


def test_robustness_says_how_far_each_segment_holds_and_what_to_try(run):
    content = blobs(150).to_csv(index=False)
    found = json.loads(run("robustness", content, "-k", "7", "--draws", "5", "--json").stdout)
    offer = found["to_try"][0]
    assert min(each["holds_to"] for each in found["segments"]) < offer["holds_to"]
    options = ("-k", str(offer["k"]), "--draws", "5")
    then = json.loads(run("robustness", content, *options, "--json").stdout)
    assert min(each["holds_to"] for each in then["segments"]) == offer["holds_to"]
    assert not re.search(r"ruler|firm|blob", run("robustness", content, *options).stdout, re.I)


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("sweep", ("--vary", "cavair"), "Did you mean"),
        ("sweep", ("--vary", "name"), "cannot be part of a distance"),
        ("robustness", ("--range", "0"), "A range is a factor"),
        ("robustness", ("--out", "in.csv"), "overwrite"),
    ],
)
def test_bad_options_are_explained(run, command, options, cause):
    result = run(command, CAVIAR, *options)
    assert (result.exit_code, cause in result.stderr) == (2, True)
