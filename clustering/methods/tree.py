"""Directed segments: the leaves of scikit-learn's decision tree on an outcome."""

from itertools import count

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.methods.partition import sampling_remark
from commensura.clustering.methods.problem import Problem
from commensura.clustering.methods.rule_solver import RuleSolver
from commensura.clustering.methods.rules import Rule, Split, Tree

FITTED_ROWS = 100_000
SMALLEST_LEAF = 0.02


class TreeSolver(RuleSolver):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem, lambda k: _fit(problem, k))


def _fit(problem: Problem, k: int) -> tuple[Rule, Note | None]:
    assert problem.outcome
    rows = problem.sample_with_outcome(FITTED_ROWS)
    tree = grow(problem, rows, problem.outcome.matrix(rows), k, SMALLEST_LEAF)
    everyone = problem.rows if len(rows) == FITTED_ROWS else 0
    return tree, sampling_remark(len(rows), everyone, Code.SAMPLED_SPLITS)


def grow(
    problem: Problem, rows: Indices, outcome: Floats, leaves: int, smallest: float, depth: int = 20
) -> Tree:
    """Least squares on the outcome's columns. On the levels of a category that is Gini's rule."""
    from sklearn.tree import DecisionTreeRegressor

    if leaves == 1 or len(rows) < 2:
        return Tree(root=0)
    units, labels = problem.standard_units, count()
    model = DecisionTreeRegressor(
        max_leaf_nodes=leaves, max_depth=depth, min_samples_leaf=smallest, random_state=0
    )
    counts = None
    if problem.case_weights is not None:
        counts = weighted.as_counts(problem.case_weights[rows])
        model.set_params(min_samples_leaf=1, min_weight_fraction_leaf=smallest)
    fitted = model.fit(problem.points(rows, 1 / units), outcome, sample_weight=counts).tree_

    def node(at: int) -> Split | int:
        if fitted.children_left[at] < 0:
            return next(labels)
        dim = int(fitted.feature[at])
        return Split(
            dim=dim,
            threshold=problem.means[dim] + units[dim] * fitted.threshold[at],
            low=node(fitted.children_left[at]),
            high=node(fitted.children_right[at]),
        )

    return Tree(root=node(0))
