"""Runs the SQL tests on a real PostgreSQL server and on Spark, installing whatever is missing."""

import shutil
import subprocess
import sys
from pathlib import Path

from scripts.debian import install

ROOT = Path(__file__).parents[1]


def postgres_programs() -> Path | None:
    on_path = shutil.which("initdb")
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), *map(Path, filter(None, [on_path]))]
    return found[-1].resolve().parent if found else None


def main() -> None:
    needs = {"postgresql": postgres_programs(), "default-jre-headless": shutil.which("java")}
    missing = [package for package, found in needs.items() if not found]
    if missing and not install(*missing):
        sys.exit(f"Install {' and '.join(missing)}, or run this as root on Debian.")
    pip = ["pip", "install", "-q", "-c", "constraints.txt", "-e", ".[warehouses]"]
    for command in (pip, ["pytest", "-m", "warehouse"]):
        if status := subprocess.run([sys.executable, "-m", *command], cwd=ROOT).returncode:
            sys.exit(status)


if __name__ == "__main__":
    main()
