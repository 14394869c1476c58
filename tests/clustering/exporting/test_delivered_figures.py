"""The report, the deck and the workbook, read back and set beside a group-by on the export."""

import io
import re
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from lxml import html
from pptx import Presentation
from python_calamine import CalamineWorkbook

from commensura.clustering.base.jobs import Job
from commensura.clustering.exporting.deck import deck_pptx
from commensura.clustering.exporting.formats import FORMATS
from commensura.clustering.exporting.report import report_html
from commensura.clustering.exporting.segmented import sheet_of
from commensura.clustering.exporting.workbook import segments_xlsx
from commensura.clustering.results.choices import Choices, analysis_for
from commensura.clustering.results.study import Study
from commensura.clustering.tables.preparing import prepared
from commensura.clustering.tables.reading.options import Reading
from tests.examples import blobs, study_of, table_of

K = 11  # more than fit across a page or a slide
LABEL = "=SUM(1) <b>visits"
TITLE, WORDS = "<i>Our</i> customers & more", "First thought.\n\nSecond\x07thought."
NUMBER = r"[−-]?\d[\d,]*(?:\.\d+)?%?"


@pytest.fixture(scope="module")
def made():
    rng, table = np.random.default_rng(0), blobs(500, 2)
    table = table.assign(
        Spend=(np.exp(table["a"] / 2) * 300).round(2),
        Visits=rng.integers(1, 20, 500),
        Town=rng.choice(["Leeds", "York", "Hull"], 500),
        Left=np.where(rng.random(500) < 0.3 + 0.1 * table["b"], "yes", "no"),
    )
    table.loc[::13, "Spend"] = None
    reading = Reading().with_derived("Each", "Spend / Visits").with_filter("Visits > 1")
    study = Study(prepared(table_of(table), reading.with_column("Visits", label=LABEL)))
    choices = Choices(use=["a", "b", "Visits"], k=K, value="Spend", outcome="Left")
    return study, analysis_for(study, None, choices).but(title=TITLE, words=WORDS)


@pytest.fixture(scope="module")
def truth(made):
    """A row for each segment, and row 0 for everyone."""
    rows = pd.read_csv(io.BytesIO(b"".join(FORMATS["csv"]([sheet_of(*made)]))))
    rows = rows.dropna(subset="segment").rename(columns={"Visits": LABEL})
    towns = pd.get_dummies(rows["Town"], prefix="Town", prefix_sep=": ")
    values = rows[["a", "b", "Spend", LABEL, "Each"]].join(towns).assign(Left=rows["Left"] == "yes")
    groups = pd.concat([values.assign(n=0), values.assign(n=rows["segment"].astype(int))]).groupby(
        "n"
    )
    figures = groups.mean().assign(
        Customers=groups.size(), **{"Total Spend": groups["Spend"].sum()}
    )
    figures["Share of customers"] = figures["Customers"] / len(rows)
    figures["Share of Spend"] = figures["Total Spend"] / rows["Spend"].sum()
    figures.attrs["spreads"] = values.astype(float).std().to_dict()
    return figures


@pytest.fixture(scope="module")
def report(made):
    return html.fromstring(report_html(*made, Job.result))


@pytest.fixture(scope="module")
def deck(made):
    return Presentation(io.BytesIO(deck_pptx(*made, Job.result)))


def check(shown, *truths):
    """The numbers in a text are these, each to its last digit."""
    numbers = re.findall(NUMBER, shown)
    assert len(numbers) == len(truths), shown
    for text, true in zip(numbers, truths, strict=True):
        plain = text.rstrip("%").replace(",", "").replace("−", "-")
        step = 1 if "<" in shown or ">" in shown else 0.5001 * 10 ** -len(plain.partition(".")[2])
        assert float(plain) == pytest.approx(true * (100 if "%" in text else 1), abs=step), shown


def check_profiles(tables, truth):
    seen = set()
    for headings, *rows in tables:
        numbers = [0, *(int(each.partition(".")[0]) for each in headings[2:])]
        for title, *cells in rows:
            for number, cell in zip(numbers, cells, strict=True):
                check(str(cell), truth.loc[number, title.removesuffix("*")])
                seen.add((number, title))
    assert len(seen) == (K + 1) * 10


def check_facts(text, number, truth):
    own = truth.loc[number]
    sizes = own[["Customers", "Share of customers", "Share of Spend", "Total Spend", "Left"]]
    check(text, *sizes, truth.loc[0, "Left"])


def check_finding(sentences, names, truth):
    value, outcome, size = (
        (re.sub("“.*?”", "", each), *(truth.loc[names[n]] for n in re.findall("“(.*?)”", each)))
        for each in sentences
    )
    check(value[0], value[1]["Share of customers"], value[1]["Share of Spend"])
    check(outcome[0], outcome[1]["Left"], outcome[2]["Left"], truth.loc[0, "Left"])
    check(size[0], truth.loc[0, "Customers"], K, truth["Share of customers"][1:].max())


def cells_of(table):
    return [[cell.text_content().strip() for cell in row] for row in table.iter("tr")]


