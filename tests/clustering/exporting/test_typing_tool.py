"""The typing tool's rule, and its workbook as LibreOffice works it out. All data is synthetic."""

import io
import re
import subprocess
from xml.sax.saxutils import escape
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook
from xlsxwriter.utility import xl_rowcol_to_cell

from commensura.clustering.base.errors import InputError
from commensura.clustering.exporting.typing_formulas import EPOCH_SERIAL
from commensura.clustering.exporting.typing_rule import Boxes, LevelQuestion, Points, question_for
from commensura.clustering.exporting.typing_search import _split, typing_job
from commensura.clustering.exporting.typing_tool import FIRST_ANSWER, MANY, typing_tool_xlsx
from commensura.clustering.methods import METHODS
from commensura.clustering.recipes.analysis import Analysis, Naming
from commensura.clustering.results.study import Study
from commensura.clustering.tables.preparing import prepared
from commensura.clustering.tables.reading.options import Reading
from tests.examples import blobs, recipe_by, study_of, table_of

# Each would be a formula, a wildcard or markup to a careless spreadsheet.
PLANS = ["=1+1", "a*", "abc", "a?c", "~", '<r>"x"</r>']
LABEL, NAME, TITLE = '=HYPERLINK("x")', "=2+2", "=3+3"


def customers(rows=400):
    rng = np.random.default_rng(1)
    table = blobs(rows, 2).assign(
        Spend=rng.lognormal(5, 1, rows).round(2),
        Plan=rng.choice(PLANS, rows),
        Joined=np.datetime64("2020-01-01") + rng.integers(1500, size=rows),
        Visits=rng.integers(1, 30, rows),
    )
    table["Churn"] = ((table["a"] > 0) ^ (table["Plan"] == "a*")) + (table["b"] > 1) * 2
    table.loc[::17, "Spend"], table.loc[::23, "Plan"], table.loc[::19, "Visits"] = None, None, 99
    table.loc[[1, 2], "Plan"] = "rare"
    return table


def tool_for(method, **settings):
    reading = (
        Reading()
        .with_derived("Each", "Spend / Visits")
        .with_column("Visits", missing=("99",))
        .with_column("Plan", label=LABEL)
    )
    study = Study(prepared(table_of(customers()), reading))
    recipe = study.default_recipe(["a", "b", "Spend", "Plan", "Joined", "Visits", "Each"])
    recipe = recipe.with_variable("Spend", log=True).with_variable("Each", outliers="cap")
    recipe = recipe.directed_at("Churn") if method == "tree" else recipe.but(method=method)
    recipe = recipe.but(k=4, **settings)
    naming = Naming(recipe=recipe, names=(NAME,))
    analysis = Analysis(reading=reading, recipe=recipe, baseline=recipe, naming=naming, title=TITLE)
    return study, analysis, typing_job(study, study.segment(recipe)).result()


def rules_for(table, **settings):
    study = study_of(table)
    now = study.segment(study.default_recipe(list(table)).but(**settings))
    return study, now, typing_job(study, now).result()


def parts_of(workbook):
    with ZipFile(io.BytesIO(workbook)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_it_asks_only_for_the_variables_that_decide():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(600, 4)), columns=list("abcd"))
    table["b"] += 30 * rng.integers(2, size=600)
    table["d"] += 30 * rng.integers(2, size=600)
    _, _, rules = rules_for(table, k=4, scaler="none")
    usual = rules.asking(None)
    assert {each.column.name for each in usual.questions} == {"b", "d"}
    assert usual.accuracy == 1 and rules.asking(1).accuracy < 0.6
    with pytest.raises(InputError, match="from 1 to 4 questions"):
        rules.asking(5)


def test_accuracy_is_of_rows_that_the_rule_never_saw():
    study, now, rules = rules_for(blobs(400), k=6)
    *seen, held_out = _split(now)
    assert len(held_out) == pytest.approx(100, abs=3)
    assert not np.isin(held_out, np.concatenate(seen)).any()
    for rule in rules.rules:
        is_right = rule.segments_of(study.table) == now.segments
        assert rule.accuracy == is_right[held_out].mean() != is_right.mean()


@pytest.mark.parametrize("method", METHODS)
def test_every_method_gets_a_rule_that_beats_guessing(method):
    rng = np.random.default_rng(0)
    table = rng.normal(size=(150, 3)) + 12 * rng.integers(3, size=(150, 1))
    study = study_of(pd.DataFrame(table, columns=list("abc")))
    now = study.segment(recipe_by(study, method, "c", k=3))
    rule = typing_job(study, now).result().asking(None)
    assert rule.accuracy > rule.by_guessing
    assert (rule.segments_of(study.table) == now.segments).mean() > 0.8


