"""The manual's pages, and their fenced blocks."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^```(\w*) ?(.*)\n((?s:.*?))^```$", re.MULTILINE)


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def blocks_of(page):
    """Each one's language, the file's name if it gives one, and its content."""
    return FENCED.findall(text_of(page))


def prose_of(page):
    return FENCED.sub("", text_of(page))
