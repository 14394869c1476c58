"""What was changed between two recipes, in a few words each."""

from commensura.clustering.base.wording import amount
from commensura.clustering.methods import METHODS
from commensura.clustering.recipes.recipe import Recipe, Variable
from commensura.clustering.scaling.scalers import SCALERS
from commensura.clustering.tables.table import Table

OUTLIERS = {"keep": "kept", "cap": "capped", "exclude": "left out"}


def changes_between(table: Table, before: Recipe, after: Recipe) -> list[str]:
    changes = _of_settings(table, before, after) + _of_groups(before, after)
    # A group that came on or went off speaks for its members.
    switched = before.sliders.keys() ^ after.sliders.keys()
    kept = [each for each in after.groups if each.name in switched and before.group(each.name)]
    spoken_for = {member for each in kept for member in each.members}
    changes += [f"{each.name} {'on' if each.name in after.sliders else 'off'}" for each in kept]
    was, now = ({each.column: each for each in recipe.in_use} for recipe in (before, after))
    for name in was | now:
        if name not in spoken_for and was.get(name) != now.get(name):
            changes.append(_of_variable(table[name].shown, was.get(name), now.get(name)))
    return changes


def _of_settings(table: Table, before: Recipe, after: Recipe) -> list[str]:
    changes = []
    if after.scaler != before.scaler:
        changes.append(f"scaler to {SCALERS[after.scaler].words}")
    if after.method != before.method:
        changes.append(f"method to {METHODS[after.method].label}")
    if after.is_directed and after.target != before.target:
        changes.append(f"outcome {table[after.target].shown}")
    if after.aside != before.aside:
        changes.append(f"{len(after.aside)} set aside")
    if after.k != before.k:
        changes.append(f"segments {before.k} → {after.k}")
    if after.seed != before.seed:
        changes.append(f"seed {after.seed}")
    return changes


def _of_groups(before: Recipe, after: Recipe) -> list[str]:
    """Weights come first, since only the first few changes are shown."""
    weights, made = [], []
    for group in after.groups:
        old = before.group(group.name)
        if group.centred != bool(old and old.centred):
            weights.append(f"{group.name} {'centred' if group.centred else 'not centred'}")
        if group.weight != (old.weight if old else 1):
            weights.append(f"{group.name} ×{amount(group.weight)}")
        elif not (old or group.centred):
            made.append(f"{group.name} grouped")
        if old and set(old.members) != set(group.members):
            made.append(f"members of {group.name}")
    gone = [f"{each.name} ungrouped" for each in before.groups if not after.group(each.name)]
    return weights + made + gone


def _of_variable(name: str, was: Variable | None, now: Variable | None) -> str:
    if not now:
        return f"{name} off"
    if not was and now.weight == 1:
        return f"{name} on"
    if not was or now.weight != was.weight:
        return f"{name} ×{amount(now.weight)}"
    if now.log != was.log:
        return f"{'log' if now.log else 'no log'} of {name}"
    if now.outliers != was.outliers:
        return f"outliers of {name} {OUTLIERS[now.outliers]}"
    return f"scale of {name}"
