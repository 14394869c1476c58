import json
from pathlib import Path

from click.testing import CliRunner

from commensura.command_line import commensura


def test_shifts_are_shown_by_label_and_unit_and_named_in_json(run):
    def customers(rise):
        return "MntMeat,age\n" + "".join(
            f"{100 + 7 * n + rise},{20 + n * 11 % 40}\n" for n in range(40)
        )

    words = "--label", "MntMeat=Meat", "--unit", "MntMeat=£"
    run("fit", customers(0), "-k", "1", "--model", "model.json", *words)
    Path("later.csv").write_text(customers(50))
    text, figures = (
        CliRunner().invoke(commensura, ["drift", "model.json", "later.csv", *more]).stdout
        for more in ([], ["--json"])
    )
    assert ["1", "Meat", "£236", "£286"] in [line.split()[:4] for line in text.splitlines()]
    assert json.loads(figures)["shifts"][0]["variable"] == "MntMeat"
