"""A later wave that was exported in numbers where the model's was in words, or the reverse."""

import numpy as np
import pandas as pd
import pytest

from commensura.clustering.base.errors import InputError
from tests.models import applied, fitted

WORDS = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
CODINGS = {
    "numbers": [1, 2, 3, 4, 5],
    "words": WORDS,
    "numbered words": [f"{at} - {words}" for at, words in enumerate(WORDS, 1)],
    "worded ends": [WORDS[0], 2, 3, 4, WORDS[4]],
    "yes and no": ["No", "Yes"],
    "0 and 1": [0, 1],
    "1 and 2": [2, 1],
    "options": ["Tea", "Tea;Milk", "Milk;Jam", "Jam", "Tea;Jam", "Milk", "Tea;Milk;Jam"],
    "coded options": ["1", "1;2", "2;3", "3", "1;3", "2", "1;2;3"],
}
ALIKE = {
    ("numbered words", "numbers"),
    ("worded ends", "numbers"),
    ("worded ends", "numbered words"),
    ("yes and no", "0 and 1"),
    ("0 and 1", "yes and no"),
}
SCALES = list(CODINGS)[:4]
PAIRS = [
    *((first, later) for first in SCALES for later in SCALES if first != later),
    *(("yes and no", other) for other in ("0 and 1", "1 and 2")),
    *((other, "yes and no") for other in ("0 and 1", "1 and 2")),
    ("options", "coded options"),
]


def wave(coding):
    answers, rng = np.array(CODINGS[coding], object), np.random.default_rng(0)
    return pd.DataFrame({f"q{at}": answers[rng.integers(len(answers), size=60)] for at in range(3)})


def model_of(coding):
    edits = [("on", f"q{at}: Tea", True) for at in range(3)] if coding == "options" else []
    return fitted(edits, wave(coding))


@pytest.mark.parametrize(("first", "later"), PAIRS)
def test_another_coding_gives_the_same_labels_or_is_refused(first, later):
    model, now = model_of(first)
    if (first, later) in ALIKE:
        np.testing.assert_array_equal(applied(model, wave(later)).segments, now.segments)
    else:
        with pytest.raises(InputError, match=r"q0 has answers such as .* model was fitted on"):
            applied(model, wave(later))


def test_one_respondent_in_numbers_is_refused_too():
    with pytest.raises(InputError, match="fitted on “Strongly disagree”"):
        applied(model_of("words")[0], wave("numbers")[:1])


@pytest.mark.parametrize(("coding", "slip"), [("words", "4"), ("numbers", "Agree")])
def test_a_slip_or_a_code_for_no_answer_is_no_other_coding(coding, slip):
    model, now = model_of(coding)
    later = pd.concat([wave(coding)] * 3, ignore_index=True)
    later.loc[60, "q0"], later.loc[61:79, "q0"], later.loc[80:99, "q0"] = slip, "99", "Don't know"
    np.testing.assert_array_equal(applied(model, later).segments[:60], now.segments)
