"""Weights in terms that mean the same under every scaler, for the searches that set them."""

import numpy as np

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.limits import HEAVIEST, LIGHTEST
from commensura.clustering.recipes import slider
from commensura.clustering.recipes.operations import reweighted
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.space import Space


class Emphasis:
    """A slider's emphasis is the spread of its weighted coordinates. Only ratios count."""

    def __init__(self, space: Space, recipe: Recipe) -> None:
        self._recipe, self.sliders = recipe, list(recipe.sliders)
        owner = {c: at for at, columns in enumerate(recipe.sliders.values()) for c in columns}
        # (sliders, dims): 1 where the dimension is the slider's.
        self.owns = np.eye(len(self.sliders))[:, [owner[name] for name in space.variable_at]]
        self._weights = np.array([recipe.weight_of(name) for name in self.sliders])
        spreads = np.sqrt(self.by_slider(space.weights(recipe) ** 2 * space.variances))
        self.present: Floats = np.where(spreads > 0, spreads, spreads.max())

    def by_slider(self, by_dim: Floats) -> Floats:
        return np.asarray(self.owns @ by_dim)

    def recipe_for(self, emphasis: Floats) -> Recipe:
        """On positions that a slider has, with the heaviest and lightest equally far from ×1."""
        logs = np.log10(self._weights * emphasis / self.present)
        positions = np.rint(slider.STEPS * (logs - (logs.max() + logs.min()) / 2))
        weights = [min(max(slider.weight_at(int(each)), LIGHTEST), HEAVIEST) for each in positions]
        return reweighted(self._recipe, dict(zip(self.sliders, weights, strict=True)))
