"""Two ways to score a typing tool's answers. Features are (rows, features), in their own units."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from commensura.clustering.base.arrays import Floats, Labels
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.exporting.typing_rule import Boxes, Points

PENALTY = 0.05
ROUNDS = 80
BOXES_A_SEGMENT = 3
# Stands for no bound, since a cell cannot hold infinity.
UNBOUNDED = 1e300


def standardised(features: Floats) -> tuple[Floats, Floats, Floats]:
    """With the means and the spreads that were taken out."""
    means = features.mean(axis=0)
    spreads = np.where(np.ptp(features, axis=0) > 0, features.std(axis=0), 1.0)
    return (features - means) / spreads, means, spreads


def fit_points(features: Floats, segments: Labels, case_weights: CaseWeights = None) -> Points:
    """Multinomial logistic regression. It stops after ROUNDS, when few rows still change side."""
    standard, means, spreads = standardised(features)
    design = np.vstack([np.ones(len(standard)), standard.T])
    numbers = np.unique(segments)
    members = numbers[:, None] == segments
    counts_as = 1.0 if case_weights is None else case_weights

    def loss(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(len(numbers), -1)
        logs = log_softmax(weights @ design, axis=0)
        slope = ((np.exp(logs) - members) * counts_as) @ design.T + PENALTY * weights
        return PENALTY * (flat @ flat) / 2 - (logs * counts_as)[members].sum(), slope.ravel()

    start = np.zeros(len(numbers) * len(design))
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": ROUNDS})
    fitted = found.x.reshape(len(numbers), -1)
    weights = fitted[:, 1:] / spreads
    return Points(numbers, fitted[:, 0] - weights @ means, weights)


def fit_boxes(
    features: Floats, segments: Labels, fewest: int, case_weights: CaseWeights = None
) -> tuple[Boxes, Floats]:
    """A decision tree with at least `fewest` rows in a leaf, and each feature's importance."""
    from sklearn.tree import DecisionTreeClassifier

    standard, means, spreads = standardised(features)
    model = DecisionTreeClassifier(
        max_leaf_nodes=BOXES_A_SEGMENT * len(np.unique(segments)),
        min_samples_leaf=fewest,
        random_state=0,
    ).fit(standard, segments, case_weights)
    tree, far = model.tree_, np.full(len(means), UNBOUNDED)
    waiting, leaves = [(0, -far, far)], []
    while waiting:
        node, over, up_to = waiting.pop()
        if tree.children_left[node] < 0:
            leaves.append((model.classes_[tree.value[node].argmax()], over, up_to))
            continue
        at = tree.feature[node]
        cut = means[at] + spreads[at] * tree.threshold[node]
        # Just over the midpoint, where a real answer often lies and programs could round apart.
        cut += spreads[at] * 1e-6
        is_cut = np.arange(len(means)) == at
        waiting.append((tree.children_right[node], np.where(is_cut, cut, over), up_to))
        waiting.append((tree.children_left[node], over, np.where(is_cut, cut, up_to)))
    return Boxes(*map(np.array, zip(*leaves, strict=True))), model.feature_importances_
