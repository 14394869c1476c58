"""Runs a room's journey behind nginx, installing that and a QR code reader if they are missing."""

import shutil
import subprocess
import sys
from pathlib import Path

from scripts.debian import install

ROOT = Path(__file__).parents[1]
PACKAGES = {"nginx": "nginx", "openssl": "openssl", "zbarimg": "zbar-tools"}  # by program


def main() -> None:
    missing = [package for program, package in PACKAGES.items() if not shutil.which(program)]
    if missing and not install(*missing):
        sys.exit(f"Install {' and '.join(missing)}, or run this as root on Debian.")
    sys.exit(subprocess.run([sys.executable, "-m", "pytest", "-m", "proxy"], cwd=ROOT).returncode)


if __name__ == "__main__":
    main()
