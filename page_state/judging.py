"""The user's examples, as they stand beside the present recipe."""

from dataclasses import dataclass

from commensura.clustering.base.jobs import Job
from commensura.clustering.choosing.examples import Agreed, Judgement, agreeing_job
from commensura.clustering.recipes.operations import reweighted
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.study import Study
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
        examples, recipe = state.examples, state.recipe
        if not examples or examples.reading != state.analysis.reading:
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


def _weights(recipe: Recipe) -> tuple[tuple[str, float], ...]:
    return tuple((name, recipe.weight_of(name)) for name in recipe.sliders)
