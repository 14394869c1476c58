"""The shelf with its figures, as far as they have been worked out, and which to look at first."""

import json
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job, Progress, Result, Steps, awaited
from commensura.clustering.base.wording import percent
from commensura.clustering.choosing.appraising import ROWS, Look, Tests, look_at, put_to_tests
from commensura.clustering.choosing.learning import SMALLEST_SEGMENT, Learned, learning_job
from commensura.clustering.choosing.shelf import MOST_SUGGESTED, alone, with_suggestions
from commensura.clustering.choosing.suggesting import ALIKE, SMALLEST, shortlist_job
from commensura.clustering.explaining.purpose import claim_for
from commensura.clustering.explaining.weighting import weighting_figures, weighting_sentence
from commensura.clustering.recipes.analysis import Analysis, Candidate
from commensura.clustering.recipes.operations import reweighted
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.recipes.recipe_file import recipe_text
from commensura.clustering.results.comparison import adjusted_rand, overlap_of
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.survival import DOUBTFUL, STABLE

# The verdict's usual range.
HOLDS_WELL = 2.0
MOST_LEADING = 2
# Less of the outcome than this is no reason to look.
NOTICEABLE = 0.01
NOTHING_TO_SUGGEST = (
    f"Everything that was tried has a segment under {SMALLEST:.0%} of the customers. "
    "Try other variables, or set the outlying segment aside."
)


@dataclass(frozen=True, eq=False)
class Entry:
    candidate: Candidate
    recipe: Recipe | None = None  # without the outcome
    look: Look | None = None
    explained: float | None = None
    tests: Tests | None = None
    refusal: str = ""  # why this table cannot give it

    @property
    def holds_to(self) -> float | None:
        return self.tests.holding.weakest if self.tests else None


