"""A file too large for one part, which is written another way from some row on."""

import json

import numpy as np
import pandas as pd
import pytest

from commensura.clustering.tables.reading import parts
from tests.command_line.test_applying import invoke

ROWS = 3000
WAYS = {
    "date order": ("joined", "{:%d/%m/%Y}".format, "{:%m/%d/%Y}".format),
    "decimal mark": ("spend", str, lambda number: str(number).replace(".", ",")),
    "three decimals": ("spend", lambda number: f"{number:.4f}".replace(".", ","), "{:.3f}".format),
    "per cent": ("share", "{}%".format, lambda number: str(number / 100)),
}


@pytest.mark.parametrize("change_at", [700, 2300])
@pytest.mark.parametrize("what", WAYS)
def test_apply_and_drift_agree_and_name_the_change(tmp_path, monkeypatch, what, change_at):
    monkeypatch.chdir(tmp_path)
    random = np.random.default_rng(0)
    clean = pd.DataFrame(
        {
            "joined": pd.Timestamp("2024-01-01")
            + pd.to_timedelta(random.integers(366, size=ROWS), "D"),
            "spend": random.uniform(1, 99, ROWS).round(3),
            "share": random.integers(1, 99, ROWS),
        }
    )
    column, before, after = WAYS[what]
    cells = [*map(before, clean[column][:change_at]), *map(after, clean[column][change_at:])]
    clean.to_csv("clean.csv", index=False)
    clean.assign(**{column: cells}).to_csv("changing.csv", index=False)
    invoke("fit", "clean.csv", "--weight", "joined=1", "--model", "m.json", "--out", "fit.csv")
    monkeypatch.setattr(parts, "PART_BYTES", 9000)
    notes, segments = [], []
    for command in ("apply", "drift"):
        result = invoke(command, "m.json", "changing.csv", "--out", "out.csv", "--json")
        notes.append(json.loads(result.stdout)["notes"])
        segments.append(pd.read_csv("out.csv")["segment"].tolist())
    assert (notes[0], segments[0]) == (notes[1], segments[1])
    # Nothing can tell which side a cell such as 03/04/2024 is on, right at the change.
    wrong = np.flatnonzero(pd.read_csv("fit.csv")["segment"] != segments[0])
    assert (np.abs(wrong - change_at) < 5).all()
    assert any(note.startswith(column) and ("changes" in note or "%" in note) for note in notes[0])
