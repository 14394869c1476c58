"""A workbook in which someone enters a few answers and gets the segment by formula."""

import io
import re
from collections.abc import Iterable

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.utility import xl_range_abs, xl_rowcol_to_cell
from xlsxwriter.worksheet import Worksheet

from commensura.clustering.explaining.names import FEWEST_DESCRIBED, segment_names
from commensura.clustering.explaining.weighting import weighting_sentence
from commensura.clustering.exporting import typing_formulas as formulas
from commensura.clustering.exporting.typing_rule import (
    LevelQuestion,
    NumberQuestion,
    Points,
    Question,
    TypingRule,
)
from commensura.clustering.exporting.typing_search import accuracy_sentence
from commensura.clustering.exporting.worksheets import write_text
from commensura.clustering.models.model import NUMERAL
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.study import Study
from commensura.clustering.tables.reading.options import Reading

MANY = 200  # customers
FIRST_ANSWER = 5  # the form's row, from 0
SHEETS = ("Typing tool", "Many customers", "Accuracy", "Choices", "Rule", "Workings")
# The Rule sheet has a row for each score. Its figures follow the segment's number and name.
FIGURES = 2

WRAPPED = {"text_wrap": True, "valign": "top"}
ENTRY = {"bg_color": "#FFF6E2", "border": 1, "border_color": "#D9DBE4", "align": "left"}
RESULT = {"bold": True, "bg_color": "#EDECFC", "align": "left", "valign": "vcenter"}
STYLES = {
    "plain": {},
    "title": {"bold": True, "font_size": 16},
    "heading": {"bold": True, "bottom": 1, "text_wrap": True},
    "label": {"text_wrap": True, "valign": "vcenter"},
    "hint": {"font_color": "#5D6274", "text_wrap": True, "valign": "vcenter", "indent": 1},
    "words": WRAPPED | {"font_color": "#5D6274"},
    "share": {"num_format": "0%"},
    "result": RESULT,
    "large result": RESULT | {"font_size": 14},
    "number": ENTRY | {"valign": "vcenter"},
    "date": ENTRY | {"valign": "vcenter", "num_format": "yyyy-mm-dd"},
    "level": ENTRY | {"valign": "vcenter", "num_format": "@"},
}


def typing_tool_xlsx(study: Study, analysis: Analysis, rule: TypingRule) -> bytes:
    now = study.compare(analysis).now
    names = segment_names(study, analysis, now)
    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        tool = _Tool(book, rule, analysis.reading)
        tool.write_form(analysis.title or "Which segment is this customer in?")
        tool.write_many()
        tool.write_accuracy(names, weighting_sentence(now))
        tool.write_choices()
        tool.write_rule(names)
        tool.write_workings()
    return output.getvalue()


def _cells(page: Worksheet, row: int, at: int, rows: int = 1, columns: int = 1) -> str:
    return f"'{page.name}'!{xl_range_abs(row, at, row + rows - 1, at + columns - 1)}"


def _formula(page: Worksheet, row: int, at: int, formula: str, style: Format | None = None) -> None:
    """With no result stored, every program works it out on opening."""
    page.write_formula(row, at, formula, style, "")