class Survey:
    """One pass over the shelf, which reads the jobs that are done and starts the first that is not.

    With `suggest_from`, suggestions for that recipe take the place of any earlier ones.
    With `each_segment`, the search for how far they hold goes on past the first that breaks.
    """

    def __init__(
        self,
        study: Study,
        analysis: Analysis,
        suggest_from: Recipe | None = None,
        each_segment: bool = False,
    ) -> None:
        self._study, self._outcome, self._each_segment = study, analysis.outcome, each_segment
        self.next_job: Job[Any] | None = None
        self.results = 0  # how many jobs are done
        if suggest_from:
            suggestions = self._suggestions(alone(study.table, analysis, suggest_from).recipe)
            if not suggestions and not self.next_job:
                raise InputError(NOTHING_TO_SUGGEST)
            analysis = with_suggestions(analysis, suggestions)
        self.analysis, self.is_suggesting = analysis, self.next_job is not None
        # Every picture comes before any slow test.
        looked_at = [self._looked_at(each) for each in analysis.shelf]
        self.entries = [self._tested(each) for each in looked_at]

    def _result(self, job: Job[Result]) -> Result | None:
        if not job.is_done:
            self.next_job = job
            return None
        self.results += 1
        return job.result()

    def _of(self, work: Callable[..., Steps[Result]], *arguments: Hashable) -> Result | None:
        """A study keeps few unfinished jobs, so a second one could push out the first."""
        jobs = self._study.jobs
        if self.next_job and not jobs.has_finished(work, self._study, *arguments):
            return None
        return self._result(jobs.get(work, self._study, *arguments, light=True))

    def _look(self, recipe: Recipe) -> Look | None:
        return self._of(look_at, recipe.essentials(), self._outcome)

    def _suggestions(self, recipe: Recipe) -> list[Candidate]:
        shortlist = self._result(shortlist_job(self._study, recipe, self._outcome))
        chosen: dict[Candidate, Look] = {}
        for variation in shortlist.variations if shortlist else ():
            if len(chosen) == MOST_SUGGESTED:
                break
            if not (look := self._look(variation.recipe)):
                return list(chosen)
            if look.smallest >= SMALLEST and not any(_alike(look, c) for c in chosen.values()):
                chosen[Candidate.of(variation.name, variation.recipe, suggested=True)] = look
        return self._with_learned(recipe, chosen) if self._outcome else list(chosen)

    def _with_learned(self, recipe: Recipe, chosen: dict[Candidate, Look]) -> list[Candidate]:
        learned = self._of(_learning, recipe.essentials(), self._outcome)
        if not (learned and learned.weights):
            return list(chosen)
        recipe = reweighted(recipe, learned.weights)
        if not (look := self._look(recipe)) or look.smallest < SMALLEST_SEGMENT:
            return list(chosen)
        name = f"{recipe.k} segments, learned weights"
        unlike = [each for each in chosen if not _alike(look, chosen[each])]
        claim = claim_for(recipe, self._study.table, self._outcome, learned.learned)
        best = Candidate.of(name, recipe, suggested=True, learned=claim)
        return [*unlike[: MOST_SUGGESTED - 1], best]

    def _looked_at(self, candidate: Candidate) -> Entry:
        try:
            recipe = alone(self._study.table, self.analysis, candidate.recipe).recipe
            look = self._look(recipe)
        except InputError as error:
            return Entry(candidate, refusal=str(error))
        explained = look.explained if look else None
        if self._outcome and (claim := candidate.learned):
            # Learned weights have seen every row, so their figure is the search's held-out one.
            is_its_own = claim == claim_for(
                recipe, self._study.table, self._outcome, claim.explained
            )
            explained = claim.explained if is_its_own else explained
        return Entry(candidate, recipe, look, explained)

    def _tested(self, entry: Entry) -> Entry:
        if not (entry.recipe and entry.look):
            return entry
        return replace(
            entry, tests=self._of(put_to_tests, entry.recipe.essentials(), self._each_segment)
        )

    @cached_property
    def reasons(self) -> dict[str, str]:
        """The one or two to look at first, by name, and why. None until all have been tested."""
        if self.next_job or len(self.entries) < 2:
            return {}
        outcome = self._study.table[self._outcome].shown if self._outcome else ""
        reasons: dict[str, str] = {}
        for entry, reason in _merits(self.entries, outcome):
            if len(reasons) < MOST_LEADING:
                reasons.setdefault(entry.candidate.name, reason)
        return reasons

    @property
    def ranked(self) -> list[Entry]:
        """Those to look at first, and then the rest as they lie on the shelf."""
        place = {name: at for at, name in enumerate(self.reasons)}
        return sorted(self.entries, key=lambda each: place.get(each.candidate.name, len(place)))


def _merits(entries: list[Entry], outcome: str) -> Iterator[tuple[Entry, str]]:
    """The strongest reason first. A tiny segment, or one that resampling loses, rules any out."""
    sound = [
        each
        for each in entries
        if each.look and each.look.smallest >= SMALLEST_SEGMENT and _stability(each) >= DOUBTFUL
    ]
    steady = [each for each in sound if _stability(each) >= STABLE and each.holds_to != 1]
    leading = steady or sound
    if telling := [each for each in leading if (each.explained or 0) >= NOTICEABLE]:
        best = max(telling, key=lambda each: each.explained or 0)
        among = "Of those that hold, it tells" if steady else "Tells"
        share = percent(best.explained or 0, 1)
        yield best, f"{among} the most about {outcome}: it explains {share}."
    holding = [each for each in leading if (each.holds_to or 1) > 1]
    # Bands of one variable hold all too easily.
    holding = [c for c in holding if c.look and not c.look.is_one_variable] or holding
    if not holding:
        return
    steadiest = max(holding, key=_by_holding)
    if (steadiest.holds_to or 1) >= HOLDS_WELL:
        firm = (each for each in holding if (each.holds_to or 1) >= HOLDS_WELL)
        best = max(firm, key=lambda each: (_count(each), _by_holding(each)))
        yield best, "Every segment survives weights that are halved or doubled."
    yield steadiest, f"Depends little on the weights: all hold to ×{steadiest.holds_to:g}."
    if finer := [each for each in holding if _count(each) > _count(steadiest)]:
        best = max(finer, key=_by_holding)
        yield best, f"More segments than that, and all hold to ×{best.holds_to:g}."


