"""Follows each page's examples in order, in a folder that has only the samples.

A `csv NAME` block is saved, `python` is run, and so is each `commensura` command in `sh` or
`console`. The lines under a command in `console` must be part of what it prints.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from commensura.command_line import commensura
from tests.manual.pages import PAGES, ROOT, blocks_of, text_of

# These need a browser, a Spark cluster or the inside of the package, and have tests of their own.
TESTED_ELSEWHERE = re.compile(r"explore\(|board\.|spark\.|\(Ruler\)|^commensura serve")


def commands_in(language, block):
    """Each command, with the lines that the page says it prints."""
    joined = block.replace("\\\n", " ")
    if language == "sh":
        return [(line, []) for line in joined.splitlines()]
    parts = (each.splitlines() for each in re.split(r"^\$ ", joined, flags=re.MULTILINE)[1:])
    return [(command, shown) for command, *shown in parts]


def steps_of(page):
    for language, name, block in blocks_of(page):
        if language == "csv" and name:
            yield save, name, block
        elif language == "python" and not TESTED_ELSEWHERE.search(block):
            yield exec, block, None
        elif language in ("sh", "console"):
            for command, shown in commands_in(language, block):
                if command.startswith("commensura") and not TESTED_ELSEWHERE.search(command):
                    yield run, command, shown


def save(name, content):
    Path(name).write_text(content, "utf-8")


def run(command, shown):
    arguments = shlex.split(command, comments=True)[1:]
    result = CliRunner().invoke(commensura, arguments, catch_exceptions=False)
    assert result.exit_code == 0, f"{command}\n{result.output}"
    printed = " ".join(result.output.split())
    assert [line for line in shown if " ".join(line.split()) not in printed] == [], result.output


@pytest.fixture
def follow(tmp_path, monkeypatch):
    """Follows a page, and gives the names that its Python has made."""
    samples = shutil.ignore_patterns("*.py", "__pycache__")
    shutil.copytree(ROOT / "sample_data", tmp_path / "sample_data", ignore=samples)
    monkeypatch.chdir(tmp_path)

    def follow(page):
        names = {}
        for step, first, second in steps_of(page):
            step(first, names if step is exec else second)
        return names

    return follow


SLOW = ("comparing", "robustness", "command-line")
PYTHON = ROOT / "docs" / "python.md"
WITH_EXAMPLES = [
    pytest.param(page, id=page.stem, marks=[pytest.mark.slow] if page.stem in SLOW else [])
    for page in PAGES
    if page != PYTHON and any(steps_of(page))
]


@pytest.mark.filterwarnings("ignore:Survey weight looks like")
@pytest.mark.parametrize("page", WITH_EXAMPLES)
def test_a_pages_examples_run_and_print_what_it_shows(page, follow):
    follow(page)


@pytest.mark.slow
def test_the_python_page_runs_and_shows_its_models_profile(follow):
    first = follow(PYTHON)["commensura"].load("model.json").profile()
    for number, name in first["name"].items():
        assert f"| {number} | {name} | {first['size'][number]} |" in text_of(PYTHON)
