"""An edit followed by its reverse restores the segments, numbers, names and settings."""

import io
import random
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.explaining.names import segment_names
from commensura.clustering.recipes.recipe import Dormant, Variable
from commensura.clustering.recipes.recipe_file import parse_recipe, recipe_text
from commensura.clustering.scaling.scalers import SCALERS
from commensura.page_state.edits import apply_edit
from commensura.page_state.state import Edit, first_state
from tests.examples import after, blobs, source_of
from tests.slow import slow_but

NUMBERS = "abcd"
TIERS = ["bronze", "silver", "gold"]


def customers(rows=150, seed=0, tiers=TIERS):
    rng = np.random.default_rng(seed)
    others = {"tier": rng.choice(tiers, rows), "left": rng.integers(2, size=rows)}
    table = blobs(rows, seed=seed).assign(**others)
    return table.assign(d=table["d"].round())


def workbook(**sheets):
    book = io.BytesIO()
    with pd.ExcelWriter(book, engine="xlsxwriter") as writer:
        for name, table in sheets.items():
            table.to_excel(writer, sheet_name=name, index=False)
    return source_of(book.getvalue())


def settings_of(recipe, left_out):
    """Without the columns that are listed only to say that they are off."""
    if left_out:
        dormant = recipe.variable(left_out).dormant or Dormant()
        recipe = recipe.with_variable(left_out, dormant=dormant.but(on=False))
    variables = {each for each in recipe.variables if each != Variable(column=each.column)}
    others = recipe.model_dump(exclude={"variables", "target", "groups"})
    return variables, set(recipe.groups), recipe.outcome, others


def seen(source, state, left_out=""):
    study, analysis = state.study_of(source), state.analysis
    comparison = study.compare(analysis)
    return {
        "now": comparison.now.segments.tolist(),
        "baseline": comparison.baseline.segments.tolist(),
        "names": segment_names(study, analysis, comparison.now),
        "typed names": sorted(name for each in analysis.namings for name in each.names if name),
        "settings": settings_of(analysis.recipe, left_out),
        "baseline's settings": settings_of(analysis.baseline, left_out),
        "columns": [(c.name, c.kind, c.role, c.levels) for c in study.table.columns],
        "others": (analysis.reference, analysis.ranges),
    }


def edit(kind, column="", value="", setting=""):
    return Edit(kind=kind, column=column, value=value, setting=setting)


def reversible(rng, source, state):
    """What a user could do to this state, by name: each an edit, and the edits that reverse it."""
    study, analysis, recipe = state.study_of(source), state.analysis, state.recipe
    now = study.compare(analysis).now
    column, number = rng.choice(study.table.columns), rng.choice(now.numbers)
    name, variable = column.name, recipe.variable(column.name)

    def changed(kind, old, choices, column="", setting=""):
        new = rng.choice([each for each in choices if each != old])
        return edit(kind, column, new, setting), [edit(kind, column, old, setting)]

    role = "cluster" if variable.on else "profile" if column.role == "cluster" else column.role
    to_method, back = changed("method", recipe.method, ["kmeans", "ward", "tree"])
    given = study.given_names(analysis, now).get(number, "")
    pairs = {
        "scaler": changed("scaler", recipe.scaler, SCALERS),
        "k": changed("k", recipe.k, [3, 5, 7, 20]),
        "method": (to_method, back),
        "reference": changed("reference", analysis.reference, NUMBERS),
        "name": changed("name", given, [f"Name {rng.random()}"], setting=str(number)),
        "aside": (edit("aside", value=number), [edit("bring-back", value=len(recipe.aside))]),
        "role": changed("role", role, ["cluster", "profile", "id", "ignore", "ignore"], name),
        "kind": changed("read", column.kind, ["numeric", "text", "ordinal"], name, "kind"),
        "sheet": changed("read", study.table.form.sheet, study.table.form.sheets, "", "sheet"),
    }
    if recipe.is_directed:
        pairs["target"] = changed("target", recipe.target, [*NUMBERS, "left"])
    if column.usable:
        pairs["on"] = changed("on", variable.on, [True, False], name)
    if column.kind == "ordinal":
        low, high = column.levels[:2]
        pairs["lower"] = edit("lower", name, high), [edit("lower", name, low)]
    if variable.on:
        pairs["drag"] = changed("drag", variable.weight, [0.2, 0.5, 2.0, 4.5], name)
        pairs["zero"] = edit("weight", name, "0"), [edit("on", name, True)]
    if variable.on and column.kind == "numeric":
        pairs["log"] = changed("log", variable.log, [True, False], name)
        pairs["unit"] = changed("unit", variable.unit, ["", "A"], name)
        pairs["outliers"] = changed("outliers", variable.outliers, ["keep", "cap", "exclude"], name)
    free = [each for each, members in recipe.sliders.items() if members == (each,)]
    if len(free) > 1:
        title = f"Group {rng.random()}"
        made = edit("group", "", tuple(rng.sample(free, 2)), title)
        pairs["group"] = made, [edit("ungroup", title)]
    if variable.on:
        in_use = tuple(each.column for each in recipe.in_use)
        pairs["only"] = edit("only", name), [edit("tick", value=in_use)]
        pairs["untick"] = edit("untick", value=(name,)), [edit("tick", value=(name,))]
    for group in recipe.groups:
        if set(recipe.sliders.get(group.name, ())) == set(group.members):
            pairs |= reversible_in(group, changed("drag", group.weight, [0.5, 3.0], group.name))
    return pairs


