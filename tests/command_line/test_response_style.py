import json

from commensura.sample_data import SURVEY
from tests.surveys import answers


def test_fit_warns_of_mere_agreeing_and_names_the_option_that_cures_it(run):
    def notes(*options):
        printed = run("fit", SURVEY.read_bytes(), "-k", "3", "--json", *options).stdout
        return " ".join(json.loads(printed)["notes"])

    assert "with --centre Answers." in notes()
    assert "--centre" not in notes("--centre", "Answers")
    assert "Centre “Answers”" in run("fit", SURVEY.read_bytes(), "--centre", "All").stderr


def test_the_scales_that_inspect_lists_are_those_that_fit_makes(run):
    content = answers().to_csv(index=False)
    assert '--scale "A=A1,-A2,A3,A4"' in run("inspect", content).stdout
    fitted = json.loads(
        run("fit", content, "--scale", "Mine=-A1,A2", "--find-scales", "--json").stdout
    )
    assert set(fitted["weights"]) == {"Mine", "A3", "A4", "B", "C"}
