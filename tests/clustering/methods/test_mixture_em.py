import numpy as np
import pytest
from sklearn.mixture import GaussianMixture

from commensura.clustering.methods.mixture_em import Mixture


@pytest.mark.parametrize("dims", [1, 3, 40])
def test_the_quicker_steps_fit_what_scikit_learns_own_do(dims):
    rng = np.random.default_rng(dims)
    points = rng.normal(0, 2, (3, dims))[rng.integers(3, size=900)] + rng.normal(size=(900, dims))
    ours, theirs = (
        kind(3, n_init=2, reg_covar=1e-3, random_state=0).fit(np.asfortranarray(points))
        for kind in (Mixture, GaussianMixture)
    )
    for name in ("lower_bound_", "weights_", "means_", "precisions_cholesky_"):
        assert getattr(ours, name) == pytest.approx(getattr(theirs, name), abs=1e-9)
