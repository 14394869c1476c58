"""Runs strict mypy, which needs the package in a folder of its own name."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LINKS = ROOT / ".mypy_cache" / "source"
PACKAGE = "__init__.py api clustering command_line components page_state sample_data server"
BESIDE_IT = "app.py run.py benchmarks scripts"


def main() -> None:
    for folder, names in ((LINKS / "commensura", PACKAGE), (LINKS, BESIDE_IT)):
        folder.mkdir(parents=True, exist_ok=True)
        for name in names.split():
            (folder / name).unlink(missing_ok=True)
            (folder / name).symlink_to(ROOT / name)
    mypy = [sys.executable, "-m", "mypy", "--config-file", str(ROOT / "pyproject.toml")]
    mypy += ["--cache-dir", "..", "commensura", *BESIDE_IT.split()]
    sys.exit(subprocess.run(mypy, cwd=LINKS).returncode)


if __name__ == "__main__":
    main()
