"""Files of versions 2 and 3, as a release saved them. They must open whole in every later one."""

import json
from pathlib import Path

import numpy as np

from commensura.clustering.models.model import model_text, parse_model
from commensura.clustering.recipes.recipe_file import parse_recipe, recipe_text
from commensura.page_state.link import unpacked
from commensura.sample_data import CUSTOMERS, sample_customers, sample_survey
from tests.examples import source_of
from tests.models import applied
from tests.stored import marked, small_survey, upgraded

FIXTURES = Path(__file__).with_name("fixtures")
RECIPE, MODEL = ((FIXTURES / f"{name}-2.json").read_bytes() for name in ("recipe", "model"))
SIZES = {1: 580, 2: 590, 3: 302}


def test_a_recipe_opens_whole_and_gives_its_segments_and_names():
    analysis = parse_recipe(RECIPE)
    assert json.loads(recipe_text(analysis)) == upgraded(RECIPE)
    study = sample_customers().study(analysis.reading)
    comparison = study.compare(analysis)
    assert (comparison.now.sizes, comparison.moved) == (SIZES, 561)
    assert study.given_names(analysis, comparison.now) == {1: "Households"}


def test_a_model_opens_whole_and_scores_the_raw_file():
    model = parse_model(MODEL)
    assert json.loads(model_text(model)) == upgraded(MODEL)
    counts = np.bincount(applied(model, CUSTOMERS.read_bytes()).segments)
    assert dict(enumerate(counts.tolist())) == {0: 28} | SIZES


def test_a_link_opens_whole():
    table, state = unpacked((FIXTURES / "link-2.txt").read_text().strip())
    assert (table, state.analysis) == (
        "sample",
        parse_recipe(json.dumps(json.loads(RECIPE, object_hook=marked) | {"version": 3})),
    )


def test_an_earlier_recipe_reads_a_survey_as_it_did():
    rows = [f"{n % 5 + 1 if n % 9 else 99},{n % 4 + 1},{'CAB'[n % 3]}" for n in range(45)]
    source = source_of("\n".join(["q1,q2,grade", *rows]))
    recipe = {
        "format": "commensura-recipe",
        "reading": {"columns": [{"column": "grade", "kind": "ordinal"}]},
        "recipe": {"variables": [{"column": "q1", "on": True}], "k": 2},
    }
    for version, highest, kind in ((1, 99, "ordinal"), (2, 99, "ordinal"), (3, 5, "nominal")):
        opened = parse_recipe(json.dumps(recipe | {"version": version}))
        for analysis in (opened, parse_recipe(recipe_text(opened))):
            table = source.study(analysis.reading).table
            assert (table["q1"].present.max(), table["grade"].kind) == (highest, kind)


def test_segments_of_equal_size_keep_their_names_and_numbers():
    from_file = parse_recipe((FIXTURES / "equal-sizes-2.json").read_bytes())
    from_link = unpacked((FIXTURES / "equal-sizes-2.txt").read_text().strip())[1].analysis
    for analysis in (from_file, parse_recipe(recipe_text(from_file)), from_link):
        study = source_of("spend\n90\n91\n50\n52\n10\n13\n").study(analysis.reading)
        now = study.compare(analysis).now
        assert (now.segments.tolist(), now.aside) == ([5, 5, 1, 1, 2, 2], [5])
        assert study.given_names(analysis, now) == {5: "Big", 1: "Middling", 2: "Small"}
        assert analysis.shelf[0].recipe == analysis.baseline


def test_a_survey_recipe_and_its_link_open_whole_and_give_their_segments():
    saved = (FIXTURES / "recipe-3.json").read_bytes()
    analysis = parse_recipe(saved)
    assert json.loads(recipe_text(analysis)) == json.loads(saved)
    now = sample_survey().study(analysis.reading).compare(analysis).now
    assert now.sizes == {1: 373, 2: 343, 3: 184}
    table, state = unpacked((FIXTURES / "link-3.txt").read_text().strip())
    assert (table, state.analysis) == ("survey", analysis)


def test_a_model_of_latent_classes_opens_whole_and_scores_the_raw_answers():
    saved = (FIXTURES / "model-3.json").read_bytes()
    model = parse_model(saved)
    assert json.loads(model_text(model)) == json.loads(saved)
    assert "heard: Radio" in model.inputs
    segments = applied(model, small_survey()).segments.tolist()
    assert segments in ([1, 2] * 60, [2, 1] * 60)
