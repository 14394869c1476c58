"""The user's examples, as they stand beside the present recipe."""

from dataclasses import dataclass

from commensura.clustering.base.jobs import Job
from commensura.clustering.choosing.examples import Agreed, Judgement, agreeing_job
from commensura.clustering.recipes.operations import reweighted
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.study import Study
from commensura.clustering.tables.reading.options import Reading
from commensura.page_state.state import Examples, PageState


@dataclass(frozen=True)
class Judging:
    study: Study
    start: Recipe  # the answer is the nearest weights to these
    judgements: tuple[Judgement, ...]
    skipped: int
    is_followed: bool  # the sliders are where the judgements put them

    @classmethod
    def of(cls, study: Study, state: PageState) -> "Judging":
        """A weight that the user has moved since the last answer makes a new start."""
        examples, recipe = examples_in(state), state.recipe
        if not examples:
            return cls(study, recipe, (), 0, is_followed=False)
        is_followed = dict(examples.agreed) == dict(_weights(recipe))
        start = reweighted(recipe, dict(examples.start)) if is_followed else recipe
        judgements = tuple(each for each in examples.judgements if each.fits(study.space(recipe)))
        return cls(study, start, judgements, examples.skipped, is_followed)

    @property
    def job(self) -> Job[Agreed]:
        return agreeing_job(self.study, self.start, self.judgements)

    def with_judgements(self, state: PageState, judgements: tuple[Judgement, ...]) -> PageState:
        agreed = agreeing_job(self.study, self.start, judgements).result()
        recipe = reweighted(self.start, agreed.weights)
        examples = Examples(
            reading=state.analysis.reading,
            judgements=judgements,
            start=_weights(self.start),
            agreed=_weights(recipe),
        )
        return state.with_recipe(recipe).but(examples=examples)


def examples_in(state: PageState) -> Examples | None:
    """They name rows by number, so they hold only while the table has the same rows."""
    examples = state.examples
    is_same = examples and _rows_of(examples.reading) == _rows_of(state.analysis.reading)
    return examples if is_same else None


def _rows_of(reading: Reading) -> Reading:
    """Without formulas, labels and missing codes, unless they can decide which rows stay."""
    is_filtered = reading.filters or reading.drop_repeats or reading.left_out or reading.case_weight
    return reading if is_filtered else reading.of_the_file()


def _weights(recipe: Recipe) -> tuple[tuple[str, float], ...]:
    return tuple((name, recipe.weight_of(name)) for name in recipe.sliders)
