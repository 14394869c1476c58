"""The user's title and words."""

from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.analysis import LONGEST_TITLE, LONGEST_WORDS, Analysis


def with_opening(analysis: Analysis, title: str | None, words: str | None) -> Analysis:
    """Whichever is None stays as it is."""
    for name, text, longest in (("title", title, LONGEST_TITLE), ("words", words, LONGEST_WORDS)):
        if text is None:
            continue
        if len(text.strip()) > longest:
            raise InputError(f"Shorten the {name} to {longest:,} characters.")
        analysis = analysis.but(**{name: text.strip()})
    return analysis
