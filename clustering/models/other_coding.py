"""Refuses a later file that codes its answers another way than the model's own file did.

Nothing says whether 1 is “Strongly agree” or “Strongly disagree”, so neither is guessed at.
"""

import re
from collections.abc import Collection, Sequence
from statistics import mode

import numpy as np
import pyarrow as pa

from commensura.clustering.base.arrays import sampled
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.wording import listed, quoted
from commensura.clustering.models.levels import UNSEEN, codes_of
from commensura.clustering.models.model import NUMERAL, FileColumn
from commensura.clustering.tables.answers.numbered import HIGHEST, point_of
from commensura.clustering.tables.answers.ratings import FAR_CODES
from commensura.clustering.tables.answers.vocabulary import is_middle, means_no_answer, side_of
from commensura.clustering.tables.answers.word_scales import MOST_SLIPS
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.cells import is_gap
from commensura.clustering.tables.reading.levels import NO, YES, folded

JUDGED_ROWS = 1000
EXAMPLES = 3


def require_same_coding(source: FileColumn, column: Column, missing: Collection[str]) -> None:
    """`missing` are the user's codes for no answer. A few odd cells are only flagged, elsewhere."""
    known = source.options.names if source.options else source.level_names
    if not known and not (source.kind == "numeric" and source.size <= HIGHEST):
        return
    rows = sampled(len(column.values), JUDGED_ROWS)
    cells, values = column.cells_at(rows).to_pylist(), column.values[rows].tolist()
    no_answers = {*map(folded, missing), *map(str, FAR_CODES)}
    answers = {
        cell: value
        for cell, value in dict(zip(cells, values, strict=True)).items()
        if not (is_gap(cell) or folded(cell) in no_answers or means_no_answer(cell))
    }
    if not answers:
        return
    odd = _in_another_form(source, known, [*answers]) if known else _unread_words(source, answers)
    if sum(cell in odd for cell in cells) > MOST_SLIPS * sum(cell in answers for cell in cells):
        then = known or [words for words, _ in source.wordings if words]
        raise InputError(
            f"{column.name} has answers such as {_some(sorted(odd))}, and the model was fitted on "
            f"{_some(then) if then else 'numbers'}. It cannot tell which stands for which. Export "
            "this file as the model’s was, in words or in numbers, or fit the model again."
        )


def _in_another_form(source: FileColumn, known: Sequence[str], cells: list[str]) -> set[str]:
    """Unseen answers, if most are written otherwise than the model's. A new town is no such."""
    if source.options:
        firsts = [cell.split(source.options.separator)[0] for cell in cells]
        is_unseen = np.ones(len(cells), bool)
    else:
        firsts, is_unseen = cells, codes_of(source, pa.array(cells, pa.string())) == UNSEEN
    forms, own = list(map(_form_of, firsts)), mode(map(_form_of, known))
    if 2 * forms.count(own) >= len(forms):
        return set()
    found = zip(cells, forms, is_unseen, strict=True)
    return {cell for cell, form, unseen in found if unseen and form != own}


def _form_of(cell: str) -> str:
    if re.match(NUMERAL, cell.strip()):
        return "a number"
    return "words" if point_of(cell)[0] is None else "numbered words"


def _unread_words(source: FileColumn, answers: dict[str, float]) -> set[str]:
    """For a model of numbers. Yes and no read as 1 and 0, which a model of 1 and 2 did not mean."""
    if source.size > 1 and not source.wordings and all(map(_says_yes_or_no, answers)):
        return set(answers)
    unread = {cell: point_of(cell)[1] for cell, value in answers.items() if np.isnan(value)}
    if source.wordings and len(unread) == len(answers):
        return set(unread)
    return {cell for cell, words in unread.items() if side_of(words) or is_middle(words)}


def _says_yes_or_no(cell: str) -> bool:
    return cell.strip().isalpha() and folded(cell) in YES | NO


def _some(cells: Sequence[str]) -> str:
    return listed(list(map(quoted, cells[:EXAMPLES])))
