import pytest
from pptx import Presentation

from tests.examples import blobs


def test_fit_writes_a_deck_and_a_typing_tool_under_the_users_title(run, tmp_path):
    options = ["--deck", "d.pptx", "--typing-tool", "t.xlsx", "--questions", "2"]
    result = run("fit", blobs(120, 3).to_csv(), *options, "--title", "Ours", "--words", "Hello")
    assert "With 2 questions" in result.stderr and "Accuracy by --questions: 1: " in result.stderr
    cover, summary, *_ = Presentation(tmp_path / "d.pptx").slides
    assert (cover.shapes.title.text, summary.placeholders[1].text[:5]) == ("Ours", "Hello")
    assert (tmp_path / "t.xlsx").exists()


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        (["--deck", "d.pdf"], "ends in .pptx"),
        (["--questions", "2"], "Add --typing-tool"),
        (["--typing-tool", "t.xlsx", "--out", "t.xlsx"], "would overwrite"),
        (["--report", "r.html", "--title", "x" * 121], "Shorten the title"),
    ],
)
def test_a_document_that_cannot_be_made_is_refused(run, options, refusal):
    assert refusal in run("fit", blobs(20).to_csv(), *options).stderr
