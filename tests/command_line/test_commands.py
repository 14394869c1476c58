import json
import subprocess
import sys

import pytest

from tests.examples import CAVIAR, CHILDREN, HAND


def test_inspect_describes_each_column(run):
    report = json.loads(run("inspect", CHILDREN + "E,,n/a\n", "--json").stdout)
    assert report["rows"] == 5
    assert report["columns"] == [
        {"name": "name", "kind": "text", "role": "id", "missing": 0},
        {"name": "children", "kind": "numeric", "role": "cluster", "missing": 1, "mean": 1.25},
        {"name": "income", "kind": "numeric", "role": "cluster", "missing": 1, "mean": 22500},
    ]
    assert "id (identifies a row)" in run("inspect", CHILDREN).stdout


@pytest.mark.parametrize(
    ("options", "sizes", "objective"),
    [
        ("--scaler none -k 2", [3, 1], 3.773333),
        ("--scaler range -k 2", [2, 2], 0.173554),
        ("--scaler none --weight caviar=2", [2, 2], 5.04),
        ("--scaler none --use caviar", [2, 2], 0.01),
        ("--scaler none --weight bread=0", [2, 2], 0.01),
        ("--scaler none --use caviar --weight bread=1", [3, 1], 3.773333),
    ],
)
def test_fit(run, options, sizes, objective):
    report = json.loads(run("fit", CAVIAR, *options.split(), "--json").stdout)
    assert (report["rows"], report["sizes"]) == (4, sizes)
    assert report["objective"] == pytest.approx(objective, abs=1e-6)


def test_fit_announces_a_tie(run):
    assert "This is a tie" in run("fit", HAND).stdout


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", "", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10\0\0\0\x10\x08\x06\0\0\0", "", "not a table"),
        ("a,b\n", "", "no rows"),
        ("a,b\n1,2\n", "", "only one row"),
        ("name,a\nAl,1\nBo,1\nCy,1\n", "", "no column to measure"),
        (CAVIAR, "--weight caviar=0 --weight bread=0", "must stay on"),
        (CAVIAR, "-k 5", "only 4 apart"),
        (CAVIAR, "--use caviare", "Did you mean “caviar”"),
        (CAVIAR, "--weight caviar", "COLUMN=VALUE"),
        (CAVIAR, "--weight caviar=nan", "not a number"),
        (CAVIAR, "--scaler minmax", "Choose from zscore"),
    ],
)
def test_bad_input_exits_with_one_plain_message(run, content, options, cause):
    result = run("fit", content, *options.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1


def test_the_command_line_loads_no_large_library_until_it_runs():
    def libraries_after(imports):
        script = f"import sys, {imports}; print(*sys.modules)"
        return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())

    assert not {"numpy", "pandas", "dash"} & libraries_after("commensura.command_line")