class _Tool:
    """Workings has a row for each customer: the form's, and then each of the many.

    Its columns are each answer's state, the features, the scores and the winner's place.
    """

    def __init__(self, book: Workbook, rule: TypingRule, reading: Reading) -> None:
        self.rule, self.questions, self.reading = rule, rule.questions, reading
        self.styles = {name: book.add_format(each) for name, each in STYLES.items()}
        self.form, self.many, self.accuracy, self.choices, self.figures, self.workings = map(
            book.add_worksheet, SHEETS
        )
        self.labels = [each.column.shown for each in rule.questions]
        self.features = [
            label
            for each, shown in zip(rule.questions, self.labels, strict=True)
            for label in (
                [f"{shown}: {level}" for level in each.choices]
                if isinstance(each, LevelQuestion)
                else [f"log of {shown}" if each.log else shown]
            )
        ]
        self.scores = len(rule.scorer.segments)
        self.first_score = len(self.questions) + len(self.features)

    def write_form(self, title: str) -> None:
        page, styles = self.form, self.styles
        page.hide_gridlines(2)
        page.fit_to_pages(1, 0)
        for at, width in enumerate((38, 26, 56)):
            page.set_column(at, at, width)
        write_text(page, 0, 0, title, styles["title"])
        for row, words in enumerate(
            (
                "Fill in the shaded cells. An answer may be left blank, at some cost in accuracy.",
                accuracy_sentence(self.rule),
            ),
            1,
        ):
            page.merge_range(row, 0, row, 2, words, styles["words"])
        page.set_row(2, 32)
        self._headings(page, FIRST_ANSWER - 1, ["Question", "Answer", " "])
        for at, question in enumerate(self.questions):
            row, hint = FIRST_ANSWER + at, self._hint(question)
            page.set_row(row, 8 + 15 * max(1 + len(self.labels[at]) // 38, 1 + len(hint) // 58))
            write_text(page, row, 0, self.labels[at], styles["label"])
            self._entries(page, at, row, 1, rows=1)
            write_text(page, row, 2, hint, styles["hint"])
        below = FIRST_ANSWER + len(self.questions) + 1
        for row, label, formula in zip(
            range(below, below + 3), ("Segment", "Name", " "), self._results(0), strict=True
        ):
            style = styles["large result" if label.strip() else "words"]
            page.set_row(row, 24)
            write_text(page, row, 0, label, style)
            page.merge_range(row, 1, row, 2, "", style)
            _formula(page, row, 1, formula, style)
        page.set_selection(FIRST_ANSWER, 1, FIRST_ANSWER, 1)

    def write_many(self) -> None:
        page, count = self.many, len(self.questions)
        page.freeze_panes(1, 0)
        page.set_column(0, count, 18)
        page.set_column(count + 1, count + 2, 40)
        self._headings(page, 0, [*self.labels, "Segment", "Name", "Note"])
        for at in range(count):
            self._entries(page, at, 1, at, rows=MANY)
        for row in range(1, MANY + 1):
            for at, formula in enumerate(self._results(row), count):
                _formula(page, row, at, formula, self.styles["result"])

    def write_accuracy(self, names: dict[int, str], weighting: str) -> None:
        page, rule = self.accuracy, self.rule
        page.set_column(0, 0, 10)
        page.set_column(1, 1, 44)
        page.set_column(2, 4, 14)
        self._headings(page, 0, ["Segment", "Name", "Held out", "Placed in it", "Share"])
        lines = [(n, names[n], tested, rule.placed[n]) for n, tested in rule.tested.items()]
        everyone = (None, "Everyone", sum(rule.tested.values()), sum(rule.placed.values()))
        shares = {n: rule.placed_mass[n] / mass for n, mass in rule.tested_mass.items()}
        for row, (number, name, tested, placed) in enumerate([*lines, everyone], 1):
            page.write(row, 0, number)
            write_text(page, row, 1, name, self.styles["plain"])
            page.write_row(row, 2, [tested, placed])
            page.write_number(
                row, 4, shares[number] if number else rule.accuracy, self.styles["share"]
            )
        words = (
            "The held-out customers had no part in choosing the questions "
            "or in fitting the rule. The tool does not apply the analysis’s filters, and never "
            f"gives a segment of under {FEWEST_DESCRIBED} customers."
        )
        page.merge_range(len(lines) + 3, 0, len(lines) + 5, 4, words, self.styles["words"])
        if weighting:
            page.merge_range(len(lines) + 6, 0, len(lines) + 8, 4, "", self.styles["words"])
            write_text(page, len(lines) + 6, 0, weighting, self.styles["words"])

    def write_choices(self) -> None:
        page = self.choices
        page.set_column(1, len(self.questions), 22)
        self._headings(page, 0, ["Place", *self.labels])
        page.write_column(1, 0, range(1, 1 + max(each.width for each in self.questions)))
        for at, question in enumerate(self.questions, 1):
            if isinstance(question, LevelQuestion):
                for row, level in enumerate(question.choices, 1):
                    write_text(page, row, at, level, self.styles["plain"])

    def write_rule(self, names: dict[int, str]) -> None:
        page, scorer = self.figures, self.rule.scorer
        if isinstance(scorer, Points):
            headings = ["Points to start", *(f"Points for {each}" for each in self.features)]
            lines = [[a, *b] for a, b in zip(scorer.starts, scorer.weights, strict=True)]
        else:
            headings = [f"{each} {side}" for side in ("over", "up to") for each in self.features]
            lines = [[*a, *b] for a, b in zip(scorer.over, scorer.up_to, strict=True)]
        page.set_column(1, 1, 40)
        page.set_column(FIGURES, FIGURES + len(headings), 16)
        self._headings(page, 0, ["Segment", "Name", *headings])
        for row, (number, line) in enumerate(zip(scorer.segments.tolist(), lines, strict=True), 1):
            page.write_number(row, 0, number)
            write_text(page, row, 1, names[number], self.styles["plain"])
            page.write_row(row, FIGURES, [float(each) for each in line])

    def write_workings(self) -> None:
        page, count = self.workings, len(self.questions)
        page.set_column(0, self.first_score + self.scores, 16)
        scores = (f"Score for segment {number}" for number in self.rule.scorer.segments)
        states = (f"State of {label}" for label in self.labels)
        self._headings(page, 0, [*states, *self.features, *scores, "Highest"])
        for customer in range(MANY + 1):
            row = customer + 1
            features = xl_range_abs(row, count, row, self.first_score - 1)
            line = [
                *(self._state(customer, at) for at in range(count)),
                *(each for at in range(count) for each in self._features(customer, at)),
                *(self._score(features, at) for at in range(1, self.scores + 1)),
                formulas.winner(
                    _cells(page, row, 0, columns=count),
                    _cells(page, row, self.first_score, columns=self.scores),
                ),
            ]
            for at, formula in enumerate(line):
                _formula(page, row, at, formula)

    def _headings(self, page: Worksheet, row: int, headings: Iterable[str]) -> None:
        for at, heading in enumerate(headings):
            write_text(page, row, at, heading, self.styles["heading"])

    def _hint(self, question: Question) -> str:
        column = question.column
        hints = ["Choose from the list."]
        if isinstance(question, NumberQuestion):
            usual = "Usually {} to {}".format(*map(column.text, question.usual))
            unit = "" if column.currency or column.unit == "%" else column.unit
            hints = ["1 for yes, 0 for no." if column.is_flag else f"{usual} {unit}".strip() + "."]
            if column.unit == "%":
                hints.append("Type 45 for 45%.")
        made = (each.formula for each in self.reading.derived if each.name == column.name)
        return " ".join([*hints, *(f"It is {formula}" for formula in made)])

    def _entries(self, page: Worksheet, asked: int, row: int, at: int, rows: int) -> None:
        question = self.questions[asked]
        if isinstance(question, LevelQuestion):
            style, wanted = "level", "Choose from the list"
            check = {"validate": "list", "source": f"={self._choices(asked)}"}
        else:
            style = "date" if question.column.kind == "date" else "number"
            wanted = f"Type a {style}"
            check = {"validate": "decimal", "criteria": ">", "value": "-1E+15"}
        check["error_message"] = f"{wanted}, or leave it blank."
        page.data_validation(row, at, row + rows - 1, at, check)
        for each in range(row, row + rows):
            page.write_blank(each, at, None, self.styles[style])

    def _choices(self, asked: int) -> str:
        return _cells(self.choices, 1, asked + 1, self.questions[asked].width)

    def _answer(self, customer: int, asked: int) -> str:
        if customer:
            return _cells(self.many, customer, asked)
        return _cells(self.form, FIRST_ANSWER + asked, 1)

    def _state(self, customer: int, asked: int) -> str:
        question, answer = self.questions[asked], self._answer(customer, asked)
        if isinstance(question, LevelQuestion):
            places = _cells(self.choices, 1, 0, question.width)
            return formulas.level_state(question, answer, self._choices(asked), places)
        codes = self.reading.of(question.column.name).missing
        return formulas.number_state(answer, [float(c) for c in codes if re.match(NUMERAL, c)])

    def _features(self, customer: int, asked: int) -> list[str]:
        question, state = self.questions[asked], xl_rowcol_to_cell(customer + 1, asked)
        if isinstance(question, LevelQuestion):
            return [formulas.level_feature(state, at + 1) for at in range(question.width)]
        return [formulas.number_feature(question, self._answer(customer, asked), state)]

    def _score(self, features: str, row: int) -> str:
        page, width = self.figures, len(self.features)
        if isinstance(self.rule.scorer, Points):
            weights = _cells(page, row, FIGURES + 1, columns=width)
            return formulas.points_score(features, _cells(page, row, FIGURES), weights)
        over, up_to = (_cells(page, row, at, columns=width) for at in (FIGURES, FIGURES + width))
        return formulas.box_score(features, over, up_to)

    def _results(self, customer: int) -> list[str]:
        """The segment's number, its name, and any remark on the answers."""
        count = len(self.questions)
        place = _cells(self.workings, customer + 1, self.first_score + self.scores)
        states = _cells(self.workings, customer + 1, 0, columns=count)
        return [
            *(formulas.looked_up(place, _cells(self.figures, 1, at, self.scores)) for at in (0, 1)),
            formulas.remark(states, _cells(self.form, FIRST_ANSWER, 0, count)),
        ]
