import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import commensura
from commensura import InputError, Segmenter
from commensura.api.figures import COLOURS

pytestmark = pytest.mark.usefixtures("folder")


def test_a_file_is_read_as_people_save_it():
    rows = ["Kunden ID;Umsatz;Seit;Region", "007;1.234,5;31.01.2024;NA", "008;2,5;;EU"]
    Path("in.csv").write_text("\n".join(rows), "utf-16")
    frame = commensura.read("in.csv", kind={"Region": "nominal"})
    assert frame.iloc[0].tolist() == ["007", 1234.5, pd.Timestamp("2024-01-31"), "NA"]
    assert pd.isna(frame.loc[1, "Seit"])


def test_a_doubt_is_a_warning_with_the_option_that_settles_it():
    Path("in.csv").write_text("Joined,Spend\n01/02/2024,1\n03/04/2023,5\n07/01/2022,3\n")
    with pytest.warns(UserWarning, match=r"date_order=\{'Joined': '(mdy|dmy)'\}"):
        commensura.read("in.csv")
    assert commensura.read("in.csv", date_order={"Joined": "mdy"})["Joined"][0].month == 1


def test_an_open_question_names_the_argument_that_answers_it():
    lines = pd.DataFrame(
        {"Customer": [*"aabb"], "Amount": [1, 2, 3, 4], "Currency": ["GBP", "EUR"] * 2}
    )
    with pytest.raises(InputError, match=r"rates=\{"):
        commensura.summarise(lines, "Customer")
    summary = commensura.summarise(lines, "Customer", rates={"GBP": 1, "EUR": 0.5})
    assert summary.customers.filter(like="Value").iloc[:, 0].tolist() == [2, 5]


def test_a_plot_has_equal_aspect_and_ticks_in_original_units(customers):
    model = Segmenter(weights={"Children": 3}).fit(customers)
    figure = model.plot("Age (years)", "Children")
    across, up = (np.concatenate([trace[axis] for trace in figure.data]) for axis in "xy")
    assert len(across) == 1500 and up.std() / across.std() == pytest.approx(3)
    axis = figure.layout.yaxis
    assert (axis.scaleanchor, axis.scaleratio) == ("x", 1)
    assert axis.tickvals[axis.ticktext.index("0")] == pytest.approx(up.min())


def test_the_overview_shows_the_share_of_variance_that_it_states(model):
    figure = model.plot()
    shown = sum(np.concatenate([trace[axis] for trace in figure.data]).var(ddof=1) for axis in "xy")
    assert figure.layout.title.text.startswith(f"{shown / len(model.variables()):.0%}")


def test_users_text_stays_text_in_a_figure(customers):
    name = "<b>$%{x}$"
    frame = customers.rename(columns={"Children": name}).replace("SYN-0001", "<a href=x>")
    model = Segmenter(weights={name: 9}).fit(frame)
    for figure in (model.plot(), model.plot(name, "Age (years)"), model.sweep(name).plot()):
        drawn = str(figure.to_plotly_json())
        assert "&lt;b&gt;&#36;&#37;{x}" in drawn and "<b>" not in drawn and "<a " not in drawn
        assert "sendChartToCloud" in figure.layout.modebar.remove


def test_figures_have_the_pages_colours():
    theme = next((Path(commensura.__file__).parent / "assets").rglob("*theme.css")).read_text()
    assert re.findall(r"--segment-\d+: (#\w+)", theme)[: len(COLOURS)] == COLOURS
