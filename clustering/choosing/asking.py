"""Three ways to ask people for their weights: a rate, a few sliders, or which customer is nearer.

`form` is all that those who are asked may see. Where the table is private, it holds only labels.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.frozen import Frozen
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.base.limits import HEAVIEST, LIGHTEST
from commensura.clustering.base.wording import amount, quoted
from commensura.clustering.choosing.camps import Pooled, pooling
from commensura.clustering.choosing.examples import (
    Agreed,
    Judgement,
    Question,
    agreeing_job,
    deciding_variables,
)
from commensura.clustering.choosing.opinions import Opinion, Opinions, check_weighable
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.exchange import Rate, choose_reference, is_priced, quoted_rates
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.verdict import slider_label
from commensura.clustering.tables.reading.names import without_unit

Reply = TypeVar("Reply")

STOPS_IN_A_DECADE = (1, 1.5, 2, 3, 4, 5, 7)
# Powers of ten on a rate's slider: either side of the present rate, or whatever that rate is.
DECADES_AROUND, BLIND_DECADES = 2, range(-2, 6)
MOST_SLIDERS = 5
COMPARISONS, VALUES_COMPARED = 4, 4


@dataclass(frozen=True, eq=False)
class Asking(ABC, Generic[Reply]):
    study: Study
    now: Segmentation
    reference: str  # what rates are quoted in
    is_private: bool

    def __post_init__(self) -> None:
        check_weighable(self.now)

    @property
    def asked(self) -> Sequence[str]:
        """The sliders that an answer can move."""
        return list(self.now.recipe.sliders)

    @abstractmethod
    def form(self) -> dict[str, Any]:
        """Its `way` of asking, the `question`, and what the controls need."""

    @abstractmethod
    def opinion(self, reply: Reply) -> Opinion: ...

    def pooling(self, replies: Sequence[Reply]) -> Steps[Pooled]:
        opinions: dict[Reply, Opinion] = {}
        for done, reply in enumerate(dict.fromkeys(replies)):
            yield Progress("Reading the answers", done, len(replies))
            opinions[reply] = self.opinion(reply)
        everyone = Opinions.of(self.now, [opinions[each] for each in replies])
        return (yield from pooling(self.study, everyone))

    def step_of(self, name: str) -> str:
        """Such as “1 child”. A category's usual step would name two of its levels."""
        label = without_unit(slider_label(self.now, name))
        step = quoted_rates(self.now, self.reference)[name].step
        if self.now.recipe.group(name):
            return f"{step.lower()} in {label}"
        column = self.study.table[name]
        if column.is_category or column.is_flag or len(column.levels) == 2:
            return f"a difference in {label}"
        return step if label.lower().startswith(step.split()[-1]) else f"{step} of {label}"

    def _times(self, name: str, factor: float) -> float:
        return min(max(self.now.recipe.weight_of(name) * factor, LIGHTEST), HEAVIEST)

    def _check_sliders(self, names: Sequence[str]) -> None:
        if unknown := [name for name in names if name not in self.now.recipe.sliders]:
            raise InputError(f"{quoted(unknown[0])} is not a variable or a group in use.")


@dataclass(frozen=True, eq=False)
class RateAsking(Asking[float]):
    slider: str

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_sliders([self.slider])
        if not is_priced(self.now, self.slider, self.reference):
            raise InputError("A rate is between two different variables. Choose another.")

    @property
    def asked(self) -> Sequence[str]:
        return [self.slider]

    @cached_property
    def _present(self) -> Rate:
        return quoted_rates(self.now, self.reference)[self.slider]

    def form(self) -> dict[str, Any]:
        middle = round(math.log10(self._present.amount))
        around = range(middle - DECADES_AROUND, middle + DECADES_AROUND)
        decades = BLIND_DECADES if self.is_private else around
        stops = [each * 10.0**power for power in decades for each in STOPS_IN_A_DECADE]
        return {
            "way": "rate",
            "question": f"What is {self.step_of(self.slider)} worth?",
            "before": self._present.before,
            "after": self._present.after,
            "stops": [amount(each) for each in (*stops, 10.0**decades.stop)],
        }

    def opinion(self, reply: float) -> Opinion:
        return {self.slider: self._times(self.slider, reply / self._present.amount)}


