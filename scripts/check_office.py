"""Runs the tests that need LibreOffice, installing it if it is missing."""

import shutil
import subprocess
import sys
from pathlib import Path

from scripts.debian import install

ROOT = Path(__file__).parents[1]


def main() -> None:
    # Debian's soffice can be there without Calc, so it proves nothing on its own.
    if not install("libreoffice-calc-nogui") and not shutil.which("soffice"):
        sys.exit("Install LibreOffice, or run this as root on Debian.")
    sys.exit(subprocess.run([sys.executable, "-m", "pytest", "-m", "office"], cwd=ROOT).returncode)


if __name__ == "__main__":
    main()
