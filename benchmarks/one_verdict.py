"""Prints the seconds that one verdict takes, in this code or in the earlier code on the path.

Run as a file, with `now` or `earlier`, a table's path, a method and k.
"""

import sys
from importlib import import_module
from pathlib import Path
from time import perf_counter
from typing import Any

# Where each keeps its reader, its study, its jobs, its findings and its ranges of weights.
PLACES = {
    "now": (
        "commensura.clustering.tables.reading.files:read_file",
        "commensura.clustering.results.study:Study",
        "commensura.clustering.base.jobs:Job",
        "commensura.clustering.robustness.findings:Findings",
        "commensura.clustering.recipes.ranges:Ranges",
    ),
    "earlier": (
        "clustering.reading.files:read_file",
        "clustering.study:Study",
        "clustering.jobs:Job",
        "clustering.robustness.findings:Findings",
        "clustering.robustness.latitude:Latitude",
    ),
}


def _found_at(place: str) -> Any:
    module, name = place.split(":")
    return getattr(import_module(module), name)


def seconds(code: str, path: str, method: str, k: str) -> float:
    """From segments that are already found, as when the Robustness tab is opened."""
    read_file, study_of, job, findings, ranges = map(_found_at, PLACES[code])
    study = study_of(read_file(Path(path)))
    recipe = study.default_recipe().but(k=int(k))
    # The engine and the libraries are loaded first, as they are in a running dashboard.
    study.segment(recipe.but(seed=1))
    for library in ("scipy.optimize", "sklearn.metrics"):
        import_module(library)
    now = study.segment(recipe.but(method=method))
    start = perf_counter()
    assert findings(study, now, ranges(), job.result).verdict
    return perf_counter() - start


if __name__ == "__main__":
    print(seconds(*sys.argv[1:]))