def reversible_in(group, dragged):
    name, members = group.name, group.members
    return {
        "drag group": dragged,
        "group off": (edit("on", name, False), [edit("on", name, True)]),
        "rename": (
            edit("group", name, members, f"{name}!"),
            [edit("group", f"{name}!", members, name)],
        ),
        "members": (edit("group", name, members[1:], name), [edit("group", name, members, name)]),
        "ungroup": (
            edit("ungroup", name),
            [edit("group", "", members, name), edit("drag", name, group.weight)],
        ),
    }


def accepted(source, state, change):
    try:
        state = apply_edit(source, state, change)
        state.study_of(source).compare(state.analysis)
    except InputError:
        return None
    return state


@pytest.mark.parametrize("seed", slow_but(range(2), range(6)))
def test_each_edit_in_a_random_sequence_is_undone_by_its_reverse(seed):
    other = customers(90, 2).rename(columns={"c": "e"})
    source = workbook(first=customers(), alike=customers(120, 1), other=other)
    rng, state, checked = random.Random(seed), first_state(source), Counter()
    for _ in range(80):
        kind, (change, reverse) = rng.choice(list(reversible(rng, source, state).items()))
        if not (changed := accepted(source, state, change)):
            continue
        back = changed
        for each in reverse:
            back = apply_edit(source, back, each)
        # Bringing in a column that is left out sets its tick, which then lies dormant.
        table = state.study_of(source).table
        left_out = (
            change.column if change.column in table and not table[change.column].usable else ""
        )
        assert seen(source, back, left_out) == seen(source, state, left_out), change
        checked[kind] += 1
        state = rng.choice([changed, changed, back])
        if rng.random() < 0.1:
            state = apply_edit(source, state, edit(rng.choice(["pin", "reset", "level"])))
    assert parse_recipe(recipe_text(state.analysis)) == state.analysis
    assert (checked.total() > 40, len(checked) > 8) == (True, True)


START = [("outliers", "b", "cap"), ("log", "b", True), ("name", "", "Mine", "2"), ("pin",)]


@pytest.mark.parametrize(
    ("start", "there_and_back"),
    [
        (START, [("role", "b", "ignore"), ("role", "b", "cluster")]),
        (START, [("role", "b", "id"), ("role", "b", "cluster")]),
        (START, [("read", "b", "text", "kind"), ("read", "b", "numeric", "kind")]),
        ([("on", "b", False)], [("read", "b", "text", "kind"), ("read", "b", "numeric", "kind")]),
        ([("k", "", 20)], [("aside", "", 3), ("bring-back", "", 0)]),
        ([("aside", "", 3)], [("role", "b", "ignore"), ("role", "b", "cluster")]),
        ([("drag", "a", 3.0)], [("read", "", "0", "header_row"), ("read", "", "1", "header_row")]),
        (
            [("on", "a", False), ("on", "left", True)],
            [*(("target", "", each) for each in ("a", "left", "b")), ("method", "", "kmeans")],
        ),
    ],
)
def test_there_and_back_changes_nothing(start, there_and_back):
    source = source_of(customers())
    before = seen(source, after(source, *start))
    assert seen(source, after(source, *start, there_and_back[0])) != before
    assert seen(source, after(source, *start, *there_and_back)) == before


def test_the_segments_that_a_tree_had_no_room_for_come_back():
    source = source_of(customers()[["a", "left"]])
    edits = [("on", "left", True), ("k", "", 5), ("target", "", "a")]
    assert after(source, *edits).recipe.k == 2
    assert after(source, *edits, ("method", "", "kmeans")).recipe.k == 5


def test_a_saved_recipe_keeps_what_lies_dormant():
    source = source_of(customers())
    saved = recipe_text(after(source, *START, ("read", "b", "text", "kind")).analysis)
    loaded = after(source, ("recipe", "", saved), ("read", "b", "numeric", "kind"))
    assert seen(source, loaded) == seen(source, after(source, *START))


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_the_same_customers_stay_aside_when_a_column_is_ignored(number):
    source = source_of(blobs(400))
    unticked = after(source, ("on", "a", False))
    best_match = unticked.study_of(source).compare(unticked.analysis).now.segments == number
    state = after(source, ("aside", "", number), ("role", "a", "ignore"))
    now = state.study_of(source).segment(state.recipe)
    assert ((now.segments == now.aside[0]) == best_match).all()


def test_an_order_outlives_a_sheet_with_other_levels():
    later = customers(seed=1, tiers=["silver", "gold", "platinum"])
    source = workbook(first=customers(), later=later)
    edits = [("read", "tier", "ordinal", "kind"), ("lower", "tier", "silver")]
    edits += [("read", "", "later", "sheet")]

    def levels(*edits):
        return after(source, *edits).study_of(source).table["tier"].levels

    assert levels(*edits) == ("silver", "gold", "platinum")
    edits += [("lower", "tier", "platinum"), ("read", "", "first", "sheet")]
    assert levels(*edits) == ("silver", "bronze", "gold")
