"""Pinned packages from npm, for the checks. The app itself needs none."""

import shutil
import subprocess
import sys
from pathlib import Path

from scripts.debian import install

KEPT = Path(__file__).resolve().parents[1] / "node_modules" / ".pinned"


def fetched(package: str) -> Path:
    """The node_modules folder that holds `package`, given as name@version. It is fetched once."""
    if not (shutil.which("npm") or install("npm")):
        sys.exit("Install npm, or run this as root on Debian.")
    folder = KEPT / package.replace("/", "-")
    finished = folder / "finished"
    if not finished.exists():
        npm = ["npm", "install", "--silent", "--ignore-scripts", "--no-package-lock"]
        subprocess.run([*npm, "--prefix", str(folder), package], check=True)
        finished.touch()
    return folder / "node_modules"
