import json
from pathlib import Path

import numpy as np
import pandas as pd

from commensura.clustering.explaining.checking import concerns_of
from commensura.command_line.fit import fit
from commensura.command_line.fit_options import study_and_analysis


def faulty():
    draw = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "Net income": draw.normal(50_000, 9000, 300).round(),
            "q1": draw.integers(20, 60, 300),
            "spend": draw.lognormal(5, 1, 300).round(2),
            "height, cm": draw.normal(170, 9, 300).round(1),
        }
    )
    frame.loc[0, "Net income"], frame.loc[1:4, "q1"] = 600_000, -99
    frame["inches"] = (frame["height, cm"] / 2.54).round(1)
    return pd.concat([frame, frame[10:30]]).to_csv(index=False)


def test_every_cure_is_an_option_of_fit_that_ends_its_item(run):
    check = json.loads(run("inspect", faulty(), "--json").stdout)["check"]
    assert {each["kind"] for each in check} == {
        "far-out",
        "codes",
        "long-tails",
        "twins",
        "repeats",
    }
    for item in check:
        for cure in item["cures"]:
            options = fit.make_context("fit", ["in.csv", *cure["options"]]).params
            study, analysis = study_and_analysis(Path("in.csv"), options)
            left = {each.kind for each in concerns_of(study, analysis.recipe)}
            assert left == {each["kind"] for each in check} - {item["kind"]}


def test_the_list_is_printed_with_its_options_and_only_if_there_is_one(run):
    assert 'Read −99 as no answer: --missing "q1=-99"' in run("inspect", faulty()).stdout
    assert "To check" not in run("inspect", "a,b\n1,2\n3,5\n4,4\n").stdout
