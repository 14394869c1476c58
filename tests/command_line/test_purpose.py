import json

import pandas as pd
import pytest

from tests.purposes import with_outcome

FRAME = with_outcome().assign(spend=lambda frame: (50 + 10 * frame["a"]).round(2))
TEXT = FRAME.to_csv(index=False)
LEARN = ("--outcome", "y", "--learn-weights")


def fitted(run, *options, text=TEXT):
    return json.loads(run("fit", text, *options, "--json").stdout)


def test_learned_segments_are_numbered_by_size_and_their_figures_match_the_export(run):
    found = fitted(run, *LEARN, "--value", "spend", "--out", "out.csv")
    assert found["sizes"] == sorted(found["sizes"], reverse=True)
    assert max(found["weights"], key=found["weights"].get) == "c"
    assert found["outcome"]["explained"] == found["learning"]["learned"]
    assert found["learning"]["learned"] > 2 * found["learning"]["equal"]
    segments = pd.read_csv("out.csv")["segment"]
    assert found["outcome"]["means"] == pytest.approx(
        (FRAME.y == "yes").groupby(segments).mean().tolist()
    )
    shares = FRAME.spend.groupby(segments).sum() / FRAME.spend.sum()
    assert found["value"]["shares"] == pytest.approx(shares.tolist())


def test_the_text_gives_the_figures_and_what_the_search_found(run):
    text = run("fit", TEXT, *LEARN, "--value", "spend").stdout
    assert "Of spend" in text and "the search never saw" in text


def test_on_a_shuffled_outcome_the_weights_stay(run):
    found = fitted(run, *LEARN, text=with_outcome(shuffled=True).to_csv(index=False))
    assert (set(found["weights"].values()), found["learning"]["used"]) == ({1}, False)
    assert any("nothing was changed" in note for note in found["notes"])


@pytest.mark.parametrize(
    ("options", "words"),
    [(["--learn-weights"], "needs --outcome"), ([*LEARN, "--method", "tree"], "ignores weights")],
)
def test_a_search_that_cannot_run_says_why(run, options, words):
    result = run("fit", TEXT, *options)
    assert result.exit_code and words in result.stderr


def test_a_tree_aims_at_the_outcome(run):
    by_outcome = fitted(run, "--outcome", "y", "--method", "tree")
    assert by_outcome["sizes"] == fitted(run, "--target", "y")["sizes"]
    assert by_outcome["outcome"]["explained"] == by_outcome["explained"]["directed"]


def test_another_command_learns_too_and_says_so_beside_its_result(run):
    result = run("sweep", TEXT, "--vary", "a", *LEARN, "--json")
    assert json.loads(result.stdout) and "the search never saw" in result.stderr
