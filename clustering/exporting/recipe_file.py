"""The recipe file: versioned JSON with every choice, and no customer's row."""

import json

from clustering.errors import InputError
from clustering.recipe import Work

FORMAT = "commensura-recipe"
VERSION = 1


def recipe_text(work: Work) -> str:
    document = {"format": FORMAT, "version": VERSION, **work.model_dump(exclude_none=True)}
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def parse_recipe(text: str | bytes) -> Work:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise InputError("This is not a Commensura recipe, or it is damaged. Save it again.")
    if (version := document.pop("version", None)) != VERSION:
        raise InputError(
            f"This recipe has format version {version}, and this Commensura reads version "
            f"{VERSION}. Upgrade Commensura."
        )
    return Work.checked({"baseline": document.get("recipe"), **document})
