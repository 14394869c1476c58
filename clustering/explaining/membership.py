"""A mixture's probabilities, and its ellipses."""

import numpy as np

from commensura.clustering.base.arrays import Floats
from commensura.clustering.methods.likeliest import Likeliest
from commensura.clustering.methods.rules import Gaussians
from commensura.clustering.results.segmentation import Segmentation

SURE = 0.8
OUTLINE_POINTS = 36
OUTLINE_SDS = 2


def memberships(result: Segmentation, rows: slice = slice(None)) -> dict[int, Floats]:
    """By segment, for rows of the table. NaN where it had no say, and empty unless a mixture."""
    space, rule = result.space, result.partition.rule
    if not isinstance(rule, Likeliest):
        return {}
    is_placed = space.assigned[rows] & ~np.isin(result.segments[rows], result.aside)
    positions = np.searchsorted(space.rows, np.arange(space.table.rows)[rows][is_placed])
    chances = np.full((rule.labels_used, len(is_placed)), np.nan)
    if len(positions):
        chances[:, is_placed] = rule.probabilities(space.problem.rule_inputs[:, positions])
    return {n: chances[label] for label, n in sorted(result.number_of.items(), key=lambda e: e[1])}


def outlines(result: Segmentation, directions: Floats) -> dict[int, Floats]:
    """By segment, points (n, dims) that trace its ellipse when seen along directions (dims, 2)."""
    if not isinstance(rule := result.partition.rule, Gaussians):
        return {}
    angles = np.linspace(0, 2 * np.pi, OUTLINE_POINTS, endpoint=False)
    circle, found = OUTLINE_SDS * np.column_stack([np.cos(angles), np.sin(angles)]), {}
    for label, number in result.number_of.items():
        part = rule.parts[label]
        along = part.covariance @ directions
        variances, axes = np.linalg.eigh(directions.T @ along)
        found[number] = part.mean + circle @ (along @ axes / np.sqrt(variances.clip(1e-300))).T
    return found
