"""The recipe file: every choice, and no customer's row."""

from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.stored import read_as_typed, stored_fields, stored_text


def recipe_text(analysis: Analysis) -> str:
    return stored_text("recipe", analysis)


def parse_recipe(text: str | bytes) -> Analysis:
    fields = stored_fields("recipe", text, read_as_typed)
    return Analysis.checked({"baseline": fields.get("recipe"), **fields})
