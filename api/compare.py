"""Other segmentations of the same customers."""

import pandas as pd

from commensura.api.fitted import WithRows
from commensura.clustering.choosing.candidates import candidate_figures, surveyed


def candidates_of(fitted: WithRows, suggest: bool) -> pd.DataFrame:
    survey = surveyed(fitted.study, fitted.analysis, suggest)
    figures = candidate_figures(fitted.study, survey)
    frame = pd.DataFrame(figures["candidates"], columns=None if figures["candidates"] else ["name"])
    frame.attrs["notes"] = figures["notes"]
    return frame.set_index("name")
