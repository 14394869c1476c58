import os
import shutil
import subprocess
import sys


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def install(*packages: str) -> bool:
    """With apt-get. False if that cannot be done here."""
    if not (is_root() and shutil.which("apt-get")):
        return False
    print(f"Installing {' and '.join(packages)} with apt-get", file=sys.stderr)
    quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    for step in (["update"], ["install", "-y", *packages]):
        done = subprocess.run(["apt-get", "-qq", *step], env=quietly, stdout=subprocess.DEVNULL)
    return not done.returncode
