"""The recipe file: every choice, and no customer's row."""

from clustering.exporting.stored import stored_fields, stored_text
from clustering.recipe import Work


def recipe_text(work: Work) -> str:
    return stored_text("recipe", work)


def parse_recipe(text: str | bytes) -> Work:
    fields = stored_fields("recipe", text)
    return Work.checked({"baseline": fields.get("recipe"), **fields})
