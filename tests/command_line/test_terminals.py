import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from commensura.command_line.output import write_whole

ROOT = Path(__file__).parents[2]
PROGRAM = [sys.executable, str(ROOT / "app.py")]
STALLED = """
import sys, time
from pathlib import Path
from commensura.command_line import commensura
from commensura.command_line.output import write_whole

def chunks():
    yield b"a customer"
    print("writing", flush=True)
    time.sleep(120)

commensura.command("stall")(lambda: write_whole({Path(sys.argv[1]): chunks()}))
commensura(["stall"])
"""


def test_output_that_lacks_a_character_keeps_its_meaning(tmp_path):
    (tmp_path / "in.csv").write_text("zł,b\n-1.5,2\n-2.5,3\n-9.5,9\n-8.5,7\n", encoding="utf-8")
    done = subprocess.run(
        [*PROGRAM, "inspect", "in.csv"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    )
    text = done.stdout.decode("cp1252")
    assert r"z\u0142" in text
    assert " -5.5 " in text


def test_an_error_cannot_steer_the_terminal(run):
    result = run("fit", "a\x1b]0;owned,b\n" + "1,2\n3,5\n4,9\n" * 99, "--use", "nothing")
    assert "owned" in result.stderr
    assert "\x1b" not in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without telling it")
def test_a_command_that_is_told_to_end_leaves_no_draft(tmp_path):
    command = [sys.executable, "-c", STALLED, str(tmp_path / "out.csv")]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as stalled:
        stalled.stdout.readline()
        assert len(list(tmp_path.iterdir())) == 1
        stalled.terminate()
    assert (stalled.returncode, list(tmp_path.iterdir())) == (128 + signal.SIGTERM, [])


def test_a_draft_stands_in_its_destinations_folder_and_is_no_more_open_than_the_old_file(tmp_path):
    path = tmp_path / "out.csv"
    path.touch(0o600)
    mode = path.stat().st_mode

    def chunks():
        assert [each.stat().st_mode for each in tmp_path.iterdir()] == [mode, mode]
        yield b"rows"

    write_whole({path: chunks()})
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"rows")
