"""Learned weights put into an analysis, and what is said about them."""

from collections.abc import Callable
from dataclasses import dataclass

from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job, Progress
from commensura.clustering.base.notes import Note
from commensura.clustering.choosing.giveaways import giveaways
from commensura.clustering.choosing.learning import Learned, learning_job
from commensura.clustering.explaining.purpose import claim_for
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.operations import reweighted
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.aims import outcome_of
from commensura.clustering.results.study import Study


@dataclass(frozen=True)
class Search:
    """A finished search for the weights that best tell an outcome apart."""

    study: Study
    start: Recipe
    outcome: str
    found: Learned

    @property
    def recipe(self) -> Recipe:
        return reweighted(self.start, self.found.weights or {})

    def applied_to(self, analysis: Analysis) -> Analysis:
        """With the figure from rows that the search never saw, to be shown for these weights."""
        if not self.found.weights:
            return analysis
        claim = claim_for(self.recipe, self.study.table, self.outcome, self.found.learned)
        return analysis.but(recipe=self.recipe, learned=claim)

    @property
    def shares(self) -> dict[str, float]:
        """Of the outcome explained, by each rival."""
        return {name: getattr(self.found, name) for name in ("learned", "present", "equal", "tree")}

    @property
    def verdict(self) -> Note:
        if self.found.weights:
            shares = {name: max(0, share) for name, share in self.shares.items()}
            return Note(Code.LEARNED, self.outcome, shares)
        rival = "the present ones" if self.found.is_real else "chance would"
        return Note.of(Code.NOT_LEARNED, self.outcome, rival=rival)

    @property
    def warnings(self) -> list[Note]:
        suspects = giveaways(self.study.segment(self.start), self.outcome)
        notes = [
            Note(Code.GIVES_AWAY, name, {"share": share, "outcome": self.outcome}, doubtful=True)
            for name, share in suspects.items()
        ]
        return [*notes, *filter(None, [self.found.obstacle])]

    @property
    def notes(self) -> list[Note]:
        return [self.verdict, *self.warnings]


def search_job(study: Study, analysis: Analysis, start: Recipe) -> Job[Learned]:
    if not outcome_of(analysis):
        raise InputError("Learning weights takes an outcome. Name its column.")
    return learning_job(study, start, outcome_of(analysis))


def with_learned_weights(
    study: Study,
    analysis: Analysis,
    keeps_baseline: bool,
    report: Callable[[Progress], None] = lambda progress: None,
) -> tuple[Analysis, Search]:
    """Unless a saved baseline numbers the segments, they are numbered by falling size."""
    found = search_job(study, analysis, analysis.recipe).result(report)
    search = Search(study, analysis.recipe, outcome_of(analysis), found)
    learned = search.applied_to(analysis)
    return (learned if keeps_baseline else learned.but(baseline=learned.recipe)), search
