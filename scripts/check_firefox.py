"""Runs the journey in Firefox, which comes from conda-forge if it is missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]


def programs(scratch: Path) -> tuple[str, str]:
    browser, driver = shutil.which("firefox"), shutil.which("geckodriver")
    if browser and driver:
        return browser, driver
    if not shutil.which("micromamba"):
        sys.exit("Put firefox and geckodriver on the path, or micromamba, which can fetch them.")
    create = ["micromamba", "create", "-qy", "-p", str(scratch), "-c", "conda-forge"]
    subprocess.run([*create, "firefox", "geckodriver", "gtk3", "alsa-lib"], check=True)
    return str(scratch / "bin/FirefoxApp/firefox"), str(scratch / "bin/geckodriver")


def main() -> None:
    with TemporaryDirectory() as folder:
        browser, driver = programs(Path(folder, "firefox"))
        found = {"FIREFOX": browser, "SE_GECKODRIVER": driver}
        tests = [sys.executable, "-m", "pytest", "-m", "firefox"]
        sys.exit(subprocess.run(tests, cwd=ROOT, env=os.environ | found).returncode)


if __name__ == "__main__":
    main()
