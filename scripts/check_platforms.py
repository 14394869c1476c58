"""Proves that every supported computer can install the app and its tests with no compiler."""

import subprocess
import sys
from itertools import product
from pathlib import Path

ROOT = Path(__file__).parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
PLATFORMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)


def resolves(platform: str, python: str) -> bool:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "pyproject.toml"]
    command += ["--extra", "dev", "--constraints", "constraints.txt", "--only-binary", ":all:"]
    command += ["--python-platform", platform, "--python-version", python]
    return not subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL).returncode


if __name__ == "__main__":
    for platform, python in product(PLATFORMS, PYTHONS):
        if not resolves(platform, python):
            sys.exit(f"Python {python} on {platform} would need a compiler.")
        print(f"Python {python} on {platform}: every dependency resolves")
