"""Edits to how the file is read. They change the table, so they apply to the baseline too."""

from collections.abc import Callable
from functools import partial

from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.rereading import reread, with_new_numbers, without_lost_columns
from commensura.clustering.results.source import Source
from commensura.clustering.tables.answers.multi_select import option_columns
from commensura.clustering.tables.answers.word_scales import answers_in
from commensura.clustering.tables.reading.levels import folded
from commensura.clustering.tables.reading.options import ColumnReading, Reading
from commensura.clustering.tables.table import Table
from commensura.page_state.case_weight_edits import set_case_weight
from commensura.page_state.state import EarlierWork, Edit, PageState, first_state, state_of

EARLIER_WORKS_KEPT = 8
OF_THE_LAYOUT = ("sheet", "encoding", "separator", "header_row", "extra_rows")
VARIABLE_ROLES = ("cluster", "profile")


def read_otherwise(source: Source, state: PageState, edit: Edit) -> PageState:
    if edit.setting == "case_weight":
        return set_case_weight(source, state, edit)
    if edit.value == "as-typed":
        state = _without_option_settings(source, state, edit.column)
    if not edit.column:
        return _read_file_otherwise(source, state, edit)
    reading, value = state.analysis.reading, edit.value or None
    if edit.setting == "missing":
        value = (*reading.of(edit.column).missing, *str(value).split(","))
    reading = tidied(reading.with_column(edit.column, **{edit.setting: value}))
    if edit.setting == "kind" and state.analysis.reading.of(edit.column).kind:
        reading = _unless_guessed(
            source, reading, edit.column, "kind", lambda t: t[edit.column].kind == edit.value
        )
    return state.but(analysis=_reread_with_new_numbers(source, state.analysis, reading))


def _without_option_settings(source: Source, state: PageState, question: str) -> PageState:
    """Of one question, or of all, whose options are about to have no columns."""
    reading, options = state.analysis.reading, option_columns(state.study_of(source).table.columns)
    gone = {name for name, (own, _, _) in options.items() if question in ("", own)}
    kept = tuple(each for each in reading.columns if each.column not in gone)
    return state.but(analysis=state.analysis.but(reading=reading.but(columns=kept)))


def _read_file_otherwise(source: Source, state: PageState, edit: Edit) -> PageState:
    """With other columns it opens like a new file, unless there was work on those columns."""
    reading = state.analysis.reading.but(**{edit.setting: edit.value or None})
    if edit.setting == "sheet":
        reading = reading.but(header_row=None)
    bare = reading.of_the_file().but(columns=())
    tables = state.study_of(source).table.as_read, source.study(bare).table.as_read
    before, after = (tuple(column.name for column in table.columns) for table in tables)
    if before == after:
        return state.but(analysis=_reread_with_new_numbers(source, state.analysis, reading))
    works = {each.columns: each.analysis for each in state.earlier}
    if analysis := works.get(after):
        reading = analysis.reading.but(**bare.model_dump(include=set(OF_THE_LAYOUT)))
        opened = state_of(source, _reread_with_new_numbers(source, analysis, reading))
    else:
        opened = first_state(source, bare)
    others = (each for each in state.earlier if each.columns != after)
    earlier = (EarlierWork(columns=before, analysis=state.analysis), *others)
    return opened.but(earlier=earlier[:EARLIER_WORKS_KEPT])


def set_role(source: Source, state: PageState, edit: Edit) -> PageState:
    column, reading = state.study_of(source).table[edit.column], state.analysis.reading
    as_variable = edit.value in VARIABLE_ROLES
    if edit.value == "cluster" and column.kind == "text":
        raise InputError(
            f"{column.shown} is text. Make it a category or a number to cluster on it."
        )

    def has_the_role(table: Table) -> bool:
        if edit.value == "id":
            return table.identifier is table[column.name]
        return table[column.name].role in (VARIABLE_ROLES if as_variable else (edit.value,))

    if not (as_variable and column.role in VARIABLE_ROLES):
        asked = reading.with_column(column.name, role="profile" if as_variable else edit.value)
        if reading.of(column.name).role:
            asked = _unless_guessed(source, asked, column.name, "role", has_the_role)
        state = state.but(analysis=reread(source, state.analysis, asked))
    return state.with_variable(column.name, on=edit.value == "cluster") if as_variable else state


def lower_level(source: Source, state: PageState, edit: Edit) -> PageState:
    """Move one level of an ordinal a place towards the low end."""
    order, reading = list(state.study_of(source).table[edit.column].levels), state.analysis.reading
    if edit.value in order[1:]:
        at = order.index(str(edit.value))
        order[at - 1 : at + 1] = order[at], order[at - 1]
    # A level that only another sheet has stays just above the one it was above.
    place = 0
    for level in reading.of(edit.column).order or ():
        if folded(level) not in map(folded, order):
            order.insert(place, level)
        place = list(map(folded, order)).index(folded(level)) + 1
    reading = reading.with_column(edit.column, order=tuple(order))
    return state.but(analysis=reread(source, state.analysis, reading))


def place_level(source: Source, state: PageState, edit: Edit) -> PageState:
    """Makes a level the next in an order that is being given, or takes it out again."""
    reading, level = state.analysis.reading, str(edit.value)
    levels = answers_in(state.study_of(source).table[edit.column])
    placed = [each for each in reading.of(edit.column).order_so_far if each in levels]
    placed = [each for each in placed if each != level] if level in placed else [*placed, level]
    if set(placed) != set(levels):
        begun = tidied(reading.with_column(edit.column, order_so_far=tuple(placed)))
        return state.but(analysis=state.analysis.but(reading=begun))
    reading = reading.with_column(edit.column, order=tuple(placed), order_so_far=())
    return state.but(analysis=reread(source, state.analysis, reading))


def tidied(reading: Reading) -> Reading:
    """Without the columns about which it asks nothing."""
    asked = (each for each in reading.columns if each != ColumnReading(column=each.column))
    return reading.but(columns=tuple(asked))


def _unless_guessed(
    source: Source, reading: Reading, column: str, setting: str, suits: Callable[[Table], bool]
) -> Reading:
    """The reading without this choice, if the table suits the user even so."""
    left = tidied(reading.with_column(column, **{setting: None}))
    return left if suits(source.study(left).table) else reading


def _reread_with_new_numbers(source: Source, analysis: Analysis, reading: Reading) -> Analysis:
    before, after = source.study(analysis.reading).table, source.study(reading).table
    recipe, baseline = (
        with_new_numbers(r, before, after) for r in (analysis.recipe, analysis.baseline)
    )
    change = partial(without_lost_columns, after=after)
    return reread(source, analysis.but(recipe=recipe, baseline=baseline), reading, change)
