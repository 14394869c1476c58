"""New columns and filters by clicks: the formula that each writes, and its preview."""

import pytest

from commensura.page_state.drafts.draft import Draft, preview_of
from commensura.page_state.edits import apply_edit
from tests.examples import after, source_of

FILE = """id,Year_Birth,joined,wine,meat (£),status
A1,1950,2013-03-01,10.5,30,Married
A2,1960,2014-06-29,20.5,,Married
A3,1975,2012-01-15,5.5,15,Together
A4,1980,2013-11-30,900.5,4,Single
A5,1991,2014-02-02,1.5,8,Single
A6,1899,2012-08-08,7.5,9,YOLO
"""
BOTH = {"columns": ("wine", "meat (£)")}


@pytest.fixture(scope="module")
def source():
    return source_of(FILE)


def tried(source, *edits, **draft):
    state = after(source, ("role", "status", "profile"), *edits)
    preview = preview_of(state.study_of(source).table, state.analysis, Draft(**draft))
    return preview, preview.edit and apply_edit(source, state, preview.edit)


@pytest.mark.parametrize(
    ("way", "answers", "name", "first_two"),
    [
        ("sum", BOTH, "Total", ["40.5", "blank"]),
        ("sum", BOTH | {"gaps": ("yes",)}, "Total", ["40.5", "20.5"]),
        ("mean", BOTH | {"gaps": ("yes",)}, "Mean", ["20.25", "20.5"]),
        (
            "ratio",
            {"top": ("wine",), "bottom": ("meat (£)",)},
            "wine per meat (£)",
            ["0.35", "blank"],
        ),
        ("shares", BOTH, "meat (£) share", ["74.07", "blank"]),
        ("since", {}, "Age", ["64", "54"]),
        ("since", {"column": ("joined",), "unit": ("days",)}, "Days since joined", ["485", "0"]),
        (
            "bands",
            {"column": ("wine",), "cuts": ("20, 1,000",), "names": ("low, mid, top",)},
            "wine band",
            ["low", "mid"],
        ),
        (
            "merge",
            {"levels": ("Married", "Together"), "into": ("Pair",)},
            "status merged",
            ["Pair", "Pair"],
        ),
    ],
)
def test_a_common_column_needs_no_formula_typed(source, way, answers, name, first_two):
    preview, state = tried(source, way=way, answers=answers)
    assert [row[-1] for row in preview.sample[:3]] == [name, *first_two]
    assert state.study_of(source).table[name].text_at(0, 4) == first_two[0]


def test_a_sum_replaces_its_parts_and_a_ratio_joins_them(source):
    assert "wine" not in tried(source, way="sum", answers=BOTH)[1].recipe.weights
    assert "wine" in tried(source, way="sum", answers=BOTH, use="beside")[1].recipe.weights
    assert {"wine", "Year_Birth per wine"} <= set(tried(source, way="ratio")[1].recipe.weights)


@pytest.mark.parametrize(
    ("answers", "reason", "summary"),
    [
        ({"column": ("meat (£)",), "high": ("20",)}, "meat (£) is above £20", "Leaves out 1 row."),
        (
            {"column": ("meat (£)",), "high": ("20",), "gaps": ()},
            "meat (£) is above £20",
            "Leaves out 2 rows, 1 of them for a gap.",
        ),
        ({"column": ("meat (£)",), "gaps": ()}, "no meat (£)", "Leaves out 1 row."),
        (
            {"column": ("joined",), "low": ("2013-03-01",)},
            "joined is before 2013-03-01",
            "Leaves out 2 rows.",
        ),
        (
            {"column": ("status",), "levels": ("Married", "Single", "Together")},
            "status is YOLO",
            "Leaves out 1 row.",
        ),
    ],
)
def test_a_filter_by_clicks_says_why_and_how_many(source, answers, reason, summary):
    preview, state = tried(source, way="filter", answers=answers)
    assert (
        preview.summary
        == f"{summary} {state.study_of(source).table.rows} of 6 rows would be in use."
    )
    assert state.analysis.reading.filters[0].reason == reason


def test_an_edited_filter_keeps_its_place_and_drops_a_reason_that_no_longer_fits(source):
    filters = ("filter", "", "wine < 100", "over 100"), ("filter", "", "wine > 2")
    _, state = tried(source, *filters, way="filter", editing="wine < 100", formula="wine < 20")
    assert [(each.condition, each.reason) for each in state.analysis.reading.filters] == [
        ("wine < 20", ""),
        ("wine > 2", ""),
    ]


def test_a_mistake_is_pointed_at_and_offers_no_edit(source):
    preview, state = tried(source, way="formula", formula="2 * wein + 1")
    assert (preview.pointed, state) == (("2 * ", "wein", " + 1"), None)


def test_an_unfilled_form_is_no_mistake_and_a_misspelt_level_is_a_warning(source):
    unfilled, _ = tried(source, way="sum")
    assert (unfilled.problem, unfilled.next_step[:8], len(unfilled.fields)) == ("", "Tick two", 2)
    assert "Married" in tried(source, way="filter", formula="status <> 'Maried'")[0].warnings[0]


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("1 + me", ['1 + "meat (£)"']),
        ('1 + "meat (', ['1 + "meat (£)"']),
        ("birth", ["Year_Birth"]),
        ("claret", ["wine"]),
        ("status = 'wi", []),
        ("wine", []),
        ("wine IN", []),
    ],
)
def test_names_are_completed(source, typed, completed):
    label = "label", "wine", "Claret and port"
    preview, _ = tried(source, label, way="formula", formula=typed, before_caret=typed)
    assert [each.start for each in preview.completions] == completed
