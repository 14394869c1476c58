"""What an SPSS or Stata variable's value labels make of it: a scale keeps its numbers, and any
other labelled variable shows its words."""

from collections import Counter
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.tables.answers.vocabulary import means_no_answer, places_of
from commensura.clustering.tables.answers.word_scales import FEWEST_IN_A_BATTERY
from commensura.clustering.tables.reading.levels import folded

Labels = dict[Any, str]  # by code, lowest first
Codes = tuple[tuple[str, float], ...]

POINTS = range(3, 12)


def with_labels(
    cells: pa.Array, labels: Labels, measure: str, sharing: int, question: str
) -> tuple[pa.Array, Codes]:
    """`sharing` counts the variables that have these labels. Words come with their codes."""
    used = set(cells.unique().drop_null().to_pylist())
    if pa.types.is_string(cells.type):
        words = _words(labels, used)
        return pa.array(words.values()).take(pc.index_in(cells, pa.array(words))), ()
    if _is_tick(labels, used, question):
        return pc.if_else(cells.is_null(), "No", "Yes"), (("No", 0.0), ("Yes", 1.0))
    gaps = _for_no_answer(labels)
    points = {code: word for code, word in labels.items() if code not in gaps}
    if _is_partly_labelled(points, used - gaps) or _is_scale(points, measure, sharing):
        return pc.if_else(pc.is_in(cells, pa.array(gaps, cells.type)), None, cells), ()
    words = _words(labels, used)
    shown = pa.DictionaryArray.from_arrays(
        pc.index_in(cells, pa.array(words, cells.type)),
        pa.array(words.values()),
        ordered=measure == "ordinal" and len(labels) > 2,
    )
    return shown, tuple((word, float(code)) for code, word in words.items())


def _words(labels: Labels, used: set[Any]) -> Labels:
    """A code stands in for a label that it lacks, and joins one that another code has too."""
    counts = Counter(map(folded, labels.values()))
    words = {}
    for code in sorted(used | labels.keys()):
        plain = code if isinstance(code, str) else f"{code:.15g}"
        word = labels.get(code, plain)
        words[code] = f"{word} ({plain})" if counts[folded(word)] > 1 else word
    return words


def _for_no_answer(labels: Labels) -> set[float]:
    """The codes for “Don't know” and the like. Between two answers, such a label is a point."""
    answers = [code for code, word in labels.items() if not means_no_answer(word)]
    if not answers:
        return set(labels)
    return {code for code in labels if not answers[0] <= code <= answers[-1]}


def _is_tick(labels: Labels, used: set[Any], question: str) -> bool:
    """One option of a multiple choice has one label, and a gap where it was not chosen."""
    (code, word), *others = labels.items()
    return not others and used <= {code} and (code == 1 or question.endswith(word))


def _is_partly_labelled(labels: Labels, used: set[Any]) -> bool:
    """Such as the two ends of a scale, or “90 or over” among ages. One stray code is not."""
    bare = used - labels.keys()
    if len(labels) < 2:
        return bool(labels or bare)
    is_stray = len(bare) == 1 and not min(labels) < min(bare) < max(labels)
    return 3 * len(bare) > len(labels) and not is_stray


def _is_scale(labels: Labels, measure: str, sharing: int) -> bool:
    """SPSS calls most variables nominal unasked, so the words come before the measure."""
    if len(labels) < POINTS[0]:
        return False
    if found := places_of(list(labels.values())):
        # Codes that do not follow their scale either way are no measure of it.
        steps = np.diff([found[1][word] for word in labels.values()])
        return bool((steps > 0).all() or (steps < 0).all())
    if any(word == f"{code:g}" for code, word in labels.items()):
        return True
    is_even = len(labels) in POINTS and bool((np.diff(list(labels)) == 1).all())
    in_a_battery = measure != "nominal" and sharing >= FEWEST_IN_A_BATTERY
    return is_even and (measure == "scale" or in_a_battery)
