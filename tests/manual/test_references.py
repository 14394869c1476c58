"""Links lead somewhere, and the manual names every option, and no other."""

import re

import pytest

from commensura import Segmenter
from commensura.command_line import commensura
from tests.manual.pages import PAGES, ROOT, prose_of, text_of

OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*")


def links_of(page):
    targets = re.findall(r"\]\(([^)\s]+)\)", prose_of(page))
    for path, _, anchor in (each.partition("#") for each in targets if "://" not in each):
        yield (page.parent / path).resolve() if path else page.resolve(), anchor


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_has_its_file_and_heading(page):
    for target, anchor in links_of(page):
        assert target.exists()
        assert not anchor or anchor in anchors_of(target), target.name


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    listed = {target for target, _ in links_of(PAGES[0])}
    assert {page.resolve() for page in PAGES[1:]} <= listed
    shown = {target for page in PAGES for target, _ in links_of(page)}
    assert {each.resolve() for each in (ROOT / "docs" / "pictures").iterdir()} <= shown


def test_the_manual_and_the_commands_have_the_same_options():
    commands = commensura.commands.values()
    real = {name for each in commands for option in each.params for name in option.opts}
    pages = [page for page in PAGES if page.stem not in ("architecture", "benchmarks")]
    named = {name for page in pages for name in OPTION.findall(text_of(page))}
    assert named == set(filter(OPTION.match, real))


def test_the_python_page_has_every_parameter():
    page = text_of("docs/python.md")
    assert [name for name in Segmenter().get_params() if f"`{name}`" not in page] == []
