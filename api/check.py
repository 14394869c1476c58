"""The check of the data, with each cure as the parameters of a Segmenter."""

from typing import Any

import pandas as pd

from commensura.clustering.base.sentences import sentence
from commensura.clustering.explaining.checking import concerns_on_opening
from commensura.clustering.explaining.checking.concern import Cure
from commensura.clustering.results.study import Study
from commensura.clustering.tables.labels import naming_in
from commensura.clustering.tables.table import Table


def check_frame(table: Table) -> pd.DataFrame:
    rows = [
        (
            each.kind,
            each.columns,
            sentence(each.note, naming_in(table)),
            each.bearing,
            each.cures[0].label(naming_in(table)),
            _parameters(each.cures[0]),
        )
        for each in concerns_on_opening(Study(table))
    ]
    return pd.DataFrame(rows, columns=["kind", "columns", "text", "bearing", "cure", "parameters"])


def _parameters(cure: Cure) -> dict[str, Any]:
    columns, values = list(cure.columns), list(cure.values)
    parameters: dict[str, dict[str, Any]] = {
        "filter": {"where": values},
        "cap": {"outliers": dict.fromkeys(columns, "cap")},
        "drop-repeats": {"reading": {"drop_repeats": True}},
        "codes": {"reading": {"missing": dict.fromkeys(columns, values)}},
        "log": {"log": columns},
        "switch-off": {"weights": dict.fromkeys(columns, 0)},
        "group": {"groups": dict.fromkeys(values, columns)},
    }
    return parameters[cure.action]