def test_every_figure_in_the_report_equals_a_group_by(report, truth):
    headings, *rows = cells_of(report.find_class("chart")[0])
    names = {row[0].partition(" ")[2]: int(row[0].partition(" ")[0]) for row in rows}
    check(headings[3], truth.loc[0, "Left"])
    for number, row in enumerate(rows, 1):
        check(" ".join(row[1:]), *truth.loc[number, [*headings[1:3], "Left"]])
    widths = [
        float(bar.get("width")[:-1])
        for bar in report.xpath("//*[@class='chart of-3']//td[4]//rect")
    ]
    shares = truth["Share of Spend"][1:]
    assert np.array(widths) / max(widths) == pytest.approx(shares / shares.max(), abs=1e-3)
    finding = report.find_class("finding")[0].text_content()
    check_finding(re.split(r"(?<=Spend\.) |(?<=everyone\.) ", finding), names, truth)
    for number, section in zip(range(1, K + 1), report.iter("section"), strict=True):
        check_facts(section.find_class("facts")[0].text_content(), number, truth)
        for title, _, own, everyone in cells_of(section.find("table"))[1:]:
            check(f"{own} {everyone}", *truth.loc[[number, 0], title])
    check_profiles(map(cells_of, report.find_class("profile")), truth)


def test_the_report_opens_with_the_users_words_and_ends_with_the_choices(report):
    assert report.findtext(".//h1") == TITLE
    assert report.find_class("words")[0].text == "First thought."
    front, appendix = report.find("body").text_content().split("Appendix")
    assert "How far they hold." in front and "Exchange rate" not in front
    for wanted in ("Holds to", "Exchange rate", "Spend / Visits", "Visits > 1"):
        assert wanted in appendix
    assert not report.xpath("//script | //*[@src or @href or @style] | //i")


def test_every_figure_in_the_deck_equals_a_group_by(deck, truth):
    names, charted, tables, facts = {}, set(), [], 0
    for slide in deck.slides:
        title, shapes = slide.shapes.title.text, list(slide.shapes)
        number = int(found[1]) if (found := re.match(r"(\d+)\. ", title)) else None
        if title.startswith("Profile"):
            table = next(each.table for each in shapes if getattr(each, "has_table", False))
            tables.append([[cell.text for cell in row.cells] for row in table.rows])
        if number:
            names[title.partition(" ")[2]], facts = number, facts + 1
            check_facts(" ".join(shapes[1].text_frame.text.split("\n")[:3]), number, truth)
        for plot in (each.chart.plots[0] for each in shapes if getattr(each, "has_chart", False)):
            for series in plot.series:
                for label, value in zip(plot.categories, series.values, strict=True):
                    if number:
                        variable, figures = label.split("\n")
                        own, everyone = truth.loc[[number, 0], variable]
                        check(figures, own, everyone)
                        spread = truth.attrs["spreads"][variable]
                        assert value == pytest.approx((own - everyone) / spread, rel=0.01)
                    else:
                        segment = int(label.partition(".")[0])
                        assert value == pytest.approx(truth.loc[segment, series.name])
                        charted.add((segment, series.name))
    assert (facts, len(charted)) == (K, 3 * K)
    check_profiles(tables, truth)
    check_finding(deck.slides[1].placeholders[1].text.split("\n")[2:5], names, truth)


def test_a_theme_can_take_over_the_deck(deck, made):
    assert deck.slide_width / deck.slide_height == pytest.approx(16 / 9)
    assert deck.slides[0].shapes.title.text == TITLE
    for shape in (shape for slide in deck.slides for shape in slide.shapes):
        assert shape.is_placeholder and (not shape.has_text_frame or shape.text_frame.text)
        assert shape.top + shape.height <= deck.slide_height
    with ZipFile(io.BytesIO(deck_pptx(*made, Job.result))) as archive:
        for name in archive.namelist():
            if re.match(r"ppt/(slides|charts)/\w+\.xml", name):
                assert not re.search(b"srgbClr|typeface", archive.read(name))
            if name.endswith(".xlsx"):
                sheet = ZipFile(io.BytesIO(archive.read(name))).read("xl/worksheets/sheet1.xml")
                assert b"<f>" not in sheet


def test_every_figure_in_the_workbook_equals_a_group_by(made, truth):
    book = CalamineWorkbook.from_filelike(io.BytesIO(b"".join(segments_xlsx(*made, Job.result))))
    assert book.sheet_names == ["Segments", "By segment", "Profile", "Choices"]
    rows, segments, profile, choices = (
        book.get_sheet_by_index(at, load_merged_cells=False).to_python() for at in range(4)
    )
    assert len(rows) == 501
    segments = pd.DataFrame(segments[3:], columns=segments[2]).set_index("Segment")
    columns = ["Customers", "Share of customers", "Total Spend", "Share of Spend", "Left"]
    assert segments[columns].to_numpy() == pytest.approx(truth[columns][1:].to_numpy())
    assert len(profile[3:]) == 10
    for title, *figures in profile[3:]:
        assert figures == pytest.approx(truth[title.removesuffix("*")].tolist())
    assert ["Only rows where", "Visits > 1"] in [row[:2] for row in choices]


@pytest.mark.parametrize("rows", [3, 50])
def test_our_own_workbook_opens_on_its_rows_without_a_question(rows):
    study = study_of(blobs(rows, 4))
    analysis = analysis_for(study, None, Choices(k=2))
    table = table_of(b"".join(segments_xlsx(study, analysis, Job.result)))
    assert (table.form.sheet, table.rows) == ("Segments", rows)
    assert not any(each.doubtful for each in table.file_notes)