@dataclass(frozen=True, eq=False)
class SliderAsking(Asking[tuple[float, ...]]):
    """An answer has a factor on each present weight, in the order of `sliders`."""

    sliders: tuple[str, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_sliders(self.sliders)
        if not 0 < len(set(self.sliders)) == len(self.sliders) <= MOST_SLIDERS:
            raise InputError(f"Choose from 1 to {MOST_SLIDERS} different sliders.")

    @property
    def asked(self) -> Sequence[str]:
        return self.sliders

    def form(self) -> dict[str, Any]:
        return {
            "way": "sliders",
            "question": "How much should each count?",
            "labels": [slider_label(self.now, name) for name in self.sliders],
        }

    def opinion(self, reply: tuple[float, ...]) -> Opinion:
        return {name: self._times(name, by) for name, by in zip(self.sliders, reply, strict=True)}


@dataclass(frozen=True, eq=False)
class LikenessAsking(Asking[tuple[int, ...]]):
    """An answer has 0 or 1 for each comparison: which of two is more like a third."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.is_private:
            raise InputError(
                "Comparing customers would show rows of your file. Ask for a rate, or for sliders."
            )

    @cached_property
    def _comparisons(self) -> list[Question]:
        """The most telling, and the best to follow each answer to it, so that they differ."""
        first, left, right = (telling := self._agreed(()).questions)[0]
        following = [
            self._agreed((Judgement(kind="nearer", rows=rows),)).question
            for rows in ((first, left, right), (first, right, left))
        ]
        different = {(one[0], frozenset(one)): one for one in (telling[0], *following, *telling)}
        return list(different.values())[:COMPARISONS]

    def _agreed(self, judgements: tuple[Judgement, ...]) -> Agreed:
        return agreeing_job(self.study, self.now.recipe, judgements).result()

    def form(self) -> dict[str, Any]:
        return {
            "way": "likeness",
            "question": "Which customer is more like this one?",
            "comparisons": [self._shown(each) for each in self._comparisons],
        }

    def _shown(self, rows: Question) -> list[list[str]]:
        """A line for each variable: its label, and the three customers' values."""
        names = deciding_variables(self.now.space, self.now.recipe, rows, VALUES_COMPARED)
        return [[each.shown, *map(each.text_at, rows)] for each in self.study.table.require(names)]

    def opinion(self, reply: tuple[int, ...]) -> Opinion:
        judgements = tuple(
            Judgement(kind="nearer", rows=(first, others[choice], others[1 - choice]))
            for (first, *others), choice in zip(self._comparisons, reply, strict=True)
        )
        return self._agreed(judgements).weights


class Inquiry(Frozen):
    """What is asked, and about which analysis. It holds no row, so it can outlive the table."""

    analysis: Analysis
    way: Literal["rate", "sliders", "likeness"]
    sliders: tuple[str, ...] = ()  # for a rate, the one that is priced
    reference: str = ""
    is_private: bool = True

    def asking(self, study: Study) -> Asking[Any]:
        now = study.compare(self.analysis).now
        reference = choose_reference(now, self.reference or self.analysis.reference)
        common = study, now, reference, self.is_private
        if self.way == "rate":
            return RateAsking(*common, self.sliders[0] if self.sliders else "")
        if self.way == "sliders":
            return SliderAsking(*common, self.sliders)
        return LikenessAsking(*common)

    def job(self, study: Study, replies: Sequence[Any]) -> Job[Pooled]:
        """The replies are sorted, so that nothing shows who answered first."""
        return study.jobs.get(_pooling, study, self, tuple(sorted(replies)))


def _pooling(study: Study, inquiry: Inquiry, replies: tuple[Any, ...]) -> Steps[Pooled]:
    return (yield from inquiry.asking(study).pooling(replies))
