"""Checks the format, lint, imports and types of the scripts and styles in assets/."""

import argparse
import subprocess
import sys
from pathlib import Path

from scripts.npm import fetched

ROOT = Path(__file__).resolve().parents[1]
BIOME = "@biomejs/biome@2.6.12"
TYPESCRIPT = "typescript@7.1.2"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fix", action="store_true", help="format, and make the safe fixes")
    fix = parser.parse_args().fix
    biome = [str(fetched(BIOME) / ".bin" / "biome"), "check", "--error-on-warnings"]
    if fix:
        biome.append("--write")
    tsc = [str(fetched(TYPESCRIPT) / ".bin" / "tsc")]
    failures = [subprocess.run(command, cwd=ROOT).returncode for command in (biome, tsc)]
    sys.exit(1 if any(failures) else 0)


if __name__ == "__main__":
    main()