def _by_holding(entry: Entry) -> tuple[float, int, float]:
    return entry.holds_to or 1, _count(entry), _stability(entry)


def _learning(study: Study, recipe: Recipe, outcome: str) -> Steps[Learned | None]:
    """None where this method or table has no weights to learn."""
    try:
        return (yield from awaited(learning_job(study, recipe, outcome)))
    except InputError:
        return None


def _alike(first: Look, second: Look) -> bool:
    overlap = overlap_of(first.sampled_segments, second.sampled_segments, first.sampled_weights)
    return adjusted_rand(overlap) >= ALIKE


def _count(entry: Entry) -> int:
    return len(entry.look.sizes) if entry.look else 0


def _stability(entry: Entry) -> float:
    return (entry.tests and entry.tests.stability) or 0.0


def suggested(study: Study, analysis: Analysis, recipe: Recipe) -> Analysis:
    """With suggestions for this recipe on the shelf. Their tests are left for later."""
    while (survey := Survey(study, analysis, recipe)).is_suggesting and survey.next_job:
        _finish(survey.next_job, lambda progress: None)
    return survey.analysis


def surveyed(
    study: Study,
    analysis: Analysis,
    suggest: bool = True,
    each_segment: bool = True,
    report: Callable[[Progress], None] = lambda progress: None,
) -> Survey:
    """Works on it to the end."""
    if not (suggest or analysis.shelf):
        raise InputError("The shelf is empty. Ask for suggestions, or use a recipe that has one.")
    start = analysis.recipe if suggest else None
    while job := (survey := Survey(study, analysis, start, each_segment)).next_job:
        _finish(job, report)
    return survey


def _finish(job: Job[Any], report: Callable[[Progress], None]) -> None:
    """A refusal is left in the job, for the next survey to read."""
    while not job.is_done:
        job.step()
        report(job.progress)


def candidate_figures(study: Study, survey: Survey) -> dict[str, Any]:
    """As `compare --json` prints them."""
    reasons, candidates = survey.reasons, []
    weighting = weighting_figures(study.segment(survey.analysis.recipe))
    for entry in survey.ranked:
        if not (entry.look and entry.tests):
            continue
        own = alone(study.table, survey.analysis, entry.candidate.recipe, entry.candidate.learned)
        candidates.append(
            {
                "name": entry.candidate.name,
                "suggested": entry.candidate.suggested,
                "look_first": reasons.get(entry.candidate.name),
                "splits_by": entry.look.splits_by,
                "sizes": list(entry.look.sizes),
                **({"weighted_shares": list(entry.look.shares)} if weighting else {}),
                "smallest": entry.look.smallest,
                "holds_to": list(entry.tests.holding.factors.values()),
                "bootstrap_stability": entry.tests.stability,
                "explained": entry.explained,
                "found_by_rules": entry.tests.rules,
                "recipe": json.loads(recipe_text(own)),
            }
        )
    return {"candidates": candidates, **weighting, "notes": notes_on(study, survey)}


def notes_on(study: Study, survey: Survey) -> list[str]:
    left_out = [
        f"“{c.candidate.name}” is left out. {c.refusal}" for c in survey.entries if c.refusal
    ]
    weighting = weighting_sentence(study.segment(survey.analysis.recipe))
    return list(filter(None, [weighting, *left_out, *sampling_notes(study)]))


def sampling_notes(study: Study) -> list[str]:
    if study.table.rows <= ROWS:
        return []
    return [
        f"Sizes and the outcome cover every row. How far segments hold, their stability and the "
        f"rules come from samples of about {ROWS:,}."
    ]
