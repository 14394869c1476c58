"""commensura.explore, inside a real JupyterLab and from a script."""

import json
import os
import secrets
import subprocess
import sys
import webbrowser
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
import requests

import commensura

SHOW = """\
import commensura, numpy as np, pandas as pd
synthetic = np.random.default_rng(0).normal(50, 10, size=(400, 3)).round(1)
frame = pd.DataFrame(synthetic, columns=["bread", "caviar", "cheese"])
board = commensura.explore(frame)
board"""
READ = 'print("weight", board.model.variables().loc["bread", "weight"])'

KERNEL = """
const [notebook] = window.jupyterapp?.shell.widgets('main') ?? [];
return notebook?.sessionContext?.kernelDisplayStatus;
"""
RUN_CELL = """
window.hasRun = false;
jupyterapp.shell.currentWidget.content.activeCellIndex = arguments[0];
jupyterapp.commands.execute('notebook:run-cell').then(() => window.hasRun = true);
"""

DENY_STORAGE = """
for (const name of ['localStorage', 'sessionStorage'])
  Object.defineProperty(window, name, {configurable: true, get() { throw new DOMException(); }});
"""


@pytest.fixture
def lab(tmp_path):
    """The link to a notebook of two cells, in a JupyterLab of its own."""
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = {
        "cells": [cell | {"id": id, "source": code} for id, code in (("a", SHOW), ("b", READ))],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    (tmp_path / "customers.ipynb").write_text(json.dumps(notebook))
    settings = tmp_path / ".jupyter" / "labconfig"
    settings.mkdir(parents=True)
    no_news = {"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True}}
    (settings / "page_config.json").write_text(json.dumps(no_news))
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    token = secrets.token_hex()
    own = dict.fromkeys(folders, str(tmp_path / ".jupyter")) | {"JUPYTER_TOKEN": token}
    options = (
        "--no-browser --allow-root --ip=127.0.0.1 --port=0 "
        "--LabApp.extension_manager=readonly --LabApp.expose_app_in_browser=True"
    )
    with (tmp_path / "lab.log").open("w") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options.split()],
            cwd=tmp_path,
            env=os.environ | own,
            stderr=log,
        )
    described = tmp_path / ".jupyter" / f"jpserver-{server.pid}.json"

    def link():
        assert server.poll() is None, (tmp_path / "lab.log").read_text()
        if described.exists() and (text := described.read_text()):
            # Another site than the board's 127.0.0.1, as it is for most users.
            port = json.loads(text)["port"]
            return f"http://localhost:{port}/lab/tree/customers.ipynb?token={token}"
        return None

    yield link
    server.terminate()
    server.wait()


def run_cell(page, at):
    page.driver.switch_to.default_content()
    page.js(RUN_CELL, at)
    page.wait(lambda: page.js("return window.hasRun"))
    assert page.texts("[data-mime-type$=stderr], [data-mime-type$=error]") == []


def enter_board(page):
    (frame,) = page.wait(lambda: page.all(".jp-OutputArea iframe"))
    page.js("arguments[0].scrollIntoView({block: 'center'})", frame)
    page.driver.switch_to.frame(frame)
    page.settle()


@pytest.mark.jupyter
def test_a_weight_dragged_in_jupyterlab_is_read_back_in_python(lab, page):
    page.is_fault = lambda log: "Content Security Policy" in log or "/assets/" in log
    page.driver.get(page.wait(lab))
    page.wait(lambda: page.js(KERNEL) == "idle")
    page.find(".jp-Notebook .jp-InputPrompt").click()
    run_cell(page, 0)
    enter_board(page)
    assert page.stage("rows") == 400
    assert page.js("return document.documentElement.scrollWidth <= innerWidth")
    page.drag("bread", 40)
    shown = float(page.value("Type the weight of bread"))
    assert shown > 1
    assert len(pd.read_csv(page.export("csv", "dataframe-segments.csv"))) == 400

    run_cell(page, 1)
    (printed,) = page.wait(lambda: page.texts("[data-mime-type$=stdout]"))
    assert float(printed.split()[1]) == pytest.approx(shown, rel=0.01)

    earlier = page.find(".jp-OutputArea iframe").get_attribute("src")
    run_cell(page, 0)
    enter_board(page)
    assert page.value("Type the weight of bread") == "1"
    with pytest.raises(requests.ConnectionError):
        requests.get(earlier)


def test_a_script_waits_for_done_even_in_a_browser_that_denies_storage(page, monkeypatch):
    page.server_may_vanish = True
    page.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": DENY_STORAGE})
    monkeypatch.setattr(webbrowser, "open", lambda link: True)
    frame = pd.DataFrame({"bread": [1, 2, 3, 9, 8, 7], "caviar": [4, 1, 5, 2, 6, 3]})
    with ThreadPoolExecutor() as script, commensura.explore(frame) as board:
        model = script.submit(board.wait)
        page.visit(board.url)
        page.type("Type the weight of bread", "5")
        assert not model.done()
        page.click("#done")
        assert model.result(timeout=30).variables().loc["bread", "weight"] == 5
