"""From parsed columns to answers with their roles. A later file follows its model instead."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Choice, Note, merged
from commensura.clustering.base.reasons import Reason
from commensura.clustering.tables.answers.batteries import (
    in_batteries,
    is_a_survey,
    with_survey_roles,
)
from commensura.clustering.tables.answers.multi_select import with_options
from commensura.clustering.tables.answers.numbered import as_numbered, as_ticks
from commensura.clustering.tables.answers.ratings import as_ratings, with_codes_questioned
from commensura.clustering.tables.answers.subjects import is_a_case_weight
from commensura.clustering.tables.answers.word_scales import (
    as_yes_or_no,
    is_yes_or_no,
    on_word_scales,
    order_notes,
)
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.options import Reading
from commensura.clustering.tables.reading.roles import guessed_roles, with_asked_roles


def as_meant(columns: list[Column], reading: Reading) -> tuple[list[Column], list[Note]]:
    """With the notes that concern several columns."""
    if reading.answers == "as-typed":
        return with_asked_roles(guessed_roles(columns), reading), order_notes(columns)
    columns = in_batteries(guessed_roles(_decoded(columns, reading)))
    in_a_survey = is_a_survey([each for each in columns if not is_a_case_weight(each, True)])
    columns = [
        _as_weight(each) if is_a_case_weight(each, in_a_survey) else each for each in columns
    ]
    if in_a_survey:
        columns = [
            # The check of the data looks only at the variables in use.
            with_codes_questioned(each) if each.reason is Reason.DESCRIBES else each
            for each in with_survey_roles(columns)
        ]
    columns = with_asked_roles(columns, reading)
    for at, column in enumerate(columns):
        is_called_up = column.role == "cluster" and not reading.of(column.name).role
        # Among customers, an “unknown” beside yes and no is a third case, not a missing answer.
        is_flag = in_a_survey or is_called_up or len(column.levels) == 2
        if is_flag and _is_open(column, reading) and is_yes_or_no(column):
            columns[at] = _as_flag(column)
    notes = [*_on_the_codes(columns), *_on_the_words(columns), *order_notes(columns)]
    return [each.without_notes(Code.CODES_AS_GAPS) for each in columns], notes


def _is_open(column: Column, reading: Reading) -> bool:
    asked = reading.of(column.name)
    return asked.cells == "meant" and not (asked.kind or asked.order)


def _decoded(columns: list[Column], reading: Reading) -> list[Column]:
    by_name = {each.name: each for each in columns}

    def meant(*kinds: str | None) -> list[Column]:
        """Those for which the user has asked for none but these kinds."""
        asked = ((each, reading.of(each.name)) for each in by_name.values())
        return [
            column
            for column, own in asked
            if own.cells == "meant" and column.reason is Reason.NONE and not column.coding.options
            if ("ordinal" if own.order else own.kind) in kinds
        ]

    by_name |= {each.name: _split(each, set(by_name)) for each in meant(None)}
    by_name |= as_ticks(meant(None))
    by_name |= as_numbered(meant(None, "numeric"))
    by_name |= on_word_scales(meant(None, "ordinal", "nominal"), reading)
    by_name |= as_ratings(meant(None, "numeric"), reading.answers == "keep-codes")
    return list(by_name.values())


def _split(column: Column, taken: set[str]) -> Column:
    split = with_options(column)
    options = split.coding.options
    if not options or taken & options.columns(column.name).keys():
        return column
    choice = Choice("cells", "as-typed", column.name)
    note = Note.of(Code.OPTIONS_SPLIT, column.name, choice=choice, options=options.names)
    return replace(split, role="ignore", reason=Reason.SPLIT, notes=(*split.notes, note))


def _as_flag(column: Column) -> Column:
    reason = Reason.FLAG if column.reason is Reason.CATEGORY else column.reason
    return replace(as_yes_or_no(column), reason=reason)


def _as_weight(column: Column) -> Column:
    choice = Choice("case_weight", column.name)
    note = Note(Code.MAY_BE_CASE_WEIGHT, column.name, doubtful=True, choice=choice)
    return replace(column, role="profile", reason=Reason.SURVEY_WEIGHT, notes=(*column.notes, note))


def _on_the_codes(columns: Sequence[Column]) -> list[Note]:
    return merged(n for each in columns for n in each.notes if n.code is Code.CODES_AS_GAPS)


def _on_the_words(columns: Sequence[Column]) -> Iterator[Note]:
    scales: dict[tuple[str, ...], list[Column]] = {}
    for column in columns:
        if column.kind == "ordinal" and column.coding.ends and len(column.levels) > 2:
            scales.setdefault(tuple(map(str.casefold, column.levels)), []).append(column)
    for items in scales.values():
        names = tuple(each.name for each in items)
        yield Note.of(Code.IN_ORDER, names[0], columns=names, levels=items[0].levels)
    gaps = {each.name: _words_for_no_answer(each) for each in columns}
    if words := tuple(dict.fromkeys(word for own in gaps.values() for word in own)):
        names = tuple(name for name, own in gaps.items() if own)
        yield Note.of(Code.WORDS_AS_GAPS, columns=names, words=words)


def _words_for_no_answer(column: Column) -> list[str]:
    if column.kind == "ordinal":
        return list(column.coding.codes)
    return [cell for cell, number in column.coding.wordings if number is None]
