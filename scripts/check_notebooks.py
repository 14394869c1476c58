"""Runs the dashboard inside a real JupyterLab, which it installs if it is missing."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def main() -> None:
    pip = ["pip", "install", "-q", "-c", "constraints.txt", "-e", ".[notebooks]"]
    for command in (pip, ["pytest", "-m", "jupyter"]):
        if status := subprocess.run([sys.executable, "-m", *command], cwd=ROOT).returncode:
            sys.exit(status)


if __name__ == "__main__":
    main()
