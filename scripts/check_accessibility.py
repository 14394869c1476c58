"""Fetches axe-core with npm, and runs the tests that use it."""

import os
import subprocess
import sys
from pathlib import Path

from scripts.npm import fetched

ROOT = Path(__file__).parents[1]
PACKAGE = "axe-core@4.14.1"


def main() -> None:
    script = {"AXE_SCRIPT": str(fetched(PACKAGE) / "axe-core" / "axe.min.js")}
    tests = [sys.executable, "-m", "pytest", "-m", "axe"]
    sys.exit(subprocess.run(tests, cwd=ROOT, env=os.environ | script).returncode)


if __name__ == "__main__":
    main()
