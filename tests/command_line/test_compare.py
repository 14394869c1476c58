import json

import numpy as np
import pytest

from tests.examples import blobs

FRAME = blobs(150, variables=3, heavy=True)
TABLE = FRAME.assign(y=np.log(FRAME["a"]).round()).to_csv(index=False)


@pytest.mark.slow
def test_each_candidates_recipe_gives_exactly_that_candidate(run, tmp_path):
    options = ("--outcome", "y", "--where", "b < 30", "-k", "3", "--json")
    candidates = json.loads(run("compare", TABLE, *options).stdout)["candidates"]
    assert len(candidates) > 5 and any("learned" in each["name"] for each in candidates)
    for each in candidates:
        (tmp_path / "one.json").write_text(json.dumps(each["recipe"]))
        fit = json.loads(run("fit", TABLE, "--recipe", "one.json", "--json").stdout)
        assert fit["sizes"] == each["sizes"]
        assert fit["outcome"]["explained"] == pytest.approx(each["explained"])
        assert len(each["holds_to"]) == len(each["sizes"])


def test_a_saved_shelf_is_compared_again_without_new_suggestions(run):
    first = run("compare", TABLE, "--use", "a", "--save-shelf", "shelf.json").stdout
    again = run("compare", TABLE, "--recipe", "shelf.json", "--no-suggestions").stdout
    assert "Splits by a." in first and first == again
    assert "The shelf is empty" in run("compare", TABLE, "--no-suggestions").stderr
