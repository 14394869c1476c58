"""One weight moved from end to end."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd

from commensura.api.figures import as_text, figure_with
from commensura.api.fitted import WithRows
from commensura.clustering.robustness.figures import sweep_figures

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

TICKS = {0.1: "÷10", 0.2: "÷5", 0.5: "÷2", 1: "×1", 2: "×2", 5: "×5", 10: "×10"}


@dataclass(frozen=True, eq=False)
class Sweep:
    """Who moves as one weight goes from ÷10 to ×10. `Segmenter.sweep` makes one.

    Attributes
    ----------
    variable : str
    positions : pandas.DataFrame
        At each `weight`, how many customers have `moved` from the baseline.
    tipping_points : pandas.DataFrame
        Each `weight` at which one step moves 5% of the customers, and how many it `moved`.
        With case weights, both tables also have the `weighted_share`.

    Examples
    --------
    >>> len(model.sweep("Children").positions)
    201
    """

    variable: str
    positions: pd.DataFrame
    tipping_points: pd.DataFrame

    def plot(self) -> "Figure":
        """Draw the movers against the weight, with a line at each tipping point.

        Examples
        --------
        >>> figure = model.sweep("Children").plot()
        """
        figure = figure_with(
            xaxis={
                "type": "log",
                "title": f"Weight of {as_text(self.variable)}",
                "tickvals": list(TICKS),
                "ticktext": list(TICKS.values()),
            },
            yaxis={"title": "Customers who change segment", "rangemode": "tozero"},
        )
        figure.add_scatter(
            x=self.positions["weight"],
            y=self.positions["moved"],
            fill="tozeroy",
            hovertemplate="×%{x:.3g}: %{y:,} move<extra></extra>",
        )
        for weight in self.tipping_points["weight"]:
            figure.add_vline(weight, line_dash="dot", line_width=1)
        return figure


def sweep_of(fitted: WithRows, variable: str) -> Sweep:
    figures = sweep_figures(fitted.study, fitted.analysis, variable)
    positions, points = (
        pd.DataFrame(figures[part], columns=list(figures["positions"][0]))
        for part in ("positions", "tipping_points")
    )
    return Sweep(variable, positions, points)