def test_a_segment_of_under_five_leaves_no_trace():
    def workbook(spend, town):
        table = blobs(200, 2).assign(Spend=np.arange(200.0), Town=["Leeds", "York"] * 100)
        table.loc[:3, ["Spend", "Town"]] = spend, town
        study = study_of(table)
        recipe = study.default_recipe(list(table)).but(k=3, scaler="none")
        now = study.segment(recipe)
        assert now.sizes[3] == 4
        naming = Naming(recipe=recipe, names=("First", "Second", "Mrs Rich"))
        analysis = Analysis(recipe=recipe, baseline=recipe, naming=naming)
        parts = parts_of(
            typing_tool_xlsx(study, analysis, typing_job(study, now).result().asking(4))
        )
        return "".join(text for name, text in parts.items() if name.startswith("xl/"))

    one = workbook(987654.0, "Tinyville")
    assert "Tinyville" not in one and "Mrs Rich" not in one
    assert one == workbook(555555.0, "Smallton")


def test_one_segment_is_refused():
    with pytest.raises(InputError, match="two segments"):
        rules_for(blobs(50, 2), k=1)


def test_no_formula_holds_a_users_text():
    study, analysis, rules = tool_for("kmeans")
    parts = parts_of(typing_tool_xlsx(study, analysis, rules.rules[-1]))
    formulas = re.findall(r"<(?:f|formula1)>([^<]*)<", "".join(parts.values()))
    quoted = {each for formula in formulas for each in re.findall(r'"([^"]*)"', formula)}
    assert quoted == {"", "Check the answer for ", " not answered"}
    for text in (LABEL, NAME, TITLE, "=1+1"):
        assert f">{escape(text)}<" in parts["xl/sharedStrings.xml"].replace("&quot;", '"')


def typed_in(workbook, sheets):
    """Enters answers, by sheet number and then by (row, column), as a user would."""
    parts, output = parts_of(workbook), io.BytesIO()
    for number, answers in sheets.items():
        cells = {xl_rowcol_to_cell(*place): each for place, each in answers.items()}

        def entered(empty, cells=cells):
            answer = cells.get(empty[2])
            if isinstance(answer, str):
                return f'{empty[1]} t="inlineStr"><is><t>{escape(answer)}</t></is></c>'
            return empty[0] if answer is None else f"{empty[1]}><v>{answer!r}</v></c>"

        name = f"xl/worksheets/sheet{number}.xml"
        parts[name] = re.sub(r'(<c r="(\w+)" s="\d+")/>', entered, parts[name])
    with ZipFile(output, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return output.getvalue()


def answer_to(question, row):
    column, value = question.column, float(question.column.values[row])
    if np.isnan(value):
        return 99 if column.name == "Visits" else None
    if isinstance(question, LevelQuestion):
        level = column.levels[int(value)]
        return level.upper() if level in question.choices else question.choices[-1]
    return value + EPOCH_SERIAL if column.kind == "date" else value


@pytest.mark.office
def test_libreoffice_gives_the_segments_that_the_rule_predicts(tmp_path):
    cases = {}
    # Single linkage would only peel off a few outliers.
    methods = [(each, "zscore") for each in METHODS if each != "single"]
    for method, scaler in [*methods, ("kmeans", "rank")]:
        study, analysis, rules = tool_for(method, scaler=scaler)
        rule, name = rules.rules[-1], f"{method}-{scaler}.xlsx"
        asked = list(enumerate(rule.questions))
        many = {(row + 1, at): answer_to(q, row) for row in range(MANY - 3) for at, q in asked}
        form = {(FIRST_ANSWER + at, 1): answer_to(q, 5) for at, q in asked}
        places = {q.column.name: at for at, q in asked}
        many |= {(MANY - 2, places["Plan"]): "*", (MANY - 1, places["Spend"]): "lots"}
        workbook = typed_in(typing_tool_xlsx(study, analysis, rule), {1: form, 2: many})
        (tmp_path / name).write_bytes(workbook)
        cases[name] = rule, rule.segments_of(study.table).tolist()
    assert {type(rule.scorer) for rule, _ in cases.values()} == {Points, Boxes}
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "done"]
    subprocess.run([*convert, *cases], cwd=tmp_path, check=True, timeout=600)
    for name, (rule, predicted) in cases.items():
        book, count = CalamineWorkbook.from_path(tmp_path / "done" / name), len(rule.questions)
        form, many = (
            book.get_sheet_by_index(at, load_merged_cells=False).to_python() for at in (0, 1)
        )
        results = [row[count:] for row in many[1:]]
        assert [row[0] for row in results[:-3]] == predicted[: MANY - 3], name
        assert {row[1] for row in results if row[0] == 1} == {NAME}
        assert results[-3:] == [
            ["", "", f"Check the answer for {LABEL}"],
            ["", "", "Check the answer for Spend"],
            ["", "", ""],
        ]
        assert (form[0][0], form[FIRST_ANSWER + count + 1][1]) == (TITLE, predicted[5])


def test_a_level_that_only_held_out_customers_have_can_be_answered():
    column = table_of("plan\n" + "a\nb\n" * 10 + "rare\n")["plan"]
    question = question_for(column, None, np.arange(20), fewest=5)
    assert question.choices == ["a", "b", "(other)"]
