"""Installs Commensura into .venv if need be, then runs it. It needs only Python 3.11 or later.

python run.py          opens the dashboard; any `commensura` arguments may follow
python run.py test     runs the tests, the browser tests too; pytest's arguments may follow
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def is_made_by_this_python() -> bool:
    if not PYTHON.exists():
        return False
    lines = (ENVIRONMENT / "pyvenv.cfg").read_text(encoding="utf-8").splitlines()
    this = "{}.{}.".format(*sys.version_info)
    return any(line.startswith("version") and f"= {this}" in line for line in lines)


def install(with_test_tools: bool) -> None:
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    done = ENVIRONMENT / f"installed-{hashlib.sha256(wanted).hexdigest()[:12]}"
    done_with_tools = done.with_suffix(".dev")
    is_ours = is_made_by_this_python()
    if is_ours and (done_with_tools.exists() or (done.exists() and not with_test_tools)):
        return
    print("Installing into .venv. This happens once, and takes a minute or two.", file=sys.stderr)
    venv.create(ENVIRONMENT, clear=not is_ours, with_pip=True, symlinks=os.name != "nt")
    target = ".[dev]" if with_test_tools else "."
    pip = [str(PYTHON), "-m", "pip", "install", "-c", "constraints.txt", "-e", target]
    if subprocess.run(pip, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit("The installation failed. pip's messages above say why.")
    (done_with_tools if with_test_tools else done).touch()


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Commensura needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    install(with_test_tools=testing)
    if testing:
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-n", "2", "--dist", "loadfile", *arguments[1:]]
    else:
        command = [str(PYTHON), str(ROOT / "app.py"), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.run(command).returncode)
    # Becoming the program lets Ctrl+C and kill reach it.
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
