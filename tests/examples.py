"""Small tables with known answers, and short ways to segment them."""

import numpy as np
import pandas as pd

from commensura.clustering.base.limits import USUAL_LIMITS
from commensura.clustering.results.source import Source
from commensura.clustering.results.study import Study
from commensura.clustering.tables.reading.files import read_table
from commensura.clustering.tables.reading.options import Reading
from commensura.page_state.edits import apply_edit
from commensura.page_state.state import Edit, first_state

HAND = "name,x,y\nA,-1,10\nB,1,10\nC,-1,-10\nD,1,-10\n"
CAVIAR = "name,caviar,bread\nA,0,10\nB,0.1,9\nC,1,7.5\nD,1.1,4.5\n"
CHILDREN = 'name,children,income\nA,1,"£15,000"\nB,1,"£40,000"\nC,0,"£15,000"\nD,3,"£20,000"\n'


def bytes_of(content):
    if isinstance(content, pd.DataFrame):
        content = content.to_csv(index=False)
    return content.encode() if isinstance(content, str) else content


def table_of(content, limits=USUAL_LIMITS, **reading):
    return read_table(bytes_of(content), "test.csv", Reading(**reading), limits)


def study_of(content, **reading):
    return Study(table_of(content, **reading))


def source_of(content):
    return Source(bytes_of(content), "test.csv")


def after(source, *edits):
    """The page's state after edits, each (kind, column, value) with an optional setting."""
    state = first_state(source)
    for edit in edits:
        fields = dict(zip(("kind", "column", "value", "setting"), edit, strict=False))
        state = apply_edit(source, state, Edit(**fields))
    return state


def recipe_of(study, weights=None, **settings):
    recipe = study.default_recipe()
    for column, weight in (weights or {}).items():
        recipe = recipe.with_variable(column, weight=weight, on=True)
    return recipe.but(**settings)


def recipe_by(study, method, target, **settings):
    recipe = recipe_of(study, **settings)
    return recipe.directed_at(target) if method == "tree" else recipe.but(method=method)


def segment(text, weights=None, **settings):
    study = study_of(text)
    return study.segment(recipe_of(study, weights, **settings))


def groups(result):
    """Such as "AB/CD"."""
    names = np.array(result.space.table["name"].cells.to_pylist())
    return "/".join(sorted("".join(names[result.segments == n]) for n in result.numbers))


def distance(result, first, second):
    points = result.space.coordinates.T * result.weights
    return float(np.linalg.norm(points[first] - points[second]))


def blobs(rows, variables=4, seed=0, heavy=False):
    rng = np.random.default_rng(seed)
    centres = rng.normal(0, 1.5, (7, variables))
    values = centres[rng.integers(7, size=rows)] + rng.normal(size=(rows, variables))
    values = np.exp(values) if heavy else values
    return pd.DataFrame(values.round(5), columns=list("abcdefghij")[:variables])
