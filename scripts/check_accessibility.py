"""Fetches axe-core with npm, and runs the tests that use it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.debian import install

ROOT = Path(__file__).parents[1]
PACKAGE = "axe-core@4.14.1"


def main() -> None:
    if not (shutil.which("npm") or install("npm")):
        sys.exit("Install npm, or run this as root on Debian.")
    with TemporaryDirectory() as folder:
        subprocess.run(
            ["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, PACKAGE],
            check=True,
        )
        script = {"AXE_SCRIPT": f"{folder}/node_modules/axe-core/axe.min.js"}
        tests = [sys.executable, "-m", "pytest", "-m", "axe"]
        sys.exit(subprocess.run(tests, cwd=ROOT, env=os.environ | script).returncode)


if __name__ == "__main__":
    main()
