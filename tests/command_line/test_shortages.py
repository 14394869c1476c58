"""A full disk and a lack of memory, as the operating system reports them."""

import resource
import subprocess
import sys
from pathlib import Path

import pytest

from tests.examples import blobs

LAUNCHER = Path(__file__).parents[2] / "app.py"


def limited(limit, most, *arguments):
    return subprocess.run(
        [sys.executable, LAUNCHER, *arguments],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(limit, (most, most)),
    )


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_a_write_that_runs_out_of_room_leaves_the_old_file(run, tmp_path, name):
    run("fit", blobs(5000).to_csv(index=False))
    (tmp_path / name).write_text("last year")
    done = limited(resource.RLIMIT_FSIZE, 50_000, "fit", "in.csv", "--out", name)
    assert (done.returncode, done.stderr.count("\n"), "File too large" in done.stderr) == (
        2,
        1,
        True,
    )
    assert (tmp_path / name).read_text() == "last year"
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.slow
def test_running_out_of_memory_is_a_plain_message(run):
    rows = "".join(f"L{n},{n}.5\n" for n in range(200))
    run("inspect", "kind,x\n" + rows * 7000)
    done = limited(resource.RLIMIT_DATA, 2_000_000_000, "fit", "in.csv", "--weight", "kind=1")
    assert (done.returncode, "not enough memory" in done.stderr) == (2, True)
