"""Latent classes: a mixture of independent answers, with gaps left out of the likelihood."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices, Labels
from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.methods.latent_classes import Classes, Item, answer_codes
from commensura.clustering.methods.partition import sampling_remark
from commensura.clustering.methods.problem import Problem
from commensura.clustering.methods.rule_solver import RuleSolver

if TYPE_CHECKING:
    from commensura.clustering.methods.latent_em import Estimate, Patterns

# A number with more values than this is no rating, and is cut into bands of equal size.
MOST_ANSWERS, BANDS = 12, 5
# All of a person's centred answers share one fraction. Finer bands would make classes of that.
AT_OWN_MEAN: tuple[Floats, bool] = (np.zeros(1), False)
FITTED_PATTERNS = 100_000
SEARCHED_PATTERNS = 3000
# Many starts get a few rounds, and the best of them more: how many go on, and for how long.
HEATS = ((16, 12), (4, 60))
FINAL_ROUNDS = 1000
SEARCH_TOLERANCE = 1e-5
# Fewer patterns make a round cheaper, so they are followed further.
FINAL_TOLERANCE_A_PATTERN = 1e-12


class LatentSolver(RuleSolver):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem, _Survey(problem).fit)


class _Survey:
    """A problem's answers, in an order of their own, so that the order of rows has no say."""

    def __init__(self, problem: Problem) -> None:
        assert problem.answers
        self._answers, self._seed = problem.answers, problem.seed
        self._case_weights = problem.case_weights

    @cached_property
    def _cuts(self) -> list[tuple[Floats, bool]]:
        answers = self._answers
        items = zip(answers.values, answers.levels, answers.is_centred, strict=True)
        return [
            AT_OWN_MEAN if is_centred else _cuts_of(values, levels, self._case_weights)
            for values, levels, is_centred in items
        ]

    @cached_property
    def _different(self) -> tuple[Labels, Floats]:
        """Each pattern of answers (patterns, items), and its share of the respondents."""
        items = zip(self._answers.values, self._cuts, strict=True)
        codes = np.array([answer_codes(values, cuts) for values, (cuts, _) in items])
        # Sorting by a hash is quicker than by the answers, and it shuffles them too.
        keys = np.zeros(codes.shape[1], np.uint64)
        factors = np.random.default_rng(self._seed).integers(2**64, size=len(codes), dtype="u8")
        for line, factor in zip(codes, factors, strict=True):
            keys += line * factor
        _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
        counts = np.bincount(which, self._case_weights)
        return np.ascontiguousarray(codes[:, firsts].T), counts / counts.sum()

    def _patterns(self, most: int) -> "Patterns":
        from commensura.clustering.methods.latent_em import Patterns

        codes, shares = self._different
        if len(shares) > most:
            kept, counts = np.unique(_evenly_drawn(shares, most), return_counts=True)
            codes, shares = codes[kept], counts / most
        return Patterns(codes, shares, np.array([len(cuts) + 1 for cuts, _ in self._cuts]))

    @cached_property
    def _searched(self) -> "Patterns":
        return self._patterns(SEARCHED_PATTERNS)

    def fit(self, k: int) -> tuple[Classes, Note | None]:
        from commensura.clustering.methods.latent_em import improved

        few, rng = self._searched, np.random.default_rng(self._seed)
        field = [_start(few, k, rng) for _ in range(HEATS[0][0] if k > 1 else 1)]
        for kept, rounds in HEATS:
            field = [improved(few, each, rounds, SEARCH_TOLERANCE) for each in field[:kept]]
            # Rounded, or the last bit of a case weight would choose between equal answers.
            field.sort(key=lambda each: -round(each.likelihood, 9))
        many = self._patterns(FITTED_PATTERNS)
        best = improved(many, field[0], FINAL_ROUNDS, FINAL_TOLERANCE_A_PATTERN * len(many.shares))
        chances = np.split(np.log(best.chances), many.starts[1:])
        items = (
            Item(cuts=cuts.tolist(), log_chances=own.T.tolist(), is_banded=is_banded)
            for (cuts, is_banded), own in zip(self._cuts, chances, strict=True)
        )
        return (
            Classes(log_shares=np.log(best.shares).tolist(), items=tuple(items)),
            sampling_remark(FITTED_PATTERNS, len(self._different[1]), Code.SAMPLED_MIXTURE),
        )


def _cuts_of(values: Floats, levels: int, case_weights: Floats | None) -> tuple[Floats, bool]:
    """Halfway between the answers, and whether several values share one."""
    if levels:
        return np.arange(0.5, levels - 1, dtype=np.float64), False
    is_given = ~np.isnan(values)
    given = np.unique(values[is_given])
    halfway = given[:-1] / 2 + given[1:] / 2
    if len(given) <= MOST_ANSWERS:
        return halfway, False
    weights = None if case_weights is None else case_weights[is_given]
    counts = np.bincount(np.searchsorted(given, values[is_given]), weights)
    below = np.round(np.cumsum(counts)[:-1] / counts.sum(), 12)
    ends = np.searchsorted(below, np.arange(1, BANDS) / BANDS).clip(max=len(halfway) - 1)
    return np.unique(halfway[ends]), True


def _evenly_drawn(shares: Floats, count: int) -> Indices:
    # The offset is irrational, so that no draw falls on the edge between two patterns.
    return np.searchsorted(np.cumsum(shares), (np.arange(count) + 2**-0.5) / count)


def _start(patterns: "Patterns", k: int, rng: np.random.Generator) -> "Estimate":
    """Each class leans towards one respondent. Classes that start alike take long to part."""
    from commensura.clustering.methods.latent_em import Estimate

    everyone = patterns.chances((patterns.given.T @ patterns.shares)[:, None])
    chosen = rng.choice(len(patterns.shares), k, len(patterns.shares) < k, patterns.shares)
    leaning = patterns.given[chosen].toarray().T
    return Estimate(np.full(k, 1 / k), patterns.chances(2 * everyone + leaning))
